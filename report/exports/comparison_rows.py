"""The runs of a comparison as CSV."""

from dataclasses import fields

from ...formats.safe_write import FilePath
from ...puzzles.errors import require_type
from ...puzzles.results import json_fields
from ...solve.compare.board_methods import BoardComparison, BoardRow
from ...solve.compare.compare import AnyComparison
from ...solve.compare.rows import Row
from ...solve.compare.searches import Comparison
from .spreadsheet import write_csv


def write_comparison_csv(comparison: AnyComparison, path: FilePath) -> None:
    """Write a row for each run of a ``comparison`` to the file ``path``."""
    require_type("comparison", comparison, Comparison, BoardComparison)
    kind = Row if isinstance(comparison, Comparison) else BoardRow
    columns = [field.name for field in fields(kind) if field.repr]
    write_csv(path, columns, (json_fields(run).values() for run in comparison.runs))
