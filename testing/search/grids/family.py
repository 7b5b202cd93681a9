"""The grids for one search, and the moves that it makes on them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import ClassVar, NamedTuple, Self

from ....puzzles.terrain import NO_SQUEEZE, ROOT_OF_2
from ...trials import CaseFault, CaseResult, Diagnosis
from ..family import Family, why_no_path
from ..judge import Answer, judge
from .case import GridCase, drawn, transposed
from .cases import TELLING, grid_size, grids, random_grid, simpler_grids
from .mistakes import diagnose

_MOVES = ("4", "8", NO_SQUEEZE, "8-cut")
_DIAGONALS = (ROOT_OF_2, 1.4142, 1.414, 1.41, 1.4, 1.5, 1, 2)  # As people write them.
_RANDOM_TELLING = 24


class Rule(NamedTuple):
    moves: str
    diagonal: float


def possible_rules(moves: str | None, diagonal: float | None) -> tuple[Rule, ...]:
    """Every rule that agrees with the user's flags, the likeliest first."""
    kinds = [moves] if moves else _MOVES[diagonal is not None :]
    costs = _DIAGONALS if diagonal is None else [diagonal]
    return tuple(
        Rule(kind, cost) for kind in kinds for cost in (costs[:1] if kind == "4" else costs)
    )


@dataclass(frozen=True)
class Grids(Family[GridCase]):
    """``rules`` are those that the search may still be playing by."""

    rules: tuple[Rule, ...]
    wall_is_guessed: bool = False

    units = ((1, 0), (1, 1), (10, 0))  # Moves, cells, and 10 for a straight move.
    easy = (
        drawn("####### #S....# #####.# #G....# #######"),  # One way, and far from the edge.
        drawn("..... ..#.. S###G ..#.. ....."),  # The same, whichever index comes first.
        drawn(".... .##. .S#G .##. ..#. ...."),
    )
    no_way = drawn("##### #S### ##### ###G# #####")
    at_goal: ClassVar[GridCase] = drawn("##### #S..# #####")

    def cases(self, rng: Random) -> Iterator[GridCase]:
        return grids(rng)

    def small_cases(self, rng: Random) -> Iterator[GridCase]:
        while True:
            yield random_grid(rng, rng.choice((4, 5)))

    def simpler(self, case: GridCase) -> Iterator[GridCase]:
        return simpler_grids(case)

    def size(self, case: GridCase) -> tuple[float, ...]:
        return grid_size(case)

    def posed(self, case: GridCase) -> GridCase:
        return _under(self.rules[0], case)

    def readings(self, posed: GridCase) -> Iterator[GridCase]:
        return (_under(rule, posed) for rule in self.rules)

    def lenient(self) -> Self:
        return replace(self, rules=self.rules + possible_rules(None, None))

    def telling(self) -> Iterator[GridCase]:
        if len(self.rules) > 1:
            rng = Random(0)
            yield from TELLING
            yield from (random_grid(rng, 8) for _ in range(_RANDOM_TELLING))

    def settled(self, answers: Mapping[GridCase, Answer]) -> Self:
        """The rules under which every answer is right, or else the one that fits best."""

        def faults(rule: Rule) -> Iterator[tuple[GridCase, CaseFault]]:
            for case, answer in answers.items():
                ruled = _under(rule, case)
                yield from ((ruled, fault) for fault in judge(ruled, answer).faults)

        def misfit(rule: Rule) -> tuple[int, int]:
            """Illegal answers weigh most, unless a known mistake explains them. A diagonal other
            than the usual one must explain twice as much."""
            codes = [fault.code for case, fault in faults(rule) if not _is_explained(case, fault)]
            dearer = codes.count("not-optimal")
            return len(codes) - dearer, dearer * (1 if rule.diagonal == rules[0].diagonal else 2)

        # By its paths alone, a search that Manhattan misleads looks right if a diagonal costs 2.
        states_costs = any(answer.cost is not None for answer in answers.values())
        rules = [r for r in self.rules if states_costs or r.diagonal != 2] or [*self.rules]
        right = [rule for rule in rules if not any(faults(rule))]
        if right:
            return replace(self, rules=tuple(r for r in right if r.moves == right[0].moves))
        # A search that cuts corners against --moves 8 still shows what its diagonal costs.
        cutting = [Rule("8-cut", rule.diagonal) for rule in rules if rule.moves == "8"]
        best = min(dict.fromkeys(rules + cutting), key=misfit)
        best = best if best in rules else Rule("8", best.diagonal)
        # Paths alone do not show what a diagonal costs, so one that the usual cost suits is right.
        usual = [] if states_costs else [Rule(best.moves, rules[0].diagonal)]
        return replace(self, rules=tuple(dict.fromkeys([best, *usual])))

    def doubt(self, posed: GridCase, answer: Answer) -> str | None:
        """A grid of costs, or of other letters, has no walls as we write them.

        On a grid that is its own mirror image, taking rows for columns cannot be the reason.
        """
        path = (answer.path or ()) if posed.rows == transposed(posed.rows) else ()
        if self.wall_is_guessed and any(posed.is_inside(p) and not posed.holds(p) for p in path):
            return "its path goes through a wall"
        return None

    def notes(self) -> Iterator[str]:
        yield f"It was judged on grids with {self.posed(self.at_goal).rule()}."

    def diagnose(
        self,
        case: GridCase,
        fault: CaseFault,
        seen: Mapping[GridCase, CaseResult],
        ask: Callable[[GridCase], Answer | None],
    ) -> Diagnosis:
        posed = {self.posed(other): result for other, result in seen.items()}
        return diagnose(self.posed(case), fault, posed, ask)


def _is_explained(case: GridCase, fault: CaseFault) -> bool:
    """Whether a mistake explains a false path, which no rule of moves would make legal."""
    steps = fault.steps or ()
    freest = _under(Rule("8-cut", case.diagonal), case)
    return bool(why_no_path(case, steps).cause and freest.path_fault(steps))


@lru_cache(maxsize=1024)  # Settling judges the same few cases again and again, under every rule.
def _under(rule: Rule, case: GridCase) -> GridCase:
    """The case with these moves. If it has them already, it keeps its exact answer."""
    return case if (case.moves, case.diagonal) == rule else replace(case, **rule._asdict())
