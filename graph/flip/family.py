"""A searched board's children, which are made one value of h at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress
from typing import cast

import numpy as np

from ...puzzles.lights import cut_rows
from .estimates import packed

Way = tuple[int, float, int]
"""How an open board was reached: its g, its h and its parent."""

# For bytes.translate: the table that marks the estimates equal to h.
_EQUALS: dict[float, bytes] = {h: bytes(h) + b"\1" + bytes(255 - h) for h in range(256)}
_MANY_FAMILIES = 64
_FAMILIES_AT_ONCE = 1 << 16


@dataclass(slots=True)
class Family:
    """A searched board, and those of its children that are still to be made."""

    number: int  # The parent's place in the order of the search.
    moves: bytes
    estimates: Sequence[float]  # h after each of the moves; bytes where they fit.
    later: Iterator[float]  # The values of h that are still to come, in rising order.
    way: Way  # Of the children to make next, as one tuple that they all share.


@lru_cache  # Most families have the same few values, and so can share them.
def in_rising_order(estimates: frozenset[float]) -> Sequence[float]:
    """The values of h that a family's children have."""
    return packed(sorted(estimates))


def children(families: list[Family], touches: Sequence[int]) -> Iterable[tuple[int, Way]]:
    """The families' next children, each with its way. A shared one first has the earliest."""
    if len(families) < _MANY_FAMILIES or not _fit_in_arrays(families, touches):
        return _every_child(families, touches)
    return chain.from_iterable(
        _distinct_children(some, touches) for some in cut_rows(families, _FAMILIES_AT_ONCE)
    )


def _every_child(families: list[Family], touches: Sequence[int]) -> Iterator[tuple[int, Way]]:
    """Make the next children of one family after another."""
    for family in families:
        estimates, way = family.estimates, family.way
        _, h, parent = way
        if type(estimates) is bytes:
            due: Iterable[int] = estimates.translate(_EQUALS[h])
        else:
            due = [other == h for other in estimates]
        for move in compress(family.moves, due):
            yield parent ^ touches[move], way


def _fit_in_arrays(families: list[Family], touches: Sequence[int]) -> bool:
    """Whether the boards fit in 64 bits, and each family has a byte of h for every move."""
    return len(touches) <= 64 and all(
        type(family.estimates) is bytes and len(family.moves) == len(touches) for family in families
    )


def _distinct_children(families: list[Family], touches: Sequence[int]) -> Iterable[tuple[int, Way]]:
    """Make them all at once with NumPy. Moves commute, so most are repeats, which it drops."""
    joined = b"".join([cast(bytes, family.estimates) for family in families])
    estimates = np.frombuffer(joined, np.uint8).reshape(len(families), -1)
    ways = [family.way for family in families]
    h = np.array([h for _, h, _ in ways], np.uint8)
    parents = np.array([parent for _, _, parent in ways], np.uint64)
    owners, moves = np.nonzero(estimates == h[:, None])
    made = parents[owners] ^ np.array(touches, np.uint64)[moves]
    boards, first = np.unique(made, return_index=True)
    return zip(boards.tolist(), map(ways.__getitem__, owners[first].tolist()), strict=True)
