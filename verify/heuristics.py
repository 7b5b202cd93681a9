"""Heuristics by name. ``exact`` lives here, since the searches may not import the models."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from operator import or_

from ..graph.flip.heuristics import Fifths, Heuristic, WeightedCount, Zero
from ..graph.flip.pattern import Pattern
from ..graph.options import BOARD_FORMS
from ..models.flip.kernels.distance import distances
from ..puzzles.errors import HeuristicError, require_choice
from ..usercode.flip_heuristic import HeuristicFunction, UserHeuristic, load_function
from ..usercode.heuristic_form import check_form

HeuristicChoice = str | HeuristicFunction


class Exact(Heuristic):
    """The true distance, or ``fifths`` where there is none."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._distances = distances(size)
        self._fifths = Fifths(size)

    def estimate(self, board: int) -> int:
        distance = self._distances.distance(board)
        return self._fifths.estimate(board) if distance is None else distance

    def estimate_children(self, board: int) -> Sequence[int]:
        solutions = self._distances.solutions(board)
        if not solutions:
            return self._fifths.estimate_children(board)
        # All solutions have one parity: a move in a shortest one gains 1, and any other loses 1.
        distance = min(map(int.bit_count, solutions))
        gaining = reduce(or_, [presses for presses in solutions if presses.bit_count() == distance])
        estimates = [distance + 1 - 2 * (gaining >> move & 1) for move in range(len(self.touches))]
        return bytes(estimates) if distance < 255 else estimates


@dataclass(frozen=True)
class NamedHeuristic:
    """A heuristic for boards of any size. ``for_size`` refuses one that misreads its boards."""

    name: str
    for_size: Callable[[int], Heuristic]
    proved_admissible: bool = False

    def check(self, sizes: Iterable[int]) -> tuple[str, ...]:
        """Raise any refusal now, before the work, and give the warnings to show with the result."""
        if not isinstance(self.for_size, _UserFunction):
            return ()
        return tuple(filter(None, map(self.for_size.warning, sorted(set(sizes)))))


class _UserFunction:
    """Makes a user's heuristic for a size, once the function has been tried at that size."""

    def __init__(self, function: HeuristicFunction, name: str, form: str) -> None:
        self._function, self._name, self._form = function, name, form
        self._warnings: dict[int, str | None] = {}

    def __call__(self, size: int) -> Heuristic:
        self.warning(size)
        return self._in_form(size, self._form)

    def warning(self, size: int) -> str | None:
        if size not in self._warnings:
            self._warnings[size] = check_form(self._name, self._in_form, size, self._form)
        return self._warnings[size]

    def _in_form(self, size: int, form: str) -> Heuristic:
        return UserHeuristic(size, self._function, self._name, form)


BUILT_IN = {
    heuristic.name: heuristic
    for heuristic in (
        NamedHeuristic("ones", cache(partial(WeightedCount, base=1, per_touch=0))),
        NamedHeuristic("lookahead", cache(partial(WeightedCount, base=0, per_touch=1))),
        NamedHeuristic("sum", cache(partial(WeightedCount, base=1, per_touch=1))),
        NamedHeuristic("fifths", cache(Fifths), proved_admissible=True),
        NamedHeuristic("pattern", cache(Pattern), proved_admissible=True),
        NamedHeuristic("exact", cache(Exact), proved_admissible=True),
        NamedHeuristic("zero", cache(Zero), proved_admissible=True),
    )
}


def resolve_heuristic(
    choice: HeuristicChoice | NamedHeuristic, board_as: str = "rows"
) -> NamedHeuristic:
    """A built-in by its name, or a user's function, which gets boards in the form ``board_as``."""
    require_choice("board-as", board_as, BOARD_FORMS)
    if isinstance(choice, NamedHeuristic):
        return choice
    if callable(choice):
        name, function = getattr(choice, "__name__", type(choice).__name__), choice
    elif isinstance(choice, str) and choice in BUILT_IN:
        return BUILT_IN[choice]
    elif isinstance(choice, str) and ":" in choice:
        name, function = choice, load_function(choice)
    else:
        raise HeuristicError(
            f"heuristic: expected one of {', '.join(BUILT_IN)}, FILE.py:NAME or MODULE:NAME, "
            f"found {choice!r}"
        )
    return NamedHeuristic(name, _UserFunction(function, name, board_as))
