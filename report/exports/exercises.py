"""The files of an exercise that are worded or drawn."""

from collections.abc import Sequence

from ...solve.generate.graphs import Exercise
from ..figures.exercises import of_exercise
from ..figures.svg import as_svg
from ..figures.tikz import as_tikz
from ..text.key import key_lines


def key_and_figures(exercise: Exercise, lessons: Sequence[str]) -> list[bytes]:
    """The contents of key.txt, figure.svg and figure.tex."""
    key, canvas = "\n".join(key_lines(exercise, lessons)) + "\n", of_exercise(exercise)
    return [key.encode(), as_svg(canvas), as_tikz(canvas)]
