"""For each edge, a curve that passes behind no vertex, and a clear place for its cost.

A curve is an array of its points, which are a few pixels apart.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from .places import NoRoom, Points, covering

# How far the middle of an edge may go aside. A long edge of a crowded map needs the widest.
_BENDS = np.geomspace(10, 310, 12)
_EITHER_WAY = sorted([0, *_BENDS, *-_BENDS], key=abs)
_ALONG = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86])
_CLEAR = 6 + 6j  # Round a vertex.


def route(middles: Points, halves: Points, tail: int, head: int, keeps_right: bool) -> Points:
    """The least bent curve between two boxes' borders that clears all the others."""
    start, span = middles[tail], middles[head] - middles[tail]
    right = 1j * np.sign(span)
    others = np.delete([middles, halves + _CLEAR], [tail, head], axis=1)
    for bend in _BENDS if keeps_right else _EITHER_WAY:
        shares = np.linspace(0, 1, int(abs(span) / 2 + abs(bend)))
        curve: Points = start + shares * (span + 4 * (1 - shares) * bend * right)  # A parabola.
        if not covering(curve, *others).any():
            return np.extract(covering(curve, middles, halves) == 0, curve)
    raise NoRoom


def place_labels(
    curves: Sequence[Points],
    sizes: Iterable[complex],
    middles: Points,
    halves: Points,
    arrow: complex,
    is_strict: bool,
) -> list[complex]:
    """A place on each curve for a label of these half sizes, clear of all boxes and labels.

    It should also lie on no other edge, lest it be read as that one's; and must, if ``is_strict``.
    """
    places = []
    for at, (curve, size) in enumerate(zip(curves, sizes, strict=True)):
        tried = curve[(_ALONG * len(curve)).astype(int)]
        tried = tried[covering(tried, middles, halves + size + 2 + 2j) == 0]
        tried = tried[covering(tried, curve[-1], size + arrow) == 0]
        others = np.concatenate([[], *curves[:at], *curves[at + 1 :]])
        crossings = covering(tried, others, size + 1 + 1j)
        if not tried.size or (is_strict and crossings.all()):
            raise NoRoom
        places.append(tried[crossings.argmin()])
        middles, halves = np.append(middles, places[-1]), np.append(halves, size)
    return places
