"""A table of results, which the terminal and the HTML page share, and the words for its cells."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from rich.table import Column

from ...solve.run import RunFigures, title_of

VERDICT_STYLES = {"optimal": "green", "longer": "yellow", "missed": "red", "unchecked": "yellow"}


class Overview(NamedTuple):
    """A table with the words above and below it."""

    title: str
    headings: list[Column]
    rows: list[list[str]]
    notes: list[str]


def setting_name(algorithm: str, heuristic: str | None) -> str:
    """An algorithm with its heuristic, such as "A*, pattern"."""
    return title_of(algorithm) + (f", {heuristic}" if heuristic else "")


def short_names(runs: Iterable[RunFigures]) -> dict[str | None, str | None]:
    """Each heuristic's name without its file's folder, unless that tells two of them apart."""
    short = {run.heuristic: run.heuristic and PurePath(run.heuristic).name for run in runs}
    shorts = list(short.values())
    return {name: own if shorts.count(own) == 1 else name for name, own in short.items()}


def never_zero(mean: float | None, decimals: int) -> str:
    """A mean that shows as 0 only if every run had 0."""
    least = 10**-decimals
    if mean and mean < least:
        return f"<{least}"
    return figure(mean, f",.{decimals}f")


def out_of(count: int, total: int) -> str:
    """A count beside its total, or a dash where there was nothing to count."""
    return f"{count:,}/{total:,}" if total else "-"


def figure(value: float | None, layout: str) -> str:
    """A number, or a dash where there is none."""
    return "-" if value is None else format(value, layout)
