"""A searched board's children, which are made one value of h at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import cast

import numpy as np

# Tables for bytes.translate: mark the estimates equal to h, and delete those up to h.
_EQUALS: dict[float, bytes] = {h: bytes(h) + b"\1" + bytes(255 - h) for h in range(256)}
_UP_TO: dict[float, bytes] = {h: bytes(range(h + 1)) for h in range(256)}


@dataclass(slots=True)
class Family:
    """A searched board, and those of its children that are still to be made."""

    number: int  # The parent's place in the order of the search.
    parent: int
    g: int
    moves: bytes
    estimates: Sequence[float]  # h after each of the moves; bytes where they fit.
    h: float  # The smallest h among the children that are not made yet.
    finished: bool = False

    def next_moves(self) -> Iterable[int]:
        """The moves that make the next children, after which the family moves on."""
        h, estimates = self.h, self.estimates
        if type(estimates) is bytes:
            due: Iterable[int] = estimates.translate(_EQUALS[h])
            later: Sequence[float] = estimates.translate(None, _UP_TO[h])
        else:
            due = [other == h for other in estimates]
            later = [other for other in estimates if other > h]
        if later:
            self.h = min(later)
        else:
            self.finished = True
        return compress(self.moves, due)


def fit_in_arrays(families: list[Family], touches: Sequence[int]) -> bool:
    """Whether the boards fit in 64 bits, and each family has a byte of h for every move."""
    return len(touches) <= 64 and all(
        type(family.estimates) is bytes and len(family.moves) == len(touches) for family in families
    )


def next_children_at_once(
    families: list[Family], touches: Sequence[int]
) -> Iterable[tuple[int, Family]]:
    """Move many families on, and give each distinct child with the first family that has it.

    Moves commute, so most children are shared, and NumPy drops the repeats far faster.
    """
    joined = b"".join([cast(bytes, family.estimates) for family in families])
    estimates = np.frombuffer(joined, np.uint8).reshape(len(families), -1)
    h = np.array([family.h for family in families], np.uint8)[:, None]
    parents = np.array([family.parent for family in families], np.uint64)
    owners, moves = np.nonzero(estimates == h)
    made = parents[owners] ^ np.array(touches, np.uint64)[moves]
    children, first = np.unique(made, return_index=True)
    later = np.where(estimates > h, estimates, np.int16(256)).min(axis=1)
    for family, next_h in zip(families, later.tolist(), strict=True):
        family.h, family.finished = next_h, next_h == 256
    return zip(children.tolist(), map(families.__getitem__, owners[first].tolist()), strict=True)
