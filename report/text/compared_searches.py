"""The tables of searches on many problems: their means, and their work at each optimum."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ...experiments.rows import AtOptimum, Summary, by_setting
from ...experiments.searches import Comparison
from ...graph.costs import short_texts
from .overview import Overview, figure, never_zero, setting_name, short_names
from .terminal import counted, duration, numbers, words

_PROOFS = {
    "cpsat": "proved by CP-SAT",
    "dijkstra": "proved by Dijkstra",
    "own": "from the problem's own optimum()",
    None: "not proved, and so left out of optimal and excess",
}


def searches_overview(comparison: Comparison) -> Overview:
    """A row for each algorithm and heuristic."""
    runs, problems = len(comparison.runs), len(comparison.setups)
    return Overview(
        f"{counted(runs, 'run')} on {counted(problems, comparison.noun)}",
        [
            words("search"),
            *numbers("solved", "optimal", "gave up", "excess", "nodes", "reopened", "b*", "time"),
        ],
        [_summary_row(row) for row in comparison.summary],
        [*_proof_notes(comparison), *_reading_notes(comparison)],
    )


def _summary_row(row: Summary) -> list[str]:
    """One search's counts and means."""
    at_least = ">" if row.solved < row.solvable else ""  # Some runs gave up or failed.
    failed = row.solvable - row.solved - row.gave_up  # ``row.failed`` counts unsolvable ones too.
    proved = row.solvable - row.unproved
    return [
        setting_name(row.algorithm, row.heuristic),
        f"{row.solved:,}/{row.solvable:,}" if row.solvable else "-",
        f"{row.optimal:,}/{proved:,}" if proved else "-",
        f"{row.gave_up:,}" + (f", {failed:,} failed" if failed else ""),
        never_zero(row.mean_excess, 2),
        "-" if row.mean_searched is None else f"{at_least}{row.mean_searched:,.0f}",
        never_zero(row.mean_reopened, 0),
        figure(row.mean_branching, ".2f"),
        "-" if row.mean_seconds is None else at_least + duration(row.mean_seconds),
    ]


def _proof_notes(comparison: Comparison) -> Iterator[str]:
    """What "optimal" rests on. In one flip file, that is always CP-SAT."""
    if comparison.is_one_file or not comparison.runs:
        return
    setups = [comparison.setups[at] for at in dict.fromkeys(run.index for run in comparison.runs)]
    proofs = Counter[str | None](setup.proof.method if setup.proof else None for setup in setups)
    counts = (f"{proofs[method]:,} {said}" for method, said in _PROOFS.items() if proofs[method])
    yield f"Optima: {'; '.join(counts)}."
    for assumed in dict.fromkeys(setup.instance.assumption(setup.proof) for setup in setups):
        if assumed:
            yield f"That assumes that {assumed}."
    if any(setup.instance.measure == "value" for setup in setups):
        yield "On a board, a path's cost is the value it forgoes."


def _reading_notes(comparison: Comparison) -> Iterator[str]:
    """How to read the table, and what it leaves out."""
    runs, excess = comparison.runs, "moves" if comparison.is_flip else "cost"
    yield from filter(None, dict.fromkeys(setup.instance.rule for setup in comparison.setups))
    yield "Nodes, reopenings and time are means that include the runs that gave up (marked >)."
    if any(run.outcome == "failed" for run in runs):
        yield "A run that failed has no count, so a mean without it is marked > too."
    yield f"Excess {excess} and b*, the effective branching factor, are means over the solved runs."
    if unsolvable := {run.index for run in runs if run.is_ruled_out}:
        yield f"Left out of the table: {counted(len(unsolvable), f'unsolvable {comparison.noun}')}."
    if checks := [run.within_bound for run in runs if run.within_bound is not None]:
        weight = float(comparison.setups[0].rules.weight)
        yield (
            f"Weighted A* stayed within {weight:g} times the optimum in "
            f"{sum(checks):,} of {counted(len(checks), 'solution')}"
            + ("." if all(checks) else "; the bound holds only for admissible heuristics.")
        )


def optimum_overview(comparison: Comparison) -> Overview:
    """The textbook's table: a row for each optimum, and a column for each search."""
    settings, short, rows = list(by_setting(comparison.runs)), short_names(comparison.runs), []
    groups = [list(group) for _, group in groupby(comparison.by_optimum, lambda row: row.optimum)]
    for optimum, group in zip(
        short_texts(*(own[0].optimum for own in groups)), groups, strict=True
    ):
        own = {(row.algorithm, row.heuristic): row for row in group}
        count = max(row.count for row in own.values())
        rows.append([optimum, f"{count:,}", *(_work(own.get(one)) for one in settings)])
    names = (setting_name(algorithm, short[heuristic]) for algorithm, heuristic in settings)
    notes = ["Each cell has the mean of the nodes searched, and in brackets the mean of b*."]
    if any(row.solved < row.count for row in comparison.by_optimum):
        notes.append("> marks a mean that leaves work out, as some runs gave up or failed.")
    if others := {run.index for run in comparison.runs if run.optimum is None}:
        notes.append(f"Left out: {counted(len(others), comparison.noun)} with no proved optimum.")
    headings = numbers("optimum", f"{comparison.noun}s", *names)
    return Overview("Nodes and b* at each optimum", headings, rows, notes)


def _work(row: AtOptimum | None) -> str:
    """One search's nodes and b* at one optimum."""
    if row is None or row.mean_searched is None:
        return "-"
    at_least = ">" if row.solved < row.count else ""
    return f"{at_least}{row.mean_searched:,.0f} ({figure(row.mean_branching, '.2f')})"
