"""A table of answers: a row for each author and a column for each caption.

A table may instead have a row for each search, with the columns "algorithm", "order" and "path".
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...formats.table import SPACES, Row, joined, read_table, separator_of, warn_of_unused_lines
from ...formats.words import is_summary
from .captions import Caption, caption_in
from .scripts import Script, plain, read_lines
from .vertices import VertexNames

_MOST_TITLES = 10
_LONGEST_ROW = 100_000
_NAME = r"((first|last|full|given|family|your|student)\W*)?name\W*|surname"
_IDENTITY = r"[^:]{0,15}(author|student|name|mail|user|login|\bid\b)[^:]{0,15}:?"
_SEARCH = r"algorithm|search|method|strategy"
_EXERCISE = r"(your )?exercise\W*(number|no)?\W*"


class _Header(NamedTuple):
    """Which columns hold what. A list is empty if there is no such column."""

    row: Row
    captions: dict[int, Caption]
    authors: list[int]
    exercises: list[int]
    searches: list[int]


def read_class_table(
    file: str, text: str, names: VertexNames, script_at: Callable[[str], Script]
) -> bool:
    """Read a table's rows into scripts. False, with nothing read, if the text is no table.

    ``script_at`` gives the script for a place in the file, where "" is the file as a whole.
    """
    rows = read_table(text, file, has_comments=False).rows  # An author may be called #1.
    header = next(filter(None, (_header(row, names) for row in rows[:_MOST_TITLES])), None)
    if not header:
        return False
    top = rows.index(header.row)
    titles = Script(file)
    read_lines(file, joined(rows[:top], "\n"), names, titles)
    if any(names.has_a_list(answer.text) for answer in titles.answers):
        return False
    unused = []
    for row in rows[top + 1 :]:
        row.separator = header.row.separator
        is_whole = len(row.text) <= _LONGEST_ROW and row.text.count('"') % 2 == 0
        row.text = row.text[:_LONGEST_ROW]
        author = " ".join(map(row.cell, header.authors)).strip()
        is_row = row.separator in row.text
        is_author = is_row and author and not _is_summary(author, row, header)
        is_used = is_author or any(map(names.has_a_list, row.cells))
        if not is_used or row.cells == header.row.cells:
            unused.append(row)
            continue
        place = author if header.searches else row.number
        script = script_at(f":{place}" if place else "")
        script.author = script.author or author or titles.author
        numbers = filter(None, map(row.cell, header.exercises))
        script.exercises |= set(map(_exercise_number, numbers)) or titles.exercises
        if is_row and is_whole and len(row.cells) <= len(header.row.cells):
            _read_row(row, header, names, script)
        else:
            why = f"it does not fit the header; put an answer that has {row.separator!r} in quotes"
            script.could_not_read(file, row.number, why)
    warn_of_unused_lines(unused)
    return True


def _header(row: Row, names: VertexNames) -> _Header | None:
    """Read a row as a header, if it is one."""
    row.separator = separator_of([row])
    if row.separator == SPACES or row.head != row.text:
        return None
    cells = list(map(plain, row.cells))

    def columns(pattern: str) -> list[int]:
        """The columns with such a name."""
        return [at for at, cell in enumerate(cells) if re.fullmatch(pattern, cell, re.I)]

    searches = columns(_SEARCH)[:1]
    exercises = columns(_EXERCISE)
    captions = {
        at: caption
        for at, cell in enumerate(cells)
        if (caption := caption_in(cell)) and (caption.algorithm or searches)
    }
    authors = columns(_NAME) or columns(_IDENTITY)[:1]
    if not (authors or searches):
        # Only a CSV file is a table without these, and even there "astar,S,A,G" is an answer.
        is_csv = row.source.lower().endswith((".csv", ".tsv"))
        others = [cell for at, cell in enumerate(cells) if at > 0 and at not in captions]
        if not is_csv or ":" in row.text or names.has_a_list(" ".join(others)):
            return None
        authors = [] if 0 in [*captions, *exercises] else [0]
    return _Header(row, captions, authors, exercises, searches) if captions else None


def _is_summary(label: str, row: Row, header: _Header) -> bool:
    """Whether a row holds totals or averages. "Max" is a name, unless numbers stand beside it."""
    if label.lower() in ("max", "min", "points possible"):  # The last is Canvas's.
        return any(map(str.isdigit, "".join(map(row.cell, header.captions))))
    return any(map(is_summary, label.split()))


def _read_row(row: Row, header: _Header, names: VertexNames, script: Script) -> None:
    """Add a row's answers to its script."""
    place = row.source, row.number
    of_row = caption_in(plain(" ".join(map(row.cell, header.searches)))) or Caption(None, None)
    for at, cell in enumerate(map(plain, row.cells)):
        caption = header.captions.get(at)
        if caption and caption.algorithm:
            script.add(caption, cell, *place)
        elif caption and of_row.algorithm:
            script.add(of_row._replace(part=caption.part), cell, *place)
        elif at not in header.authors + header.searches and names.has_a_list(cell):
            script.could_not_read(*place, f"no search is named for {header.row.cell(at)!r}")


def _exercise_number(cell: str) -> str:
    """The number in a cell such as "2.0" or "Exercise 2", or else its text."""
    try:
        return f"{float(plain(cell).lower().removeprefix('exercise').replace(',', '.')):g}"
    except ValueError:
        return cell
