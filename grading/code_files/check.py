"""The library call that marks a class's code."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib import cpu_count

from ...formats.safe_write import FilePath
from ...puzzles.errors import ContradictionError, InputError, Interrupted, flag, is_in_command
from ...puzzles.progress import Progress, silent
from ...solve.compare.workers import open_workers
from ..authors.submissions import submissions
from ..reports import FolderReports
from .functions import SetFunction
from .marker import CodeMarker, CodeReport, Work
from .sandbox import Limited, Sandbox, require_sandbox


def check_functions(
    folders: FilePath | Iterable[FilePath],
    functions: str | Iterable[str],
    *,
    algorithm: str | None = None,
    jobs: int | None = None,
    sandbox: bool = True,
    one_author: bool = False,
    progress: Progress = silent,
    **options: Any,
) -> FolderReports:
    """Run each author's search functions on the same cases, and give a report for each author.

    Ctrl-C raises ``Interrupted``, whose ``partial`` has the authors that were finished.

    Args:
        folders: Each author's folder or zip, or a download from Moodle or Canvas.
        functions: What to mark, each as ``"FILE.py:NAME"`` or ``"FILE.py:NAME=ALGORITHM"``.
        algorithm: That of each function that states none. By default its name says.
        jobs: How many authors to mark at once. By default, one for each core.
        sandbox: Run the code under bubblewrap. Without it, the code can do all that you can.
        one_author: Each of ``folders`` is one author's, whatever it holds.
        progress: Called with a title, the number of authors done and the number of all.
        options: Those of ``verify_solver`` for a search, such as ``cases``, ``seed`` or ``call``.
            ``claims`` may be "reachable", which leaves fewer properties to earn.
    """
    named = [functions] if isinstance(functions, str) else list(functions)
    wanted = [SetFunction.parse(text, algorithm, options.get("claims")) for text in named]
    if not wanted or len(set(map(str, wanted))) < len(wanted):
        raise InputError(f"expected each function once, and at least one, found {named}")
    if options.get("out"):
        raise InputError(f"{flag('out')} is not for a class")
    marker = CodeMarker(wanted, Sandbox if sandbox else Limited, options, is_in_command())
    finished: dict[int, CodeReport] = {}
    try:
        with TemporaryDirectory(prefix="boardproof-", ignore_cleanup_errors=True) as temporary:
            place = Path(temporary).resolve()
            if sandbox:
                require_sandbox(place)
            copies = list(_copies(folders, wanted, one_author, place))
            tasks = {at: partial(marker.mark, copy) for at, copy in enumerate(copies)}
            jobs = min(cpu_count() if jobs is None else jobs, len(tasks))
            with open_workers(jobs, None) as workers:
                progress("marking", 0, len(tasks))
                for at, report in workers(tasks):
                    if isinstance(report, InputError | ContradictionError):
                        raise report
                    if isinstance(report, Exception):  # As when the system kills a judge.
                        report = marker.mark(copies[at], problem=f"it was not marked: {report}")
                    finished[at] = report
                    progress("marking", len(finished), len(tasks))
    except KeyboardInterrupt:
        if not finished:
            raise
        raise Interrupted(_in_order(finished).interrupted()) from None
    return _in_order(finished)


def _in_order(finished: dict[int, CodeReport]) -> FolderReports:
    """The reports in the order of their authors, whoever was finished first."""
    return FolderReports(finished[at] for at in sorted(finished))


def _copies(
    folders: FilePath | Iterable[FilePath], wanted: list[SetFunction], one_author: bool, place: Path
) -> Iterator[Work]:
    """Copy each author's work to a folder of its own in this place."""

    def is_wanted(path: str) -> bool:
        """Whether it is the file of a function."""
        return any(function.is_in(path) for function in wanted)

    for at, submission in enumerate(submissions(folders, is_wanted, one_author=one_author)):
        for function in wanted:
            submission.refuse_a_class(filter(function.is_in, submission.files))
        yield Work(submission, place / str(at) / "work")
