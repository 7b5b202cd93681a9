"""Split the folders, zips and files that were named into each author's files."""

import os
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ...formats.safe_write import FilePath, is_our_report, protect, require_path
from ...puzzles.arguments import as_list
from ...puzzles.errors import InputError, flag
from ...puzzles.progress import Progress, silent
from ..findings import Finding, finding
from .downloads import count_authors, likeliest_uploads, uploads_among
from .files import (
    DiskFile,
    Files,
    Unreadable,
    Unzipper,
    folder_files,
    is_other_archive,
    is_zip,
    zip_files,
)

IsOutput = Callable[[str], bool]  # Whether a path, by its name, may be what was to be handed in.


@dataclass
class Submission:
    """One author's files, with zips opened. ``findings`` say what could not be opened."""

    folder: str
    author: str | None
    files: Files
    findings: Sequence[Finding] = ()
    is_one_file: bool = False  # It was named itself, and is no zip.
    may_be_a_class: bool = False  # Its names do not rule out that it is several people's.

    @property
    def other_archive(self) -> str | None:
        """A rar, a tar or the like. Beside one, no work can be called missing."""
        return next(filter(is_other_archive, self.files), None)

    def refuse_a_class(self, places: Iterable[str]) -> None:
        """Refuse work in more than one of these places, if it may be several people's."""
        paths = sorted(places)
        if self.may_be_a_class and len(paths) > 1:
            place = PurePosixPath(self.folder, os.path.commonpath(paths))
            raise InputError(
                f"{self.folder}: {paths[0]!r} and {paths[1]!r} may be two people's output. If all "
                f"is one author's, add {flag('one_author', True)}. For a class, add that too, put "
                "each author's files in a folder outside any zip, and name each folder: "
                f"{shlex.quote(str(place))}/*"
            )

    def all_findings(self, marked: Collection[Finding]) -> tuple[Finding, ...]:
        """The findings on what could not be opened, and then those of the marking."""
        unopened = self.findings
        if unopened and not self.files:  # That every file is missing goes without saying.
            return tuple(unopened)
        if all(one.severity != "error" for one in marked):  # What was not opened costs nothing.
            unopened = [replace(one, severity="warning") for one in unopened]
        if archive := self.other_archive:
            advice = "it may be in here, but only zips are opened, so unpack it first"
            marked = [
                finding(archive, "unchecked", f"{one.message}; {advice}")
                if one.code == "missing-file"
                else one
                for one in marked
            ]
        return *unopened, *marked


def submissions(
    places: FilePath | Iterable[FilePath],
    is_output: IsOutput,
    *,
    one_author: bool = False,
    needs_folder: bool = False,
    progress: Progress = silent,
) -> Iterator[Submission]:
    """Give each author's work. Its files can be read until the next is asked for.

    A download has an author for each name in it, and a folder of zips one for each zip. With
    ``one_author``, each of the ``places`` is one author's, whatever it holds. With
    ``needs_folder``, a file that is no zip counts as missing. A missing place is a finding.
    """
    names = _names(places)
    missing = "expected a folder of output files" if needs_folder else "expected a file or a folder"
    missing += ", found none"
    absent = {name for name in names if not _is_there(name, needs_folder)}
    if absent.issuperset(names) and not one_author:
        raise InputError(f"{names[0]}: {missing}")
    for done, name in enumerate(names):
        if name in absent:
            yield Submission(name, None, {}, (finding(".", "missing-file", missing),))
            continue
        protect(name)
        with ExitStack() as stack:
            whole = _opened(name, stack)
            is_one = one_author or whole.is_one_file
            found = [whole] if is_one else _split(whole, is_output)
            for submission in found:
                progress("marking", done, len(names))
                is_undivided = len(found) == 1 or submission.folder == name
                submission.may_be_a_class = is_undivided and not is_one
                with Unzipper() as zips:
                    submission.files = zips.expanded(submission.files)
                    submission.findings = zips.refused
                    if not is_one and (is_undivided or not submission.author):
                        _refuse_a_download(submission, is_output)
                    yield submission


def _names(places: FilePath | Iterable[FilePath]) -> list[str]:
    """The paths of an argument, or its one path, without our own earlier reports."""
    names = []
    for place in [places] if isinstance(places, os.PathLike) else as_list("folders", places):
        require_path("folders", place)
        if not is_our_report(place):
            names.append(os.fspath(place))
    if not names:
        raise InputError("expected some work to mark, found none")
    return names


def _is_there(name: str, needs_folder: bool) -> bool:
    """Whether this names a folder, or a file that can be marked. Unlike Path, it never raises."""
    is_file = os.path.isfile(name) and (is_zip(name) or not needs_folder)  # noqa: PTH113
    return is_file or os.path.isdir(name)  # noqa: PTH112


def _opened(name: str, stack: ExitStack) -> Submission:
    """All that a folder, zip or file holds, as one author's. Its own name may say whose."""
    path = Path(name)
    own_name = Path(os.path.abspath(name)).name  # noqa: PTH100 - a link keeps its name
    upload = likeliest_uploads([own_name]).get(own_name)
    author = None
    if upload and not upload.has_short_numbers:
        author, own_name = upload.author, upload.inside
    if path.is_dir():
        return Submission(name, author, folder_files(path))
    if is_zip(name):
        with suppress(Unreadable):  # A broken zip gets its finding later, as an inner one does.
            return Submission(name, author, zip_files(DiskFile(path), stack))
    return Submission(name, author, {own_name: DiskFile(path)}, is_one_file=True)


def _split(whole: Submission, is_output: IsOutput) -> list[Submission]:
    """A submission for each author that the paths name, and what is left as one or zip by zip."""
    files = whole.files
    uploads = uploads_among(files, is_output)
    if whole.author and count_authors(uploads) < 2:  # A class may be in comp_472_2020_hw.zip.
        return [whole]
    by_author: dict[object, Submission] = {}
    for path, upload in uploads.items():
        fresh = Submission(_within(whole, upload.place), upload.author, {})
        theirs = by_author.setdefault(upload.key, fresh).files
        theirs[path if upload.inside in theirs else upload.inside] = files[path]
    found = list(by_author.values())
    unnamed = {path: source for path, source in files.items() if path not in uploads}
    if any(map(is_output, unnamed)):
        found.append(Submission(whole.folder, None, unnamed))
    else:
        for path in filter(is_zip, unnamed):
            found.append(Submission(_within(whole, path), None, {Path(path).name: files[path]}))
    if len(found) > 1 or any(upload.place in files for upload in uploads.values()):
        return found
    # One author's folder keeps its paths, as a refusal may have to name them.
    return [replace(whole, author=found[0].author) if uploads else whole]


def _refuse_a_download(submission: Submission, is_output: IsOutput) -> None:
    """Refuse a zip that was taken for one author's, and turns out to name several."""
    if count_authors(uploads_among(submission.files, is_output)) > 1:
        raise InputError(
            f"{submission.folder} holds a zip from Moodle or Canvas; name that zip itself"
        )


def _within(whole: Submission, place: str) -> str:
    """The path of a place in the folder, which stays as it was typed."""
    return os.path.join(whole.folder, place)  # noqa: PTH118
