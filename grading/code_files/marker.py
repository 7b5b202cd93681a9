"""One author's functions: a copy of their work to run, and then their findings and points."""

import filecmp
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...puzzles.errors import in_command
from ..authors.files import DiskFile, Unreadable, read_bytes
from ..authors.submissions import Submission
from ..findings import CODE_CODES, Finding, finding
from ..reports import CheckedRun, FolderReport, award_points
from ..solvers.result import SolverReport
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
        self.folder = folder
        paths = sorted(submission.files, key=lambda path: not path.endswith(".py"))
        self.submission = replace(submission, files={at: DiskFile(folder / at) for at in paths})
        self.left_out: dict[str, str] = {}
        room = MOST_BYTES
        for count, path in enumerate(paths):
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
    """Marks these functions, on this kind of host, with these options of ``verify_solver``.

    ``is_in_command`` tells another process whether messages name flags or arguments.
    """

    functions: Sequence[SetFunction]
    host: type[Limited]
    options: dict[str, Any]
    is_in_command: bool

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
            failures = _failures(path, function, report)
            theirs = [*_runs(path, function, report, failures)]
            findings += [*failures, *(run.fault for run in theirs if run.fault)]
            runs += theirs
            # A property holds only as far as the answers could be read.
            unread = (note for note in report.notes if note.startswith("Not judged, on"))
            findings += [finding(path, "unchecked", note) for note in unread]
        return CodeReport(
            copy.submission.folder,
            copy.submission.all_findings(dict.fromkeys(findings)),
            tuple(runs),
            copy.submission.author,
            award_points([run.question for run in runs], runs),
            codes=CODE_CODES,
            functions=reports,
        )

    def _verify(self, function: SetFunction, copy: Work) -> tuple[str, SolverReport]:
        """The path of a function's file, and the report on it."""
        paths = [*filter(function.is_in, copy.submission.files)]
        if not paths:
            if archive := copy.submission.other_archive:
                return archive, function.unrun("unchecked", "only zips are opened; unpack it first")
            missing = f"expected a file {function.file}, found none"
            return function.file, function.unrun("missing-file", missing)
        first = paths[0]
        for path in paths:
            if path in copy.left_out:
                return path, function.unrun("unchecked", copy.left_out[path])
            if not filecmp.cmp(copy.folder / first, copy.folder / path, shallow=False):
                return path, function.unrun("unchecked", f"{first} differs from it; remove one")
        seconds = max(_LEAST_SECONDS, _TIMEOUTS * (self.options.get("timeout") or 0))
        with in_command() if self.is_in_command else nullcontext():
            return first, function.verify(first, self.host(copy.folder, seconds), self.options)


def _failures(
    path: str, function: SetFunction, report: SolverReport
) -> dict[Finding, Sequence[str]]:
    """A finding for each smallest failed case, with the properties that this case breaks."""
    failures = {}
    for failure in report.failures:
        others = failure.other_cases
        own = [name for name in failure.properties if name not in others]
        advised = ". ".join(filter(None, [failure.message, failure.advice]))
        cases = [(own, advised, failure.drawing), *(([name], *others[name]) for name in others)]
        for broken, message, drawing in cases:
            about = f"{function.name} fails {', '.join(broken)}" if broken else function.name
            message = f"{about}: {message}"
            failures[finding(path, failure.code, message, cause=failure.cause, drawing=drawing)] = (
                broken
            )
    return failures


def _runs(
    path: str, function: SetFunction, report: SolverReport, failures: dict[Finding, Sequence[str]]
) -> Iterator[CheckedRun]:
    """A run for each property. One that was not seen is lost only if a failure hid it."""
    verdicts = report.properties
    is_hidden = False in (verdicts["finds-a-path"], verdicts["ends"])
    for name in function.properties:
        holds = verdicts.get(name)
        is_of_paths = name in _UNSEEN and name != "order"
        if holds is not None:
            fault = next((one for one in failures if name in failures[one]), None)
        elif failures and (not any(verdicts.values()) or (is_hidden and is_of_paths)):
            fault = next(iter(failures))
        elif is_of_paths or (name == "order" and function.algorithm):
            message = f"{function.name}: {name} was not seen: {_UNSEEN[name]}"
            fault = finding(path, "unchecked", message)
        else:
            continue  # No case tried it, or nobody asked for it.
        judgement = fault.code if fault else "holds"
        yield CheckedRun(
            0, str(function), path, path, judgement, bool(holds), part=name, fault=fault
        )
