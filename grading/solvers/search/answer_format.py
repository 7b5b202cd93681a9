"""Which part of a search's replies is its answer, as its replies to easy cases show."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from ..worker import NoAnswer
from .case import SearchCase
from .judge import Answer, judge
from .replies import AT_GOAL, PARENTS, PRINTED, Reply, Where

Replies = Mapping[Any, Reply]  # By their cases.
# The points for an answer to an easy case: its first states follow from the start, or all do.
SETS_OUT, LEGAL = 1, 2
_COST_LABEL = re.compile(
    r"(?i)((the|total|path|final|optimal|minimum|least|shortest)[ _]?)*"
    r"(cost|dist|distance|weight)( is)?"
)
_MAY_BE_A_COST = re.compile(r"(?i)^\d*$|cost|dist|weight")  # A label, or a place in a tuple.
_LARGEST_COUNT = 50  # Of states or moves, in an easy case.
_SMALLEST_INFINITY = 999  # A cost as large as this, where there is no path, stands for infinity.


@dataclass(frozen=True)
class AnswerFormat:
    """Where in a reply the answer is, and how it is written."""

    where: Where
    is_path: bool = True  # Or else it is the cost alone.
    backwards: bool = False
    without_start: bool = False
    cost: Where | None = None
    no_path: Reply | None = None  # Its reply to an easy case that has no path.
    has_stray_number: bool = False  # One that stands where a cost would, and is not the cost.

    @property
    def is_printed(self) -> bool:
        """Whether the answer is printed, and not returned."""
        return PRINTED in self.where

    @property
    def is_in_a_table(self) -> bool:
        """Whether it is looked up under the goal, so that the search need not know the goal."""
        return bool({AT_GOAL, PARENTS} & {*self.where, *(self.cost or ())})

    def read(self, reply: Reply, case: SearchCase) -> Answer | None:
        """The answer in a reply, or None if it has none. Raises NoAnswer for a crash."""
        if reply.failed:
            if reply.raised and self.no_path and reply.raised == self.no_path.raised:
                return Answer()
            raise NoAnswer("crash", reply.shown)
        cost = reply.spent.get(self.where) if self.cost is None else reply.numbers.get(self.cost)
        path = reply.paths.get(self.where) if self.is_path else None
        if cost is not None and self._is_infinite(cost) and not (path and case.optimum is not None):
            return Answer()  # The cost says so, whatever is left in the path.
        if not self.is_path and cost is not None:
            return Answer(None, cost)
        if path == () and self.without_start and case.start in case.goals:
            return Answer((case.start,), cost)
        if not path:
            return Answer() if self._gives_up(reply, case) else None
        if self.backwards:
            path = path[::-1]
        if self.without_start and path[0] != case.start:
            path = (case.start, *path)
        return Answer(path, cost)

    def answers(self, replies: Replies) -> dict[Any, Answer]:
        """The answers in those replies that have one."""
        read = {case: self.read(reply, case) for case, reply in replies.items() if not reply.failed}
        return {case: answer for case, answer in read.items() if answer}

    def _is_infinite(self, cost: float) -> bool:
        """Whether a cost is -1 or infinity, or the large number that this search has for those."""
        usual = self.no_path and self.no_path.numbers.get(self.cost or ())
        return cost in (-1, math.inf) or (cost == usual and cost >= _SMALLEST_INFINITY)

    def _gives_up(self, reply: Reply, case: SearchCase) -> bool:
        """Whether a reply that has no answer says that there is no path."""
        if self.is_printed:  # Its own words for that may be any, or none.
            return case.optimum is None or (PRINTED,) in reply.blanks
        if self.no_path and self.no_path.shown == reply.shown:
            return True
        returned = reply.blanks - {(PRINTED,)}
        return any(len(blank) < 2 or blank == self.where[: len(blank)] for blank in returned)

    def with_cost(self, replies: Replies) -> "AnswerFormat":
        """The format with the number, if there is one, that is the cost of the path."""
        legal = {
            case: answer.path
            for case, answer in self.answers(replies).items()
            if answer.path and not case.path_fault(answer.path)
        }
        stated: dict[Where, list[tuple[SearchCase, float]]] = {}
        for case in legal:
            for where, number in replies[case].numbers.items():
                if (PRINTED in where) == self.is_printed:
                    stated.setdefault(where, []).append((case, number))
        # A node's own fields are no part of its answer: its "cost" may be that of its last move.
        beside = [where for where in stated if self._is_beside(where, next(iter(legal)))]
        named = [where for where in beside if _COST_LABEL.fullmatch(_label(where))]
        for where in named or stated:
            if len(stated[where]) == len(legal) and not any(
                judge(case, Answer(legal[case], number), wants_best=False).faults
                for case, number in stated[where]
            ):
                return replace(self, cost=where)
        if named:
            return replace(self, cost=named[0])
        # Among several numbers, those that are far from the cost are counts.
        is_stray = any(
            len(beside) == 1
            or all(0.5 <= number / case.length(legal[case]) <= 2 for case, number in stated[where])
            for where in beside
            if _MAY_BE_A_COST.search(_label(where))
        )
        return replace(self, has_stray_number=is_stray)

    def _is_beside(self, where: Where, case: SearchCase) -> bool:
        """Whether a number is apart from the path: printed, in its tuple, or in a table there."""
        if self.is_printed:  # Where states are numbers, the path's own line ends in one.
            return isinstance(case.start, str) or where[:2] != self.where
        is_near = len(where) == 1 or where[1:] == (AT_GOAL,)
        return is_near and self.where[:1] not in ((), (PARENTS,), where[:1])

    def __str__(self) -> str:
        """The format as the end of a sentence."""
        if not self.is_path:
            return "the cost alone, so no path was seen"
        words = ["a map of parents" if PARENTS in self.where else "a path"]
        if self.backwards:
            words.append("backwards")
        if self.without_start:
            words.append("without its start")
        if self.cost is not None:
            words.append("with its cost")
        return " ".join(words)


class YesOrNo(AnswerFormat):
    """The search returns True if there is a path."""

    def read(self, reply: Reply, case: SearchCase) -> Answer | None:
        """Yes for True, and else whatever would say "no path" in any other search."""
        return Answer(exists=True) if reply.shown == "True" else super().read(reply, case)

    def __str__(self) -> str:
        return "whether there is a path"


def find_format(
    replies: Replies, points: Callable[[Any, Answer], int]
) -> tuple[AnswerFormat | None, int]:
    """The format that makes most sense of the replies, if any does, and the points that it earns.

    What is returned comes before what is printed, and a path before a cost.
    """

    def score(reading: AnswerFormat) -> int:
        """The total points. A list with a label may be a trace or a part of the graph.

        So it counts only if it is legal on every case, or is called a path.
        """
        earned = [points(case, answer) for case, answer in reading.answers(replies).items()]
        if reading.without_start and 3 * earned.count(0) > len(earned):
            return 0  # Nothing shows that it set out from our start.
        is_in_doubt = reading.is_path and _has_another_label(reading.where)
        return 0 if is_in_doubt and earned.count(LEGAL) < len(replies) else sum(earned)

    # One right path may be chance, and so may a few right numbers, above all if they are small.
    enough = 2 if min(case.optimum for case in replies) > _LARGEST_COUNT else 4
    answered = sum(not reply.failed for reply in replies.values())
    for is_printed in (False, True):
        paths, costs = _formats(replies, is_printed)
        path, cost = (max(formats, key=score, default=None) for formats in (paths, costs))
        path_score, cost_score = (score(one) if one else 0 for one in (path, cost))
        if cost and cost_score >= enough * LEGAL and cost_score > path_score:
            # A wrong path beside a right cost is still its path.
            rivals = (one for one in paths if _is_meant_as_path(one.where, cost.where, replies))
            return max(rivals, key=score, default=cost), cost_score
        if path_score >= LEGAL * (2 if answered > 1 else 1):
            return path, path_score
    return None, 0


def _formats(replies: Replies, is_printed: bool) -> tuple[list[AnswerFormat], list[AnswerFormat]]:
    """Each way to read the replies as paths, and as costs."""
    paths = dict.fromkeys(where for reply in replies.values() for where in reply.paths)
    numbers = dict.fromkeys(where for reply in replies.values() for where in reply.numbers)
    return (
        [
            AnswerFormat(where, True, backwards, without_start)
            for backwards, without_start, where in product((False, True), (False, True), paths)
            if (PRINTED in where) == is_printed
        ],
        [AnswerFormat(w, False, cost=w) for w in numbers if (PRINTED in w) == is_printed],
    )


def _is_meant_as_path(where: Where, cost: Where, replies: Replies) -> bool:
    """Whether this part is the path of that cost. Beside a table of costs, a list need not be."""
    found = [(case, reply.paths.get(where, ())) for case, reply in replies.items()]
    has_moves = any(len(steps) > 1 and all(map(case.holds, steps)) for case, steps in found)
    if PRINTED in where:
        return has_moves and not _has_another_label(where)
    is_apart = where[:1] not in ((), (PARENTS,), cost[:1])
    return is_apart and (has_moves if PARENTS in where else AT_GOAL not in cost)


def _has_another_label(where: Where) -> bool:
    """Whether a part has printed words, a key or a field's name that do not call it the path."""
    if not where or where[0] in (PARENTS, AT_GOAL) or isinstance(where[0], int):
        return False
    return not re.search("path" if PRINTED in where else "path|route|solut", _label(where).lower())


def _label(where: Where) -> str:
    """The words that were printed before a part, or its key or place in what was returned."""
    return str(where[1] if PRINTED in where else where[0])
