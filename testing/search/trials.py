"""Hold a search's answers against an exact model, once it is settled how to call and read it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

from ..functions import Function
from ..programs import Program
from ..trials import CaseFault, CaseResult, Diagnosis, Exhibit, Trials
from ..worker import CannotTest, NoAnswer
from .calling import Request
from .case import SearchCase
from .flags import SearchFlags
from .grids.files import own_grids
from .judge import Answer
from .posing import GRID_NAMES, HEURISTIC_NAMES
from .refusals import unread
from .searches import FunctionSearch, ProgramSearch, Search, program_input
from .settling import Settling

_NEVER_ASKED = "It never asked for h, so it was tested as a search without a heuristic."
_NOT_AT_GOAL = (
    "Its answer where the start is the goal could not be read, so no such case was tried."
)


class SearchTrials(Trials[SearchCase]):
    """Tests a function or a program that searches a graph, a grid or a problem."""

    def __init__(self, solver: Program | Function | str, flags: SearchFlags, seed: int) -> None:
        self._search: Search
        if isinstance(solver, Program):
            self._search = ProgramSearch(solver, flags)
            self.default_cases, self.default_timeout, self.least_timeout = 150, 10, 1
        else:
            self._search = FunctionSearch(solver, flags)
            self.default_cases, self.default_timeout, self.least_timeout = 1000, 2, 0.05
        self._flags, self.worker, self._asked_h = flags, self._search.worker, False
        self.own = dict(own_grids(flags.on, flags.wall, Random(seed)).items())

    def prepare(self, seconds: float) -> None:
        """Settle the call, the convention and the rules."""
        self._settled = Settling(self._search, self._flags, seconds).settle()
        self._posing, self._family, self._convention = self._settled[:3]
        self._posed: Callable[[SearchCase], SearchCase] = lru_cache(maxsize=4)(self._family.posed)
        self.call = self._posing.call
        if not self._settled.answers_at_goal:
            self.own = {case: name for case, name in self.own.items() if self._is_fair(case)}

    def cases(self, rng: Random) -> Iterator[SearchCase]:
        """The known traps, and then random cases."""
        return filter(self._is_fair, self._family.cases(rng))

    def small_cases(self, rng: Random) -> Iterator[SearchCase]:
        return filter(self._is_fair, self._family.small_cases(rng))

    def simpler(self, case: SearchCase) -> Iterator[SearchCase]:
        return filter(self._is_fair, self._family.simpler(case))

    def size(self, case: SearchCase) -> tuple[float, ...]:
        return self._family.size(case)

    def _is_fair(self, case: SearchCase) -> bool:
        posed = self._posed(case)
        is_read = self._settled.answers_at_goal or posed.start not in posed.goals
        return is_read and self._family.is_fair(posed, self._flags.claims)

    def attempt(self, case: SearchCase, seconds: float) -> CaseResult:
        """Hold the search's answer against the case, and the optimum if it claims that."""
        posed = self._posed(case)
        return self._family.judge(posed, self._answer(posed, seconds), self._flags.claims)

    def _answer(self, posed: SearchCase, seconds: float) -> Answer:
        """The search's answer. One that we cannot read ends the test, with no verdict."""
        request = Request(self._posing, posed, trial=False, listens=self._convention.is_printed)
        reply = self._search.reply(request, seconds)
        self._asked_h |= reply.asked_h
        if (answer := self._convention.read(reply, posed)) is None:
            where = "where there is " + ("no path" if posed.optimum is None else "a path")
            advice = "" if self._posing.is_program else ", or change the call in: "
            command = advice and self._search.command(self._posing, with_call=True)
            raise CannotTest(
                f"cannot read the answer of {self.call} {where}: {unread(reply, self._search)}; "
                f"mend that{advice}{command}"
            )
        return answer

    def diagnose(
        self,
        case: SearchCase,
        fault: CaseFault,
        seen: Mapping[SearchCase, CaseResult],
        seconds: float,
    ) -> Diagnosis:
        """The family may put further cases to the search, but waits out only one hang."""
        has_hung = False

        def ask(posed: SearchCase) -> Answer | None:
            nonlocal has_hung
            try:
                return None if has_hung else self._answer(posed, seconds)
            except (NoAnswer, CannotTest) as failure:
                has_hung = getattr(failure, "code", None) == "timeout"
                return None

        return self._family.diagnose(case, fault, seen, ask)

    def notes(self) -> Iterator[str]:
        """How the cases were posed and the answers read, and what that left unchecked."""
        posing = self._posing
        yield from self._settled.notes
        if posing.sets:
            yield f"For each case, {' and '.join(f'{name} = {to}' for name, to in posing.sets)}."
        if posing.style and not self._flags.style:
            yield f"The problem was posed in the words of {posing.style}."
        if "graph_search=True" in posing.call and self._flags.call is None:
            yield "It was called with graph_search=True, since the cases have cycles."
        if posing.is_program:
            yield "Only its last line was read, so no cost that it states was checked."
        if posing.numbered and not posing.is_program:
            yield "It takes no names for vertices, so they were numbers from 0."
        if posing.uses & GRID_NAMES - {"letters"}:
            yield f"A wall was {posing.wall}, and a free cell {1 - posing.wall}."
        yield from self._family.notes()
        yield from self._convention.notes(is_plain_enough="problem" in posing.uses)
        if posing.uses & HEURISTIC_NAMES and not self._asked_h:
            yield _NEVER_ASKED
        if not self._settled.answers_at_goal:
            yield _NOT_AT_GOAL

    def exhibit(self, case: SearchCase, fault: CaseFault) -> Exhibit:
        """The case as it was posed. A program also gets its input."""
        posed = self._posed(case)
        exhibit = posed.exhibit(fault)
        if self._posing.is_program:
            exhibit.files["-input.txt"] = program_input(posed, self._posing)
        return exhibit

    def replay(self, case: SearchCase, files: Sequence[Path]) -> list[str]:
        return self._posed(case).replay(files)
