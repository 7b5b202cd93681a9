"""A table of answers: a row for each author and a column for each caption.

A table may instead have a row for each search, with the columns "order" and "path".
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ...formats.cells import cell_at, split_cells
from ...formats.sheet import Row, Sheet
from ...puzzles.errors import InputError
from .. import thresholds
from .captions import OTHER, Caption, caption_in, split_caption
from .scripts import Script
from .vertices import VertexNames

_NAME = re.compile(r"((first|last|full|given|family|your|student)\W*)?name|surname", re.I)
_IDENTITY = re.compile(r"author|student|name|mail|user|login|who|\bid\b", re.I)
_EXERCISE = re.compile(r"(your )?exercise( number| no\.?)?", re.I)


@dataclass(frozen=True)
class Header:
    """Which columns hold what."""

    row: Row
    delimiter: str
    captions: dict[int, Caption]
    authors: list[int]
    exercise: int | None

    @property
    def names_searches(self) -> bool:
        """Whether the captions name the searches, which else each row must do."""
        return any(caption.algorithm for caption in self.captions.values())


def header_of(sheet: Sheet, names: VertexNames, is_csv: bool) -> Header | None:
    """The first row that reads as a header, unless an answer stands above it."""
    for row in sheet.rows[: thresholds.HEADER_LINES]:
        found = [_header(row, mark, names, is_csv) for mark in sheet.delimiter or "\t;,|"]
        if headers := list(filter(None, found)):
            return max(headers, key=lambda header: len(header.row.cells))
        if (split := split_caption(row.text, names)) and names.count(split[1])[0]:
            break
    return None


def read_table(sheet: Sheet, header: Header, names: VertexNames, folder: str) -> Iterator[Script]:
    """Each row as a script. A row that is not aligned with the header gives no answers."""
    for row in sheet.rows:
        if row.number <= header.row.number:
            row.claimed = row.number == header.row.number or row.text.startswith("#")
            continue
        script = Script(f"{folder}:{row.number}" if header.names_searches else folder)
        try:
            if not _with_cells(row, header.delimiter):
                continue  # A ruler.
        except InputError:
            row.cells = row.text.replace('"', "").split(header.delimiter)[: len(header.row.cells)]
            script.complain(row, "expected a closing quote in this row, found none")
        row.claim()
        if row.text.startswith("#") and len(row.cells) == 1:
            continue
        script.author = " ".join(filter(None, (cell_at(row, at) for at in header.authors))) or None
        if len(row.cells) > len(header.row.cells):
            counts = f"expected {len(header.row.cells)} cells, found {len(row.cells)}"
            script.complain(row, f"{counts}; put an answer that has {header.delimiter!r} in quotes")
        if not script.findings:
            _read_row(row, header, names, script)
        yield script


def _read_row(row: Row, header: Header, names: VertexNames, script: Script) -> None:
    """Record a row's answers, and claim their columns."""
    used = {*header.captions, *header.authors}
    if header.exercise is not None:
        used.add(header.exercise)
        script.exercises.add(_exercise_in(cell_at(row, header.exercise)))
    of_row = None
    if not header.names_searches:
        others = {at: caption_in(cell) for at, cell in enumerate(row.cells) if at not in used}
        named = {at: own.algorithm for at, own in others.items() if own and own.algorithm}
        if len(named) != 1:
            script.complain(row, "expected one cell that names the search of this row")
            return
        used.add(next(iter(named)))
        (of_row,) = named.values()
    for at, caption in header.captions.items():
        if algorithm := caption.algorithm or of_row:
            script.add(caption._replace(algorithm=algorithm), row, cell_at(row, at), names)
    row.claim(used, header.row.cells)


def _exercise_in(cell: str) -> str:
    """A number without the form that a spreadsheet gave it, or else the text."""
    with suppress(ValueError):
        return f"{float(cell.lower().removeprefix('exercise')):g}"
    return cell


def _header(row: Row, delimiter: str, names: VertexNames, is_csv: bool) -> Header | None:
    """The row as a header with this delimiter: it has captions, and no vertices."""
    row, cells = replace(row), list[str]()
    with suppress(InputError):
        cells = _with_cells(row, delimiter)
    captions = {at: own for at, cell in enumerate(cells) if (own := caption_in(cell))}
    if any(
        caption.algorithm for caption in captions.values()
    ):  # Then "path" alone says too little.
        captions = {at: own for at, own in captions.items() if own.algorithm}
    captions = {at: own for at, own in captions.items() if own.part != OTHER}
    if len(cells) < 2 or not captions or any(_has_answer(cell, names) for cell in cells):
        return None
    others = {at: cell for at, cell in enumerate(cells) if not caption_in(cell)}
    exercise = next((at for at, cell in others.items() if _EXERCISE.fullmatch(cell)), None)
    authors = [at for at, cell in others.items() if _NAME.fullmatch(cell)]
    authors = authors or [at for at, cell in others.items() if _IDENTITY.search(cell)][:1]
    header = Header(row, delimiter, captions, authors, exercise)
    if not (authors or len(captions) > 1 or (is_csv and 0 in others)):
        return None
    if header.names_searches and not authors:
        return replace(header, authors=[at for at in others if at != exercise][:1])
    return header


def _has_answer(cell: str, names: VertexNames) -> bool:
    """Whether a cell lists vertices, alone or after a caption."""
    split = split_caption(cell, names)
    vertices, others = names.count(split[1] if split else cell)
    return vertices > others and not _IDENTITY.fullmatch(cell)


def _with_cells(row: Row, delimiter: str) -> list[str]:
    """The row's cells, which are none for a ruler."""
    return row.cells if split_cells([row], delimiter) else []
