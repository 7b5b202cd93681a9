"""The tables of searches on many problems: their means, and their work at each optimum."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from ...graph.algorithms import ALGORITHMS
from ...graph.costs import short_texts
from ...puzzles.groups import grouped
from ...puzzles.terrain import moves_in_words
from ...puzzles.words import counted
from ...solve.compare.rows import AtOptimum, Summary
from ...solve.compare.searches import Comparison
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from .run_names import setting_name, short_names
from .search import PROOFS
from .table import Table, figure, never_zero, out_of
from .terminal import duration

_setting = attrgetter("algorithm", "heuristic")


def searches_table(comparison: Comparison) -> Table:
    """A row for each algorithm and heuristic."""
    return Table(
        ["search", "solved", "optimal", "gave up", "excess", "nodes", "reopened", "b*", "time"],
        [_summary_row(row) for row in comparison.summary],
        f"{counted(len(comparison.runs), 'run')} on {counted(len(comparison.setups), 'problem')}",
        [*dict.fromkeys(_proof_notes(comparison)), *_reading_notes(comparison)],
    )


def _summary_row(row: Summary) -> list[object]:
    """One search's counts and means."""
    at_least = ">" if row.solved < row.solvable else ""  # Some runs gave up or failed.
    failed = row.solvable - row.solved - row.gave_up  # ``row.failed`` counts unsolvable ones too.
    return [
        setting_name(row.algorithm, row.heuristic),
        out_of(row.solved, row.solvable),
        out_of(row.optimal, row.solvable - row.unproved),
        f"{row.gave_up:,}, {failed:,} failed" if failed else row.gave_up,
        never_zero(row.mean_excess, 2),
        "-" if row.mean_searched is None else f"{at_least}{row.mean_searched:,.0f}",
        never_zero(row.mean_reopened, 0),
        figure(row.mean_branching, ".2f"),
        "-" if row.mean_seconds is None else at_least + duration(row.mean_seconds),
    ]


def _proof_notes(comparison: Comparison) -> Iterator[str]:
    """What "optimal" rests on, and the rules of the moves where there is a choice."""
    proofs = Counter({run.index: run.proof for run in comparison.runs}.values())
    counts = [f"{proofs[method]:,} {said}" for method, said in PROOFS.items() if proofs[method]]
    yield f"Optima: {'; '.join(counts) or 'none'}."
    if proofs[None] or proofs["own"]:
        yield "The column optimal counts only the problems that have a proof."
    for setup in comparison.setups:
        instance = setup.instance
        if setup.proof and setup.proof.assumes:
            yield f"A proof assumes that {setup.proof.assumes}."
        if isinstance(instance, BoardInstance):
            yield "On a board, a path's cost is the value it gives up."
        elif isinstance(instance, GridInstance):
            trip = instance.trip
            yield f"On a grid there are {moves_in_words(trip.moves, trip.diagonal)}."
        elif isinstance(instance, FlipInstance) and instance.problem.first_black:
            yield "Only the presses that flip the first black token were tried."


def _reading_notes(comparison: Comparison) -> Iterator[str]:
    """How to read the table, and what it leaves out."""
    runs = comparison.runs
    yield "Nodes, reopenings and time are means. > marks one where some runs gave up or failed."
    yield "Excess cost and b*, the effective branching factor, are means over the solved runs."
    if any(run.algorithm not in ALGORITHMS for run in runs):
        yield "Your own search's time includes our watching it. A - stands for nodes not seen."
    if unsolvable := {run.index for run in runs if run.is_ruled_out}:
        yield f"Left out of the table: {counted(len(unsolvable), 'unsolvable problem')}."
    if checks := [run.within_bound for run in runs if run.within_bound is not None]:
        weight = float(comparison.setups[0].rules.weight)
        yield (
            f"Weighted A* stayed within {weight:g} times the optimum in "
            f"{sum(checks):,} of {counted(len(checks), 'solution')}. "
            "The bound holds only for admissible heuristics."
        )


def optimum_table(comparison: Comparison) -> Table:
    """The textbook's table: a row for each range of optima, and a column for each search."""
    runs, rows = comparison.runs, []
    names = dict(zip(map(_setting, runs), short_names(runs), strict=True))
    for ends, group in grouped(comparison.by_optimum, "optimum", "up_to").items():
        optima = " to ".join(dict.fromkeys(short_texts(*ends)))
        count = max(row.count for row in group)
        work = {_setting(row): _work(row) for row in group}
        rows.append([optima, count, *map(work.get, names)])
    notes = ["Each cell has the mean of the nodes searched, and in brackets the mean of b*."]
    if others := {run.index for run in runs if run.optimum is None}:
        notes.append(f"Left out: {counted(len(others), 'problem')} with no known optimum.")
    headings = ["optimum", "problems", *names.values()]
    return Table(headings, rows, "Nodes and b* at each optimum", notes)


def _work(row: AtOptimum) -> str:
    """One search's nodes and b* at one optimum."""
    at_least = ">" if row.solved < row.count else ""  # The first table's notes explain it.
    if row.mean_searched is None:
        return "-"
    return f"{at_least}{row.mean_searched:,.0f} ({figure(row.mean_branching, '.2f')})"
