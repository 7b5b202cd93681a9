"""Matplotlib without the user's settings, which were made for other plots and can break ours."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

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
    from matplotlib.patches import FancyBboxPatch, Polygon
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
    "Polygon",
    "default_style",
    "imsave",
    "saved",
]


_UNDATED = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
}
_SETTINGS = {
    "svg.hashsalt": "boardproof",  # An SVG gets the same ids each time.
    "text.parse_math": False,  # A $ in a user's text is no formula.
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def default_style() -> Iterator[None]:
    """Matplotlib's own defaults with a few of ours, for a while."""
    with matplotlib.style.context(["default", _SETTINGS]):
        yield


def saved(figure: Figure, kind: str, dpi: float) -> bytes:
    """A figure as the bytes of a file, which are the same each time."""
    file = BytesIO()
    with default_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Data has no positive|constrained_layout")
        figure.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return file.getvalue()
