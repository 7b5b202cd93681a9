"""Mark and score one author's orders and paths."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from ...formats.exercise import Settings
from ...graph.algorithms import ALGORITHMS
from ...graph.options import SearchOptions
from ...puzzles.errors import InputError, flag
from ...solve.generate.questions import PARTS, chosen_questions
from ..authors.files import Unreadable
from ..findings import Finding, finding
from ..reports import CheckedRun, caption_of
from .captions import BFS_MEANINGS, EITHER_BFS
from .exercises import Exercise
from .judge import Judge
from .methods import StatedRules
from .open_list import Vertices
from .replay import Worked
from .scripts import Answer, Script
from .vertices import VertexNames

_MOST_ANSWERS = 100


class Marker:
    """Marks the scripts for one exercise. An answer that many authors give is judged once.

    ``algorithms``, ``ask`` and ``rules`` are the user's, which override the exercise's own.
    """

    def __init__(
        self,
        exercise: Exercise,
        algorithms: Iterable[str] | None,
        ask: Iterable[str] | None,
        rules: StatedRules,
    ) -> None:
        self._task, self._has_h, stored = exercise
        own = stored or Settings()
        self.number = own.number
        self._searches, self._parts = chosen_questions(algorithms or own.algorithms, ask or own.ask)
        self.questions = list(product([self.number or 0], self._searches, self._parts))
        self._rules = {**stored.rules, **rules} if stored else rules
        self._reopens = SearchOptions(**self._rules).reopen
        self._names = VertexNames(self._task.edges)
        self._judge = cache(self._judge_afresh)
        if any(map(self._lacks_h, self._searches)):
            raise InputError(f"greedy and A* need {flag('heuristic')}, which may be zero")

    def mark(self, script: Script, findings: list[Finding]) -> list[CheckedRun]:
        """Judge each answer that was asked for, and add to the findings."""
        answers = list(self._asked_answers(script, findings))
        if len(answers) > _MOST_ANSWERS:
            message = f"expected at most {_MOST_ANSWERS} answers, found more"
            findings.append(finding(".", "unreadable", message))
            return []
        runs = list(self._runs(answers, findings))
        answered = {run.question for run in runs}
        missing = [caption_of(*one[1:]) for one in self.questions if one not in answered]
        # An answer that seems to be missing may be in what could not be read.
        code = "unchecked" if script.unread else "missing-answer"
        for caption in missing:
            message = f"{caption}: expected an answer, found none"
            findings.append(finding(".", code, message, answer=caption))
        if not (runs or missing):
            findings.append(finding(".", code, "expected answers, found none"))
        return runs

    def _lacks_h(self, algorithm: str) -> bool:
        """Whether a search needs a heuristic, and none was given."""
        return ALGORITHMS[algorithm].informed and not self._has_h

    def _asked_answers(self, script: Script, findings: list[Finding]) -> Iterator[Answer]:
        """The answers to mark. Any other gets a finding that says why it is not marked."""
        meanings = self._meanings_of_bfs(script)
        for answer in script.answers:
            if answer.algorithm == EITHER_BFS:
                if len(meanings) != 1:
                    message = "BFS may be breadth-first or best-first; write breadth or greedy"
                    findings.append(finding(answer.file, "unreadable", message, answer.line))
                    continue
                answer = answer._replace(algorithm=min(meanings))
                message = f"BFS was taken for {ALGORITHMS[answer.algorithm].title}"
                findings.append(finding(answer.file, "dialect", message, answer.line))
            if (
                answer.algorithm in (self._searches or ALGORITHMS)
                and answer.part in (self._parts or PARTS)
                and answer.reopens in (None, self._reopens)
            ):
                yield answer
            else:
                message = "not marked, as it answers no question that was asked, or by other rules"
                findings.append(finding(answer.file, "extra-file", message, answer.line))

    def _meanings_of_bfs(self, script: Script) -> set[str]:
        """What this author's "BFS" can mean. Neither classmates nor the answer itself count."""
        # An author who also writes "greedy" does not mean that.
        meanings = BFS_MEANINGS - {answer.algorithm for answer in script.answers}
        asked = self._searches or [name for name in meanings if not self._lacks_h(name)]
        return meanings.intersection(asked) or meanings

    def _runs(self, answers: list[Answer], findings: list[Finding]) -> Iterator[CheckedRun]:
        """Judge the answers, and add to the findings."""
        read = [(answer, self._read(answer)) for answer in answers]
        given = {(one.algorithm, one.part): own for one, own in read if isinstance(own, tuple)}
        for answer, own in read:
            is_path = answer.part == "path"
            found: Finding | None
            if isinstance(own, Finding):
                found, work, count = own, None, None
            else:
                other = given.get((answer.algorithm, "order" if is_path else "path"))
                found, work = self._judge(answer.algorithm, is_path, own, other)
                count = len(own)
            if found:
                caption = caption_of(answer.algorithm, answer.part)
                message = f"{caption}: {found.message}"
                found = replace(
                    found, file=answer.file, line=answer.line, message=message, answer=caption
                )
                findings.append(found)
            yield CheckedRun(
                index=self.number or 0,
                algorithm=answer.algorithm,
                search_file=answer.file,
                solution_file=answer.file,
                judgement=found.code if found else "right",
                moves=count - 1 if count and is_path else None,
                searched=None if is_path else count,
                passed=not found,
                part=answer.part,
                fault=found,
                work=work,
            )

    def _read(self, answer: Answer) -> Vertices | Finding:
        """An answer's vertices, or why it cannot be judged."""
        if self._lacks_h(answer.algorithm):
            return finding("", "unchecked", f"this search needs {flag('heuristic')}")
        try:
            return self._names.read(answer.text)
        except Unreadable as problem:
            return finding("", "unreadable", str(problem))

    def _judge_afresh(
        self, algorithm: str, is_path: bool, own: Vertices, other: Vertices | None
    ) -> tuple[Finding | None, Worked | None]:
        """Judge a path or an order, knowing the author's other one. Keep a wrong one to draw."""
        judge = Judge(self._task, algorithm, self._rules)
        found = judge.path(own, other) if is_path else judge.order(own, other)
        if not found:
            return None, None
        return found, Worked(self._task, own, None if is_path else judge.followed(own))
