"""One author's answers on a graph, typed as lines or written by ``search --out``."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import PurePosixPath

from ...formats.sheet import Row
from ...formats.text import quoted
from .. import thresholds
from ..findings import Finding, Severity
from .captions import OTHER, Caption, split_caption, split_parts
from .vertices import NO_PATH, VertexNames

_ABOUT = re.compile(
    r"\W*(?P<key>name|author|student|id|e-?mail|date|course|group)(?: (?P<kind>\w+))?\s*[:=,;\t]"
    r"(?P<value>(?:[^:]|\d:\d)*)",
    re.I,
)
_EXERCISE = re.compile(r"\W*exercise(?: number| no)?\W*(\d{1,9})\W*", re.I)
_LETTERED = re.compile(r"\(?[a-z]\)")  # The label of the next question, and no vertex.
_RUN_FILE = re.compile(
    r"(dfs|bfs|astar|breadth|ids|idastar|wastar|ucs)(?:[_-].*)?_(search|solution)\.txt"
)
_CAPTIONS = ("dfs", "breadth", "ucs", "uniform cost", "greedy", "best-first", "astar", "path")


@dataclass
class Answer:
    """An order or a path, as its text."""

    algorithm: str
    part: str
    file: str
    line: int | None
    text: str
    is_typed: bool = True
    reopens: bool | None = None  # What its caption says of that.


@dataclass
class Script:
    """All that one author handed in. ``exercises`` are the numbers that they say are theirs."""

    folder: str
    author: str | None = None
    answers: list[Answer] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    exercises: set[str] = field(default_factory=set)

    def complain(self, row: Row, message: str, severity: Severity = "error") -> None:
        """Record a line that cannot be read. Past the first few, such lines are only counted."""
        if len(self.findings) < thresholds.MOST_SLIPS:
            self.findings.append(Finding(row.source, row.number, "unreadable", severity, message))
            return
        last, count = self.findings[-1], self.findings[-1].count + 1
        message = f"this and later lines cannot be read either ({count:,} such lines in all)"
        severity = "error" if severity == "error" else last.severity
        self.findings[-1] = replace(last, severity=severity, message=message, count=count)

    def add(self, caption: Caption, row: Row, text: str, names: VertexNames) -> Answer:
        """Record the one or two answers in a text, and give the last."""
        algorithm, part = caption.algorithm, caption.part or "order"
        assert algorithm is not None
        parts = [(part, text)] if part == OTHER else split_parts(part, text, names)
        self.answers += [
            Answer(algorithm, own, row.source, row.number, its, reopens=caption.reopens)
            for own, its in parts
        ]
        return self.answers[-1]


def read_lines(rows: Iterable[Row], names: VertexNames, script: Script) -> None:
    """A line is a caption with its answer, more of the answer above, or about the author.

    A caption without a search, such as "path:", belongs to the search above it.
    """
    last: Answer | None = None
    for row in rows:
        text = _as_typed(row.text, names)
        split = split_caption(text, names)
        if text.startswith("#") and (split is None or names.count(split[1]) != (0, 0)):
            continue  # A comment, unless it is a heading that names a search.
        if exercise := _EXERCISE.fullmatch(text):
            script.exercises.add(str(int(exercise[1])))
        elif about := _ABOUT.fullmatch(text):
            if (about["kind"] or about["key"]).lower() in ("name", "author", "student"):
                script.author = script.author or about["value"].strip(' \t,;"') or None
        elif split and split[0].algorithm:
            last = script.add(split[0], row, split[1], names)
        elif split and last:
            caption = Caption(last.algorithm, split[0].part, last.reopens)
            last = script.add(caption, row, split[1], names)
        elif last and not _LETTERED.fullmatch(text) and _goes_on(last, text, names):
            last.text += f" ; {text}"
        else:
            last = None  # What follows may belong to this line.
            is_title = names.count(text.rpartition(":")[2])[0] < 2
            script.complain(row, _not_an_answer(text), "warning" if is_title else "error")


def is_run_file(path: str) -> bool:
    """Whether ``search --out`` gives a file this name."""
    return _RUN_FILE.fullmatch(PurePosixPath(path).name) is not None


def read_run_file(path: str, text: str, names: VertexNames) -> Answer | None:
    """The vertex that ends each line, after f, g and h or a move. None if the lines are others."""
    named = _RUN_FILE.fullmatch(PurePosixPath(path).name)
    if named is None:
        return None
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if named[2] == "search":
        states = [re.sub(r"^((-?[\d.]+(e[+-]?\d+)?|inf) ){3}", "", line) for line in lines]
    else:
        ends = ([name for name in names.names if line.endswith(f" {name}")] for line in lines)
        states = [end[0] if end else line for end, line in zip(ends, lines, strict=True)]
    part = "order" if named[2] == "search" else "path"
    return Answer(named[1], part, path, None, " ; ".join(states), is_typed=False)


def _as_typed(line: str, names: VertexNames) -> str:
    """Without Markdown's bold, a typeset star or wide letters, and a comment at its end."""
    line = unicodedata.normalize("NFKC", line).replace("**", "").strip()
    line = re.sub(r"\\\*|\N{ASTERISK OPERATOR}", "*", line)
    return line if any("#" in name for name in names.names) else line.partition(" # ")[0]


def _goes_on(last: Answer, text: str, names: VertexNames) -> bool:
    """Whether a line without a caption is more of the answer above, even with a slip in it."""
    vertices, others = names.count(text)
    if NO_PATH.fullmatch(text):
        return names.count(last.text) == (0, 0)
    return not others or (vertices >= others and ":" not in text)


def _not_an_answer(text: str) -> str:
    """The complaint, with the nearest caption."""
    head = re.sub(r"[^a-z -]|path|order", "", text.partition(":")[0][:100].lower()).strip()
    close = get_close_matches(head, _CAPTIONS, n=1) if ":" in text else []
    hint = f"; did you mean {close[0]!r}?" if close else ""
    return (
        f"expected a line such as 'astar: S A G' or 'astar path: S G', found {quoted(text)}{hint}"
    )
