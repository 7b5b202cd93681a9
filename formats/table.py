"""The one table reader: it cuts a text into numbered rows, and each row into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from ..puzzles.errors import InputError, warn
from .text import SEPARATORS, quoted

SPACES = " "  # As a separator, this is any run of spaces and tabs.
SPREADSHEET_ERROR = r"#(?:N/A|(?:VALUE|REF|DIV/0|NUM|NULL)!|NAME\?)"
_MARKS = "\t;,|"  # Where two separators fit equally well, the earlier one wins.

# A line break inside a quoted cell does not end its row.
_RECORD = re.compile(r'(#.*|(?:(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\n])|[^"\n]+|")*+)\n')
# Nothing but separators, Excel's sep= line, a ruler, or the fence of a code block.
_BLANK = re.compile(r"""[\s,;|"']*+(sep=.?"?|([-=*])\2[-=*\s|:+,;]*+|```\w*\s*)?""")
# A spreadsheet's error is no comment, and nor is the header "#,value,weight".
_COMMENT_LINE = re.compile(rf'\s*(?!{SPREADSHEET_ERROR}|#[,;]\w)(#|"# |%(?!\S)|//)')
# A comment after data begins with a lone #, or with a #word after a number. That of C# begins none.
_COMMENT_MARK = rf"\s#(?!\S)|(?<=\d)\s+(?!{SPREADSHEET_ERROR})#[^\W\d]"
_DATA_AND_COMMENT = re.compile(rf'((?:"[^"]*"|[^"\s]+|(?!{_COMMENT_MARK}).)*+)(.+)')
_GROUP = r"\([^()]*\)|\{[^{}]*\}"  # Such as the vertex (0, 1), or the data of a networkx edge.
_SPACED_CELL = re.compile(rf'"((?:[^"]|"")*+)"[,;:]*(?!\S)|((?:{_GROUP}|\S)+)')
_DECIMAL_COMMA = re.compile(r"[^\s,]+ +[^\s,]+ +\d+(,\d+)?")


@dataclass(eq=False)
class Row:
    """A line of a file, without its comment. ``comment`` is the one on it, or just above it."""

    source: str
    number: int
    text: str
    separator: str = SPACES
    comment: str = ""

    @cached_property
    def cells(self) -> list[str]:
        """The cells, without quotes and spaces around them, and without empty ones at the end."""
        return split_cells(self.text, self.separator)

    @property
    def head(self) -> str:
        """Enough to tell what kind of line this is. Whole lines can have 100,000,000 characters."""
        return self.text[:2000]

    @property
    def first(self) -> str:
        """The first cell, which often names the row."""
        return self.cells[0]

    @property
    def width(self) -> int:
        """The number of cells."""
        return len(self.cells)

    def cell(self, at: int) -> str:
        """One cell, which is empty if the row ends before it."""
        return self.cells[at] if at < len(self.cells) else ""

    def words(self) -> list[str]:
        """The words and numbers of its head, whatever separates them."""
        return self.head.translate(SEPARATORS).split()

    def error(self, message: str) -> InputError:
        """An error that names this line, and quotes it."""
        return InputError(
            f"{self.source}, line {self.number}: {message} "
            f"(the line is {quoted(self.text.strip())})"
        )

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line's place on any input error."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


@dataclass
class Table:
    """A file's lines by kind: ``rows`` are those that are neither comments nor blank."""

    rows: list[Row]
    comments: list[Row]
    blanks: list[Row]


def read_table(text: str, source: str, has_comments: bool = True) -> Table:
    """Sort a text's lines, and give them all the separator that fits the rows."""
    table = Table([], [], [])
    number, above = 1, ""
    for record in _RECORD.findall(text + "\n") if '"' in text else text.split("\n"):
        row = Row(source, number, record.replace("\n", " "), comment=above)
        number, above = number + record.count("\n") + 1, ""
        if _BLANK.fullmatch(row.text):
            table.blanks.append(row)
        elif has_comments and _COMMENT_LINE.match(row.text):
            table.comments.append(row)
            above = row.text
        else:
            if has_comments and "#" in row.text and (found := _DATA_AND_COMMENT.match(row.text)):
                row.text, row.comment = found.groups()
            table.rows.append(row)
    separator = separator_of(table.rows)
    for row in table.rows + table.comments:
        row.separator = separator
    return table


def separator_of(rows: Sequence[Row]) -> str:
    """The mark that most rows have, or that the last one has, as no title stands there."""
    texts = [re.sub(rf'"[^"]*"|{_GROUP}', "x", row.head).strip(_MARKS + " ") for row in rows[-50:]]
    texts = [text for text in texts if re.search(r"[\s,;|]", text)]
    if all(map(_DECIMAL_COMMA.fullmatch, texts[1:] or texts)):
        return SPACES
    counts = {mark: sum(mark in text for text in texts) for mark in _MARKS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(texts) or best in texts[-1] else SPACES


def split_cells(text: str, separator: str) -> list[str]:
    """Cut one line into cells. Empty cells at its end are left out."""
    if separator == SPACES:
        if not re.search('[",;:({]', text):
            return text.split() or [""]
        found = _SPACED_CELL.findall(text)
        cells = [name.replace('""', '"') or word.rstrip(",;:") for name, word in found]
    elif '"' in text:
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:  # A cell is too long.
            raise InputError(f"cannot read the line {quoted(text)}: {error}") from None
    else:
        cells = text.split(separator)  # The same, but quicker and for cells of any length.
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells or [""]


def joined(rows: Sequence[Row], between: str = "") -> str:
    """The text of all these rows."""
    return between.join(row.text for row in rows)


def warn_of_unused_lines(rows: Sequence[Row]) -> None:
    """Quote the first few titles, or other lines that cannot change the result."""
    for row in rows[:5]:
        warn(f"{row.source}: this line is not used: line {row.number}, {quoted(row.text.strip())}")
