"""An exercise's graph for an exam paper: black on white, in large type, and with no answer."""

from ...formats.exercise import GOAL, START
from ...solve.generate.graphs import Exercise
from .canvas import PAPER, Canvas, Line

_BLACK = "#000000"
_COLUMN, _ROW = 104, 96  # Six columns fit between the margins of an A4 page.
_RADIUS, _RING, _ARROW, _MARGIN = 24, 3, 10, 6
_START_ARROW = 24
_NAME, _NUMBER = 15, 12  # Sizes of type.


def of_exercise(exercise: Exercise) -> Canvas:
    """Draw the graph. An arrow points at the start, and the goal has a double ring."""
    top = min(place.imag for place in exercise.places.values())
    corner = complex(_MARGIN + _START_ARROW + _RADIUS, _MARGIN + _RADIUS)
    middles = {
        vertex: corner + complex(place.real * _COLUMN, (place.imag - top) * _ROW)
        for vertex, place in exercise.places.items()
    }
    far = complex(middles[GOAL].real, max(middle.imag for middle in middles.values()))
    canvas = Canvas(far + (_RADIUS + _MARGIN) * (1 + 1j) + _RING)
    _draw_line(canvas, middles[START] - _RADIUS - _START_ARROW, middles[START] - _RADIUS, _ARROW)
    arrow = _ARROW if exercise.directed else 0
    for tail, head, cost in exercise.edges:
        along = (middles[head] - middles[tail]) / abs(middles[head] - middles[tail])
        start = middles[tail] + _RADIUS * along
        end = middles[head] - _radii(head)[0] * along
        _draw_line(canvas, start, end, arrow)
        middle = (start + end - arrow * along) / 2
        if along.real:
            canvas.box(middle, 8 + 8j, stroke=PAPER, width=0, radius=8)
        else:
            middle += 9  # On an upright edge, a 1 would look like a piece of the line.
        canvas.write(middle, cost, _BLACK, _NUMBER + 2)
    for vertex, middle in middles.items():
        for radius in _radii(vertex):
            canvas.box(middle, radius * (1 + 1j), stroke=_BLACK, width=1.2, radius=radius)
        canvas.write(middle - 8j, vertex, _BLACK, _NAME)
        canvas.write(middle + 8j, f"h={exercise.trial.h[vertex]}", _BLACK, _NUMBER)
    return canvas


def _radii(vertex: str) -> list[int]:
    """The radii of a vertex's rings, the outer one first."""
    return [_RADIUS + _RING, _RADIUS] if vertex == GOAL else [_RADIUS]


def _draw_line(canvas: Canvas, start: complex, end: complex, arrow: int) -> None:
    """Draw a straight line, with an arrowhead of this length unless that is 0."""
    back = arrow * (start - end) / abs(start - end)
    canvas.shapes.append(Line((start, end + back / 2), _BLACK, 1.2))
    if arrow:
        head = end, end + back * (1 + 0.4j), end + back * (1 - 0.4j)
        canvas.shapes.append(Line(head, _BLACK, is_filled=True))
