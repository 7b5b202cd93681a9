"""A figure of several panels, with one legend below them."""

import math
from collections.abc import Sequence

from ..text.terminal import printable
from .style import Axes, Figure, Line2D, MaxNLocator

_LEGEND_COLUMN_INCHES = 2.4


def make_panels(
    titles: Sequence[str], x_label: str, y_label: str, shared: bool
) -> tuple[Figure, list[Axes]]:
    """A figure with a panel for each title, and those panels."""
    count = max(1, len(titles))
    columns = min(count, 4 if count in (4, 7) else 3)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(max(6.0, 3.3 * columns), 2.9 * rows + 0.7), layout="constrained")
    panels: list[Axes] = []
    for at, title in enumerate(titles or ["no problem has a proved optimum"]):
        first = panels[0] if panels and shared else None
        axes = figure.add_subplot(rows, columns, at + 1, sharex=first, sharey=first)
        axes.set(title=title, xlabel=x_label, ylabel=y_label if at % columns == 0 else "")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axes.grid(color="#eeeeee")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
        panels.append(axes)
    return figure, panels


def add_legend(figure: Figure, handles: dict[str, Line2D]) -> None:
    """One legend for all the panels."""
    legend = figure.legend(
        list(handles.values()),
        ["-"] * len(handles),
        loc="outside lower center",
        ncols=max(2, int(figure.get_figwidth() / _LEGEND_COLUMN_INCHES)),
        frameon=False,
    )
    # Set afterwards, since matplotlib would hide a name with a leading _ and parse one with a $.
    for text, name in zip(legend.get_texts(), handles, strict=True):
        text.set(text=short_label(name), parse_math=False)


def short_label(name: str) -> str:
    """The end of a long name, which is what tells files' functions apart."""
    return printable(name if len(name) <= 30 else "..." + name[-27:])
