"""The plots of a comparison. Series differ in marker and dash as well as in colour."""

import io
import math
import warnings
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

from ...experiments.compare import Comparison
from ...experiments.compare_board import BoardComparison, BoardRow
from ...experiments.informedness import mean_estimates
from ...experiments.rows import Row, by_setting
from ...formats.safe_write import require_path, write_whole
from ...formats.text import FilePath
from ...graph.algorithms import ALGORITHMS
from ...puzzles.errors import require_type
from ..text.overview import BOARD_METHOD_NAMES, AnyComparison
from ..text.terminal import duration
from .panels import add_legend, make_panels, short_label
from .style import Axes, Figure, Line2D, MaxNLocator, default_style

_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#7b3294"]
_MARKERS = "os^Dv<>P"
_DASHES = ["-", "--", "-.", ":"]
_UNINFORMED = {"color": "#444444", "marker": "h", "linestyle": "-"}
_REFERENCE: dict[str, Any] = {"color": "#bbbbbb", "linewidth": 4, "zorder": 0}
_NO_FIGURE: dict[str, Any] = {"marker": "x", "linestyle": "", "clip_on": False, "zorder": 4}


class Plot(NamedTuple):
    """A figure, with its file's name and the words round it on a page."""

    name: str
    title: str
    caption: str
    figure: Figure

    def render(self, kind: str) -> bytes:
        """The figure as the bytes of a file, which are the same each time."""
        buffer = io.BytesIO()
        undated = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
        with default_style(self.name), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Data has no positive|constrained_layout")
            self.figure.savefig(buffer, format=kind, dpi=150, metadata=undated)
        return buffer.getvalue()


def write_plots(comparison: AnyComparison, folder: FilePath) -> list[Path]:
    """Write each plot as SVG and as PNG, and give the files."""
    require_type("comparison", comparison, Comparison, BoardComparison)
    require_path("folder", folder)
    files = []
    for plot in make_plots(comparison):
        for kind in ("svg", "png"):
            files.append(Path(folder, f"{plot.name}.{kind}"))
            write_whole(files[-1], plot.render(kind))
    return files


def make_plots(comparison: AnyComparison) -> list[Plot]:
    """All the plots that a comparison has."""
    if isinstance(comparison, BoardComparison):
        return [_methods_plot(comparison)]
    return [nodes_plot(comparison), length_plot(comparison), heuristics_plot(comparison)]


@default_style()
def nodes_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How the work of each search grows with the optimum, or with the board's size."""

    def nodes(rows: list[Row]) -> float:
        """The median, kept on the logarithmic axis."""
        counts = [row.searched for row in rows if row.searched is not None]
        return max(1, median(counts)) if counts else math.nan

    figure = _runs_figure(comparison, by, nodes, "nodes searched (median)", "all runs failed")
    figure.axes[0].set_yscale("log")
    caption = (
        "Runs that gave up count with the nodes they used, and runs that failed have no count, "
        "so a hollow marker leaves work out."
    )
    return Plot("nodes", "Nodes against true depth", caption, figure)


@default_style()
def length_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How far each search's solutions are from the optimum."""

    def length(rows: list[Row]) -> float:
        """The mean over the solved runs."""
        lengths = [row.moves for row in rows if row.moves is not None]
        return fmean(lengths) if lengths else math.nan

    figure = _runs_figure(comparison, by, length, "moves in the solution (mean)", "none solved")
    optima = sorted({(getattr(r, by), r.optimum) for r in comparison.runs if r.optimum is not None})
    for axes in figure.axes:
        axes.plot([x for x, _ in optima], [y for _, y in optima], **_REFERENCE)
    caption = "The grey band is the optimum. Only solved runs have a length."
    return Plot("length", "Solution length against the optimum", caption, figure)


@default_style()
def heuristics_plot(comparison: Comparison) -> Plot:
    """How near each heuristic comes to the true distance."""
    sizes = sorted({setup.subject.size or 0 for setup in comparison.setups})
    figure, panels = make_panels([f"{n} x {n}" for n in sizes], "true distance", "h (mean)", False)
    styles = _styles(comparison)
    for size, axes in zip(sizes, panels, strict=False):
        farthest, failed = 1.0, []
        for name, means in mean_estimates(comparison, size).items():
            if means is None:
                failed.append(name)
                continue
            every, style = max(1, len(means) // 12), styles[name]
            axes.plot(list(means), list(means.values()), markevery=every, markersize=5, **style)
            farthest = max(means)
        why = "\n".join(
            f"no curve for {short_label(name)}:\nit failed on a board" for name in failed
        )
        axes.text(0.03, 0.97, why, transform=axes.transAxes, va="top", size=8, parse_math=False)
        axes.plot([0, farthest], [0, farthest], **_REFERENCE)
    handles = {name: Line2D([], [], **style) for name, style in styles.items()}
    add_legend(figure, handles | {"true distance": Line2D([], [], **_REFERENCE)})
    caption = "On random boards. Above the grey band, a heuristic overestimates on average."
    return Plot("heuristics", "Each heuristic against the true distance", caption, figure)


def _runs_figure(
    comparison: Comparison,
    by: str,
    measure: Callable[[list[Row]], float],
    y_label: str,
    why_missing: str,
) -> Figure:
    """A panel for each algorithm, and in it a line for each heuristic."""
    settings = by_setting(r for r in comparison.runs if r.optimum is not None)
    algorithms = list(dict.fromkeys(algorithm for algorithm, _ in settings))
    x_label = "optimum (true depth)" if by == "optimum" else "board size n"
    figure, panels = make_panels(
        [ALGORITHMS[name].title for name in algorithms], x_label, y_label, True
    )
    styles, handles, any_missing = _styles(comparison), {}, False
    for (algorithm, heuristic), rows in settings.items():
        groups = defaultdict(list)
        for row in rows:
            groups[getattr(row, by)].append(row)
        axes = panels[algorithms.index(algorithm)]
        style: dict[str, Any] = styles[heuristic] if heuristic else _UNINFORMED
        points = {x: measure(groups[x]) for x in sorted(groups)}
        (line,) = axes.plot(list(points), list(points.values()), markersize=6, **style)
        handles[heuristic or "no heuristic"] = line
        cut = [x for x in points if any(row.moves is None for row in groups[x])]
        hollow: dict[str, Any] = style | {"linestyle": "", "markerfacecolor": "white", "zorder": 3}
        axes.plot(cut, [points[x] for x in cut], markersize=6, **hollow)
        if missing := [x for x in points if math.isnan(points[x])]:
            any_missing, height = True, list(styles).index(heuristic) if heuristic else 0
            _mark_missing(axes, missing, style["color"], height)
    hollow_key = Line2D([], [], color="black", marker="o", linestyle="", markerfacecolor="white")
    handles["hollow: some gave up or failed"] = hollow_key
    if any_missing:
        for axes in panels:
            axes.set_ymargin(0.25)  # Room for the crosses, clear of the curves.
        handles[f"at the top: {why_missing}"] = Line2D([], [], color="black", **_NO_FIGURE)
    add_legend(figure, handles)
    return figure


def _mark_missing(axes: Axes, missing: list[int], colour: str, row: int) -> None:
    """A row of crosses along the top of the panel, where a line has no point."""
    heights = [0.98 - 0.05 * row] * len(missing)
    axes.plot(missing, heights, transform=axes.get_xaxis_transform(), color=colour, **_NO_FIGURE)


@default_style()
def _methods_plot(comparison: BoardComparison) -> Plot:
    """Each method's gap and time, as bars."""
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    gaps, times = figure.subplots(1, 2, sharey=True)
    runs = comparison.runs[::-1]
    names = [BOARD_METHOD_NAMES[run.algorithm] for run in runs]
    bars = gaps.barh(names, [float(run.gap or 0) for run in runs], color=_COLOURS[1])
    gaps.bar_label(bars, list(map(_gap_label, runs)), padding=3)
    in_seconds = any((run.seconds or 0) >= 1 for run in runs)
    unit, scale = ("seconds", 1) if in_seconds else ("milliseconds", 1000)
    bars = times.barh(names, [(run.seconds or 0) * scale for run in runs], color=_COLOURS[0])
    labels = [f"{duration(run.seconds or 0)}, {run.status}" for run in runs]
    times.bar_label(bars, labels, padding=3)
    for axes, label in (gaps, "gap to the optimum"), (times, unit):
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=axes is gaps))
        axes.set_xlabel(label)
        axes.set_xlim(0, axes.get_xlim()[1] * 1.5)
        axes.spines[["top", "right"]].set_visible(False)
    gaps.set_xlim(0, max(1, gaps.get_xlim()[1]))  # Gaps are whole, even where all of them are 0.
    return Plot("methods", "Gap and time", "The gap is the optimum minus the value found.", figure)


def _gap_label(run: BoardRow) -> str:
    """The words at the end of a method's bar."""
    if run.gap is None:
        return "no walk" if run.value is None else "unknown"
    return f"{run.gap:,}"


def _styles(comparison: Comparison) -> dict[str, dict[str, Any]]:
    """A look for each heuristic, the same in all plots."""
    names = dict.fromkeys(name for named in comparison.heuristics for name in named)
    looks = zip(names, cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES))
    return {
        name: {"color": colour, "marker": marker, "linestyle": dash}
        for name, colour, marker, dash in looks
    }
