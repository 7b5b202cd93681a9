"""Flip's heuristics. ``exact`` lives here, since the searches may not import the models."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from operator import or_
from typing import Any

from ...graph.costs import as_number
from ...graph.flip.estimates import packed
from ...graph.flip.heuristics import Fifths, TunedHeuristic, WeightedCount, Zero
from ...graph.flip.pattern import Pattern
from ...graph.problem import Estimate
from ...models.flip.kernels.distance import distances
from ...puzzles.errors import HeuristicError, require_choice
from .forms import FlipForms, function_heuristic
from .heuristic import Heuristic, HeuristicChoice, UserHeuristic, load_heuristic

_REMEMBERED_TOKENS = 1 << 23  # In all of the cached boards, since large ones are seldom met again.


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

    def estimate_children(self, board: int) -> Sequence[float]:
        """All children's distances, from the parent's solutions alone."""
        solutions = self._distances.solutions(board)
        if not solutions:
            return self._fifths.estimate_children(board)
        # All solutions have one parity: a move in a shortest one gains 1, and any other loses 1.
        distance = min(map(int.bit_count, solutions))
        gaining = reduce(or_, [presses for presses in solutions if presses.bit_count() == distance])
        moves = range(len(self.touches))
        return packed([distance + 1 - 2 * (gaining >> move & 1) for move in moves])


class BoardFunction(TunedHeuristic):
    """A user's own heuristic, for the searches' tuned loops."""

    def __init__(self, h: Estimate, size: int) -> None:
        super().__init__(size)
        self._h = h
        # Many parents share a child, and the user's function may be slow.
        self._remembered = lru_cache(maxsize=_REMEMBERED_TOKENS // size**2)(self.estimate)

    def estimate(self, board: int) -> float:
        """The function's answer, as an int if it is whole."""
        h = self._h(board)
        return h if type(h) is int and abs(h) < 2**53 else as_number(h) or 0

    def estimate_children(self, board: int) -> Sequence[float]:
        """h after each move, from memory where the child has been met before."""
        return packed([self._remembered(board ^ touch) for touch in self.touches])


BUILT_IN: dict[str, Callable[[int], TunedHeuristic]] = {
    "ones": cache(WeightedCount),
    "lookahead": cache(partial(WeightedCount, base=0, per_touch=1)),
    "sum": cache(partial(WeightedCount, per_touch=1)),
    "fifths": cache(Fifths),
    "pattern": cache(Pattern),
    "exact": cache(Exact),
    "zero": cache(Zero),
}
PROVED_ADMISSIBLE = ("fifths", "pattern", "exact", "zero")


def load_flip_heuristic(choice: HeuristicChoice, board_as: str | None) -> UserHeuristic | str:
    """A user's heuristic or a built-in's name. This refuses all that it can without a board."""
    if board_as is not None:
        require_choice("board-as", board_as, FlipForms.forms)
    loaded = load_heuristic(choice)
    if isinstance(loaded, UserHeuristic) or (isinstance(loaded, str) and loaded in BUILT_IN):
        return loaded
    raise HeuristicError(
        f"heuristic: expected one of {', '.join(BUILT_IN)}, FILE.py:NAME or MODULE:NAME, "
        f"found {choice!r}"
    )


def board_heuristic(loaded: UserHeuristic | str, size: int, board_as: str | None) -> Heuristic:
    """The heuristic on boards as ints. A function that misreads its boards is refused."""
    if isinstance(loaded, str):
        tuned = BUILT_IN[loaded](size)
        return Heuristic(loaded, tuned.estimate, loaded in PROVED_ADMISSIBLE, tuned=tuned)
    forms = FlipForms(size)
    if isinstance(loaded.given, Mapping):
        look_up = forms.estimate(loaded.given.__getitem__, loaded.name, "string")
        found = Heuristic(loaded.name, look_up)
    else:
        found = function_heuristic(loaded.given, loaded.name, forms, board_as)
    return replace(found, tuned=BoardFunction(found.estimate, size))


def flip_heuristic(choice: HeuristicChoice, size: int, board_as: str | None = None) -> Heuristic:
    """The heuristic on the states of a flip problem, which are strings of tokens."""
    found = board_heuristic(load_flip_heuristic(choice, board_as), size, board_as)
    assert found.tuned is not None

    def on_tokens(function: Any) -> Callable[..., Any]:
        """A function of a board, as one of its tokens."""
        return lambda tokens, *more: function(int(tokens, 2), *more)

    on_lists = found.on_lists and on_tokens(found.on_lists)
    return replace(found, estimate=on_tokens(found.tuned.estimate), on_lists=on_lists)
