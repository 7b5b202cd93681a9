"""A search under one call, on one kind of case. Graphs and grids each supply the rest."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, TypeVar

from ..choices import ANY_PATH, FEWEST_MOVES, LEAST_COST, PROMISES, REACHABLE
from ..trials import CaseFault, CaseResult, Diagnosis, Exhibit, Trials, faults_with
from ..worker import CannotTest
from .answer_format import LEGAL, SETS_OUT, AnswerFormat, YesOrNo, find_format
from .call import HEURISTIC_NAMES, Call
from .case import SearchCase
from .judge import Answer, judge, why_no_path
from .order import INFORMED, WRONG_ORDER, OrderJudge
from .properties import promised_properties, properties_broken, properties_tested, question_of
from .replies import Reply
from .searches import Search, program_input

Kind = TypeVar("Kind", bound=SearchCase)

NOT_A_QUEUE = Diagnosis(
    None,
    "Breadth-first search needs a queue: add at the back, and take from the front with popleft() "
    "or pop(0). A state keeps the parent by which it was first reached.",
)
_OF_A_WRONG_CALL = re.compile("it raised (Type|Attribute)Error")
_MOST_EVIDENCE = 40  # Wrong orders from which to tell the cause, and as many right ones.
_ORDER_UNSEEN = (
    "Its order of expansion could not be judged. That needs a function that reads the moves of "
    "each state from our graph or problem as it expands it, and uses our h if it needs one."
)
_NO_ALGORITHM = "Its name says no algorithm. To have its order judged, give --algorithm."


class SearchTrials(Trials[Kind]):
    """Cases are made and shrunk without regard to the search, and then ``given`` in its form."""

    easy: ClassVar[tuple[SearchCase, ...]]  # Any search finds a path in one of the first two.
    no_path: ClassVar[SearchCase]  # It has no cycle to be caught in.
    branching: ClassVar[Any] = None  # A tree that shows whether the order is seen.
    # The call's score. Without one, whether it found something on the first easy case, and how
    # many lines ran there.
    rank = (0, False, -1)

    def __init__(self, search: Search, call: Call) -> None:
        self.search, self.solver = search, search.worker
        self.called_as, self.promise = call.expression, search.stated_promise or LEAST_COST
        self.call = call
        self.algorithm, self.owes_order = search.algorithm, bool(search.flags.algorithm)
        self.counts_moves = self.promise == FEWEST_MOVES or self.algorithm == "breadth"
        self.wants_best = self.promise in (LEAST_COST, FEWEST_MOVES)
        self.notes = []
        self.format, self.score = AnswerFormat(()), 0
        self.replies: dict[SearchCase, Reply] = {}  # To trial calls, by the case before ``given``.
        self._cached_given = lru_cache(maxsize=4)(self.given)
        self._question = cache(lambda case: question_of(self._cached_given(case)))

    @abstractmethod
    def given(self, case: Kind) -> Kind:
        """The case as this search gets it."""

    @abstractmethod
    def check_rules(self) -> None:
        """Refuse a search that is right only under rules that its flags do not state."""

    def extremes(self, case: Kind) -> tuple[Kind, Kind]:
        """The case under the freest and the strictest rules that a search could have in mind."""
        return case, case

    def reply(self, case: Any) -> Reply:
        """Its reply to a trial call, which is made only once."""
        if case not in self.replies:
            self.replies[case] = self.search.trial_reply(self.call, self.given(case))
        return self.replies[case]

    def ask(self, cases: Iterable[Any]) -> dict[Kind, Reply]:
        """The replies to trial calls, by the cases as given. Nothing new is asked after a hang."""
        hangs = self.solver.hangs
        asked = (case for case in cases if case in self.replies or hangs == self.solver.hangs)
        return {self.given(case): self.reply(case) for case in asked}

    def answers_to(self, *cases: SearchCase) -> dict[Kind, Answer]:
        """The answers in those replies to trial calls that have one."""
        return self.format.answers(self.ask(cases))

    def verdicts(self, answers: Mapping[Kind, Answer]) -> list[bool]:
        """Whether each answer is right."""
        return [judge(*pair, self.wants_best).is_right for pair in answers.items()]

    def try_easy_cases(self) -> None:
        """Find the format of its answers, and score the call. 0 is for one that it did not take.

        Only legality scores. If optimality did, a mistake could win its search easier cases.
        """
        if _OF_A_WRONG_CALL.match(self.first_reply.shown) or not self.call.gives_the_case:
            return
        if self.promise == REACHABLE:
            self._try_yes_or_no()
            return
        first = self.ask(self.easy[:2]).values()
        if any(reply.paths or reply.numbers for reply in first):
            found, score = find_format(self.ask(self.easy), self._points)
            if found and (self.call.gives_the_goal or found.is_in_a_table):
                self.format, self.score = found, score
                return
        # A search that goes from state to state speaks the problem's words, whatever it answers.
        for reply in first:
            goes_on = len(reply.order) > 1 and "problem" in self.call.uses
            if goes_on and not (reply.failed or reply.numbers):
                self.format, self.score = AnswerFormat(next(iter(reply.paths), ())), 1

    def _try_yes_or_no(self) -> None:
        """A yes or a no is little evidence, so the call scores only if all of them are right."""
        self.format = YesOrNo((), is_path=False)
        cases = (self.easy[0], self.no_path, *self.easy)  # The first two rule out a fixed answer.
        if self.call.gives_the_goal and all(map(self._is_right_on, cases)):
            self.score = LEGAL * len(self.easy)

    def _is_right_on(self, case: SearchCase) -> bool:
        """Whether its answer to a trial call is right."""
        return any(self.verdicts(self.answers_to(case)))

    @property
    def first_reply(self) -> Reply:
        """Its reply to the first easy case."""
        return self.reply(self.easy[0])

    def _points(self, case: Kind, answer: Answer) -> int:
        """How well an answer shows that the search understood an easy case."""
        freest, strictest = self.extremes(case)
        if answer.path is None:
            least, most = freest.optimum or 0, strictest.optimum or 0
            return LEGAL if answer.cost is not None and least <= answer.cost <= most else 0
        if not freest.path_fault(answer.path):
            return LEGAL
        reached = freest.generated_by((case.start, *answer.path)) & {*answer.path}
        return SETS_OUT if case.start in reached and len(reached) > 2 else 0

    @property
    def is_perfect(self) -> bool:
        """Whether it answered every easy case legally."""
        return self.score == LEGAL * len(self.easy)

    @property
    def asked_h(self) -> bool:
        """Whether it has looked at the heuristic that it was given."""
        return any(reply.asked_h for reply in self.replies.values())

    @cached_property
    def shows_order(self) -> bool:
        """Whether its reads of the moves are the expansions of one search, whichever that is."""
        return any(map(self._is_seen_as, PROMISES))

    def _is_seen_as(self, algorithm: str) -> bool:
        """Whether its reads of the moves can be held against this algorithm."""
        if not (tree := self.branching):
            return False
        return OrderJudge(algorithm).can_judge(self.given(tree), self.reply(tree).order)

    @cached_property
    def order_judge(self) -> OrderJudge | None:
        """The judge of its order, if that is seen, and its algorithm and its h are known."""
        # On a grid or tiles it may have an h of its own. On a graph, one that takes no h has none.
        takes_h = self.owes_order or self.call.uses & HEURISTIC_NAMES
        has_our_h = self.asked_h or (takes_h and not (self.call.on_grid or self.call.tiles))
        if not self.algorithm or (self.algorithm in INFORMED and not has_our_h):
            return None
        return OrderJudge(self.algorithm) if self._is_seen_as(self.algorithm) else None

    def diagnose(self, case: Kind, fault: CaseFault, seen: Mapping[Kind, CaseResult]) -> Diagnosis:
        """The mistake that its orders or its list of states show, on any kind of case."""
        if fault.code == WRONG_ORDER:
            return self.why_wrong_order(seen)
        return why_no_path(self._cached_given(case), fault.steps or ())

    def why_wrong_order(self, seen: Mapping[Kind, CaseResult]) -> Diagnosis:
        """The mistake that its wrong orders have in common."""
        wrong = [*faults_with(WRONG_ORDER, seen)]
        right = [case for case, result in seen.items() if result.is_right]
        if not (self.order_judge and wrong):
            return Diagnosis()
        wrong_orders, right_orders = (
            [(self.given(case), seen[case].expanded) for case in cases[:_MOST_EVIDENCE]]
            for cases in (wrong, right)
        )
        return self.order_judge.diagnose(wrong_orders, right_orders)

    def prepare(self) -> None:
        """Learn how it says "no path" and where its cost is, or raise CannotTest."""
        no_path = self.reply(self.no_path)
        self.format = replace(self.format, no_path=no_path)
        if self.promise == ANY_PATH and not self.format.is_path:
            raise CannotTest(f"{self.called_as} gives only a number, which shows no legal path")
        self.check_rules()
        self.format = self.format.with_cost(self.ask([*self.replies]))
        if self.format.has_stray_number:
            reason = f"the number beside the path of {self.called_as} is not the cost of that path"
            if not isinstance(place := self.format.where[0], int):
                raise CannotTest(f"{reason}; if it is a count, give it a name such as nodes")
            path = f"found[{place}] if found and isinstance(found, tuple | list) else found"
            raise self.search.refusal(f"{reason}; if it is a count, try", call=self.call.then(path))
        printed = "printed " if self.format.is_printed else ""
        self.notes.append(f"Its {printed}answer was read as {self.format}.")
        if no_path.raised:
            self.notes.append(f"It says that there is no path by raising {no_path.raised}.")
        self._watch()
        if self.order_judge:
            self.notes.append(f"Its order of expansion was held against {self.algorithm}.")
        elif self.algorithm or self.shows_order:
            self.notes.append(_ORDER_UNSEEN if self.algorithm else _NO_ALGORITHM)

    def _watch(self) -> None:
        """Watch its graphs from now on, unless that changes its answers, as testing types would."""
        watching, plain = replace(self.call, watches=True), self.ask(self.easy[-2:])
        watched = {case: self.search.trial_reply(watching, case) for case in plain}
        if self.verdicts(self.format.answers(plain)) == self.verdicts(self.format.answers(watched)):
            self.call = watching

    def attempt(self, case: Kind) -> CaseResult:
        """Hold the search's answer against the case, and the optimum if it promises that."""
        given = self._cached_given(case)
        self._question(case)  # While its optimum is at hand.
        reply = self.search.reply(self.call, given, self.format.is_printed)
        if (answer := self.format.read(reply, given)) is None:
            what = "there is no path; give None" if given.optimum is None else "there is a path"
            if given.start in given.goals:
                what = "the start is the goal; give a path of that one state"
            raise CannotTest(
                f"cannot read the answer of {self.called_as}, which is {reply.shown}, where {what}"
            )
        result = judge(given, answer, self.wants_best)
        if not self.order_judge:
            return result
        steps = self.order_judge.judged_steps(given, reply.order)
        faults = result.faults + self.order_judge.faults(given, steps)
        return replace(result, faults=faults, expanded=steps)

    def properties(self, seen: Mapping[Kind, CaseResult]) -> dict[str, bool | None]:
        """Each property that it promises: True if these cases test it, and else None."""
        results = [(self._question(case), result) for case, result in seen.items()]
        tested = properties_tested(results, self.format.is_path)
        return {name: name in tested or None for name in promised_properties(self.promise)}

    def broken_by(self, case: Kind, fault: CaseFault) -> list[str]:
        """The properties that this fault shows to be false."""
        return properties_broken(self._question(case), fault)

    def exhibit(self, case: Kind, fault: CaseFault) -> Exhibit:
        """The case as it was given. A program also gets its input."""
        given = self.given(case)
        exhibit = given.exhibit(fault)
        if fault.code == WRONG_ORDER:
            replay = [str(self.algorithm) if word == "astar" else word for word in exhibit.replay]
            exhibit = exhibit._replace(replay=replay)
        if self.search.is_program:
            exhibit.files["-input.txt"] = program_input(given, self.call)
        return exhibit
