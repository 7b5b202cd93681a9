"""Solve puzzles and search problems, check other people's solvers, and prove the answers.

The names in __init__.pyi are the public API, described in docs/library.md. Everything else is
private. They load on first use, so that ``--help`` waits for no solver.
"""

import importlib

import lazy_loader

from .puzzles import results as _results

__version__ = "0.1.0"

# Not __name__: pytest imports this file under the name of the checkout's folder.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub("boardproof", __file__)

# Results print through report/, which lies above them, and is loaded when the first is printed.
_results.Result.load_views = lambda: importlib.import_module("boardproof.report.views")
