"""Split what was named on the command line into each author's files."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import thresholds
from .authors import Upload, authors_of, upload_at, uploads_among
from .sources import DiskFile, Files, Unreadable, Unzipper, folder_files, is_zip, zip_files


@dataclass(frozen=True)
class Submission:
    """One author's files, with zips opened. ``refused`` says why any stayed shut."""

    folder: str
    author: str | None
    files: Files
    refused: dict[str, str] = field(default_factory=dict)
    is_one_file: bool = False  # It was named itself, and is no zip.


def submissions(
    name: str, is_output: Callable[[str], bool], part_zips: bool
) -> Iterator[Submission]:
    """Those in a folder, zip or file. Each can be read until the next is asked for.

    With ``part_zips``, zips that have no output beside them are different authors'.
    """
    path = Path(name)
    named = upload_at(path.resolve().name if path.name in ("", "..") else path.name)
    author = named.author if named else None
    with ExitStack() as stack:
        try:
            files = _files(path, named, stack)
        except Unreadable as problem:
            yield Submission(name, author, {}, {path.name: str(problem)})
            return
        whole = Submission(name, author, files, is_one_file=not (path.is_dir() or is_zip(name)))
        for submission in (
            [whole] if whole.is_one_file else _split(whole, is_output, part_zips, stack)
        ):
            with ExitStack() as zips:
                yield _unzipped(submission, Unzipper(zips))


def _files(path: Path, named: Upload | None, stack: ExitStack) -> Files:
    """What a folder or zip holds, or the one file under the name that its author gave it."""
    if path.is_dir():
        return folder_files(path)
    if is_zip(path.name):
        return zip_files(DiskFile(path), stack)
    return {named.inside if named else path.name: DiskFile(path)}


def _unzipped(submission: Submission, unzipper: Unzipper) -> Submission:
    """The submission with each zip's entries in its place, as far as the limits allow."""
    try:
        unzipper.admit(submission.files)
    except Unreadable as problem:
        return replace(submission, files={}, refused={".": str(problem)})
    files = unzipper.expanded(submission.files)
    return replace(submission, files=files, refused=unzipper.refused)


def _split(
    whole: Submission, is_output: Callable[[str], bool], part_zips: bool, stack: ExitStack
) -> list[Submission]:
    """A submission for each author that the paths name, and what is left as one or zip by zip."""
    files = _with_downloads_opened(whole.files, is_output, stack, Unzipper(stack))
    uploads = uploads_among(files, is_output)
    if whole.author and len(authors_of(uploads)) < 2:  # A class may be in comp_472_2020_hw.zip.
        return [whole]
    by_author: dict[str, Submission] = {}
    for path, upload in uploads.items():
        fresh = Submission(_within(whole, upload.place), upload.author, {})
        theirs = by_author.setdefault(upload.key, fresh).files
        theirs[path if upload.inside in theirs else upload.inside] = files[path]
    unnamed = {path: source for path, source in files.items() if path not in uploads}
    zips, has_output = list(filter(is_zip, unnamed)), any(map(is_output, unnamed))
    if not by_author and (has_output or len(zips) < 2 or not part_zips):
        return [whole]
    if len(by_author) == 1 and (has_output or zips) and not part_zips:
        return [whole]  # The caller expects one author, so one name beside other work is chance.
    if has_output:
        return [*by_author.values(), Submission(whole.folder, None, unnamed)]
    apart = [Submission(_within(whole, at), None, {Path(at).name: unnamed[at]}) for at in zips]
    return [*by_author.values(), *apart]


def _with_downloads_opened(
    files: Files,
    is_output: Callable[[str], bool],
    stack: ExitStack,
    limits: Unzipper,
    nesting: int = 0,
) -> Files:
    """A zip may be a whole class, or hold one, which must not be marked as one author."""
    result, uploads = dict(files), uploads_among(files, is_output)
    is_class = len(authors_of(uploads)) > 1
    for path, source in files.items():
        if (
            nesting == thresholds.MAX_ZIP_NESTING
            or not is_zip(path)
            or (is_class and path in uploads)
        ):
            continue
        with ExitStack() as peek, suppress(Unreadable):  # That is reported when it is opened again.
            limits.admit({path: source})
            inner = _with_downloads_opened(
                zip_files(source, peek), is_output, peek, limits, nesting + 1
            )
            if len(authors_of(uploads_among(inner, is_output))) > (1 if path in uploads else 0):
                stack.push(peek.pop_all())
                del result[path]
                result |= {f"{path}/{at}": entry for at, entry in inner.items()}
    return result


def _within(whole: Submission, place: str) -> str:
    """The path of a place in the folder, which stays as it was typed."""
    return os.path.join(whole.folder, place)  # noqa: PTH118
