"""The runs of a comparison, as JSON and as CSV."""

from dataclasses import asdict, fields

from ...experiments.board_methods import BoardComparison, BoardRow
from ...experiments.compare import AnyComparison
from ...experiments.rows import Row, Summary
from ...experiments.searches import Comparison
from ...formats.text import FilePath
from ...puzzles.errors import require_type
from .spreadsheet import write_csv


def compare_json(comparison: AnyComparison) -> dict[str, object]:
    """What ``compare --json`` prints."""
    keys = _keys_of_a_run(comparison)
    data: dict[str, object] = {
        "runs": [_values(run, keys) | _always_in_json(run) for run in comparison.runs]
    }
    if isinstance(comparison, Comparison):
        data["summary"] = [_values(row, _keys(Summary, comparison)) for row in comparison.summary]
        data["by_optimum"] = [asdict(row) for row in comparison.by_optimum]
    elif not comparison.is_one_file:
        data["summary"] = [asdict(row) for row in comparison.summary]
    if comparison.warnings:
        data["warnings"] = comparison.warnings
    return data


def write_comparison_csv(comparison: AnyComparison, path: FilePath) -> None:
    """Write a row for each run."""
    require_type("comparison", comparison, Comparison, BoardComparison)
    keys = _keys_of_a_run(comparison)
    write_csv(path, keys, ([getattr(run, key) for key in keys] for run in comparison.runs))


def _always_in_json(run: Row | BoardRow) -> dict[str, object]:
    """The keys that a CSV has no room for, or that would only repeat a flip file's moves."""
    if isinstance(run, Row):
        return {"cost": run.cost}
    return {"path": run.walk and list(run.walk.path), "taken": run.walk and list(run.walk.taken)}


def _keys_of_a_run(comparison: AnyComparison) -> list[str]:
    """The columns of the CSV."""
    if isinstance(comparison, BoardComparison):
        return _keys(BoardRow, comparison)
    has_published = any(run.published is not None for run in comparison.runs)
    return _keys(Row, comparison) + ["published"] * has_published


def _keys(kind: type[Row | BoardRow | Summary], comparison: AnyComparison) -> list[str]:
    """The public fields of a kind of row."""
    hidden = {"private", "several"} if comparison.is_one_file else {"private"}
    return [field.name for field in fields(kind) if hidden.isdisjoint(field.metadata)]


def _values(row: object, keys: list[str]) -> dict[str, object]:
    """A row as a JSON object."""
    return {key: getattr(row, key) for key in keys}
