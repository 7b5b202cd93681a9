"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
from collections.abc import Iterable, Sequence

from ...formats.safe_write import FilePath, write_whole
from ..text.terminal import printable


def write_csv(path: FilePath, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write the whole table or nothing, in a form that Excel reads rightly."""
    buffer = io.StringIO()
    # Quoting all text keeps a semicolon from starting a cell where that is the separator.
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_inert, row) for row in [header, *rows])
    text = buffer.getvalue()
    write_whole(path, text if text.isascii() else "\ufeff" + text)  # Excel's sign for UTF-8.


def _inert(cell: object) -> object:
    """The cell, with a quote before text that a spreadsheet would run."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
