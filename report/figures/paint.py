"""A drawing as PDF or PNG, by matplotlib."""

from .canvas import Box, Canvas, Pixels, Shape, Words
from .style import Axes, FancyBboxPatch, Figure, Patch, Polygon, default_style, saved

_PIXELS_TO_AN_INCH = 72  # So that a pixel is a point.
_LONGEST_SIDE = 8000  # Of a PNG.


@default_style()
def painted(canvas: Canvas, kind: str) -> bytes:
    """The bytes of the file."""
    width, height = canvas.size.real, canvas.size.imag
    figure = Figure((width / _PIXELS_TO_AN_INCH, height / _PIXELS_TO_AN_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for shape in canvas.shapes:
        _paint(axes, shape)
    return saved(figure, kind, _PIXELS_TO_AN_INCH * min(2, _LONGEST_SIDE / max(width, height)))


def _paint(axes: Axes, shape: Shape) -> None:
    """Add one shape. Matplotlib puts pixels below all others, and words above."""
    points = [(point.real, point.imag) for point in shape.points]
    (left, top), (right, bottom) = points[0], points[-1]
    if isinstance(shape, Words):
        anchor = "center" if shape.is_centred else "left"
        axes.text(
            left,
            top,
            shape.text,
            color=shape.colour,
            size=shape.size,
            family="monospace",
            ha=anchor,
        )
    elif isinstance(shape, Pixels):
        axes.imshow(shape.rgb, extent=(left, right, bottom, top), interpolation="none")
    else:
        if isinstance(shape, Box):
            rounded = f"round,pad=0,rounding_size={shape.radius}"
            patch: Patch = FancyBboxPatch((left, top), right - left, bottom - top, rounded)
        else:
            patch = Polygon(points, closed=False)
        patch.set(facecolor=shape.fill, edgecolor=shape.stroke, lw=shape.width, joinstyle="round")
        axes.add_artist(patch)
