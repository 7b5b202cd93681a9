"""The names and limits of a solver test's settings."""

KINDS = ("board", "flip", "search")
STYLES = ("aima", "simpleai", "cs188")
MOVES = ("4", "8", "8-round", "8-cut")
MOST_CASES = 100_000
MOST_SECONDS = 86_400

LEAST_COST, FEWEST_MOVES, ANY_PATH = "the least cost", "the fewest moves", "any legal path"
# What each algorithm promises to find.
PROMISES = {
    "breadth": FEWEST_MOVES,
    "dfs": ANY_PATH,
    "greedy": ANY_PATH,
    "ucs": LEAST_COST,
    "astar": LEAST_COST,
    "idastar": LEAST_COST,
}
REACHABLE = "whether there is a path"  # All that True or False can say.
CLAIMS = {"optimal": LEAST_COST, "complete": ANY_PATH, "reachable": REACHABLE}
