"""Split the folders, zips and files that were named into each author's files."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ...formats.safe_write import FilePath, is_our_report, protect, require_path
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
    is_zip,
    zip_files,
)

IsOutput = Callable[[str], bool]  # Whether a path, by its name, may be what was to be handed in.


@dataclass(frozen=True)
class Submission:
    """One author's files, with zips opened. ``findings`` say what could not be opened."""

    folder: str
    author: str | None
    files: Files
    findings: tuple[Finding, ...] = ()
    is_one_file: bool = False  # It was named itself, and is no zip.
    may_be_a_class: bool = False  # Its names do not rule out that it is several people's.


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
        progress("marking", done, len(names))
        if name in absent:
            yield Submission(name, None, {}, (finding(".", "missing-file", missing),))
            continue
        protect(name)
        with ExitStack() as stack:
            found = [_opened(name, stack)]
            if not (one_author or found[0].is_one_file):
                found = _split(found[0], is_output)
                if len(found) == 1:
                    found = [replace(found[0], may_be_a_class=True)]
            for submission in found:
                with ExitStack() as zips:
                    unzipped = _unzipped(submission, Unzipper(zips))
                    if submission.may_be_a_class or not (one_author or submission.author):
                        _refuse_a_download(unzipped, is_output)
                    yield unzipped
                progress("marking", done, len(names))


def refuse_a_class(submission: Submission, places: Iterable[str]) -> None:
    """Refuse work in more than one of these places, as it may be several people's."""
    paths = sorted(places)
    if len(paths) > 1:
        place = PurePosixPath(submission.folder, os.path.commonpath(paths))
        raise InputError(
            f"{submission.folder}: {paths[0]!r} and {paths[1]!r} may be two people's output. If "
            f"all is one author's, add {flag('one_author', True)}. For a class, add that too, put "
            f"each author's files in a folder outside any zip, and name each folder: "
            f"{shlex.quote(str(place))}/*"
        )


def _names(places: FilePath | Iterable[FilePath]) -> list[str]:
    """The paths of an argument, or its one path, without our own earlier reports."""
    if isinstance(places, str | os.PathLike) or not isinstance(places, Iterable):
        places = [places]
    names = []
    for place in places:
        require_path("folders", place)
        if not (os.path.isfile(place) and is_our_report(place)):  # noqa: PTH113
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
    if not is_zip(name):
        return Submission(name, author, {own_name: DiskFile(path)}, is_one_file=True)
    try:
        return Submission(name, author, zip_files(DiskFile(path), stack))
    except Unreadable as problem:
        return Submission(name, author, {}, (finding(path.name, "unreadable", str(problem)),))


def _unzipped(submission: Submission, unzipper: Unzipper) -> Submission:
    """The submission with each zip's entries in its place, as far as the limits allow."""
    try:
        files = unzipper.expanded(submission.files)
    except Unreadable as problem:
        files, unzipper.refused["."] = {}, str(problem)
    refusals = (finding(name, "unreadable", why) for name, why in unzipper.refused.items())
    return replace(submission, files=files, findings=(*submission.findings, *refusals))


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
    unnamed = {path: source for path, source in files.items() if path not in uploads}
    zips, has_output = list(filter(is_zip, unnamed)), any(map(is_output, unnamed))
    if len(by_author) == 1 and not (zips or has_output):
        upload = next(iter(uploads.values()))
        if upload.place not in files:  # It is a folder, which a refusal may have to name.
            return [replace(whole, author=upload.author)]
    if not by_author and (has_output or len(zips) < 2):
        return [whole]
    if has_output:
        return [*by_author.values(), Submission(whole.folder, None, unnamed, may_be_a_class=True)]
    apart = [Submission(_within(whole, at), None, {Path(at).name: unnamed[at]}) for at in zips]
    return [*by_author.values(), *apart]


def _refuse_a_download(submission: Submission, is_output: IsOutput) -> None:
    """Refuse a zip that was taken for one author's, and turns out to name several."""
    if count_authors(uploads_among(submission.files, is_output)) > 1:
        raise InputError(
            f"{submission.folder} holds a zip from Moodle or Canvas; name that zip itself"
        )


def _within(whole: Submission, place: str) -> str:
    """The path of a place in the folder, which stays as it was typed."""
    return os.path.join(whole.folder, place)  # noqa: PTH118
