"""From one file, folder or part of a download to the script of each author in it."""

import html
import os
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import PurePath

from ...puzzles.errors import InputError, flag
from ..authors.files import Source, Unreadable, is_text, read_text, require_at_most
from ..authors.submissions import Submission
from ..findings import finding
from .captions import OTHER
from .scripts import RUN_FILE, Script, read_lines
from .tables import read_class_table
from .vertices import VertexNames

_MOST_BYTES = 8 << 20
_MOST_LINES = 25_000
_PAGES = (".html", ".htm")  # Moodle and Canvas save what was typed into their text box as a page.
_BLOCK = re.compile(r"(?i)<(?:br|/?(?:p|div|li|tr|h\d))\b[^<>]*>")


def may_hold_answers(path: str) -> bool:
    """Whether a file is text, by its name."""
    return is_text(path) or path.lower().endswith((".md", ".tsv", *_PAGES))


def scripts_in(submission: Submission, names: VertexNames, one_author: bool) -> list[Script]:
    """Read a script for each row of a table, and for each other file or inner folder.

    There is just one script if the submission is known to be one author's.
    """
    is_one = one_author or submission.author
    owners = _owners(submission.files)
    is_parted = not is_one and len(set(owners.values())) > 1
    scripts: dict[str, Script] = {}

    def script_at(path: str, row: str) -> Script:
        """The script to which a file, or a row of it, belongs."""
        place, stem = submission.folder, None
        if row and not is_one:
            place = (place if submission.is_one_file else str(PurePath(place, path))) + row
        elif is_parted:
            place, stem = str(place / owners[path]), owners[path].stem
        return scripts.setdefault(place, Script(place, submission.author, file_name=stem))

    for path, source in submission.files.items():
        try:
            if not (submission.is_one_file or may_hold_answers(path)):
                raise Unreadable("save answers as text or CSV")
            _read_file(path, source, names, partial(script_at, path))
        except (Unreadable, InputError) as problem:
            script_at(path, "").could_not_read(path, None, str(problem))
    if submission.findings or not scripts:
        rest = scripts.setdefault(submission.folder, Script(submission.folder, submission.author))
        rest.findings += submission.findings
    for script in scripts.values():
        # A heading or an empty cell answers nothing, and a cost or an open list is not marked.
        script.answers = [a for a in script.answers if a.part != OTHER and any(names.words(a.text))]
        questions = {(answer.algorithm, answer.part, answer.file) for answer in script.answers}
        if not is_one and len(questions) > len({question[:2] for question in questions}):
            message = (
                "several files answer one question; name each author's work apart, or give "
                f"{flag('one_author', True)}"
            )
            script.findings.append(finding(".", "unchecked", message))
    return list(scripts.values())


def _owners(paths: Collection[str]) -> dict[str, PurePath]:
    """For each file, the file or inner folder that stands for its author.

    A zip often wraps everything in one folder, and the authors are inside that. The files of
    ``search --out`` belong together.
    """
    common = os.path.commonpath([str(PurePath(path).parent) for path in paths] or ["."])
    depth = len(PurePath(common).parts) + 1
    tops = {path: PurePath(*PurePath(path).parts[:depth]) for path in paths}
    return {path: PurePath() if RUN_FILE.fullmatch(top.name) else top for path, top in tops.items()}


def _read_file(
    path: str, source: Source, names: VertexNames, script_at: Callable[[str], Script]
) -> None:
    """Read a file as a table, or else as lines. A page loses its tags."""
    text = read_text(source, _MOST_BYTES)
    if path.lower().endswith(_PAGES):
        text = _BLOCK.sub("\n", re.sub(r"</t[dh]>", "\t", text.replace("\n", " ")))
        text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    require_at_most(text.count("\n"), _MOST_LINES, "lines")
    if not read_class_table(path, text, names, script_at):
        read_lines(path, text, names, script_at(""))
