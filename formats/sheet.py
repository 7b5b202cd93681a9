"""Numbered rows, which a reader claims as it uses them. Whatever is left is reported.

Every reader of lines gets them from ``open_sheet``, so none can drop a line or a column in silence.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest

from ..puzzles.errors import InputError, warn
from .reading import Document
from .text import SEPARATORS, plain, quoted

LOST_CELL = r"#(?:N/A|(?:VALUE|REF|DIV/0|NUM|NULL)!|NAME\?)"  # A spreadsheet's error: no comment.
_HASH_IN_A_CELL = (  # As in "#1",50,4 or Item #1,50,4, or in the header #,value,weight.
    r'(?:"(?!# )[^"#]*#[^"]*"|(?<![^,;\t])[^\W\d][^\d#,;\t]*#\w*)(?=[,;\t] ?-?\d)|^#(?=[,;]\w)'
)
_HASH = re.compile(rf"{LOST_CELL}|{_HASH_IN_A_CELL}|(?P<comment>#|^```)")
_FILLED = re.compile(r"[^\s,;|\[\](){}\"']")
_STATED_DELIMITER = re.compile(r'"?sep=(.?)')  # Excel's first line.
_QUOTED_CELL = r'(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\n])'
_RECORD = re.compile(rf'(#.*|(?:{_QUOTED_CELL}|[^"\n]+|")*+)\n')
_QUOTED_ROWS = 5


@dataclass(slots=True, eq=False)
class Row:
    """A line without its comment. ``above`` is the comment line just before it, if any."""

    source: str
    number: int
    text: str
    comment: str = ""
    above: str = ""
    cells: list[str] = field(default_factory=list)  # Filled in by split_cells.
    names: Sequence[str] = ()  # Of its columns.
    claimed: bool = False
    used_columns: Collection[int] | None = None  # None is all of them.

    @property
    def head(self) -> str:
        """Enough to tell what kind of line this is. Whole lines can have 100,000,000 characters."""
        return self.text[:2000]

    @property
    def is_blank(self) -> bool:
        """Whether it has only spaces and punctuation, as a spreadsheet's empty row does."""
        return _FILLED.search(self.text) is None

    def words(self) -> list[str]:
        """The words and numbers at its head, whatever separates them."""
        return self.head.translate(SEPARATORS).split()

    def claim(self, columns: Collection[int] | None = None, names: Sequence[str] = ()) -> None:
        """Say that the row is used: all of it, or only these columns."""
        self.claimed, self.used_columns, self.names = True, columns, names

    def error(self, message: str) -> InputError:
        """An error that names this line, and quotes it unless the message does."""
        shown = quoted(self.text.strip())
        ending = "" if shown in message else f" (the line is {shown})"
        return InputError(f"{self.source}, line {self.number}: {message}{ending}")

    def refusal(self, expected: str, advice: str = "") -> InputError:
        """An error in which the whole line is what was found."""
        found = f"expected {expected}, found {quoted(self.text.strip())}"
        return self.error(f"{found}; {advice}" if advice else found)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line's place on any input error."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


class Sheet:
    """``lines`` are a file's lines but its comments, and ``rows`` those that are not blank."""

    def __init__(self, document: Document, text: str, comment_at: Callable[[str], int]) -> None:
        self.source, self.reading = document.source, document.reading
        self.delimiter: str | None = None
        self.lines: list[Row] = []
        self.hashed: list[Row] = []  # Comment lines such as #1,50,4, with no space after the #.
        self._doubts: dict[str, list[Row]] = {}
        above = ""
        for number, line in _records(text):
            cut = comment_at(line) if "#" in line or "`" in line else len(line)
            row = Row(self.source, number, line[:cut], line[cut:], above)
            above = row.comment if row.is_blank else ""
            if stated := _STATED_DELIMITER.match(line):
                self.delimiter = stated[1] or None
            elif not above:
                self.lines.append(row)
            elif re.match(r"#\w", line):
                self.hashed.append(Row(self.source, number, line))
        self.rows = [row for row in self.lines if not row.is_blank]

    def doubt(self, row: Row, what: str) -> None:
        """Warn of a row that had a second reading. Rows with the same doubt share a warning."""
        self._doubts.setdefault(what, []).append(row)

    def warnings(self) -> Iterator[str]:
        """The lines and the columns that no reader claimed, and the doubts."""
        unused = [row for row in self.rows if not row.claimed]
        what = "this line is not used" if len(unused) == 1 else "these lines are not used"
        for doubt, rows in ({what: unused} | self._doubts).items():
            if rows:
                yield f"{self.source}: {doubt}: {_listed(rows)}"
        if columns := self._unused_columns():
            what = "this column is" if len(columns) == 1 else "these columns are"
            yield f"{self.source}: {what} not used: {', '.join(columns)}"

    def _unused_columns(self) -> list[str]:
        """Each by its name, with its first cell that is not empty."""
        found: dict[str, str] = {}
        for row in self.rows:
            if row.used_columns is None:
                continue
            for at, (name, cell) in enumerate(zip_longest(row.names, row.cells)):
                if cell and at not in row.used_columns and name != "-":  # --columns ignores a -.
                    name = name or f"column {at + 1}"
                    found.setdefault(name, f"{name} ({quoted(cell)} on line {row.number})")
        return list(found.values())


@contextmanager
def open_sheet(
    document: Document, comment_at: Callable[[str], int] | None = None
) -> Iterator[Sheet]:
    """Lend a reader the rows. When it is done, warn of all that it left.

    A file of names says where its comments begin, and keeps its dashes and apostrophes.
    """
    if comment_at:
        sheet = Sheet(document, re.sub("[\u201c\u201d]", '"', document.text), comment_at)
    else:
        sheet = Sheet(document, plain(document.text), _first_comment)
    yield sheet
    for warning in sheet.warnings():
        warn(warning)


def _first_comment(line: str) -> int:
    """Among numbers, a # begins a comment unless it names a row. So does a code block's fence."""
    return next((found.start() for found in _HASH.finditer(line) if found["comment"]), len(line))


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. A line break inside a quoted cell counts as a space."""
    number = 1
    for record in _RECORD.findall(text + "\n") if '"' in text else text.split("\n"):
        yield number, record.replace("\n", " ").replace("\xa0", " ")
        number += record.count("\n") + 1


def _listed(rows: Sequence[Row]) -> str:
    """The first few rows, each quoted with its number."""
    shown = [f"line {row.number}, {quoted(row.text.strip())}" for row in rows[:_QUOTED_ROWS]]
    more = len(rows) - len(shown)
    return "; ".join(shown) + (f"; and {more:,} more, to line {rows[-1].number}" if more else "")
