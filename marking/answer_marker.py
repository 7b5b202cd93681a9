"""Mark one author's orders and paths."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..graph.algorithms import ALGORITHMS
from .findings import SEVERITIES, Finding
from .reading.scripts import Answer, Script
from .reading.sources import Unreadable
from .reading.vertices import NO_PATH, Listed, VertexNames
from .reports import CheckedRun, ExpectedRun, FolderReport, caption_of
from .rules.answer_rules import Judge, Remark
from .rules.by_hand import GraphTask, Vertices
from .rules.methods import CourseRules

PARTS = ("order", "path")
Question = tuple[str, str]  # An algorithm, and one of the parts.

_NEEDS_H = "this search needs --heuristic, so nothing was checked"


@dataclass(frozen=True)
class _Read:
    """An answer with its vertices, or with why it has none."""

    answer: Answer
    listed: Listed | None
    fault: Remark | None = None


class AnswerMarker:
    """Marks the scripts for one graph. An answer that many authors give is judged once."""

    def __init__(self, index: int, task: GraphTask, rules: CourseRules, has_h: bool) -> None:
        self._index, self._task, self._rules, self._has_h = index, task, rules, has_h
        self._names = VertexNames(task.edges)
        self._judged: Callable[..., Remark | None] = cache(self._judge)

    def mark(
        self, script: Script, asked: Sequence[Question]
    ) -> tuple[list[Finding], list[CheckedRun]]:
        """Judge each answer that was asked for, and name those that are missing."""
        findings, runs = [], []
        read = [self._read(one) for one in script.answers if (one.algorithm, one.part) in asked]
        partners = {(one.answer.algorithm, one.answer.part): one.listed for one in read}
        for one in sorted(
            read, key=lambda one: asked.index((one.answer.algorithm, one.answer.part))
        ):
            answer, remark = one.answer, one.fault
            if one.listed:
                other = partners.get((answer.algorithm, PARTS[answer.part == "order"]))
                own = answer.algorithm, answer.part, one.listed.vertices
                remark = self._judged(*own, other.vertices if other else None)
            findings += [_finding(answer, remark)] if remark else []
            runs.append(self._run(one, remark))
        if numbered := [one.answer for one in read if one.listed and one.listed.has_numbers]:
            message = "understood, but only the vertices were checked, and not their numbers"
            findings.append(Finding(numbered[0].file, numbered[0].line, "dialect", "note", message))
        return [*findings, *_not_marked(script.answers, asked)], runs

    def _read(self, answer: Answer) -> _Read:
        """Find an answer's vertices."""
        if ALGORITHMS[answer.algorithm].informed and answer.is_typed and not self._has_h:
            return _Read(answer, None, Remark("unchecked", _NEEDS_H))
        if answer.part == "path" and NO_PATH.fullmatch(answer.text):
            return _Read(answer, Listed((), False))
        try:
            listed = self._names.read(answer.text)
        except Unreadable as problem:
            return _Read(answer, None, Remark("unreadable", str(problem)))
        is_search_file = not answer.is_typed and answer.part == "order"
        return _Read(answer, listed._replace(has_numbers=True) if is_search_file else listed)

    def _judge(
        self, algorithm: str, part: str, own: Vertices, other: Vertices | None
    ) -> Remark | None:
        """Judge one part, knowing the other."""
        judge = Judge(self._task, algorithm, self._rules)
        return judge.order(own, other) if part == "order" else judge.path(own, other)

    def _run(self, read: _Read, remark: Remark | None) -> CheckedRun:
        """An answer's row in the report."""
        answer, count = read.answer, len(read.listed.vertices) if read.listed else 0
        fault = remark.code if remark and SEVERITIES[remark.code] == "error" else None
        return CheckedRun(
            index=self._index,
            algorithm=answer.algorithm,
            search_file=answer.file,
            solution_file=answer.file,
            judgement=fault or "right",
            moves=count - 1 if count and answer.part == "path" else None,
            optimum=None,
            searched=count if count and answer.part == "order" else None,
            dfs_rule=None,
            passed=fault is None,
            part=answer.part,
        )


def report_on(
    script: Script,
    markers: Mapping[int, AnswerMarker],
    asked: Sequence[Question],
    warnings: tuple[str, ...],
) -> FolderReport:
    """Mark a script on its own graph. A question's point needs every answer to it to pass."""
    stated = [index for index in markers if {str(index)} == script.exercises or len(markers) == 1]
    index = stated[0] if stated else 0
    if stated:
        findings, runs = markers[index].mark(script, asked)
        findings += _missing(script, asked)
    else:
        span = f"one number from {min(markers)} to {max(markers)}"
        found = ", ".join(sorted(script.exercises))[:60] or "none"
        message = (
            f"expected a line 'exercise: N' or a column 'exercise', with {span}, found {found}"
        )
        findings, runs = [Finding(".", None, "unchecked", "error", message)], []
    passed = {(run.algorithm, run.part) for run in runs}
    passed -= {(run.algorithm, run.part) for run in runs if not run.passed}
    expected = tuple(ExpectedRun(index, name, (name, part) in passed, part) for name, part in asked)
    findings = [*script.findings, *findings]
    return FolderReport(
        script.folder, tuple(findings), tuple(runs), script.author, expected, warnings
    )


def _finding(answer: Answer, remark: Remark) -> Finding:
    """A remark, at its answer's place."""
    caption = caption_of(answer.algorithm, answer.part)
    code, message, cause = remark
    place = answer.file, answer.line
    return Finding(*place, code, SEVERITIES[code], f"{caption}: {message}", 1, caption, cause)


def _missing(script: Script, asked: Sequence[Question]) -> Iterator[Finding]:
    """The questions without an answer."""
    given = {(answer.algorithm, answer.part) for answer in script.answers}
    for caption in (caption_of(*question) for question in asked if question not in given):
        message = f"{caption}: expected an answer, found none"
        yield Finding(".", None, "missing-answer", "error", message, answer=caption)


def _not_marked(answers: Sequence[Answer], asked: Sequence[Question]) -> Iterator[Finding]:
    """A note on the lines that answer nothing that was asked."""
    for answer in answers:
        if (answer.algorithm, answer.part) not in asked:
            what = caption_of(answer.algorithm, answer.part)
            why = f"{what} was not asked for" if answer.part in PARTS else "it is no order or path"
            yield Finding(answer.file, answer.line, "extra-file", "note", f"not marked, as {why}")
