"""``boardproof check``: mark other programs' files, and answers worked by hand."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import asdict
from itertools import product
from typing import TYPE_CHECKING, Any

import click

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES, chosen_algorithms
from ..graph.options import COURSE_ALGORITHMS, GOAL_TESTS, STATE_TIE_BREAKS
from ..puzzles.errors import InputError
from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, CommaList, board_as_option, json_flag, strides_option
from ._problem_flags import input_files, some_flags
from ._reading import reading_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..marking.reports import FolderReport
    from ..puzzles.board import Board
    from ..puzzles.flip import FlipPuzzle
    from ..report.html.feedback import Feedback


_NAME_A_GRAPH = ("start", "goal", "directed", "wall", "moves", "diagonal")


@click.command()
@click.argument("file", metavar="INPUT")
@click.argument("folders", metavar="ANSWERS...", nargs=-1, required=True)
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice([*ALGORITHMS, *SECOND_NAMES])),
    help="The searches to expect; bfs is best-first, and breadth is breadth-first. Default: "
    "dfs,bfs,astar, or on a graph those that anyone has answered.",
)
@click.option(
    "--ask",
    type=CommaList(click.Choice(["order", "path"])),
    help="On a graph, what to expect of each search: order, path or order,path.",
)
@click.option(
    "--heuristic",
    metavar="NAME",
    help=f"A graph's file of vertex,h rows. For flip, the author's own h: {HEURISTICS}.",
)
@some_flags(*_NAME_A_GRAPH)
@click.option(
    "--tie-break",
    type=click.Choice(STATE_TIE_BREAKS),
    help="On a graph, allow only these ties, as in search. Default: any.",
)
@click.option(
    "--goal-test",
    type=click.Choice(GOAL_TESTS),
    help="On a graph, allow only this goal test. Default: taken, or either for breadth-first.",
)
@some_flags("no-reopen", "weight", "max-depth")
@board_as_option
@strides_option
@click.option("--csv", metavar="FILE", help="Write a gradebook, with a row for each author.")
@click.option("--html", metavar="FILE", help="Write feedback, with a replay of any flip files.")
@click.option("--gradescope", metavar="FILE", help="Write one author's results.json.")
@reading_flags("cost", "capacity")
@json_flag
@with_terminal
def check(
    terminal: Terminal,
    stated: dict[str, Any],
    file: str,
    folders: tuple[str, ...],
    algorithms: tuple[str, ...] | None,
    heuristic: str | None,
    board_as: str,
    strides: tuple[int, ...],
    csv: str | None,
    html: str | None,
    gradescope: str | None,
    as_json: bool,
    **on_a_graph: Any,
) -> Exit:
    """Mark a solver's output files, or answers worked by hand.

    INPUT holds flip puzzles or a board. Each of ANSWERS is then a folder of one author's search and
    solution files, or what their board program printed.

    INPUT may also be a graph with --start and --goal, a grid, or a folder from 'generate graph'.
    Each of ANSWERS then has lines such as 'astar: S A B G' and 'astar path: S B G', or is a table
    with a row for each author.

    A zip, or a download from Moodle or Canvas, is read too. Exit code 1 means an error was found.
    """
    from ..formats.safe_write import check_destination, check_distinct
    from ..report.exports.gradebook import write_gradebook
    from ..report.exports.gradescope import write_gradescope
    from ..report.text.check import show_check

    inputs = input_files([file, *folders], [heuristic] if heuristic else None)
    for destination, source in product((csv, html, gradescope), inputs):
        check_destination(destination, source)
    check_distinct(csv, html, gradescope)
    if gradescope:
        _require_one_author(len(folders))
    is_graph = os.path.isdir(file) or bool(_given(_NAME_A_GRAPH))  # noqa: PTH112
    puzzles = None if is_graph else _puzzles(file, strides, stated)
    if puzzles is None:
        from ..marking.answers import check_answers

        _refuse(("board_as", "strides"), "a graph")
        feedback = _feedback([], 0) if html else None
        reports = check_answers(
            file,
            folders,
            heuristic=heuristic,
            algorithms=algorithms,
            reopen=not on_a_graph.pop("no_reopen"),
            one_author=bool(gradescope),
            progress=terminal.progress,
            **on_a_graph,
            **stated,
        )
    else:
        from ..marking.folders import mark_folders

        _refuse(on_a_graph, "flip puzzles or a board")
        searches = chosen_algorithms(algorithms or COURSE_ALGORITHMS)
        feedback = _feedback(puzzles, len(searches)) if html else None
        reports = mark_folders(
            puzzles,
            folders,
            searches,
            terminal.progress,
            heuristic,
            board_as,
            watch=feedback.watch if feedback else None,
            part_zips=not gradescope,
        )
    if gradescope:
        _require_one_author(len(reports))
    for warning in reports[0].warnings:
        terminal.warn(warning)
    if as_json:
        terminal.json({"folders": list(map(_folder_json, reports))})
    else:
        show_check(terminal, reports)
    if csv:
        write_gradebook(reports, csv)
    if gradescope:
        write_gradescope(reports[0], gradescope)
    if html and feedback:
        feedback.write(reports, html)
        beside = f", and a page beside it for each of {len(reports):,} authors" * (len(reports) > 1)
        terminal.warn(html + beside, "wrote")
    return Exit.DONE if all(report.passed for report in reports) else Exit.FAULT_FOUND


def _given(names: Iterable[str]) -> list[str]:
    """Those of these flags that the user has typed."""
    source = click.get_current_context().get_parameter_source
    return [name for name in names if source(name) is not click.core.ParameterSource.DEFAULT]


def _refuse(names: Iterable[str], kind: str) -> None:
    """A flag that would have no effect must not pass in silence."""
    for name in _given(names):
        raise InputError(f"--{name.replace('_', '-')} does not apply to {kind}")


def _puzzles(
    file: str, strides: tuple[int, ...], stated: dict[str, Any]
) -> list[FlipPuzzle] | Board | None:
    """A file's flip puzzles or board; None for a maze, which names its own start and goal."""
    from ..formats.files import read_either
    from ..formats.grids.formats import is_surely_a_grid
    from ..formats.reading import Reading, read_document

    document = read_document(file, Reading(**stated))
    if file != "-" and is_surely_a_grid(document, names_cells=True):
        return None
    try:
        return read_either(document, strides)
    except InputError as error:
        advice = ". To mark answers on it, give check --start and --goal" * (
            "--start" in str(error)
        )
        raise InputError(f"{error}{advice}") from None


def _feedback(puzzles: list[FlipPuzzle] | Board, runs_each: int) -> Feedback:
    """The watcher that builds the pages. Only flip runs have a replay."""
    from ..report.html.feedback import Feedback

    return Feedback(puzzles if isinstance(puzzles, list) else [], runs_each)


def _require_one_author(count: int) -> None:
    """Refuse a class, since Gradescope's results are one author's."""
    if count > 1:
        raise InputError(
            f"--gradescope: expected one author's folder, found {count}; use --csv for a class"
        )


def _folder_json(report: FolderReport) -> dict[str, object]:
    """A report's fields and its score, for ``--json``."""
    return {**asdict(report), "score": report.score}
