"""Flip's heuristics. ``exact`` lives here, since the searches may not import the models."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial, reduce
from operator import or_

from ..graph.flip.heuristics import Fifths, TunedHeuristic, WeightedCount, Zero
from ..graph.flip.pattern import Pattern
from ..graph.options import BOARD_FORMS
from ..models.flip.kernels.distance import distances
from ..puzzles.errors import HeuristicError, require_choice
from ..usercode.board_forms import BoardFunction
from ..usercode.heuristic import Heuristic, HeuristicChoice, UserHeuristic, load_heuristic
from ..usercode.heuristic_form import check_form


class Exact(TunedHeuristic):
    """The true distance, or ``fifths`` where there is none."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._distances = distances(size)
        self._fifths = Fifths(size)

    def estimate(self, board: int) -> int:
        """The fewest presses, by elimination."""
        distance = self._distances.distance(board)
        return self._fifths.estimate(board) if distance is None else distance

    def estimate_children(self, board: int) -> Sequence[int]:
        """All children's distances, from the parent's solutions alone."""
        solutions = self._distances.solutions(board)
        if not solutions:
            return self._fifths.estimate_children(board)
        # All solutions have one parity: a move in a shortest one gains 1, and any other loses 1.
        distance = min(map(int.bit_count, solutions))
        gaining = reduce(or_, [presses for presses in solutions if presses.bit_count() == distance])
        estimates = [distance + 1 - 2 * (gaining >> move & 1) for move in range(len(self.touches))]
        return bytes(estimates) if distance < 255 else estimates


BUILT_IN: dict[str, Callable[[int], TunedHeuristic]] = {
    "ones": cache(partial(WeightedCount, base=1, per_touch=0)),
    "lookahead": cache(partial(WeightedCount, base=0, per_touch=1)),
    "sum": cache(partial(WeightedCount, base=1, per_touch=1)),
    "fifths": cache(Fifths),
    "pattern": cache(Pattern),
    "exact": cache(Exact),
    "zero": cache(Zero),
}
PROVED_ADMISSIBLE = ("fifths", "pattern", "exact", "zero")


def load_flip_heuristic(choice: HeuristicChoice, board_as: str = "rows") -> UserHeuristic | str:
    """A user's heuristic or a built-in's name. This refuses all that it can without a board."""
    require_choice("board-as", board_as, BOARD_FORMS)
    loaded = load_heuristic(choice)
    if isinstance(loaded, UserHeuristic) or (isinstance(loaded, str) and loaded in BUILT_IN):
        return loaded
    raise HeuristicError(
        f"heuristic: expected one of {', '.join(BUILT_IN)}, FILE.py:NAME or MODULE:NAME, "
        f"found {choice!r}"
    )


def flip_heuristic(choice: HeuristicChoice, size: int, board_as: str = "rows") -> Heuristic:
    """The heuristic for boards of one size. A function that misreads its boards is refused."""
    loaded, warning = load_flip_heuristic(choice, board_as), None
    if isinstance(loaded, str):
        name, tuned = loaded, BUILT_IN[loaded](size)
    elif isinstance(loaded.given, Mapping):
        name = loaded.name
        tuned = BoardFunction(loaded.given.__getitem__, name, size, "string")
    else:
        name, in_form = loaded.name, partial(BoardFunction, loaded.given, loaded.name)
        warning, tuned = check_form(name, in_form, size, board_as), in_form(size, board_as)
    return Heuristic(
        name,
        estimate=lambda tokens: tuned.estimate(int(tokens, 2)),
        proved_admissible=loaded in PROVED_ADMISSIBLE,
        warnings=(warning,) if warning else (),
        tuned=tuned,
    )
