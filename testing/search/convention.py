"""Which part of a search's replies is its answer, as its replies to easy cases show."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from ..worker import NoAnswer
from .case import SearchCase
from .family import Family
from .judge import Answer
from .replies import AT_GOAL, PARENTS, PRINTED, Reply, Where

Replies = Mapping[SearchCase, Reply]
NAMES_STATES, LEGAL, OPTIMAL = 1, 2, 3  # The marks for one answer.
_COST_LABEL = re.compile(r"(?i)((the|total|path|final|optimal|minimum|least)[ _]?)*cost( is)?")
_SMALLEST_INFINITY = 999  # A cost as large as this, where there is no path, stands for infinity.
_LEAST_AGREEMENT = 0.8  # A number beside a path is its cost if it is so this often.


@dataclass(frozen=True)
class Convention:
    """Where the path and the cost are, if it gives them, and how they are written."""

    path: Where | None = None
    cost: Where | None = None
    backwards: bool = False
    without_start: bool = False
    columns_first: bool = False
    unit: tuple[int, int] = (1, 0)
    refusal: Reply | None = None  # Its reply to an easy case with no path.
    has_counts: bool = False

    @property
    def _where(self) -> Where:
        return (self.cost if self.path is None else self.path) or ()

    @property
    def is_printed(self) -> bool:
        return PRINTED in self._where

    @property
    def is_unusual(self) -> bool:
        """What is printed may be a mere trace, unless its own line calls it a path."""
        is_called_a_path = self.path is not None and "path" in str(self.path[-1:]).lower()
        return self.columns_first or (self.is_printed and not is_called_a_path)

    def read(self, reply: Reply, case: SearchCase) -> Answer | None:
        """The answer in a reply, or None if it has none. Raises NoAnswer for a crash."""
        if reply.raised:
            if self.refusal is None or self.refusal.raised != reply.raised:
                raise NoAnswer("crash", f"it raised {reply.shown}")
            return Answer()
        cost = self._stated_cost(reply)
        if self.path is None and cost is not None:
            return Answer() if self._is_infinite(reply) else Answer(None, cost)
        path = reply.paths.get(self.path) if self.path is not None else None
        if path == () and self.without_start and case.start in case.goals:
            return Answer((case.start,))
        if not path:
            return Answer() if self._gives_up(reply, case) else None
        if case.optimum is None and self.cost is not None and self._is_infinite(reply):
            return Answer()  # The cost says so, whatever is left in the path.
        path = tuple(state[::-1] for state in path) if self.columns_first else path
        path = path[::-1] if self.backwards else path
        if self.without_start and path[0] != case.start:
            path = (case.start, *path)
        return Answer(path, cost, reply.expanded)

    def _stated_cost(self, reply: Reply) -> float | None:
        if self.cost not in reply.numbers:
            return reply.spent.get(self._where)
        scale, extra = self.unit
        stated = reply.numbers[self.cost]
        return stated if self.unit == (1, 0) else (stated - extra) / scale

    def _is_infinite(self, reply: Reply) -> bool:
        """Whether the cost is -1 or infinity, or the large number that this search has for it."""
        where = self.cost or ()
        stated, usual = reply.numbers.get(where), self.refusal and self.refusal.numbers.get(where)
        is_its_own = stated is not None and stated == usual and stated >= _SMALLEST_INFINITY
        return where in reply.blanks or stated == math.inf or is_its_own

    def _gives_up(self, reply: Reply, case: SearchCase) -> bool:
        """Whether a reply that has no answer says that there is no path."""
        if self.is_printed:  # Its own words for that may be any, or none.
            return case.optimum is None or (PRINTED,) in reply.blanks
        where = self._where
        if any(where[:length] in reply.blanks for length in range(len(where) + 1)):
            return True
        has_a_blank = any(len(blank) == 1 and blank != (PRINTED,) for blank in reply.blanks)
        return has_a_blank or (self.refusal is not None and self.refusal.shown == reply.shown)

    def answer(self, reply: Reply, case: SearchCase) -> Answer | None:
        """As ``read``, with None for a crash too."""
        try:
            return self.read(reply, case)
        except NoAnswer:
            return None

    def notes(self, is_plain_enough: bool) -> Iterator[str]:
        """The convention in words, unless it is plain enough and has nothing to add."""
        if self.path is None:
            what = {(1, 1): "the number of cells", (10, 0): "ten times the cost"}.get(self.unit)
            what = f"{what or 'the cost'} alone, so no path was seen or checked"
        elif PARENTS in self.path:
            what = "a map of parents"
        else:
            what = "a path" + " backwards" * self.backwards
            what += " without its start" * self.without_start
            what += " of (column, row) pairs" * self.columns_first
        sentences = [f"Its {'printed ' * self.is_printed}answer was read as {what}"]
        sentences[0] += ", with its cost" * (self.path is not None and self.cost is not None)
        if self.has_counts:
            sentences.append("No number beside it is the cost of the path, so none was checked")
        if self.refusal and self.refusal.raised:
            sentences.append(f"It says that there is no path by raising {self.refusal.raised}")
        if not (is_plain_enough and what == "a path" and len(sentences) == 1):
            yield ". ".join(sentences) + "."


def marks(convention: Convention, replies: Replies, family: Family[Any]) -> list[int]:
    """How well each reply answers its case, if it is read in this way."""
    return [_mark(convention.answer(reply, case), case, family) for case, reply in replies.items()]


def _mark(answer: Answer | None, case: SearchCase, family: Family[Any]) -> int:
    if answer is None or case.optimum is None:
        return 0
    if not family.judge(case, answer).faults:
        return OPTIMAL
    if answer.path is None:
        return 0
    if not family.judge(case, answer, "complete").faults:
        return LEGAL
    return NAMES_STATES * (len(set(answer.path)) > 2 and all(map(case.holds, answer.path)))


def best_convention(replies: Replies, family: Family[Any], every: int) -> Convention | None:
    """The reading with the best marks. An unusual one must answer all ``every`` cases legally."""

    def total(convention: Convention) -> int:
        earned = marks(convention, replies, family)
        if convention.is_unusual and sum(mark >= LEGAL for mark in earned) < every:
            return 0
        return sum(earned)

    is_grid = any(isinstance(case.start, tuple) for case in replies)
    ways = list(product((False, True), (False, True), (False, True)[: 1 + is_grid]))
    paths = dict.fromkeys(where for reply in replies.values() for where in reply.paths)
    costs = dict.fromkeys(where for reply in replies.values() for where in reply.numbers)
    by_path = [Convention(where, None, *way) for way in ways for where in paths]
    by_cost = [Convention(None, where, unit=unit) for unit in family.units for where in costs]
    for is_printed in (False, True):
        path, cost = (
            max((one for one in kind if one.is_printed == is_printed), key=total, default=None)
            for kind in (by_path, by_cost)
        )
        path_marks, cost_marks = (total(one) if one else 0 for one in (path, cost))
        # A list beside a table of costs need not be meant as a path. Beside one cost, it is.
        is_table = cost is not None and AT_GOAL in (cost.cost or ())
        if path_marks >= LEGAL and not (is_table and cost_marks > path_marks):
            return path
        if cost_marks:
            return cost
    return None


def with_cost(convention: Convention, replies: Replies, family: Family[Any]) -> Convention:
    """The convention with the number, if there is one, that is the cost of its path."""
    if convention.path is None:
        return convention

    def is_legal(reading: Convention, case: SearchCase) -> bool:
        answer = reading.answer(replies[case], case)
        return bool(answer and answer.path and not family.judge(case, answer, "complete").faults)

    legal = [case for case in replies if is_legal(convention, case)]
    beside = dict.fromkeys(
        where
        for case in legal
        for where in replies[case].numbers
        if (PRINTED in where) == convention.is_printed
    )
    # A node's own "cost" may be that of its last move.
    named = [where for where in beside if convention.path and _is_called_a_cost(where)]
    for where, unit in product(named or beside, family.units if named else [(1, 0)]):
        reading = replace(convention, cost=where, unit=unit)
        agreeing = [c for c in legal if where in replies[c].numbers and is_legal(reading, c)]
        if len(agreeing) >= _LEAST_AGREEMENT * len(legal):
            return reading
    if named:
        return replace(convention, cost=named[0])
    is_beside = len(convention.path) == 1 and any(len(where) == 1 for where in beside)
    has_counts = bool(beside) if convention.is_printed else is_beside
    return replace(convention, has_counts=has_counts and PARENTS not in convention.path)


def _is_called_a_cost(where: Where) -> bool:
    """Whether a key of the answer, or a printed caption, says that the number is the cost."""
    return len(where) == 1 + (PRINTED in where) and bool(_COST_LABEL.fullmatch(str(where[-1])))
