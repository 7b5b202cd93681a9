"""The runs of a comparison, as JSON and as CSV."""

from dataclasses import asdict, fields

from ...experiments.compare_board import BoardComparison, BoardRow
from ...experiments.compare_flip import FlipComparison
from ...experiments.flip_rows import FlipRow
from ...formats.text import FilePath
from ...puzzles.errors import require_type
from ..text.overview import Comparison
from .spreadsheet import write_csv


def compare_json(comparison: Comparison) -> dict[str, object]:
    keys = _keys(comparison)
    runs = [{key: getattr(run, key) for key in keys} | _walk(run) for run in comparison.runs]
    data: dict[str, object] = {"runs": runs}
    if isinstance(comparison, FlipComparison):
        data["summary"] = [asdict(summary) for summary in comparison.summary]
        if comparison.warnings:
            data["warnings"] = comparison.warnings
    return data


def write_comparison_csv(comparison: Comparison, path: FilePath) -> None:
    """Write a row for each run."""
    require_type("comparison", comparison, FlipComparison, BoardComparison)
    keys = _keys(comparison)
    write_csv(path, keys, ([getattr(run, key) for key in keys] for run in comparison.runs))


def _walk(run: FlipRow | BoardRow) -> dict[str, object]:
    if isinstance(run, FlipRow):
        return {}
    return {"path": run.walk and list(run.walk.path), "taken": run.walk and list(run.walk.taken)}


def _keys(comparison: Comparison) -> list[str]:
    row = FlipRow if isinstance(comparison, FlipComparison) else BoardRow
    return [field.name for field in fields(row) if not field.metadata.get("private")]
