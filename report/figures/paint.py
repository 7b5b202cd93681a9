"""A drawing as PDF or PNG, by matplotlib."""

from .canvas import Box, Canvas, Line, Pixels, Shape, Words
from .style import Axes, FancyBboxPatch, Figure, Polygon, default_style, saved

_PIXELS_TO_AN_INCH = 72  # So that a pixel is a point.
_LONGEST_SIDE = 8000  # Of a PNG.


@default_style()
def painted(canvas: Canvas, kind: str) -> bytes:
    """The bytes of the file."""
    width, height = canvas.size.real, canvas.size.imag
    figure = Figure(figsize=(width / _PIXELS_TO_AN_INCH, height / _PIXELS_TO_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for shape in canvas.shapes:
        _paint(axes, shape)
    axes.set(xlim=(0, width), ylim=(height, 0))
    return saved(figure, kind, _PIXELS_TO_AN_INCH * min(2, _LONGEST_SIDE / max(width, height)))


def _paint(axes: Axes, shape: Shape) -> None:
    """Add one shape. Matplotlib puts pixels below all others, and words above."""
    points = [(point.real, point.imag) for point in shape.points]
    (left, top), (right, bottom) = points[0], points[-1]
    match shape:
        case Box():
            rounded = f"round,pad=0,rounding_size={shape.radius}"
            box = FancyBboxPatch((left, top), right - left, bottom - top, rounded)
            box.set(facecolor=shape.fill, edgecolor=shape.stroke, linewidth=shape.width)
            axes.add_artist(box)
        case Line():
            line = Polygon(points, closed=False, color=shape.colour, fill=shape.is_filled)
            line.set(linewidth=shape.width, joinstyle="round")
            axes.add_artist(line)
        case Words():
            text = axes.text(left, top + shape.size / 3, shape.text, color=shape.colour)
            text.set(fontsize=shape.size, fontfamily="monospace")
            text.set_horizontalalignment("center" if shape.is_centred else "left")
        case Pixels():
            extent = left, right, bottom, top
            axes.imshow(shape.rgb, extent=extent, aspect="auto", interpolation="none")
