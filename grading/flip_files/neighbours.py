"""Narrow down the touches that can lead from a board to another board of the same file.

Looking every touch up in a dict of a million boards misses the processor's cache each time.
A checksum is linear under XOR, so NumPy can try all touches on a table of checksums instead.
Two boards may share one, so a touch that passes must still be looked up. None is lost.
At 10 x 10 this saves a quarter of the time to mark a file, and at 5 x 5 nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...puzzles.flip import touches

_BOARDS_AT_ONCE = 4096
_SPARE_BITS = 4  # At most one slot in 16 is taken, and as few wrong touches pass.


def likely_touches(boards: Sequence[int], size: int) -> Iterator[tuple[int, ...]]:
    """For each board, touches that include all that lead to another of the boards."""
    moves = touches(size)
    width = (size * size + 7) // 8
    slots = 1 << len(boards).bit_length() + _SPARE_BITS

    def checksums(some: Iterable[int]) -> NDArray[np.intp]:
        """Each board's slot in the table."""
        return np.array([crc32(board.to_bytes(width)) % slots for board in some])

    own = checksums(boards)
    changes = checksums(moves) ^ checksums([0])
    taken = np.zeros(slots, np.bool_)
    taken[own] = True
    for batch in np.array_split(own, 1 + len(own) // _BOARDS_AT_ONCE):
        for passed in taken[batch[:, None] ^ changes]:
            yield tuple(compress(moves, passed.tobytes()))
