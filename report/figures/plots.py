"""The plots of a comparison. Series differ in marker and dash as well as in colour."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from ...formats.safe_write import FilePath, OutputFolder, write_folder
from ...graph.costs import short_text
from ...puzzles.errors import require_type
from ...solve.compare.board_methods import BoardComparison
from ...solve.compare.compare import AnyComparison
from ...solve.compare.informedness import mean_estimates
from ...solve.compare.rows import average, by_setting, in_ranges
from ...solve.compare.searches import Comparison
from ...solve.run import title_of
from ..text.compared_methods import BOARD_METHOD_NAMES
from ..text.terminal import duration
from .panels import Style, add_legend, make_panels, short_label
from .style import Figure, LogFormatter, default_style, saved
from .svg import data_address

_NAMES, _KINDS = ("nodes", "length", "heuristics", "methods"), ("svg", "png")
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#7b3294"]
_MARKERS = "os^Dv<>P"
_DASHES = ["-", "--", "-.", ":"]
_UNINFORMED: Style = {"color": "#444444", "marker": "h", "linestyle": "-"}
_REFERENCE: Style = {"color": "#bbbbbb", "linewidth": 4, "zorder": 0}
_CROSS: Style = {"marker": "x", "linestyle": "", "clip_on": False, "zorder": 4}
_HOLLOW: Style = {"linestyle": "", "markerfacecolor": "white", "zorder": 3}


class Plot(NamedTuple):
    """A figure, with its file's name and the words round it on a page."""

    name: str
    title: str
    caption: str
    figure: Figure

    @property
    def address(self) -> str:
        """The figure as the source of an image on a page."""
        return data_address(saved(self.figure, "svg"))


def check_plots_folder(folder: FilePath, force: bool) -> None:
    """Refuse, before the work, a folder in which someone else's file has the name of any plot."""
    names = [f"{name}.{kind}" for name in _NAMES for kind in _KINDS]
    OutputFolder(folder, names, force).refuse_foreign()


def write_plots(comparison: AnyComparison, folder: FilePath, *, force: bool = False) -> list[Path]:
    """Write each plot of a ``comparison`` into a ``folder`` as SVG and PNG, and give the files.

    With ``force``, they replace files there that boardproof did not write.
    """
    require_type("comparison", comparison, Comparison, BoardComparison)
    files = {
        f"{plot.name}.{kind}": saved(plot.figure, kind)
        for plot in make_plots(comparison)
        for kind in _KINDS
    }
    write_folder(folder, files, force)
    return [Path(folder, name) for name in files]


def make_plots(comparison: AnyComparison) -> Iterator[Plot]:
    """All the plots that a comparison has, each drawn when it is asked for."""
    if isinstance(comparison, BoardComparison):
        yield _methods_plot(comparison)
    else:
        yield nodes_plot(comparison)
        yield length_plot(comparison)
        yield heuristics_plot(comparison)


@default_style()
def nodes_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How the work of each search grows with the optimum, or with the board's size."""
    figure = _runs_figure(comparison, by, "searched", median, "nodes searched (median)")
    axes = figure.axes[0]  # The others share its scale.
    axes.set_yscale("log")
    axes.yaxis.set(major_formatter="{x:,.0f}", minor_formatter=LogFormatter())
    caption = (
        "Runs that gave up count with the nodes they used, and runs that failed have no count, "
        "so a hollow marker leaves work out. Many different optima are grouped into ranges."
    )
    return Plot("nodes", "Nodes against the optimum", caption, figure)


@default_style()
def length_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How far each search's solutions are from the optimum."""
    figure = _runs_figure(comparison, by, "cost", fmean, "cost of the solution (mean)")
    optima = [(average(own, by), average(own, "optimum")) for own in in_ranges(comparison.runs, by)]
    for axes in figure.axes:  # Without a marker, a single optimum would not show.
        axes.plot(*zip(*optima, strict=True), marker="o", markersize=10, **_REFERENCE)
    caption = "The grey band is the optimum. Only solved runs have a cost."
    return Plot("length", "Solution cost against the optimum", caption, figure)


@default_style()
def heuristics_plot(comparison: Comparison) -> Plot:
    """How near each heuristic comes to the true distance."""
    groups, styles = mean_estimates(comparison), _styles(comparison)
    titles = [f"random boards, {n} x {n}" if n else "along optimal paths" for n in groups]
    figure = make_panels(titles, "true distance", "h (mean)", False)
    for curves, axes in zip(groups.values(), figure.axes, strict=True):
        failed = ""
        for name, means in curves.items():
            if means is None:
                failed += f"no curve for {short_label(name)}:\nit failed here\n"
            else:
                true = list(means)
                axes.plot(true, list(means.values()), markevery=1 + len(true) // 12, **styles[name])
                axes.plot(true, true, **_REFERENCE)
        axes.text(0.03, 0.97, failed, transform=axes.transAxes, va="top", size=8)
    add_legend(figure, styles | {"true distance": _REFERENCE})
    caption = "Above the grey band, a heuristic overestimates on average."
    return Plot("heuristics", "Each heuristic against the true distance", caption, figure)


def _runs_figure(
    comparison: Comparison, by: str, field: str, kind: Callable[[list[float]], float], y_label: str
) -> Figure:
    """A panel for each algorithm, and in it for each heuristic this ``kind`` of average."""
    settings = by_setting(row for row in comparison.runs if row.optimum is not None)
    titles = list(dict.fromkeys(title_of(algorithm) for algorithm, _ in settings))
    figure = make_panels(titles, by, y_label, True)
    styles, legend = _styles(comparison), {}
    keys = {"hollow: some gave up or failed": _UNINFORMED | _HOLLOW}
    for (algorithm, heuristic), rows in settings.items():
        axes, name = figure.axes[titles.index(title_of(algorithm))], heuristic or "no heuristic"
        style = legend[name] = styles.get(name, _UNINFORMED)
        groups = in_ranges(rows, by)
        x = np.array([average(own, by) for own in groups])
        y = np.array([average(own, field, kind) for own in groups], float)  # None becomes NaN.
        is_cut = [any(row.moves is None for row in own) for own in groups]
        axes.plot(x, y, **style)
        axes.plot(x[is_cut], y[is_cut], **style | _HOLLOW)
        if missing := list(x[np.isnan(y)]):
            heights = [0.98 - 0.05 * list(legend).index(name)] * len(missing)
            axes.plot(missing, heights, transform=axes.get_xaxis_transform(), **style | _CROSS)
            keys["at the top: no figure"] = _UNINFORMED | _CROSS
            for panel in figure.axes:
                panel.set_ymargin(0.25)  # Room for the crosses, clear of the curves.
    add_legend(figure, legend | keys)
    return figure


@default_style()
def _methods_plot(comparison: BoardComparison) -> Plot:
    """Each method's gap and time, as bars. On several boards, they are means."""
    figure = Figure((9, 2.8), layout="constrained")
    rows = comparison.summary[::-1]
    names = [BOARD_METHOD_NAMES[row.algorithm] for row in rows]
    panels: list[tuple[str, str, Callable[[float], str]]] = [
        ("gap to the optimum", "mean_gap", short_text),
        ("time", "mean_seconds", duration),
    ]
    for axes, (title, field, as_text) in zip(
        figure.subplots(1, 2, sharey=True), panels, strict=True
    ):
        values = [getattr(row, field) for row in rows]
        bars = axes.barh(names, [value or 0 for value in values], color=_COLOURS[0])
        labels = ["unknown" if value is None else as_text(value) for value in values]
        axes.bar_label(bars, labels, padding=3)
        axes.set(xlabel=title, xticks=[], xmargin=0.35, xlim=0)
    caption = "The gap is the optimum minus the value found. On several boards, both are means."
    return Plot("methods", "Gap and time", caption, figure)


def _styles(comparison: Comparison) -> dict[str, Style]:
    """A look for each heuristic, the same in all plots."""
    names = dict.fromkeys(chain(*comparison.heuristics))
    return {
        name: {"color": colour, "marker": marker, "linestyle": dash}
        for name, colour, marker, dash in zip(
            names, cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES)
        )
    }
