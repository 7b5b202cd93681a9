"""An exercise's graph for an exam paper: black on white, in large type, and with no answer."""

import numpy as np

from ...formats.exercise import GOAL
from ...solve.generate.graphs import Exercise
from .canvas import PAPER, Canvas

_BLACK = "#000000"
_COLUMN, _ROW = 104, 96  # Six columns fit between the margins of an A4 page.
_RADIUS, _INNER_RADIUS, _ARROW, _STROKE = 24, 21, 10, 1.2
_MARGIN = 54 + 30j  # From the edge to the nearest middles. It has room for the start's arrow.


def of_exercise(exercise: Exercise) -> Canvas:
    """Draw the graph. An arrow points at the start, and the goal has a double ring."""
    places = exercise.places  # The start and the goal are in row 0, halfway down.
    origin = _MARGIN + 1j * _ROW * max(place.imag for place in places.values())
    middles = {
        vertex: origin + complex(place.real * _COLUMN, place.imag * _ROW)
        for vertex, place in places.items()
    }
    canvas = Canvas(middles[GOAL] + origin - _RADIUS)
    entry = origin - _RADIUS
    canvas.line([entry - _RADIUS, entry], _BLACK, _STROKE, _ARROW)
    arrow = _ARROW if exercise.directed else 0
    for tail, head, cost in exercise.edges:
        along = np.sign(middles[head] - middles[tail])
        start = middles[tail] + _RADIUS * along
        end = middles[head] - _RADIUS * along
        canvas.line([start, end], _BLACK, _STROKE, arrow)
        middle = (start + end - arrow * along) / 2
        if along.real:
            canvas.box(middle, 8 + 8j, stroke=PAPER, width=0, radius=8)
        else:
            middle += 9  # On an upright edge, a 1 would look like a piece of the line.
        canvas.write(middle, cost, _BLACK, size=14)
    for vertex, middle in middles.items():
        for radius in [_RADIUS, _INNER_RADIUS] if vertex == GOAL else [_RADIUS]:
            canvas.box(middle, radius * (1 + 1j), stroke=_BLACK, width=_STROKE, radius=radius)
        canvas.write(middle - 8j, vertex, _BLACK, size=15)
        canvas.write(middle + 8j, f"h={exercise.trial.h[vertex]}", _BLACK)
    return canvas
