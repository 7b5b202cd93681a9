"""Find out, on easy cases, how to call a search, how to read it, and which rules it plays by."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..worker import CannotTest, NoAnswer, TimedOut
from .attempt import Attempt, family_for
from .calling import Request
from .case import SearchCase
from .convention import LEGAL, OPTIMAL, Convention, Replies, best_convention, marks, with_cost
from .family import Family
from .flags import SearchFlags
from .graphs.cases import LONG_NAMES
from .graphs.family import Graphs
from .guesses import Guesses
from .posing import Posing
from .refusals import unsolved, why_untested
from .replies import Reply
from .searches import Search

_MOST_HANGS = 3
_GOAL_ARGUMENT = re.compile(r"\bgoal(?=[,)])")
_DICTS_ARGUMENT = re.compile(r"\bdicts(?=[,);])")
_UNSEEN_BY_EASY_CASES = ("h", "rows", "columns", "size")


class Settled(NamedTuple):
    """``answers_at_goal`` is whether we can read its answer where the start is the goal."""

    posing: Posing
    family: Family[Any]
    convention: Convention
    answers_at_goal: bool
    notes: Sequence[str]


class Settling:
    """A wrong guess of ours must never become the user's failure."""

    def __init__(self, search: Search, flags: SearchFlags, seconds: float) -> None:
        self._search, self._flags, self._seconds = search, flags, seconds
        self._hangs = 0

    def settle(self) -> Settled:
        """The best of the guesses. Raises CannotTest, with a command to try, if none fits."""
        guesses = self._search.guesses(self._seconds)
        best = self._best(guesses.plain, guesses.on_grid)
        self._refuse_own_inputs(guesses, best)
        if best is None or not (best.convention or _is_at_fault(guesses, best)):
            raise CannotTest(why_untested(self._search, self._flags, guesses, best))
        if best.convention is None:
            where = next((where for reply in best.replies.values() for where in reply.paths), ())
            return Settled(best.posing, best.family, Convention(where), True, guesses.notes)
        if self._flags.call is None and not (best.posing.on_grid or best.posing.is_program):
            best = self._without_costs(best) or best
            best = self._with_goal_in_a_list(best) or best
        assert best.convention is not None
        return self._refined(best, best.convention, guesses.notes)

    def _best(self, posings: Iterable[Posing], on_grid: bool) -> Attempt | None:
        """The first posing with full marks, or else the best, or else the one that came nearest."""
        attempts: list[Attempt] = []
        for posing in posings:
            if any(one.convention and one.posing.on_grid != posing.on_grid for one in attempts):
                continue  # It is known by now whether the search takes grids.
            attempts.append(attempt := self._attempt(posing))
            if attempt.marks == OPTIMAL * len(attempt.family.easy) or self._hangs >= _MOST_HANGS:
                break
        return max(attempts, key=lambda one: one.promise(on_grid), default=None)

    def _attempt(self, posing: Posing) -> Attempt:
        """Put the easy cases in one way. Most wrong ways show on the first two."""
        attempt = Attempt(posing, family_for(posing, self._flags))
        family = attempt.family.lenient()
        for cases in (family.easy[:2], family.easy):
            replies = self._ask(attempt, cases)
            attempt.convention = best_convention(replies, family, len(cases))
            if attempt.convention is None:
                return attempt
        assert attempt.convention is not None
        for case, reply in self._ask(attempt, [*family.easy, family.no_way]).items():
            answer = attempt.convention.answer(reply, case)
            attempt.doubt = attempt.doubt or (answer and family.doubt(case, answer))
        attempt.marks = 0 if attempt.doubt else sum(marks(attempt.convention, replies, family))
        # One right number may be chance.
        if attempt.marks < (2 * OPTIMAL if attempt.convention.path is None else LEGAL):
            attempt.convention, attempt.marks = None, 0
        return attempt

    def _ask(self, attempt: Attempt, cases: Iterable[SearchCase]) -> dict[SearchCase, Reply]:
        """The replies to these cases, each as a first call. No more are asked after a hang."""
        posed, hangs = [*map(attempt.family.posed, cases)], self._hangs
        listens = "problem" not in attempt.posing.uses
        for case in posed:
            if (
                case not in attempt.replies
                and case not in attempt.failures
                and hangs == self._hangs
            ):
                try:
                    request = Request(attempt.posing, case, trial=True, listens=listens)
                    attempt.replies[case] = self._search.reply(request, self._seconds)
                except (NoAnswer, CannotTest) as failure:
                    attempt.failures[case] = getattr(failure, "message", str(failure))
                    self._hangs += isinstance(failure, TimedOut)
        return {case: attempt.replies[case] for case in posed if case in attempt.replies}

    def _without_costs(self, plain: Attempt) -> Attempt | None:
        """A dict of costs also serves as a list of neighbours, for a search that reads no cost."""
        posing = replace(plain.posing, call=_DICTS_ARGUMENT.sub("neighbours", plain.posing.call))
        if plain.posing.is_costless or not posing.is_costless or plain.asked_h:
            return None
        bare = self._attempt(posing)
        return bare if bare.marks >= LEGAL * len(bare.family.easy) else None

    def _with_goal_in_a_list(self, plain: Attempt) -> Attempt | None:
        """A name of one letter also serves as a list of goals, so a longer one raises the doubt."""

        def earned(attempt: Attempt, cases: Sequence[SearchCase]) -> int:
            assert attempt.convention is not None
            return sum(marks(attempt.convention, self._ask(attempt, cases), attempt.family))

        call = _GOAL_ARGUMENT.sub("[goal]", plain.posing.call)
        if call == plain.posing.call or earned(plain, LONG_NAMES) == OPTIMAL:
            return None
        listed = Attempt(
            replace(plain.posing, call=call), plain.family, convention=plain.convention
        )
        # One case comes first, as a search that never meets its goal may follow a cycle for ever.
        trials = (Graphs.easy[:1], Graphs.easy)
        return listed if all(earned(listed, one) >= earned(plain, one) for one in trials) else None

    def _refined(self, attempt: Attempt, convention: Convention, notes: Sequence[str]) -> Settled:
        """Learn how it says "no path", then its rules, and under those which number is the cost."""
        refusals = self._ask(attempt, [attempt.family.no_way]).values()
        convention = replace(convention, refusal=next(iter(refusals), None))
        cases = [*attempt.family.easy, *attempt.family.telling()]
        replies, unsettled = self._ask(attempt, cases), attempt.family
        # A count of moves looks like the cost where diagonals cost 1, so the paths have a say too.
        costed = with_cost(convention, replies, unsettled)
        readings = [costed] if costed.cost == convention.cost else [costed, convention]
        families = [_settled(unsettled, reading, replies) for reading in readings]
        attempt.family = next((family for family, is_right in families if is_right), families[0][0])
        convention = with_cost(convention, self._ask(attempt, cases), attempt.family)
        at_goal = self._ask(attempt, [attempt.family.at_goal]).items()
        is_read = all(reply.raised or convention.read(reply, case) for case, reply in at_goal)
        return Settled(attempt.posing, attempt.family, convention, is_read, notes)

    def _refuse_own_inputs(self, guesses: Guesses, best: Attempt | None) -> None:
        """Refuse a search that does as well or better once its globals are replaced.

        Its own heuristic, or the size of its own grid, may do on easy cases and spoil later ones.
        """
        fits = best is not None and best.convention is not None
        own = dict(guesses.own)
        if best is not None and fits and (best.asked_h or best.posing.on_grid):
            own = {name: role for name, role in own.items() if role != "h"}
        is_risky = any(role in _UNSEEN_BY_EASY_CASES for role in own.values())
        is_perfect = best is not None and best.marks == OPTIMAL * len(best.family.easy)
        if not own or (is_perfect and not is_risky):
            return
        self._hangs = 0
        other = self._best(guesses.with_sets, guesses.on_grid)
        if other is None or (not other.convention and other.posing.on_grid != guesses.on_grid):
            return
        if best is None or not fits or other.marks + is_risky > best.marks or "h" in own.values():
            names = [name for name, _ in other.posing.sets[len(self._flags.sets) :]]
            cause = f"the search reads {', '.join(names)} from its own file, in place of the case's"
            if other.convention is None:
                raise CannotTest(f"{cause}; with the case's, {unsolved(self._search, other)}")
            raise CannotTest(f"{cause}; try: {self._search.command(other.posing)}")


def _settled(
    family: Family[Any], convention: Convention, replies: Replies
) -> tuple[Family[Any], bool]:
    """The family with the rules that the replies follow, and whether all are right by those."""
    read = {case: convention.answer(reply, case) for case, reply in replies.items()}
    answers = {case: answer for case, answer in read.items() if answer is not None}
    family = family.settled(answers)
    return family, not any(family.judge(case, answer).faults for case, answer in answers.items())


def _is_at_fault(guesses: Guesses, attempt: Attempt) -> bool:
    """Whether a search that solves no easy case was still called as the manual says."""
    return guesses.takes_a_problem and attempt.is_in_style
