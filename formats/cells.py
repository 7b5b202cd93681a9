"""The tokeniser: it cuts rows into cells, as CSV in any dialect or as words between spaces."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..puzzles.errors import InputError
from .numbers import is_real
from .sheet import Row, Sheet

_DELIMITERS = "\t;,|"  # Where two fit equally well, the earlier one wins.
_TELLING_ROWS = 1000
_GROUP = r"\([^()]*\)|\[[^\[\]]*\]"  # Such as (0, 1), which is one name.
_SPACED_CELL = re.compile(rf'"((?:[^"]|"")*)"[,;]*(?!\S)|((?:{_GROUP}|\S)+)')
_BRACKETED_ROW = re.compile(r"\s*[(\[]+((?:\w\([^()]*\)|[^()\[\]])*)[)\]]+,?\s*")
_NAMES_IN_BRACKETS = re.compile(r"\)[\s,;]+\(|\)\s+[\d.]")
_DICT = re.compile(r"""([\s,;|])(\{(?:\s*['"\d].*:.*)?\})\s*$""")  # As networkx ends an edge.
_DECIMAL_COMMA = re.compile(r"[^\s,]+ +[^\s,]+ +[0-9]+(,[0-9]+)?\s*")
# What stands before a nested list, as in grid = np.array(
ASSIGNMENT = re.compile(r"^\s*(\w+\s*=\s*)?((np\.|numpy\.)?array\()?(?=\s*[\[({])")
RULER = re.compile(r"[\s|:+,;]*([-=*])\1[-=*\s|:+,;]*")  # As under a Markdown table's header.


def split_cells(rows: Sequence[Row], stated: str | None = None) -> list[Row]:
    """Give the rows their cells, by the one delimiter that fits them best. Rulers are left out."""
    for row in rows:
        if RULER.fullmatch(row.head):
            row.claim()
    rows = [row for row in rows if not RULER.fullmatch(row.head)]
    texts = [row.text.rstrip(",;\t ") for row in rows]
    # "(1, 2)" is a row in brackets, but "(0, 0) (0, 1)" holds two names.
    if not any(")" in text and _NAMES_IN_BRACKETS.search(text) for text in texts):
        texts = list(map(_without_brackets, texts))
    delimiter = stated or _best_delimiter(texts[:_TELLING_ROWS])
    for row, text in zip(rows, texts, strict=True):
        try:
            row.cells = _filled(_cells(text if delimiter == "\t" else text.lstrip(), delimiter))
        except csv.Error as error:
            raise row.refusal(str(error)) from None
    return rows


def doubt_hashed_rows(sheet: Sheet) -> None:
    """Warn of comments that fit the table, as ``#ai,S,1`` does: the # may begin a name.

    If the rest of it is a name in the table, or all rows begin with numbers, it is switched off.
    """
    table = [row for row in sheet.rows if row.used_columns] if sheet.hashed else []
    if all(map(is_real, column(table, 0))):
        return
    shapes = {tuple(map(is_real, row.cells[1:])) for row in table}
    names = {cell for row in table for cell in row.cells if not is_real(cell)}
    for row in sheet.hashed:
        with suppress(InputError):
            first, *rest = split_cells([row], sheet.delimiter)[0].cells
            has_data = any(is_real(cell) or cell in names for cell in rest)
            if first[1:] not in names and has_data and tuple(map(is_real, rest)) in shapes:
                sheet.doubt(row, "this is taken for a comment; put a name with a # in quotes")


def column(rows: Sequence[Row], at: int) -> list[str]:
    """The cells of a column that are not empty."""
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]


def cell_at(row: Row, at: int) -> str:
    """A row may end before its last, empty cells."""
    return row.cells[at] if at < len(row.cells) else ""


def _best_delimiter(texts: Sequence[str]) -> str:
    """The mark that splits most rows, and most evenly; or a space, where that does better."""
    if all(map(_DECIMAL_COMMA.fullmatch, texts[1:] or texts)):
        return " "
    before_dicts = {found[1] if (found := _DICT.search(text)) else "" for text in texts}
    bare = [re.sub(rf'"[^"]*"|{_GROUP}|\{{.*\}}', "x", text) for text in texts]

    def split_by(mark: str) -> list[str]:
        return [text for text in bare if mark in text.strip()]

    def fit(mark: str) -> tuple[int, int, int]:
        widths = Counter(text.count(mark) for text in split_by(mark))
        costs = sum(is_real(text.rpartition(mark)[2].strip()) for text in split_by(mark))
        return widths.total(), max(widths.values(), default=0), costs

    best = max(_DELIMITERS, key=fit)
    split = len(split_by(best))
    only_spaced = sum(best not in text.strip() and len(text.split()) > 1 for text in bare)
    evenly_spaced = len({len(text.split()) for text in bare}) == 1
    if only_spaced and (evenly_spaced or only_spaced > 2 * split):
        return " "
    spaced_dicts = before_dicts == {" "} and not any(f"{best} {{" in text for text in texts)
    return best if split and not spaced_dicts else " "


def _cells(text: str, delimiter: str) -> list[str]:
    """One row's cells. A Python dict at its end is one cell."""
    if "{" in text and (found := _DICT.search(text)) and text.count('"', 0, found.start()) % 2 == 0:
        return [*_filled(_cells(text[: found.start()], delimiter)), found[2]]
    if delimiter == " ":
        words = _SPACED_CELL.findall(re.sub(r"\)[,;]", ") ", text))
        cells = [name.replace('""', '"') or word.rstrip(",;") for name, word in words]
        return [cell for cell, (_, word) in zip(cells, words, strict=True) if cell or not word]
    if '"' not in text:
        if "(" not in text:
            return text.split(delimiter)
        mark = re.escape(delimiter)
        text = re.sub(rf"(?<![^{mark}]) *(\([^()]*\)) *(?![^{mark}])", r'"\1"', text)
    reader = csv.reader([text, ""], delimiter=delimiter, skipinitialspace=True)
    cells = next(reader)
    if reader.line_num > 1:
        raise csv.Error("a closing quote")
    return cells


def _filled(cells: list[str]) -> list[str]:
    """Without the spaces around each cell, and without empty cells at the end."""
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells or [""]


def _without_brackets(text: str) -> str:
    """A Python tuple or list as a row of CSV."""
    inside = _BRACKETED_ROW.fullmatch(text)
    if inside is None:
        return text
    return re.sub(r"""("[^"]*")|'([^']*)'""", lambda name: name[1] or f'"{name[2]}"', inside[1])
