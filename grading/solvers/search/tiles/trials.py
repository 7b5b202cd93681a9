"""A search on sliding puzzles."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, cycle, islice, product
from random import Random

from .....puzzles.errors import flag
from .....puzzles.tiles import SlidingPuzzle
from ...choices import MOST_CASES
from ...trials import CaseFault, CaseResult, Diagnosis
from ...worker import NoAnswer
from ..answer_format import LEGAL
from ..call import Call
from ..judge import judge
from ..replies import Reply
from ..searches import Search
from ..trials import NOT_A_QUEUE, SearchTrials
from .case import TileCase

# The most moves from the goal, by the side. A breadth-first search takes about 0.3 s for those.
_DEEPEST = {3: 20, 4: 14, 5: 12}
_DEEPEST_FOR_BREADTH = 12  # Its mistakes show as soon as two ways meet.
_SHALLOW = 6  # No search that promises a shortest path needs a second for so few moves.
# The blank's steps from the goal to puzzles on which A* misses the optimum under most ties: the
# first two if h counts the blank, and the others if a state is closed when it is generated.
_TRAPS = ("luldruuldrdr", "luldrurdluurdllurdrd", "uldlurdruld", "lurdruldlurd")
_MIRRORS = ("udlr", "dulr", "udrl", "durl")  # One of them fits each corner.
_LONGER = Diagnosis(
    None,
    "If h counts the blank or is for another goal, it overestimates: audit --tiles shows that. "
    "Otherwise check that the open list goes by g + h, that the goal is tested when it is taken, "
    "and that a shorter way to a state that was seen is not ignored.",
)


class TileTrials(SearchTrials[TileCase]):
    """Slow is not wrong: a search that is stopped on a deep puzzle is unchecked, and not failed."""

    # These depend on the side and the goal.
    easy: tuple[TileCase, ...]  # type: ignore[misc]
    no_path: TileCase  # type: ignore[misc]
    branching: TileCase | None  # type: ignore[misc]

    def __init__(self, search: Search, call: Call) -> None:
        super().__init__(search, call)
        flags, rng = search.flags, Random(0)
        self._solved = SlidingPuzzle.of(flags.tiles or 3, flags.goal)
        # On the last, A* must try a wrong way, so the boards that it searches are no path.
        misleading = (self._shuffled(rng, 10) for _ in range(1000))
        last = next((case for case in misleading if case.estimate(case.start) <= 6), None)
        self.easy = (*(self._shuffled(rng, moves) for moves in (2, 3, 4, 5)), *filter(None, [last]))
        self.branching = last if "problem" in call.uses else None
        first, second = [tile for tile in self._solved.goal if tile][-2:]
        swap = {first: second, second: first}
        self.no_path = self._case([swap.get(tile, tile) for tile in self._solved.goal])

    def _case(self, tiles: list[int] | tuple[int, ...]) -> TileCase:
        """The case that starts from these tiles."""
        return TileCase(SlidingPuzzle(tiles, self._solved.goal))

    def _shuffled(self, rng: Random, moves: int) -> TileCase:
        """The case at the end of a random walk from the goal that meets no state twice."""
        walk = [self._solved.goal]
        for _ in range(moves):
            ahead = [after for _, after, _ in self._solved.successors(walk[-1])]
            walk.append(rng.choice([after for after in ahead if after not in walk] or ahead))
        return self._case(walk[-1])

    def cases(self, rng: Random) -> Iterator[TileCase]:
        """The goal, an unsolvable puzzle if it ends on one, the known traps, and random puzzles."""
        yield (solved := self._case(self._solved.goal))
        if self._ends_without_path:
            yield self.no_path
        deepest = _DEEPEST_FOR_BREADTH if self.counts_moves else _DEEPEST[self._solved.side]
        for trap, mirror in product(_TRAPS, _MIRRORS):
            steps = trap.translate(str.maketrans(_MIRRORS[0], mirror))
            if len(steps) <= deepest and (walk := solved.walk(steps)):
                yield self._case(walk[-1])
        depths = chain(range(1, deepest), cycle(range(deepest // 2, deepest + 1)))
        # There are only so many such puzzles, so these cases do end.
        yield from (self._shuffled(rng, moves) for moves in islice(depths, MOST_CASES))

    def size(self, case: TileCase) -> tuple[float, ...]:
        """Its fewest moves."""
        return (case.optimum or 0,)

    def simpler(self, case: TileCase) -> Iterator[TileCase]:
        """The puzzles along its shortest path, from the goal's end."""
        return map(self._case, reversed(case.optimal_path() or ()))

    def given(self, case: TileCase) -> TileCase:
        """The puzzle in the form that the search takes."""
        return replace(case, form=self.call.tiles)

    def try_easy_cases(self) -> None:
        """Also try the goal itself. A search may run on a tuple, yet hold it against a list."""
        super().try_easy_cases()
        if self.score:
            self.score += self._is_right_on(self._case(self._solved.goal))

    @property
    def is_perfect(self) -> bool:
        """Whether it answered the easy cases and the goal."""
        return self.score > LEGAL * len(self.easy)

    def check_rules(self) -> None:
        """There is only one way to slide."""
        self.notes.append(f"{self._solved.title}, was given in the form {self.call.tiles}.")

    def prepare(self) -> None:
        """Ask once about an unsolvable puzzle. It takes long, and a right search may never end."""
        reply, self._ends_without_path = Reply("no answer", failed=True), False
        if self.search.flags.claims != "complete":
            try:
                reply = self.search.reply(self.call, self.given(self.no_path), reads_output=True)
                self._ends_without_path = True
            except NoAnswer as failure:
                self.notes.append(f"Not judged: an unsolvable puzzle, where {failure.message}.")
        self.replies[self.no_path] = reply
        super().prepare()

    def attempt(self, case: TileCase) -> CaseResult:
        """Hold the answer against the puzzle."""
        is_answered = case == self.no_path and self._ends_without_path
        if is_answered and (answer := self.format.read(self.replies[case], case)):
            return judge(case, answer)
        try:
            return super().attempt(case)
        except NoAnswer as failure:
            is_shallow = self.wants_best and case.optimum is not None and case.optimum <= _SHALLOW
            if failure.code != "timeout" or is_shallow:
                raise
            message = f"{failure.message}, which may be only slow; raise {flag('timeout')}"
            raise NoAnswer("unchecked", message) from None

    def diagnose(
        self, case: TileCase, fault: CaseFault, seen: Mapping[TileCase, CaseResult]
    ) -> Diagnosis:
        """The mistake that its list of states shows, or where to look for a longer path's."""
        if fault.code == "not-optimal":
            return NOT_A_QUEUE if self.counts_moves else _LONGER
        return super().diagnose(case, fault, seen)
