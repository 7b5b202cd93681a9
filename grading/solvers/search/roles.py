"""What a parameter or a global is for, by its name, and the expressions that may stand for it."""

import re

# The first that matches the whole name, in lower case.
_NAMED = {
    "directed": r"(is_?)?directed",
    "is_goal": r"is_?(goal|end|target|done).*|goal_?(test|check|reached|fn|func.*)|success",
    "h": r"h[ns]?|h_.+|h(val|score|cost|dist|func|table).*|.*(heur|huer|estimat).*|sld.*|get_?h",
    "start": r"s|.*(start|source|src|init|origin|begin|root).*|from.*|first",
    "goals": r"(goal|target|end|destination|dest)(s|_?(nodes|states|list|set))",
    "goal": r"[te]|.*(goal|target|dest|dst|stop|finish|final).*|(.*_)?end.*|to(_.+)?",
    "places": r"(.*_)?(pos|positions|coord.*|locations)",
    "size": r"n|(num|no|number|n|total)_?(of_?)?(nodes|vertices)|(node|vertex)_?count|size",
    "rows": r"(.*_|n|num)?(rows?|height)",
    "columns": r"(.*_|n|num)?(col(umn)?s?|width)",
    "grid": r".*(grid|maze|board|labyrinth|world|field|terrain|occupancy).*|n?map|arr(ay)?",
    "graph": r"g|.*(graph|adj|edges|network|tree|roads|matrix|map).*|mat",
    "moves": r".*(neighbou?r|succ|children|expand).*",
    "cost": r".*(cost|weight|dist).*",
    "vertices": r"(all_)?(nodes|vertices|vertexes)",
}
DATA = ("graph", "grid", "moves", "cost")

# A search that fits two of these gets the first, so those with costs come before those without.
_GRAPHS = (
    "pairs",
    "dicts",
    "digraph",
    "neighbours",
    "edges",
    "matrix",
    "{v: [(cost, w) for w, cost in pairs[v]] for v in pairs}",
    "{v: set(neighbours[v]) for v in neighbours}",
    '[[dicts[v].get(w, float("inf")) for w in vertices] for v in vertices]',
)
FOR_GRAPHS: dict[str, tuple[str, ...]] = {
    "graph": _GRAPHS,
    "grid": _GRAPHS,
    "moves": ("pairs.get", "neighbours.get", "dicts.get", "pairs", "dicts", "neighbours"),
    "cost": (
        "lambda v, w: dicts[v][w]",
        "{(v, w): cost for v, w, cost in edges}",
        "dicts",
        "matrix",
    ),
    "start": ("start",),
    "goal": ("goal", "[goal]"),
    "goals": ("goals",),
    "is_goal": ("lambda v: v in goals",),
    "h": ("estimate", "h"),
    "places": ("{v: (h[v], 0) for v in h}",),  # Then the distance to the goal is h.
    "size": ("len(vertices)",),
    "directed": ("True",),
    "vertices": ("vertices", "len(vertices)"),
    # A global or a default that may be a size. The first leaves it as it is.
    "number": ("", "len(vertices)"),
}
_GRIDS = ("grid", "array", "letters", '["".join(row).replace(".", " ") for row in letters]')
FOR_GRIDS: dict[str, tuple[str, ...]] = {
    "grid": _GRIDS,
    "graph": _GRIDS,
    "start": ("start",),
    "goal": ("goal",),
    "goals": ("[goal]",),
    "h": ("estimate",),
    "rows": ("len(grid)", *_GRIDS),
    "columns": ("len(grid[0])",),
    "size": ("len(grid)", "len(grid[0])", "(len(grid), len(grid[0]))", "(len(grid[0]), len(grid))"),
    "number": ("", "len(grid)", "len(grid[0])"),
}


def role_of(name: str) -> str | None:
    """The role that a name suggests.

    >>> role_of("start_node"), role_of("Graph_nodes"), role_of("V"), role_of("x")
    ('start', 'graph', 'size', None)
    """
    if name == "V":
        return "size"
    plain = name.lower().strip("_")
    return next((role for role, pattern in _NAMED.items() if re.fullmatch(pattern, plain)), None)
