"""The runs of a comparison, as JSON and as CSV."""

from dataclasses import asdict, fields

from ...experiments.compare import Comparison
from ...experiments.compare_board import BoardComparison, BoardRow
from ...experiments.rows import Row
from ...formats.text import FilePath
from ...puzzles.errors import require_type
from ..text.overview import AnyComparison
from .spreadsheet import write_csv


def compare_json(comparison: AnyComparison) -> dict[str, object]:
    """What ``compare --json`` prints."""
    keys = _keys(comparison)
    runs = [{key: getattr(run, key) for key in keys} | _walk(run) for run in comparison.runs]
    data: dict[str, object] = {"runs": runs}
    if isinstance(comparison, Comparison):
        data["summary"] = [asdict(summary) for summary in comparison.summary]
        if comparison.warnings:
            data["warnings"] = comparison.warnings
    return data


def write_comparison_csv(comparison: AnyComparison, path: FilePath) -> None:
    """Write a row for each run."""
    require_type("comparison", comparison, Comparison, BoardComparison)
    keys = _keys(comparison)
    write_csv(path, keys, ([getattr(run, key) for key in keys] for run in comparison.runs))


def _walk(run: Row | BoardRow) -> dict[str, object]:
    """The keys of a board's run that a CSV has no room for."""
    if isinstance(run, Row):
        return {}
    return {"path": run.walk and list(run.walk.path), "taken": run.walk and list(run.walk.taken)}


def _keys(comparison: AnyComparison) -> list[str]:
    """The public fields of a run."""
    row = Row if isinstance(comparison, Comparison) else BoardRow
    return [field.name for field in fields(row) if not field.metadata.get("private")]
