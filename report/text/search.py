"""The result of a ``search`` in words and as a table."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from rich.text import Text

from ...experiments.rows import Row
from ...graph.algorithms import ALGORITHMS, PlainSearch
from ...graph.costs import short_text, short_texts
from ...solve.run import Run, Setup
from ...solve.search import SearchResult
from ...subjects.grid import GridInstance
from .grid import draw_grid
from .overview import VERDICT_STYLES, Overview, setting_name, short_names
from .search_steps import step_lines
from .terminal import Terminal, counted, duration, make_table, numbers, printable, words

_MODELS = {"cpsat": "proved by CP-SAT", "dijkstra": "proved by Dijkstra"}
_VERDICT_COLUMN = -4
_LONGEST_PATH_TEXT = 400
_LISTED_MOVES = 40


def show_search(terminal: Terminal, result: SearchResult) -> None:
    """Print the optimum, any steps, the table of the runs, and each one's path."""
    setup, table = result.setup, search_overview(result)
    terminal.show(Text(printable(result.problem), "bold"), _optimum_line(result), "")
    for run in result.runs:
        if run.list_steps and isinstance(run.found, PlainSearch):
            terminal.show(Text(printable(run_title(run)), "bold"))
            lines = step_lines(run.found, setup.rules, setup.instance.show_in_line)
            terminal.lines(chain(lines, [""]))
    rows: list[list[str | Text]] = [[*row] for row in table.rows]
    for row, run in zip(rows, result.runs, strict=True):
        name = "best-first" if run.algorithm == "bfs" else run.algorithm  # Many read it as breadth.
        row[0] = name + (f" ({run.heuristic})" if run.heuristic else "")
        row[_VERDICT_COLUMN] = Text(run.verdict, VERDICT_STYLES.get(run.verdict, ""))
    terminal.show(make_table(table.headings, rows))
    for run in result.runs:
        if remarks := list(_remarks(run, setup)):
            terminal.show("", Text(printable(f"{run_title(run)}:"), "bold"))
            if isinstance(setup.instance, GridInstance) and run.states:
                terminal.show(*draw_grid(setup.instance.trip, run.states))
            terminal.show(*(f"  {remark}" for remark in remarks))


def search_overview(result: SearchResult) -> Overview:
    """The table of the runs, with the optimum and the warnings as its notes."""
    figures = [*["value"] * (result.setup.instance.measure == "value"), "cost", "moves"]
    headings = [words("algorithm"), words("outcome"), *numbers(*figures), words("verdict")]
    short, costs = short_names(result.runs), cost_texts(result)
    rows = [
        [
            setting_name(run.algorithm, short[run.heuristic]),
            run.outcome,
            *(costs.get(getattr(run, name), "-") for name in figures),
            run.verdict,
            f"{run.searched:,}",
            f"{run.reopened:,}",
            duration(run.seconds),
        ]
        for run in result.runs
    ]
    notes = [_optimum_line(result), *(f"Warning: {warning}." for warning in result.warnings)]
    return Overview(result.problem, headings + numbers("searched", "reopened", "time"), rows, notes)


def cost_texts(result: SearchResult) -> dict[float | None, str]:
    """Each figure of a result as it is printed. A dearer path never looks like the optimum."""
    figures = [figure for run in result.runs for figure in (run.cost, run.value, run.moves)]
    known = [figure for figure in (*figures, result.optimum) if figure is not None]
    return dict(zip(known, short_texts(*known), strict=True))


def run_title(run: Run) -> str:
    """A run's name within a sentence, such as "A* with own"."""
    return ALGORITHMS[run.algorithm].title + (f" with {run.heuristic}" if run.heuristic else "")


def why_not_optimal(run: Run | Row, setup: Setup) -> str | None:
    """What kept a run from the optimum, where that is known."""
    if run.why:
        return run.why
    if run.verdict == "too-deep":
        levels = counted(setup.rules.max_depth or 0, "level")
        return f"No solution fits in {levels}, where the start is level 1."
    if run.verdict == "missed" and run.outcome == "exhausted":
        return "With --no-reopen, a state first met too deep is never tried again."
    if run.outcome == "limit":
        return f"It stopped at the puzzle's max_l, after {counted(run.searched or 0, 'node')}."
    return None


def listed_moves(moves: Sequence[str], most: int, advice: str = "") -> str:
    """The first moves. One that is made three times or more in a row is counted.

    >>> listed_moves(["up"] * 5 + ["left", "left", "up"], 3)
    'up x 5, left, left, and 1 more'
    """
    parts: list[tuple[str, int]] = []
    for move, run in groupby(moves):
        count = len(list(run))
        parts += [(f"{move} x {count:,}", count)] if count > 2 else [(move, 1)] * count
    more = sum(count for _, count in parts[most:])
    listed = ", ".join(text for text, _ in parts[:most]) or "none"
    return listed + f", and {more:,} more{advice}" * (more > 0)


def _optimum_line(result: SearchResult) -> str:
    """The optimum, and what it rests on."""
    if result.proof is None:
        return "The optimum is not proved."
    model = _MODELS.get(result.proof, "says the problem's own optimum()")
    by_value = result.setup.instance.measure == "value"
    if result.optimum is None:
        return f"{'No walk fits' if by_value else 'No goal can be reached'}, {model}."
    if by_value:
        return f"Maximum value: {result.optimum}, {model}. A path's cost is the value it forgoes."
    assumes = f" That assumes that {result.assumes}." if result.assumes else ""
    if result.published is not None:
        assumes += f" The published length is {short_text(result.published)}."
    return f"Optimum: cost {cost_texts(result)[result.optimum]}, {model}.{assumes}"


def _remarks(run: Run, setup: Setup) -> Iterator[str]:
    """A run's path, and why it is not the optimum."""
    if run.path and run.solution is not None:
        by_states = " -> ".join(run.path[:_LONGEST_PATH_TEXT])
        is_short = len(by_states) <= _LONGEST_PATH_TEXT and "\n" not in by_states
        if is_short and not isinstance(setup.instance, GridInstance):
            yield by_states
        else:
            yield f"Moves: {listed_moves(run.solution, _LISTED_MOVES, ' (see --out or --json)')}"
    if cause := why_not_optimal(run, setup):
        yield cause
