"""For each edge, a curve that passes behind no vertex, and a clear place for its cost."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .places import Points, reach

_BENDS = (10, 20, 32, 46, 62, 82, 110)  # How far the middle of an edge may go aside.
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86)
_CLEAR = 6 + 6j  # Round a vertex.


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: complex
    control: complex
    end: complex

    def at(self, share: Any) -> Any:
        """The point, or points, so far along it."""
        return self._blossom(share, share)

    def shares(self) -> Any:
        """Shares whose points are a few pixels apart."""
        length = abs(self.control - self.start) + abs(self.end - self.control)
        return np.linspace(0, 1, 2 + int(length / 2))

    def part(self, first: float, last: float) -> "Curve":
        """The curve between two shares."""
        return Curve(self.at(first), self._blossom(first, last), self.at(last))

    def _blossom(self, one: Any, other: Any) -> Any:
        """De Casteljau's construction, with a share of its own for each of the two rounds."""
        left = self.start + one * (self.control - self.start)
        right = self.control + one * (self.end - self.control)
        return left + other * (right - left)


def route(middles: Points, halves: Points, tail: int, head: int, keeps_right: bool) -> Curve | None:
    """The least bent curve between two boxes' borders that clears all others, if there is one."""
    start, end = middles[tail], middles[head]
    right = 1j * (end - start) / abs(end - start)
    is_other = ~np.isin(np.arange(len(middles)), [tail, head])
    either_way = [0, *(bend * side for bend in _BENDS for side in (1, -1))]
    for bend in _BENDS if keeps_right else either_way:
        curve = Curve(start, (start + end) / 2 + 2 * bend * right, end)
        shares = curve.shares()
        offsets = curve.at(shares)[:, None] - middles
        if (reach(offsets, halves + _CLEAR)[:, is_other] >= 1).all():
            outside = shares[(reach(offsets, halves) >= 1).all(axis=1)]
            return curve.part(outside[0], outside[-1]) if len(outside) > 1 else None
    return None


def place_labels(
    curves: Sequence[Curve],
    sizes: Sequence[complex],
    middles: Points,
    halves: Points,
    arrow: float,
    is_strict: bool,
) -> list[complex] | None:
    """A place on each curve for a label of these half sizes, clear of all boxes and labels.

    It should also lie on no other edge, lest it be read as that one's; and must, if ``is_strict``.
    """
    points = [curve.at(curve.shares()) for curve in curves]
    owners = np.repeat(np.arange(len(curves)), [len(own) for own in points])
    every_point, places = np.concatenate([np.empty(0, complex), *points]), []
    for at, (curve, size) in enumerate(zip(curves, sizes, strict=True)):
        tried = curve.at(np.array(_ALONG))
        fits = (reach(tried[:, None] - middles, halves + size + 2 + 2j) >= 1).all(axis=1)
        fits &= reach(tried - curve.end, size + arrow * (1 + 1j)) >= 1
        others = every_point[owners != at]
        others = others[abs(others - curve.at(0.5)) < abs(curve.end - curve.start) + abs(size)]
        crossings = (reach(tried[:, None] - others, size + 1 + 1j) < 1).sum(axis=1)
        if is_strict:
            fits &= crossings == 0
        if not fits.any():
            return None
        places.append(complex(tried[np.argmin(np.where(fits, crossings, np.inf))]))
        middles, halves = np.append(middles, places[-1]), np.append(halves, size)
    return places
