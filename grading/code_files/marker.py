"""One author's functions: a copy of their work to run, and then their findings and points."""

import filecmp
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..authors.files import Unreadable, is_other_archive, read_bytes
from ..authors.submissions import Submission
from ..findings import CODE_CODES, Finding, finding
from ..reports import CheckedRun, FolderReport, award_points
from ..solvers.result import SolverFailure, SolverReport
from ..solvers.scratch import MOST_BYTES
from .functions import SetFunction
from .sandbox import Limited

_MOST_FILES = 2000
_LEAST_SECONDS, _TIMEOUTS = 120, 60  # All the cases of a function may take the longer of these.
_UNSEEN = {
    "order": "it must read each state's moves as it expands it; or state no algorithm",
    "legal": "it gives a cost, and no path",
    **dict.fromkeys(["finds-a-path", "best"], "too few cases have a path"),
}


@dataclass(frozen=True)
class CodeReport(FolderReport):
    """An author's report, with what ``verify_solver`` found for each function's name."""

    functions: dict[str, SolverReport] = field(default_factory=dict)


class Work:
    """A copy of a submission in a folder. ``left_out`` says why each other file is not there."""

    def __init__(self, submission: Submission, folder: Path) -> None:
        self.folder, self.paths = folder, [*submission.files]
        self.name, self.author = submission.folder, submission.author
        self.findings = submission.findings
        self.left_out: dict[str, str] = {}
        room = MOST_BYTES
        for count, path in enumerate(sorted(self.paths, key=lambda path: path[-3:] != ".py")):
            try:
                if count >= _MOST_FILES or not (folder / path).is_relative_to(folder):
                    raise Unreadable(f"expected at most {_MOST_FILES:,} files, with plain names")
                content = read_bytes(submission.files[path], room)
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                room -= (folder / path).write_bytes(content)
            except (Unreadable, OSError) as problem:
                self.left_out[path] = getattr(problem, "strerror", None) or str(problem)


@dataclass(frozen=True)
class CodeMarker:
    """Marks these functions, on this kind of host, with these options of ``verify_solver``."""

    functions: Sequence[SetFunction]
    host: type[Limited]
    options: dict[str, Any]

    def mark(self, copy: Work, problem: str | None = None) -> CodeReport:
        """Run an author's functions, and give a point for each property that holds.

        With a ``problem``, nothing is run, and the author has no score.
        """
        findings: list[Finding] = []
        runs: list[CheckedRun] = []
        reports = {}
        names = [function.name for function in self.functions]
        for function in self.functions:
            if problem:
                path, report = function.file, function.unrun("unchecked", problem)
            else:
                path, report = self._verify(function, copy)
            reports[function.name if names.count(function.name) == 1 else str(function)] = report
            parts = (part for one in report.failures for part in _case_by_case(one))
            failures = {_finding(path, function, one): one for one in parts}
            theirs = [*_runs(path, function, report, failures)]
            findings += [*failures, *(run.fault for run in theirs if run.fault)]
            runs += theirs
            # A property holds only as far as the answers could be read.
            unread = (note for note in report.notes if note.startswith("Not judged, on"))
            findings += [finding(path, "unchecked", note) for note in unread]
        unopened = list(copy.findings)
        if all(run.passed for run in runs):  # Then what could not be opened costs nothing.
            unopened = [replace(one, severity="warning") for one in unopened]
        return CodeReport(
            copy.name,
            tuple(dict.fromkeys(unopened + findings)),
            tuple(runs),
            copy.author,
            award_points([run.question for run in runs], runs),
            codes=CODE_CODES,
            functions=reports,
        )

    def _verify(self, function: SetFunction, copy: Work) -> tuple[str, SolverReport]:
        """The path of a function's file, and the report on it."""
        paths = [*filter(function.is_in, copy.paths)]
        if not paths:
            if archive := next(filter(is_other_archive, copy.paths), None):
                return archive, function.unrun("unchecked", "only zips are opened; unpack it first")
            missing = f"expected a file {function.file}, found none"
            return function.file, function.unrun("missing-file", missing)
        for path in paths:
            if path in copy.left_out:
                return path, function.unrun("unchecked", copy.left_out[path])
            if not filecmp.cmp(copy.folder / paths[0], copy.folder / path, shallow=False):
                return path, function.unrun("unchecked", f"{paths[0]} differs from it; remove one")
        seconds = max(_LEAST_SECONDS, _TIMEOUTS * (self.options.get("timeout") or 0))
        return paths[0], function.verify(paths[0], self.host(copy.folder, seconds), self.options)


def _case_by_case(failure: SolverFailure) -> Iterator[SolverFailure]:
    """A failure once for each of its cases, with the properties that this case breaks."""
    others = failure.other_cases
    yield replace(failure, properties=tuple(p for p in failure.properties if p not in others))
    for name, (message, drawing) in others.items():
        yield replace(failure, message=message, drawing=drawing, properties=(name,), advice=None)


def _finding(path: str, function: SetFunction, failure: SolverFailure) -> Finding:
    """A failure, with the properties that it breaks and its smallest case."""
    about = function.name
    if failure.properties:
        about += f" fails {', '.join(failure.properties)}"
    message = f"{about}: {failure.message}"
    if failure.advice:
        message += f". {failure.advice}"
    return finding(path, failure.code, message, cause=failure.cause, drawing=failure.drawing)


def _runs(
    path: str, function: SetFunction, report: SolverReport, failures: dict[Finding, SolverFailure]
) -> Iterator[CheckedRun]:
    """A run for each property. One that was not seen is lost only if a failure hid it."""
    verdicts, first = report.properties, next(iter(failures), None)
    is_hidden = False in (verdicts["finds-a-path"], verdicts["ends"])
    for name in function.properties:
        holds = verdicts.get(name)
        fault = next((one for one in failures if name in failures[one].properties), None)
        is_of_paths = name in _UNSEEN and name != "order"
        if holds is None and (not any(verdicts.values()) or (is_hidden and is_of_paths)):
            fault = first
        elif holds is None:
            if not (is_of_paths or (name == "order" and function.algorithm)):
                continue  # No case tried it, or nobody asked for it.
            message = f"{function.name}: {name} was not seen: {_UNSEEN[name]}"
            fault = finding(path, "unchecked", message)
        judgement = fault.code if fault else "holds"
        yield CheckedRun(
            0, str(function), path, path, judgement, bool(holds), part=name, fault=fault
        )
