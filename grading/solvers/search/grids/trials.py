"""A search on grids, under the standard rules or those of its flags."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from random import Random

from .....puzzles.terrain import ROOT_OF_2, moves_in_words
from ...choices import MOVES
from ...trials import CaseFault, CaseResult, Diagnosis
from ..call import GRID_NAMES, Call
from ..judge import judge
from ..order import WRONG_ORDER
from ..searches import Search
from ..trials import SearchTrials
from .case import GridCase, drawn
from .cases import TALL, TELLING, WIDE, grid_size, grids, random_grid, simpler_grids
from .mistakes import diagnose

_RANDOM_TELLING = 24
_AT_GOAL = drawn("### #S# ###")


class GridTrials(SearchTrials[GridCase]):
    """The standard rules are 4 moves, or 8 with a diagonal of the root of 2 and no cut corners."""

    easy = (
        # The first two are far from the edge, and only the second leads away from the goal.
        drawn("######## ##S...## #####.## #####..# ######G# ######## ######## ########"),
        drawn("####### #S....# #####.# #G....# ####### ####### #######"),
        drawn("..... ..#.. S###G ..#.. ....."),
        drawn("....## .##.## .S#G## .##.## ..#.## ....##"),
        WIDE,
        TALL,
    )
    no_path = drawn("##### #S### ##### ###G# #####")
    # Two long corridors lead nowhere. The third bends, so that IDA* needs several passes.
    branching = drawn(
        "..........S.......... ##########.########## ##########.########## ##########...G#######"
    )
    cases = staticmethod(grids)
    size = staticmethod(grid_size)
    simpler = staticmethod(simpler_grids)

    def __init__(self, search: Search, call: Call) -> None:
        super().__init__(search, call)
        flags = search.flags
        self.moves = flags.moves or ("8" if flags.diagonal else "4")
        self.diagonal = flags.diagonal or ROOT_OF_2

    def given(self, case: GridCase) -> GridCase:
        """The grid under the rules to which the search is held."""
        return replace(
            case,
            moves=self.moves,
            diagonal=self.diagonal,
            counts_moves=self.counts_moves,
            columns_first=self.call.columns_first,
        )

    def extremes(self, case: GridCase) -> tuple[GridCase, GridCase]:
        """The grid with cheap diagonals everywhere, and with none."""
        freest = replace(case, moves="8-cut", diagonal=min(1, self.diagonal))
        return freest, replace(case, moves="4")

    def check_rules(self) -> None:
        """See whether it makes 4 moves or 8, and refuse it if it fits only other rules."""
        if not self.format.is_path:
            self._check_count()
        if self.call.uses & GRID_NAMES:  # In a graph of the cells, the moves are ours.
            self._check_wall()
            if not self.search.flags.moves:
                self._check_moves()
        self.notes.append(
            f"It was judged on grids with {moves_in_words(self.moves, self.diagonal)}."
        )

    def _check_count(self) -> None:
        """Refuse a number of cells, which with diagonals is too near to the cost to tell."""
        if any(one.cost == 1 for one in self.answers_to(_AT_GOAL).values()):
            reason = "it gives 1 where the start is the goal; if it counts cells, try"
            moves = self.call.then("found - 1 if found and found > 0 else found")
            raise self.search.refusal(reason, call=moves)

    def _check_wall(self) -> None:
        """Refuse a search for which our walls are none, as they are not in a grid of costs."""
        wall = self.call.wall
        for case, answer in self.answers_to(self.no_path).items():
            is_through = any(case.is_inside(p) and not case.holds(p) for p in answer.path or ())
            if is_through and self.search.flags.wall is None and not self.search.is_program:
                reason = "its path goes through a wall, so its cells may be costs; if not, try"
                raise self.search.refusal(reason, wall=wall)
        if "letters" not in self.call.uses:
            self.notes.append(f"A wall was {wall}, and a free cell {1 - wall}.")

    def _check_moves(self) -> None:
        """Compare its answers with each rule that the flags leave open, the standard ones first."""
        answers = self.answers_to(*TELLING)

        def fits(moves: str, diagonal: float) -> bool:
            """Whether every answer, and any cost beside it, is right under this rule."""
            ruled = {replace(c, moves=moves, diagonal=diagonal): r for c, r in replies.items()}
            reading = self.format.with_cost(ruled)
            return not reading.has_stray_number and all(self.verdicts(reading.answers(ruled)))

        def is_diagonal(case: GridCase) -> bool:
            """Whether the answer needs a diagonal move, and has no detour if it promises none."""
            freest, straight = self.extremes(case)
            result = judge(freest, answers[case], self.wants_best and self.format.is_path)
            return result.is_right and bool(judge(straight, answers[case]).fault("illegal"))

        if any(map(is_diagonal, answers)):
            self.moves = "8"
        if self.moves == "4":
            return
        rng = Random(0)
        replies = self.ask([*TELLING, *(random_grid(rng, 8) for _ in range(_RANDOM_TELLING))])
        if fits(self.moves, self.diagonal):
            return
        # The first grid has one diagonal, so a cost that it states there is that of a diagonal.
        stated = [cost for cost in self.reply(TELLING[0]).numbers.values() if 1 < cost <= 2]
        costs = [self.diagonal] if self.search.flags.diagonal else [ROOT_OF_2, 1, *stated]
        for diagonal, moves in product(costs, MOVES[1:]):
            if fits(moves, diagonal):
                rule = moves_in_words(moves, diagonal)
                reason = f"it fits {rule}, which is not the standard; if that is meant, try"
                other = None if diagonal == ROOT_OF_2 else diagonal
                raise self.search.refusal(reason, moves=moves, diagonal=other)

    def diagnose(
        self, case: GridCase, fault: CaseFault, seen: Mapping[GridCase, CaseResult]
    ) -> Diagnosis:
        """The mistake that its path shows, or the grids that it fails."""
        if fault.code == WRONG_ORDER:
            return self.why_wrong_order(seen)
        return diagnose(self, self.given(case), fault, seen)
