"""Run the study's experiments, and rewrite docs/study.md and its plots. All counts are seeded."""

import os
from collections import Counter
from pathlib import Path

import jinja2

from boardproof import Comparison, audit_heuristic, compare_problems, generate_flip, solve_exact
from boardproof.report.figures.plots import heuristics_plot, length_plot, nodes_plot
from boardproof.report.figures.style import saved
from boardproof.report.text.comparison import tables
from boardproof.report.text.table import figure

HERE = Path(__file__).parent
HEURISTICS = ["ones", "lookahead", "sum", "fifths", "pattern", "exact"]
PLOTTED = ["ones", "fifths", "pattern", "lookahead"]
NODES = 10_000
COUNT = 12
DEPTH = 6


def run(
    settings: list[tuple[int, int]],
    heuristics: list[str],
    algorithms: tuple[str, ...] = ("dfs", "bfs", "astar"),
    tie_break: str = "state",
) -> Comparison:
    puzzles = [
        puzzle
        for size, optimum in settings
        for puzzle in generate_flip(size, optimum=optimum, count=COUNT, max_l=NODES, seed=optimum)
    ]
    return compare_problems(
        puzzles,
        algorithms=algorithms,
        heuristics=heuristics,
        max_nodes=NODES,
        tie_break=tie_break,
        jobs=os.cpu_count() or 1,
    )


def table(comparison: Comparison) -> str:
    """Without the times, which would change on every run."""
    headings, rows, *_ = tables(comparison)[0]
    lines = [headings, *([*map(figure, row)] for row in rows)]
    header, *body = ("| " + " | ".join(line[:-1]).replace("*", r"\*") + " |" for line in lines)
    return "\n".join([header, "|---|" + "--:|" * 7, *body])


def dfs_by_top_row(comparison: Comparison) -> dict[str, int]:
    """How DFS fares where the optimal presses avoid the top row, and where they do not."""
    tally = Counter[str]()
    for run in comparison.runs:
        if run.algorithm == "dfs":
            presses = solve_exact(comparison.setups[run.index].instance.puzzle).presses or ()
            kind = "top" if any(press.startswith("A") for press in presses) else "below"
            tally[kind] += 1
            if run.searched == DEPTH + 1:
                tally[f"{kind}_straight"] += 1
    return tally


def main() -> None:
    by_size = run([(size, DEPTH) for size in range(3, 11)], PLOTTED)
    by_depth = run([(5, optimum) for optimum in range(1, 13)], PLOTTED)
    profiles = run([(3, 1), (5, 1), (10, 1)], PLOTTED[:3])
    plots = {
        "heuristics": heuristics_plot(profiles),
        "nodes-by-size": nodes_plot(by_size, by="size"),
        "length-by-size": length_plot(by_size, by="size"),
        "nodes-by-depth": nodes_plot(by_depth),
    }
    for name, plot in plots.items():
        (HERE / f"{name}.png").write_bytes(saved(plot.figure, "png"))
    others = ("astar", "wastar", "idastar", "breadth", "ids")
    template = jinja2.Template(
        (HERE / "text.md.jinja").read_text(encoding="utf-8"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    text = template.render(
        nodes=f"{NODES:,}",
        count=COUNT,
        depth=DEPTH,
        audits=[audit_heuristic(name, 4) for name in HEURISTICS],
        by_size=table(by_size),
        dfs=dfs_by_top_row(by_size),
        ties=[run([(8, 20)], ["exact"], ("astar",), tie).summary[0] for tie in ("state", "h")],
        others=table(run([(5, 8)], ["pattern"], others)),
    )
    (HERE.parent / "study.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
