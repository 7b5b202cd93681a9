"""Find out, on easy cases, how to call a search, how to read it, and which rules it plays by."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NoReturn

from ..worker import CannotTest, NoAnswer, TimedOut
from .calling import Request
from .case import SearchCase
from .convention import LEGAL, OPTIMAL, Convention, Replies, best_convention, marks, with_cost
from .family import ORDER, Family, why_no_path
from .flags import SearchFlags
from .graphs.cases import LONG_NAMES
from .graphs.family import Graphs
from .grids.family import Grids, possible_rules
from .guesses import Guesses
from .posing import COST_NAMES, GRID_NAMES, HEURISTIC_NAMES, Posing
from .replies import Reply
from .searches import Search
from .styles import LACKS

_MOST_HANGS = 3
_GOAL_ARGUMENT = re.compile(r"\bgoal(?=[,)])")
_WRONG_TYPE = re.compile("raised (Type|Attribute)Error")
_ONLY_AN_ORDER = (
    "it prints the states in the order in which it searched them, and returns no path to test"
)
_UNSEEN_BY_EASY_CASES = ("h", "rows", "columns", "size")


class Settled(NamedTuple):
    """``answers_at_goal`` is whether we can read its answer where the start is the goal."""

    posing: Posing
    family: Family[Any]
    convention: Convention
    answers_at_goal: bool
    notes: Sequence[str]


@dataclass
class _Attempt:
    """One posing, with what the search replied to it."""

    posing: Posing
    family: Family[Any]
    replies: dict[SearchCase, Reply] = field(default_factory=dict)
    failures: dict[SearchCase, str] = field(default_factory=dict)
    convention: Convention | None = None
    marks: int = 0
    doubt: str | None = None

    @property
    def asked_h(self) -> bool:
        return any(reply.asked_h for reply in self.replies.values())

    @property
    def is_in_style(self) -> bool:
        return not any(LACKS in failure for failure in self.failures.values())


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
            self._give_up(guesses, best)
        if best.convention is None:
            where = next((where for reply in best.replies.values() for where in reply.paths), ())
            return Settled(best.posing, best.family, Convention(where), True, guesses.notes)
        best = self._with_goal_in_a_list(best) or best
        assert best.convention is not None
        return self._refined(best, best.convention, guesses.notes)

    def _best(self, posings: Iterable[Posing], on_grid: bool) -> _Attempt | None:
        """The first posing with full marks, or else the best, or else the one that came nearest."""
        attempts: list[_Attempt] = []
        for posing in posings:
            if any(one.convention and one.posing.on_grid != posing.on_grid for one in attempts):
                continue  # It is known by now whether the search takes grids.
            attempts.append(attempt := self._attempt(posing))
            if attempt.marks == OPTIMAL * len(attempt.family.easy) or self._hangs >= _MOST_HANGS:
                break
        return max(attempts, key=lambda one: _promise(one, on_grid), default=None)

    def _attempt(self, posing: Posing) -> _Attempt:
        """Put the easy cases in one way. Most wrong ways show on the first two."""
        attempt = _Attempt(posing, _family_for(posing, self._flags))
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

    def _ask(self, attempt: _Attempt, cases: Iterable[SearchCase]) -> dict[SearchCase, Reply]:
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

    def _with_goal_in_a_list(self, plain: _Attempt) -> _Attempt | None:
        """A name of one letter also serves as a list of goals, so a longer one raises the doubt."""

        def earned(attempt: _Attempt, cases: Sequence[SearchCase]) -> int:
            assert attempt.convention is not None
            return sum(marks(attempt.convention, self._ask(attempt, cases), attempt.family))

        call = _GOAL_ARGUMENT.sub("[goal]", plain.posing.call)
        is_fixed = self._flags.call is not None or plain.posing.on_grid or plain.posing.is_program
        if is_fixed or call == plain.posing.call or earned(plain, LONG_NAMES) == OPTIMAL:
            return None
        listed = _Attempt(
            replace(plain.posing, call=call), plain.family, convention=plain.convention
        )
        # One case comes first, as a search that never meets its goal may follow a cycle for ever.
        trials = (Graphs.easy[:1], Graphs.easy)
        return listed if all(earned(listed, one) >= earned(plain, one) for one in trials) else None

    def _refined(self, attempt: _Attempt, convention: Convention, notes: Sequence[str]) -> Settled:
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

    def _refuse_own_inputs(self, guesses: Guesses, best: _Attempt | None) -> None:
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
                raise CannotTest(f"{cause}; with the case's, {self._unsolved(other)}")
            raise CannotTest(f"{cause}; try: {self._search.command(other.posing)}")

    def _give_up(self, guesses: Guesses, best: _Attempt | None) -> NoReturn:
        """Say what came of the nearest guess, and how to state the call."""
        is_off = best is not None and best.posing.on_grid != guesses.on_grid and not best.replies
        if best is None or (is_off and self._flags.call is None):
            name = guesses.signature.partition("(")[0]
            data = "grid" if guesses.on_grid else "pairs"
            example = Posing(f"{name}({data}, start, goal)", self._flags.sets)
            raise CannotTest(
                f"cannot tell what to give {guesses.signature}; state the call, starting from: "
                f"{self._search.command(example, with_call=True)}"
            )
        raise CannotTest(self._unsolved(best))

    def _unsolved(self, best: _Attempt) -> str:
        if best.posing.is_program:
            other = "graphs" if best.posing.on_grid else "grids"
            advice = f"mend that, or if it is for {other}, try"
        else:
            advice = "mend that, or change the call in"
        return (
            f"no easy case was solved by {best.posing.call}: {self._outcome(best)}; "
            f"{advice}: {self._search.command(best.posing, with_call=True)}"
        )

    def _outcome(self, attempt: _Attempt) -> str:
        """What went wrong. A reply may be a path of a kind."""
        case = attempt.family.posed(attempt.family.easy[0])
        if not (attempt.posing.is_program or attempt.posing.uses & {"start", "problem"}):
            return "it takes no start, and a case may start anywhere"
        if known := attempt.doubt or attempt.failures.get(case):
            return known
        reply = attempt.replies[case]
        if () in reply.blanks and any(map(_prints_its_order, attempt.replies.items())):
            return _ONLY_AN_ORDER
        fault = (path := reply.paths.get(())) and case.path_fault(path)
        return f"its answer is {reply.shown}, but {fault}" if fault else unread(reply, self._search)


def unread(reply: Reply, search: Search) -> str:
    """Words for a reply that holds no answer."""
    if reply.raised:
        return f"it raised {reply.shown}"
    return f"expected {search.expected}, found {reply.shown}"


def _prints_its_order(replied: tuple[SearchCase, Reply]) -> bool:
    case, reply = replied
    return any(why_no_path(case, path) == ORDER for path in reply.paths.values())


def _settled(
    family: Family[Any], convention: Convention, replies: Replies
) -> tuple[Family[Any], bool]:
    """The family with the rules that the replies follow, and whether all are right by those."""
    read = {case: convention.answer(reply, case) for case, reply in replies.items()}
    answers = {case: answer for case, answer in read.items() if answer is not None}
    family = family.settled(answers)
    return family, not any(family.judge(case, answer).faults for case, answer in answers.items())


def _promise(attempt: _Attempt, on_grid: bool) -> tuple[int, ...]:
    """Without marks, a posing that got replies, or at least gave the right types, came nearer."""
    returned = sum(not reply.raised for reply in attempt.replies.values())
    is_likely = attempt.is_in_style and attempt.posing.on_grid == on_grid
    is_well_typed = not any(map(_WRONG_TYPE.search, attempt.failures.values()))
    return attempt.marks, attempt.doubt is not None, returned, is_likely, is_well_typed


def _is_at_fault(guesses: Guesses, attempt: _Attempt) -> bool:
    """Whether a search that solves no easy case was still called as the manual says."""
    return guesses.takes_a_problem and attempt.is_in_style


def _family_for(posing: Posing, flags: SearchFlags) -> Family[Any]:
    """The cases that can be posed in this way."""
    uses = posing.uses
    if posing.on_grid:
        has_own_moves = posing.is_program or bool(uses & GRID_NAMES)
        rules = possible_rules(flags.moves, flags.diagonal)
        is_guessed = flags.wall is None and not posing.is_program
        return Grids(rules if has_own_moves else rules[:1], has_own_moves and is_guessed)
    has_one_goal = "goal" in uses or posing.style == "aima"
    return Graphs(
        consistent=flags.consistent,
        informed=posing.is_program or bool(uses & HEURISTIC_NAMES),
        weighted="neighbours" not in uses or bool(uses & COST_NAMES),
        fractions=not posing.is_program,
        several_goals=bool(uses & {"goals", "problem"}) and not has_one_goal,
        numbered=posing.numbered,
    )
