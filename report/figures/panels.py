"""A figure of several panels, with one legend below them."""

import math
from collections.abc import Sequence
from typing import Any

from ..text.terminal import printable
from .style import Figure, Line2D

Style = dict[str, Any]

_LEGEND_COLUMN_INCHES = 2.4


def make_panels(titles: Sequence[str], x_label: str, y_label: str, shared: bool) -> Figure:
    """A figure with a panel for each title. With ``shared``, they have the same scales."""
    titles = titles or ["no problem has a proved optimum"]
    columns = min(len(titles), 4)
    rows = math.ceil(len(titles) / columns)
    figure = Figure((max(6.0, 3.3 * columns), 2.9 * rows + 0.7), layout="constrained")
    for at, title in enumerate(titles):
        first = figure.axes[0] if at and shared else None
        axes = figure.add_subplot(rows, columns, at + 1, sharex=first, sharey=first)
        axes.set(title=title, xlabel=x_label, ylabel="" if at % columns else y_label)
        axes.locator_params("x", integer=True, min_n_ticks=1)
        axes.grid(color="#eeeeee")
    return figure


def add_legend(figure: Figure, styles: dict[str, Style]) -> None:
    """One legend for all the panels."""
    figure.legend(
        [Line2D([], [], **style) for style in styles.values()],
        [f" {short_label(name)}" for name in styles],  # A name that began with _ would be hidden.
        loc="outside lower center",
        ncols=int(figure.get_figwidth() / _LEGEND_COLUMN_INCHES),
        frameon=False,
    )


def short_label(name: str) -> str:
    """The end of a long name, which is what tells files' functions apart."""
    return printable(name if len(name) <= 30 else "..." + name[-27:])
