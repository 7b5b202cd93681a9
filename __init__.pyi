"""The public API. Type checkers read this list, and so does the loader in __init__.py."""

from .experiments.board_methods import BoardComparison as BoardComparison
from .experiments.compare import compare_board as compare_board  # TEMPORARY
from .experiments.compare import compare_flip as compare_flip  # TEMPORARY
from .experiments.compare import compare_problems as compare_problems
from .experiments.searches import Comparison as Comparison
from .formats.files import read_board as read_board
from .formats.files import read_flip_puzzles as read_flip_puzzles
from .formats.files import read_lights as read_lights
from .formats.graphs.output import write_graph as write_graph
from .generate.boards import generate_board as generate_board
from .generate.flip import generate_flip as generate_flip
from .graph.options import SearchOptions as SearchOptions
from .graph.problem import Problem as Problem
from .marking.by_hand.check import check_answers as check_answers
from .marking.findings import Finding as Finding
from .marking.folders import check_folders as check_folders
from .marking.reports import FolderReport as FolderReport
from .puzzles.board import Board as Board
from .puzzles.errors import BoardproofError as BoardproofError
from .puzzles.errors import ContradictionError as ContradictionError
from .puzzles.errors import HeuristicError as HeuristicError
from .puzzles.errors import InputError as InputError
from .puzzles.errors import InputWarning as InputWarning
from .puzzles.errors import Interrupted as Interrupted
from .puzzles.errors import OutputError as OutputError
from .puzzles.flip import FlipPuzzle as FlipPuzzle
from .puzzles.lights import Grid as Grid
from .puzzles.lights import Network as Network
from .report.exports.comparison_rows import write_comparison_csv as write_comparison_csv
from .report.exports.exercises import generate_graph as generate_graph
from .report.exports.gradebook import write_gradebook as write_gradebook
from .report.figures.plots import write_plots as write_plots
from .report.figures.searches import write_figure as write_figure
from .report.html.report import write_report as write_report
from .solve.audit import audit_heuristic as audit_heuristic
from .solve.audit import audit_problem as audit_problem
from .solve.audit import audit_tiles as audit_tiles
from .solve.board_model import BoardModel as BoardModel
from .solve.board_model import board_model as board_model
from .solve.certificate import CertificateError as CertificateError
from .solve.certificate import write_certificate as write_certificate
from .solve.exact import ExactResult as ExactResult
from .solve.exact import solve_exact as solve_exact
from .solve.export import export_model as export_model
from .solve.flip import FlipResult as FlipResult
from .solve.flip import solve_flip as solve_flip
from .solve.run import Run as Run
from .solve.search import SearchResult as SearchResult
from .solve.search import search_problem as search_problem
from .testing.result import SolverFailure as SolverFailure
from .testing.result import SolverReport as SolverReport
from .testing.verify import verify_solver as verify_solver
from .verify.audit.result import Audit as Audit
from .verify.board_optimum import BoardResult as BoardResult
from .verify.board_optimum import solve_board as solve_board
from .verify.confirmation import Confirmation as Confirmation
from .verify.confirmation import confirm_certificate as confirm_certificate

__version__: str
