"""Mark what programs wrote for flip puzzles or a board, in folders, zips and downloads."""

from collections.abc import Iterable, Sequence

from ..formats.safe_write import FilePath
from ..graph.options import COURSE_ALGORITHMS
from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..solve.usercode.heuristic import HeuristicChoice
from .authors.submissions import Submission, submissions
from .board_output.marker import BoardMarker
from .flip_files.marker import FlipMarker, Watch
from .reports import FolderReport, FolderReports, award_points


def check_folders(
    puzzles: Sequence[FlipPuzzle] | Board,
    folders: FilePath | Iterable[FilePath],
    *,
    algorithms: Sequence[str] = COURSE_ALGORITHMS,
    progress: Progress = silent,
    heuristic: HeuristicChoice | None = None,
    board_as: str | None = None,
    one_author: bool = False,
    watch: Watch | None = None,
) -> FolderReports:
    """Mark programs' output, and give a report for each author. Nothing in a folder is ever run.

    Args:
        puzzles: The flip puzzles or the board that the programs were given.
        folders: Each author's folder or zip, a download from Moodle or Canvas, or for a board the
            file that a program printed.
        algorithms: The searches to expect for each flip puzzle, of dfs, bfs and astar.
        progress: Called with a title, the number of folders done and the number of all.
        heuristic: The authors' own h, by which the order of best-first and A* is then judged.
        board_as: The form in which that function takes a board, such as "rows" or "string".
        one_author: Each of ``folders`` is one author's, whatever it holds.
        watch: Called with the submission and all that was read of one flip puzzle's runs.
    """
    marker: FlipMarker | BoardMarker
    if not isinstance(puzzles, Board):
        marker = FlipMarker(puzzles, algorithms, heuristic, board_as, watch)
    elif heuristic is None:
        marker = BoardMarker(puzzles)
    else:
        raise InputError(f"{flag('heuristic')} is for flip searches, and the input is a board")
    found = submissions(
        folders,
        marker.is_output,
        one_author=one_author,
        needs_folder=isinstance(marker, FlipMarker),
        progress=progress,
    )
    return FolderReports(_report(submission, marker) for submission in found)


def _report(submission: Submission, marker: FlipMarker | BoardMarker) -> FolderReport:
    """Mark one author, and gather the findings and the points."""
    submission.refuse_a_class(marker.owners(submission.files).values())
    findings, runs = marker.mark(submission)
    return FolderReport(
        submission.folder,
        submission.all_findings(findings),
        tuple(runs),
        submission.author,
        award_points(marker.questions, runs),
        codes=marker.codes,
    )
