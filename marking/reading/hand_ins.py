"""From a file, a folder or a download to each author's script."""

import html
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath, PurePosixPath

from ...formats.reading import Document
from ...formats.sheet import open_sheet
from ...formats.text import to_text
from ...puzzles.errors import InputError, warn
from .. import thresholds
from ..findings import finding
from .names import is_text
from .scripts import Script, is_run_file, read_lines, read_run_file
from .sources import Source, Unreadable, opened_text
from .submissions import Submission, submissions
from .tables import header_of, read_table
from .vertices import VertexNames

_PAGES = (".html", ".htm")  # Moodle and Canvas save what was typed into their text box as a page.
_BLOCK = re.compile(r"<(?:br|/?(?:p|div|li|tr|h\d))\b[^<>]*>", re.I)


def scripts_in(name: str, names: VertexNames, may_be_a_class: bool) -> Iterator[Script]:
    """Each author's script."""
    for submission in submissions(name, _may_hold_answers, may_be_a_class):
        by_top: dict[str, list[Script]] = defaultdict(list)
        # A zip often wraps everything in one folder, and the authors are inside that.
        folders = [str(PurePath(path).parent) for path in submission.files]
        depth = len(PurePath(os.path.commonpath(folders or ["."])).parts)
        for path in submission.files:
            top = "/".join(path.split("/")[: depth + 1])
            by_top[top] += _scripts_of_file(submission, path, names)
        if submission.author or not (may_be_a_class or submission.is_one_file):
            found = [_merged(submission.folder, submission.author, *by_top.values())]
            files = {answer.file for answer in found[0].answers if answer.is_typed}
            if len(files) > 1 and not submission.author:
                warn(f"{name}: its {len(files):,} files of answers are marked as one author's")
        else:
            found = _parted(submission, by_top) or [Script(submission.folder)]
        refusals = [finding(path, "unreadable", why) for path, why in submission.refused.items()]
        found[0].findings[:0] = refusals
        yield from found


def _may_hold_answers(path: str) -> bool:
    """Whether a file is text, by its name."""
    return is_text(path) or PurePosixPath(path).suffix.lower() in (".md", ".tsv", *_PAGES)


def _parted(submission: Submission, by_top: dict[str, list[Script]]) -> list[Script]:
    """A script for each row of a table, and for each other file or inner folder.

    The files of ``search --out`` are one author's.
    """
    rows = [
        script for own in by_top.values() for script in own if script.folder != submission.folder
    ]
    by_author: dict[tuple[str, str | None], list[Script]] = defaultdict(list)
    for top, own in by_top.items():
        for script in own:
            if script.folder == submission.folder:
                by_author["" if is_run_file(top) else top, script.author].append(script)
    if submission.is_one_file or (len(by_author) < 2 and not rows):
        return rows + [_merged(submission.folder, None, own) for own in by_author.values()]
    return rows + [
        _merged(str(PurePath(submission.folder, top)), who or PurePath(top).stem or None, own)
        for (top, who), own in by_author.items()
    ]


def _merged(folder: str, author: str | None, *groups: Iterable[Script]) -> Script:
    """Several scripts as one author's."""
    whole = Script(folder, author)
    for script in (script for group in groups for script in group):
        whole.author = whole.author or script.author
        whole.answers += script.answers
        whole.findings += script.findings
        whole.exercises |= script.exercises
    return whole


def _scripts_of_file(submission: Submission, path: str, names: VertexNames) -> list[Script]:
    """One script, or one for each row of a table."""
    script, suffix = Script(submission.folder), PurePosixPath(path).suffix.lower()
    if not (submission.is_one_file or _may_hold_answers(path)):
        script.findings.append(finding(path, "extra-file", "not read: save answers as text or CSV"))
        return [script]
    try:
        text = _text_of(submission.files[path], suffix)
    except (Unreadable, InputError) as problem:
        script.findings.append(finding(path, "unreadable", str(problem)))
        return [script]
    if answer := read_run_file(path, text, names):
        script.answers.append(answer)
        return [script]
    with open_sheet(Document(path, text), _comment_at) as sheet:
        if header := header_of(sheet, names, is_csv=suffix in (".csv", ".tsv")):
            place = os.path.join(submission.folder, path)  # noqa: PTH118
            is_named = submission.is_one_file or not header.names_searches
            return list(read_table(sheet, header, names, submission.folder if is_named else place))
        for row in sheet.rows:
            row.claim()  # What cannot be read is the author's finding.
        read_lines(sheet.rows, names, script)
    return [script]


def _comment_at(line: str) -> int:
    """Only a code block's fence is passed over here, as an author may be called #1."""
    return 0 if re.fullmatch(r"```\w*\s*", line) else len(line)


def _text_of(source: Source, suffix: str) -> str:
    """A file's text, or a page's without its tags."""
    with opened_text(source, thresholds.MAX_ANSWER_BYTES) as file:
        text = to_text(file.read().encode() + b"\n", "the file")
    if suffix in _PAGES:
        lines = _BLOCK.sub("\n", re.sub(r"</t[dh]>", "\t", text.replace("\n", " ")))
        return html.unescape(re.sub(r"<[^<>]*>", "", lines))
    return text
