"""The steps of a run as plain data: the node taken, then the open and the closed list."""

from collections.abc import Callable
from typing import Any

from ..formats.json_values import spell_infinity
from ..graph.algorithms import ALGORITHMS, PlainSearch
from ..graph.options import SearchOptions
from ..graph.steps import steps
from ..graph.tree import Node

SHOWN_ENTRIES = 10  # Of each list.


def step_rows(
    search: PlainSearch, rules: SearchOptions, show: Callable[[Any], str]
) -> list[dict[str, Any]]:
    """A row for each step. A number that the search does not use is None."""

    def entry(node: Node) -> dict[str, object]:
        """A node's state and numbers."""
        numbers = zip("fgh", used_numbers(search, node), strict=True)
        spelled = {key: spell_infinity(x) for key, x in numbers}
        return {"state": show(node.state), **spelled}

    return [
        entry(step.node)
        | {
            "open": list(map(entry, step.open)),
            "open_count": step.open_count,
            "closed": list(map(show, step.closed)),
            "closed_count": step.closed_count,
        }
        for step in steps(search, rules, SHOWN_ENTRIES)
    ]


def used_numbers(search: PlainSearch, node: Node) -> tuple[float | None, float, float | None]:
    """f, g and h, with None for those that the search does not use."""
    f = node.f if ALGORITHMS[search.algorithm].f else None
    return f, node.g, node.h if ALGORITHMS[search.algorithm].informed else None
