"""What a parameter or a global is for, by its name, and the expressions that may stand for it."""

from collections.abc import Mapping
from typing import NamedTuple

from ....puzzles.words import first_match

# The first that matches the whole name, in lower case.
_NAMED = {
    "directed": r"(is_?)?directed",
    "is_goal": r"is_?(goal|end|target|done).*|goal_?(test|check|reached|fn|func.*)|success",
    "h": r"h[ns]?|h_.+|h(val|score|cost|dist|func|table).*|.*(heur|huer|estimat).*|sld.*|get_?h",
    "goal_row": r"(goal|end|dest|target|e|g)_?(row|r|x|i)",
    "goal_column": r"(goal|end|dest|target|e|g)_?(col|c|y|j)",
    "row": r"(start|src|s|blank|empty|zero)_?(row|r|x|i)|[rxi]",
    "column": r"(start|src|s|blank|empty|zero)_?(col|c|y|j)|[cyj]",
    "blank": r".*(blank|empty|zero).*",
    "start": r"s|.*(start|source|src|init|origin|begin|root).*|from.*|first",
    "goals": r"(goal|target|end|destination|dest)(s|_?(nodes|states|list|set))",
    "goal": r"[te]|.*(goal|target|dest|dst|stop|finish|final).*|(.*_)?end.*|to(_.+)?",
    "places": r"(.*_)?(pos|positions|coord.*|locations)",
    "size": r"n|(num|no|number|n|total)_?(of_?)?(nodes|vertices)|(node|vertex)_?count|(.*_)?size",
    "rows": r"(.*_|n|num)?(rows?|height)",
    "columns": r"(.*_|n|num)?(col(umn)?s?|width)",
    "grid": r".*(grid|maze|board|labyrinth|world|field|terrain|occupancy).*|n?map|arr(ay)?",
    "graph": r"g|gdict|.*(graph|adj|edges|network|tree|roads|matrix|map).*|mat",
    "moves": r".*(neighbou?r|succ|children|expand).*",
    "cost": r".*(cost|weight|dist).*",
    "vertices": r"(all_)?(nodes|vertices|vertexes)",
    "walls": r".*(wall|obs|barrier|blocked).*",
    "budget": r"(max|limit)_?(iter|step|node|expan).*",
    "limit": r".*(depth|limit|max).*",
    "closed": r".*(visit|seen|explor|closed).*",
    "open": r".*(path|queue|stack|frontier|open).*",
    "parent": r".*(parent|prev|action).*|move",
    "display": r".*(print|verbose|show|draw|output).*",
}
DATA = ("graph", "grid", "moves", "cost")
UNKNOWN = ""
PLACES = "{v: (h[v], 0) for v in h}"  # Then the distance to the goal is h.


class Filling(NamedTuple):
    """The expressions for each role, on one kind of case. One that fits two gets the first.

    A parameter that has a default is filled only if its role is one of the ``optional``.
    """

    values: Mapping[str, tuple[str, ...]]
    optional: tuple[str, ...]

    def changed(self, **values: tuple[str, ...]) -> "Filling":
        """The same, with these expressions for these roles."""
        return self._replace(values={**self.values, **values})

    def role_of(self, name: str) -> str:
        """The role that a name suggests, or UNKNOWN if that is none of this kind of case."""
        role = role_of(name)
        return role if role in self.values else UNKNOWN


# Those with costs come before those without.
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
FOR_GRAPHS = Filling(
    {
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
        "places": (PLACES,),
        "size": ("len(vertices)",),
        "directed": ("True",),
        "vertices": ("vertices", "len(vertices)"),
        # A global or a default that may be a size. The first leaves it as it is.
        "number": ("", "len(vertices)"),
    },
    optional=("graph", "grid", "start", "goal", "goals", "h", "number"),
)
# On a grid and on tiles, a search's own heuristic is a part of what is tested.
_GRIDS = ("grid", "array", "letters", '["".join(row).replace(".", " ") for row in letters]')
FOR_GRIDS = Filling(
    {
        "grid": _GRIDS,
        "graph": _GRIDS,
        "start": ("start",),
        "goal": ("goal",),
        "goals": ("[goal]",),
        "h": ("estimate",),
        "rows": ("len(grid)", *_GRIDS),
        "columns": ("len(grid[0])",),
        "size": (
            "len(grid)",
            "len(grid[0])",
            "(len(grid), len(grid[0]))",
            "(len(grid[0]), len(grid))",
        ),
        "number": ("", "len(grid)", "len(grid[0])"),
    },
    optional=("graph", "grid", "start", "goal", "goals", "number"),
)
FOR_TILES = Filling(
    {
        "start": ("start",),
        "goal": ("goal",),
        "h": ("estimate",),
        "size": ("len(start)", "int(len(start) ** 0.5)"),
        "blank": (
            "[[r, row.index(0)] for r, row in enumerate(start) if 0 in row][0]",
            "start.index(0)",
        ),
    },
    optional=("start", "goal"),
)


def role_of(name: str) -> str:
    """The role that a name suggests.

    >>> role_of("start_node"), role_of("Graph_nodes"), role_of("V"), role_of("q")
    ('start', 'graph', 'size', '')
    """
    if name == "V":
        return "size"
    return first_match(_NAMED, name.lower().strip("_"))
