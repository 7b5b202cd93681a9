"""A drawing as SVG, in which text stays text."""

from base64 import b64encode
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from .canvas import PAPER, Box, Canvas, Line, Pixels, Shape, Words


def as_svg(canvas: Canvas) -> bytes:
    """The bytes of the file."""
    width, height = f"{canvas.size.real:.0f}", f"{canvas.size.imag:.0f}"
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    root.set("viewBox", f"0 0 {width} {height}")
    root.set("style", "font-family:'DejaVu Sans Mono',Menlo,Consolas,monospace;white-space:pre")
    SubElement(root, "rect", width=width, height=height, fill=PAPER)
    for shape in canvas.shapes:
        tag, attributes = _element(shape)
        spelled = {key.replace("_", "-"): _spelled(value) for key, value in attributes.items()}
        SubElement(root, tag, spelled).text = shape.text if isinstance(shape, Words) else None
    data: bytes = tostring(root)
    return data


def _element(shape: Shape) -> tuple[str, dict[str, object]]:
    """A shape's tag and attributes. A name's ``_`` stands for ``-``."""
    first, span = shape.points[0], shape.points[-1] - shape.points[0]
    frame = {"x": first.real, "y": first.imag, "width": span.real, "height": span.imag}
    match shape:
        case Box():
            look = {"fill": shape.fill, "stroke": shape.stroke, "stroke_width": shape.width}
            return "rect", {**frame, "rx": shape.radius, **look}
        case Line():
            start, *rest = (f"{_spelled(p.real)} {_spelled(p.imag)}" for p in shape.points)
            path = f"M{start}L{' '.join(rest)}"
            if shape.is_filled:
                return "path", {"d": path, "fill": shape.colour}
            look = {"stroke": shape.colour, "stroke_width": shape.width, "stroke_linejoin": "round"}
            return "path", {"d": path, "fill": "none", **look}
        case Words():
            anchor = "middle" if shape.is_centred else "start"
            look = {"fill": shape.colour, "font_size": shape.size, "text_anchor": anchor}
            return "text", {"x": first.real, "y": first.imag + shape.size / 3, **look}
        case Pixels():
            from .style import imsave  # matplotlib loads slowly.

            unsigned: dict[str, Any] = {"Software": None}  # Else it names a web address.
            imsave(png := BytesIO(), shape.rgb, format="png", origin="upper", metadata=unsigned)
            address = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
            return "image", {**frame, "href": address, "style": "image-rendering:pixelated"}


def _spelled(value: object) -> str:
    """A number with one decimal at most."""
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
