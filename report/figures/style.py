"""Matplotlib without the user's settings, which were made for other plots and can break ours."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Matplotlib refuses to load if MPLBACKEND names a backend that is not installed here, as it does
# in a notebook's shell. We draw without one, so it is set afterwards, for the caller's own plots.
_backend = os.environ.pop("MPLBACKEND", None)
try:
    _loaded_before = "matplotlib" in sys.modules
    import matplotlib.style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.image import imsave
    from matplotlib.lines import Line2D
    from matplotlib.patches import FancyBboxPatch, PathPatch
    from matplotlib.path import Path
    from matplotlib.ticker import LogFormatter, MaxNLocator
finally:
    if _backend is not None:
        os.environ["MPLBACKEND"] = _backend
if _backend and not _loaded_before:
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend

__all__ = [
    "Axes",
    "FancyBboxPatch",
    "Figure",
    "Line2D",
    "LogFormatter",
    "MaxNLocator",
    "Path",
    "PathPatch",
    "default_style",
    "imsave",
]


@contextmanager
def default_style(salt: str = "") -> Iterator[None]:
    """Matplotlib's own defaults, for a while. The same ``salt`` gives an SVG the same ids."""
    with matplotlib.style.context(["default", {"svg.hashsalt": salt}]):
        yield
