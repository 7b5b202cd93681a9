"""The questions of an exercise: which searches are asked for, and which parts of each."""

from collections.abc import Iterable

from ...graph.algorithms import chosen_algorithms, refuse_bfs
from ...puzzles.arguments import as_list
from ...puzzles.errors import require_choice

PARTS = ("order", "path")


def chosen_questions(
    algorithms: Iterable[str] | None, ask: Iterable[str] | None
) -> tuple[list[str], list[str]]:
    """Check the names of the searches and of the parts, and give each once. None gives none."""
    names, parts = as_list("algorithms", algorithms or ()), as_list("ask", ask or ())
    refuse_bfs(names)
    for part in parts:
        require_choice("ask", part, PARTS)
    return chosen_algorithms(names) if names else [], [part for part in PARTS if part in parts]
