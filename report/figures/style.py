"""Matplotlib without the user's settings, which were made for other plots and can break ours."""

# ruff: noqa: E402

import os
import sys
import warnings
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

# Matplotlib refuses to load if MPLBACKEND names a backend that is not installed here, as it does
# in a notebook's shell. We draw without one, so it is set afterwards, for the caller's own plots.
_backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)

import matplotlib.style
from matplotlib.axes import Axes as Axes
from matplotlib.figure import Figure as Figure
from matplotlib.image import imsave
from matplotlib.lines import Line2D as Line2D
from matplotlib.patches import FancyBboxPatch as FancyBboxPatch
from matplotlib.patches import Patch as Patch
from matplotlib.patches import Polygon as Polygon
from matplotlib.ticker import LogFormatter as LogFormatter
from matplotlib.ticker import MaxNLocator as MaxNLocator

if _backend:
    os.environ["MPLBACKEND"] = _backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend

_UNDATED: dict[str, Any] = {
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
# Matplotlib's own defaults with a few of ours, for the length of a block or a function.
default_style = partial(matplotlib.style.context, ["default", _SETTINGS])


@default_style()
def saved(figure: Figure, kind: str, dpi: float = 150) -> bytes:
    """A figure as the bytes of a file, which are the same each time."""
    # A missing glyph, an empty logarithmic axis or a crowded layout is not the user's to mend.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        figure.savefig(file := BytesIO(), format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return file.getvalue()


def as_png(rgb: Any) -> bytes:
    """An array of rows of RGB bytes as the bytes of a file."""
    imsave(file := BytesIO(), rgb, origin="upper", format="png", metadata=_UNDATED["png"])
    return file.getvalue()
