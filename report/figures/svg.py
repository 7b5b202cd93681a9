"""A drawing as SVG, in which text stays text."""

from base64 import b64encode
from html import escape

from .canvas import Box, Canvas, Pixels, Shape, Words


def as_svg(canvas: Canvas) -> bytes:
    """The bytes of the file."""
    width, height = round(canvas.size.real), round(canvas.size.imag)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" stroke-linejoin="round" '
        'style="font-family:DejaVu Sans Mono,Menlo,Consolas,monospace;white-space:pre">'
        '<rect width="100%" height="100%" fill="#ffffff"/>'
        f"{''.join(map(_element, canvas.shapes))}</svg>"
    ).encode()


def data_address(content: bytes, kind: str = "svg+xml") -> str:
    """An image's file as an address that holds it. No script in an image is ever run."""
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def _element(shape: Shape) -> str:
    """The element that draws a shape."""
    first, span = shape.points[0], shape.points[-1] - shape.points[0]
    place = f'x="{first.real:.1f}" y="{first.imag:.1f}"'
    if isinstance(shape, Words):
        anchor = "middle" if shape.is_centred else "start"
        look = f'fill="{shape.colour}" font-size="{shape.size}" text-anchor="{anchor}"'
        return f"<text {place} {look}>{escape(shape.text)}</text>"
    frame = f'{place} width="{span.real:.1f}" height="{span.imag:.1f}"'
    if isinstance(shape, Pixels):
        from .style import as_png  # matplotlib loads slowly.

        address = data_address(as_png(shape.rgb), "png")
        return f'<image {frame} href="{address}" style="image-rendering:pixelated"/>'
    look = f'fill="{shape.fill}" stroke="{shape.stroke}" stroke-width="{shape.width}"'
    if isinstance(shape, Box):
        return f'<rect {frame} rx="{shape.radius}" {look}/>'
    way = " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in shape.points)
    return f'<path d="M{way}" {look}/>'
