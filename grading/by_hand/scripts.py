"""One author's answers on a graph, typed as lines or written by ``search --out``."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ...formats.text import quoted
from ...graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..authors.files import require_at_most
from ..findings import Finding, finding
from .captions import Caption, split_caption
from .vertices import NO_PATH, VertexNames

_MOST_LETTERS = 500_000  # In one author's file, which bounds the time to mark it.
_MOST_FINDINGS = 10
_NAME = re.compile(r"(?i)\W*(?:(?:student |full )?name|author|student) ?[:=,;](.*)")
_EXERCISE = re.compile(r"(?i)\W*exercise(?: number| no)?\W*0*(\d{1,9})\W*")
_PATH_AFTER_ORDER = re.compile(r"(?i)\bpath ?[:=]")
RUN_FILE = re.compile(
    f"({'|'.join([*ALGORITHMS, *SECOND_NAMES])})" + r"(?:[_-].*)?_(search|solution)\.txt"
)
# In those files, f, g and h stand before a vertex, or a move does, which on a graph is its name.
_BEFORE_VERTEX = {
    "order": re.compile(r"(?m)^(?:\S+ ){3}"),
    "path": re.compile(r"(?m)^(.{1,200}) (?=\1\s*$)|^(?!no solution)\S+ "),
}


class Answer(NamedTuple):
    """An order or a path as it was typed, with the rule of reopening that its caption names."""

    algorithm: str
    part: str
    lines: list[str]
    file: str
    line: int | None = None
    reopens: bool | None = None

    @property
    def text(self) -> str:
        """All its lines."""
        return "\n".join(self.lines)


@dataclass
class Script:
    """All that one author handed in. ``exercises`` are the numbers that they say are theirs."""

    folder: str
    author: str | None = None
    file_name: str | None = None  # What stands for the author's name if they give none.
    answers: list[Answer] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    exercises: set[str] = field(default_factory=set)
    unread: list[Finding] = field(default_factory=list)  # Files and cells that may hold answers.

    def add(self, caption: Caption, text: str, file: str, line: int) -> None:
        """Record an answer, or the two in "S A B G, path: S B G"."""
        algorithm = str(caption.algorithm)
        part = caption.part or "order"
        texts = _PATH_AFTER_ORDER.split(text, maxsplit=1) if part == "order" else [text]
        for its_part, its_text in zip([part, "path"], texts, strict=False):
            self.answers.append(
                Answer(algorithm, its_part, [its_text], file, line, caption.reopens)
            )

    def could_not_read(self, file: str, line: int | None, why: str) -> None:
        """Record something that may hold answers, which a person must look at."""
        self.unread.append(finding(file, "extra-file", f"not read: {why}", line))


def read_lines(file: str, text: str, names: VertexNames, script: Script) -> None:
    """Add a typed file's answers to the script.

    A line is a caption with its answer, more of the answer above, the author's name or exercise,
    or a remark. A caption without a search, such as "path:", belongs to the search above.
    """
    require_at_most(len(text), _MOST_LETTERS, "characters")
    if run := RUN_FILE.fullmatch(PurePosixPath(file).name):
        part = "order" if run[2] == "search" else "path"
        vertices = _BEFORE_VERTEX[part].sub("", text)
        script.answers.append(Answer(SECOND_NAMES.get(run[1], run[1]), part, [vertices], file))
        return
    above: Caption | None = None
    for number, line in enumerate(map(plain, text.splitlines()), 1):
        split = split_caption(line, names)
        if line.startswith("#") and (not split or names.words(split[1]).vertices):
            continue  # A comment, and not a heading that names a search.
        if exercise := _EXERCISE.fullmatch(line):
            script.exercises.add(exercise[1])
        elif name := _NAME.fullmatch(line):
            script.author = script.author or name[1].strip(' ,;"') or None
        elif split and (search := split[0] if split[0].algorithm else above):
            above = search._replace(part=split[0].part)
            script.add(above, split[1], file, number)
        elif above and _continues(line, names):
            script.answers[-1].lines.append(line)
        else:
            above = None  # A "path:" below may belong to this line.
            if len(script.findings) < _MOST_FINDINGS and names.has_a_list(line.rpartition(":")[2]):
                message = f"expected a line such as 'astar path: S A G', found {quoted(line)}"
                script.findings.append(finding(file, "unreadable", message, number))


def plain(line: str) -> str:
    """A line without Markdown's bold, typeset letters and stars, and runs of spaces."""
    line = unicodedata.normalize("NFKC", line).replace("**", "")
    return " ".join(re.sub(r"\\\*|\N{ASTERISK OPERATOR}", "*", line).split())


def _continues(line: str, names: VertexNames) -> bool:
    """Whether a line without a caption is more of the answer above, or has no words at all."""
    words = names.words(line)
    return (
        not words.others or (words.is_a_list and ":" not in line) or bool(NO_PATH.fullmatch(line))
    )
