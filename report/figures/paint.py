"""A drawing as PDF or PNG, by matplotlib."""

import warnings
from io import BytesIO

from .canvas import Box, Canvas, Line, Pixels, Shape, Words
from .style import Axes, FancyBboxPatch, Figure, Path, PathPatch, default_style

_PIXELS_TO_AN_INCH = 72  # So that a pixel is a point.
_LONGEST_SIDE = 8000  # Of a PNG.


def painted(canvas: Canvas, kind: str) -> bytes:
    """The bytes of the file, which are the same each time."""
    width, height, file = canvas.size.real, canvas.size.imag, BytesIO()
    with default_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(width / _PIXELS_TO_AN_INCH, height / _PIXELS_TO_AN_INCH))
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        for layer, shape in enumerate(canvas.shapes):
            _paint(axes, shape, layer)
        axes.set(xlim=(0, width), ylim=(height, 0))
        dpi = _PIXELS_TO_AN_INCH * min(2, _LONGEST_SIDE / max(width, height))
        undated = {"CreationDate": None} if kind == "pdf" else {"Software": None}
        figure.savefig(file, format=kind, dpi=dpi, metadata=undated)
    return file.getvalue()


def _paint(axes: Axes, shape: Shape, layer: int) -> None:
    """Add one shape."""
    points = [(point.real, point.imag) for point in shape.points]
    (left, top), (right, bottom) = points[0], points[-1]
    match shape:
        case Box():
            rounded = f"round,pad=0,rounding_size={shape.radius}"
            box = FancyBboxPatch((left, top), right - left, bottom - top, rounded, zorder=layer)
            box.set(facecolor=shape.fill, edgecolor=shape.stroke, linewidth=shape.width)
            box.set_linestyle("--" if shape.dashed else "-")
            axes.add_artist(box)
        case Line():
            path = Path(points, [Path.MOVETO, Path.CURVE3, Path.CURVE3] if shape.is_curve else None)
            line = PathPatch(path, color=shape.colour, fill=shape.is_filled, zorder=layer)
            line.set(linewidth=0 if shape.is_filled else shape.width, joinstyle="round")
            axes.add_artist(line)
        case Words():
            text = axes.text(left, top + shape.size / 3, shape.text, parse_math=False, zorder=layer)
            text.set(color=shape.colour, fontsize=shape.size, fontfamily="monospace")
            text.set_horizontalalignment("center" if shape.is_centred else "left")
        case Pixels():
            extent = left, right, bottom, top
            axes.imshow(shape.rgb, extent=extent, aspect="auto", interpolation="none", zorder=layer)
