"""For each edge, a curve that passes behind no vertex, and a clear place for its cost.

A curve is an array of its points, which are a few pixels apart.
"""

from collections.abc import Sequence

import numpy as np

from .places import Points, reach

# How far the middle of an edge may go aside. A long edge of a crowded map needs the widest.
_BENDS = (10, 20, 32, 46, 62, 82, 110, 140, 175, 215, 260, 310)
_ALONG = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86])
_CLEAR = 6 + 6j  # Round a vertex.


def route(middles: Points, halves: Points, tail: int, head: int, keeps_right: bool) -> Points:
    """The least bent curve between two boxes' borders that clears all others, or else no points."""
    start, span = middles[tail], middles[head] - middles[tail]
    right = 1j * span / abs(span)
    either_way = [0, *(bend * side for bend in _BENDS for side in (1, -1))]
    for bend in _BENDS if keeps_right else either_way:
        shares = np.linspace(0, 1, int(abs(span) / 2 + abs(bend)))
        curve: Points = start + shares * (span + 4 * (1 - shares) * bend * right)  # A parabola.
        offsets = curve[:, None] - middles
        if (np.delete(reach(offsets, halves + _CLEAR), [tail, head], axis=1) >= 1).all():
            return np.extract((reach(offsets, halves) >= 1).all(axis=1), curve)
    return np.empty(0, complex)


def place_labels(
    curves: Sequence[Points],
    sizes: Points,
    middles: Points,
    halves: Points,
    arrow: complex,
    is_strict: bool,
) -> list[complex] | None:
    """A place on each curve for a label of these half sizes, clear of all boxes and labels.

    It should also lie on no other edge, lest it be read as that one's; and must, if ``is_strict``.
    """
    places = []
    for at, (curve, size) in enumerate(zip(curves, sizes, strict=True)):
        tried = curve[(_ALONG * len(curve)).astype(int)]
        fits = (reach(tried[:, None] - middles, halves + size + 2 + 2j) >= 1).all(axis=1)
        fits &= reach(tried - curve[-1], size + arrow) >= 1
        others = np.concatenate([[], *curves[:at], *curves[at + 1 :]])
        crossings = (reach(tried[:, None] - others, size + 1 + 1j) < 1).sum(axis=1)
        if is_strict:
            fits &= crossings == 0
        if not fits.any():
            return None
        places.append(tried[fits][crossings[fits].argmin()])
        middles, halves = np.append(middles, places[-1]), np.append(halves, size)
    return places
