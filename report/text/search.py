"""The result of a ``search`` in words and as a table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from ...graph.algorithms import PlainSearch
from ...graph.costs import short_text, short_texts
from ...graph.options import SearchOptions
from ...puzzles.words import counted
from ...solve.instances.grid import GridInstance
from ...solve.run import Run, RunFigures, Setup
from ...solve.search import SearchResult
from .grid import draw_grid
from .run_names import as_typed, short_names
from .search_steps import step_lines
from .table import Table
from .terminal import Parts, duration, heading

PROOFS = {
    "cpsat": "proved by CP-SAT",
    "dijkstra": "proved by Dijkstra",
    "patterns": "proved by IDA* on pattern databases",
    "parity": "proved by parity",
    "own": "as stated by optimum(), which is too large to check",
    None: "unchecked",
}
_LONGEST_PATH_TEXT = 400
_LISTED_MOVES = 40


def show_search(result: SearchResult) -> Parts:
    """The optimum, any steps, the table of the runs, and each one's path."""
    setup, table = result.setup, search_table(result)
    yield from (heading(result.problem), _optimum_line(result), "")
    for row, run in zip(table.rows, result.runs, strict=True):
        if run.get_steps and isinstance(run.found, PlainSearch):
            yield heading(run.title)
            yield step_lines(run.found, setup.rules, setup.instance.show_in_line)
            yield ""
        name = as_typed(run.algorithm)  # The terminal names a run as its flags do.
        row[0] = f"{name} ({run.heuristic})" if run.heuristic else name
    yield table
    for run in result.runs:
        if remarks := list(_remarks(run, setup)):
            yield from ("", heading(f"{run.title}:"), *remarks)


def search_table(result: SearchResult) -> Table:
    """The table of the runs, with the optimum and the warnings as its notes."""
    figures = ["cost", "moves"]
    if result.setup.instance.measure == "value":
        figures.insert(0, "value")
    costs = cost_texts(result)
    rows = [
        [
            name,
            run.outcome,
            *(costs.get(getattr(run, figure)) for figure in figures),
            run.verdict,
            run.searched,
            run.generated,
            run.reopened,
            duration(run.seconds),
        ]
        for run, name in zip(result.runs, short_names(result.runs), strict=True)
    ]
    headings = [
        "algorithm",
        "outcome",
        *figures,
        "verdict",
        "searched",
        "generated",
        "reopened",
        "time",
    ]
    notes = [_optimum_line(result), *(f"Warning: {warning}" for warning in result.warnings)]
    return Table(headings, rows, result.problem, notes)


def cost_texts(result: SearchResult) -> dict[float | None, str]:
    """Each figure of a result as it is printed. A dearer path never looks like the optimum."""
    figures = [figure for run in result.runs for figure in (run.cost, run.value, run.moves)]
    known = [figure for figure in (*figures, result.optimum) if figure is not None]
    return dict(zip(known, short_texts(*known), strict=True))


def why_not_optimal(run: RunFigures, rules: SearchOptions) -> str | None:
    """What kept a run from the optimum, where that is known."""
    if run.verdict == "unsolvable":
        return None
    if run.why:
        return run.why
    if run.verdict == "too-deep":
        levels = counted(rules.max_depth or 0, "level")
        return f"No solution fits in {levels}, where the start is level 1. Raise the depth limit."
    if run.verdict == "missed" and run.outcome == "exhausted":
        return (
            "It lost the solution to its closed list: with --no-reopen or --dfs-rule closed, a "
            "state first met too deep is never tried again. Try --dfs-rule revisit."
        )
    if run.outcome == "limit":
        return (
            f"It stopped at the puzzle's max_l, after {counted(run.searched or 0, 'node')}. "
            "Raise that, or try A* with --heuristic exact and --tie-break h."
        )
    if (run.algorithm, run.outcome, rules.max_depth) == ("dfs", "budget", None):
        return "It was cut short as it dived. Try --max-depth or --no-reopen."
    return None


def listed_moves(moves: Sequence[str], advice: str = "") -> str:
    """The first moves. One that is made three times or more in a row is counted.

    >>> listed_moves(["up"] * 5 + ["left", "left", "up"])
    'up x 5, left, left, up'
    >>> listed_moves(["up", "left"] * 21)[-20:]
    'up, left, and 2 more'
    """
    parts: list[tuple[str, int]] = []
    for move, run in groupby(moves):
        count = len(list(run))
        parts += [(f"{move} x {count:,}", count)] if count > 2 else [(move, 1)] * count
    more = sum(count for _, count in parts[_LISTED_MOVES:])
    listed = ", ".join(text for text, _ in parts[:_LISTED_MOVES]) or "none"
    return f"{listed}, and {more:,} more{advice}" if more else listed


def _optimum_line(result: SearchResult) -> str:
    """The optimum, and what it rests on."""
    if result.proof is None:
        return "The optimum is unchecked."
    model = PROOFS[result.proof]
    by_value = result.setup.instance.measure == "value"
    if result.optimum is None:
        return f"{'No walk fits' if by_value else 'No goal can be reached'}, {model}."
    if by_value:
        return f"Maximum value: {result.optimum}, {model}. A path's cost is the value it gives up."
    line = f"Optimum: cost {cost_texts(result)[result.optimum]}, {model}."
    if result.assumes:
        line += f" That assumes that {result.assumes}."
    if result.published is not None:
        line += f" The published length is {short_text(result.published)}."
    return line


def _remarks(run: Run, setup: Setup) -> Iterator[str | Text]:
    """A run's path, and why it is not the optimum."""
    if run.path and run.states:
        by_states = " -> ".join(run.path[:_LONGEST_PATH_TEXT])
        by_moves = listed_moves(run.solution or (), " (see --out or --json)")
        is_short = len(by_states) <= _LONGEST_PATH_TEXT and "\n" not in by_states
        if isinstance(setup.instance, GridInstance):
            yield from draw_grid(setup.instance.trip, run.states)
            is_short = False
        yield f"  {by_states}" if is_short else f"  Moves: {by_moves}"
    if cause := why_not_optimal(run, setup.rules):
        yield f"  {cause}"
