"""The plots of a comparison. Series differ in marker and dash as well as in colour."""

import io
import math
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

from ...formats.safe_write import FilePath, OutputFolder
from ...graph.algorithms import ALGORITHMS
from ...puzzles.errors import require_type
from ...solve.compare.board_methods import BoardComparison, MethodSummary
from ...solve.compare.compare import AnyComparison
from ...solve.compare.informedness import mean_estimates, sampled_problems
from ...solve.compare.rows import Row, by_setting
from ...solve.compare.searches import Comparison
from ..text.compared_methods import BOARD_METHOD_NAMES
from ..text.overview import never_zero
from ..text.terminal import duration
from .panels import add_legend, make_panels, short_label
from .style import Axes, Figure, Line2D, LogFormatter, MaxNLocator, default_style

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


def write_plots(comparison: AnyComparison, folder: FilePath, *, force: bool = False) -> list[Path]:
    """Write each plot of a ``comparison`` into a ``folder`` as SVG and PNG, and give the files.

    With ``force``, they replace files there that boardproof did not write.
    """
    require_type("comparison", comparison, Comparison, BoardComparison)
    plots = make_plots(comparison)
    files = {f"{plot.name}.{kind}": plot.render(kind) for plot in plots for kind in ("svg", "png")}
    with OutputFolder(folder, files, force) as output:
        for name, content in files.items():
            output.write(name, content)
    return [Path(folder, name) for name in files]


def make_plots(comparison: AnyComparison) -> Iterator[Plot]:
    """All the plots that a comparison has, each drawn when it is asked for."""
    if isinstance(comparison, BoardComparison):
        yield _methods_plot(comparison)
    else:
        yield from (plot(comparison) for plot in (nodes_plot, length_plot, heuristics_plot))


@default_style()
def nodes_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How the work of each search grows with the optimum, or with the board's size."""

    def nodes(rows: list[Row]) -> float:
        """The median, kept on the logarithmic axis."""
        counts = [row.searched for row in rows if row.searched is not None]
        return max(1, median(counts)) if counts else math.nan

    figure = _runs_figure(comparison, by, nodes, "nodes searched (median)", "all runs failed")
    figure.axes[0].set_yscale("log")
    figure.axes[0].yaxis.set_major_formatter("{x:,.0f}")
    figure.axes[0].yaxis.set_minor_formatter(LogFormatter())
    caption = (
        "Runs that gave up count with the nodes they used, and runs that failed have no count, "
        "so a hollow marker leaves work out."
    )
    title = "Nodes against true depth" if comparison.is_flip else "Nodes against the optimum"
    return Plot("nodes", title, caption, figure)


@default_style()
def length_plot(comparison: Comparison, by: str = "optimum") -> Plot:
    """How far each search's solutions are from the optimum."""

    def length(rows: list[Row]) -> float:
        """The mean over the solved runs."""
        lengths = [row.cost for row in rows if row.cost is not None]
        return fmean(lengths) if lengths else math.nan

    word, label = ("length", "moves in") if comparison.is_flip else ("cost", "cost of")
    figure = _runs_figure(comparison, by, length, f"{label} the solution (mean)", "none solved")
    optima = sorted({(getattr(r, by), r.optimum) for r in comparison.runs if r.optimum is not None})
    for axes in figure.axes:
        if len(optima) == 1:  # A line through one point would not show.
            axes.axhline(optima[0][1], **_REFERENCE)
        else:
            axes.plot([x for x, _ in optima], [y for _, y in optima], **_REFERENCE)
    caption = f"The grey band is the optimum. Only solved runs have a {word}."
    return Plot("length", f"Solution {word} against the optimum", caption, figure)


@default_style()
def heuristics_plot(comparison: Comparison) -> Plot:
    """How near each heuristic comes to the true distance."""
    groups = sampled_problems(comparison)
    titles = [f"{size} x {size}" if size else "along optimal paths" for size in groups]
    figure, panels = make_panels(titles, "true distance", "h (mean)", False)
    styles = _styles(comparison)
    for indices, axes in zip(groups.values(), panels, strict=False):
        farthest, failed = 1.0, []
        for name, means in mean_estimates(comparison, indices).items():
            if means is None:
                failed.append(name)
                continue
            every, style = max(1, len(means) // 12), styles[name]
            axes.plot(list(means), list(means.values()), markevery=every, markersize=5, **style)
            farthest = max(means, default=farthest)
        why = "\n".join(f"no curve for {short_label(name)}:\nit failed here" for name in failed)
        axes.text(0.03, 0.97, why, transform=axes.transAxes, va="top", size=8, parse_math=False)
        axes.plot([0, farthest], [0, farthest], **_REFERENCE)
    handles = {name: Line2D([], [], **style) for name, style in styles.items()}
    add_legend(figure, handles | {"true distance": Line2D([], [], **_REFERENCE)})
    where = "On random boards. " if comparison.is_flip else ""
    caption = f"{where}Above the grey band, a heuristic overestimates on average."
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
    optimum = "optimum (true depth)" if comparison.is_flip else "optimum (least cost)"
    x_label = optimum if by == "optimum" else "board size n"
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
    """Each method's gap and time, as bars. On several boards, they are means."""
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    gaps, times = figure.subplots(1, 2, sharey=True)
    rows, is_one = comparison.summary[::-1], len(comparison.boards) == 1
    names = [BOARD_METHOD_NAMES[row.algorithm] for row in rows]
    bars = gaps.barh(names, [row.mean_gap or 0 for row in rows], color=_COLOURS[1])
    gaps.bar_label(bars, list(map(_gap_label, rows)), padding=3)
    seconds = [row.mean_seconds or 0 for row in rows]
    unit, scale = ("seconds", 1) if max(seconds, default=0) >= 1 else ("milliseconds", 1000)
    bars = times.barh(names, [time * scale for time in seconds], color=_COLOURS[0])
    status = {run.algorithm: f", {run.status}" if is_one else "" for run in comparison.runs}
    labels = [duration(row.mean_seconds or 0) + status[row.algorithm] for row in rows]
    times.bar_label(bars, labels, padding=3)
    for axes, label in (gaps, "gap to the optimum"), (times, unit):
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=axes is gaps))
        axes.set_xlabel(label if is_one else f"{label} (mean)")
        axes.set_xlim(0, axes.get_xlim()[1] * 1.5)
        axes.spines[["top", "right"]].set_visible(False)
    gaps.set_xlim(0, max(1, gaps.get_xlim()[1]))  # Gaps are whole, even where all of them are 0.
    return Plot("methods", "Gap and time", "The gap is the optimum minus the value found.", figure)


def _gap_label(row: MethodSummary) -> str:
    """The words at the end of a method's bar."""
    if row.worst_gap is None:
        return "unknown" if row.solved else "no walk"
    if row.boards == 1 or not row.worst_gap:
        return f"{row.worst_gap:,}"
    return f"{never_zero(row.mean_gap, 2)}, at worst {row.worst_gap:,}"


def _styles(comparison: Comparison) -> dict[str, dict[str, Any]]:
    """A look for each heuristic, the same in all plots."""
    names = dict.fromkeys(name for named in comparison.heuristics for name in named)
    looks = zip(names, cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES))
    return {
        name: {"color": colour, "marker": marker, "linestyle": dash}
        for name, colour, marker, dash in looks
    }
