"""The steps of a run as plain data: the node taken, then the open and the closed list."""

from typing import Any

from ..formats.json_values import spell_infinity
from ..graph.algorithms import ALGORITHMS, PlainSearch
from ..graph.steps import steps
from ..graph.tree import Node
from .run import Run, Setup

SHOWN_ENTRIES = 10  # Of each list.


def step_rows(run: Run, setup: Setup) -> list[dict[str, Any]]:
    """A row for each step of a run that kept its tree."""
    search, show = run.found, setup.instance.show
    assert isinstance(search, PlainSearch)

    def entry(node: Node) -> dict[str, object]:
        f, g, h = map(spell_infinity, used_numbers(run.algorithm, node))
        return {"state": show(node.state), "f": f, "g": g, "h": h}

    return [
        entry(step.node)
        | {
            "open": list(map(entry, step.open)),
            "open_count": step.open_count,
            "closed": list(map(show, step.closed)),
            "closed_count": step.closed_count,
        }
        for step in steps(search, setup.rules, SHOWN_ENTRIES)
    ]


def used_numbers(algorithm: str, node: Node) -> tuple[float | None, float, float | None]:
    """f, g and h, with None for those that the search does not use."""
    row = ALGORITHMS[algorithm]
    return node.f if row.f else None, node.g, node.h if row.informed else None
