"""The weights of all solutions at once, by the Walsh-Hadamard transform.

Number the solutions by the set z of null vectors that they add. Give each press a *signature*: the
set of null vectors that hold it. The press is then toggled when z and its signature share an odd
number of bits. Counting +1 for each press that is off and -1 for each that is on,

    off - on  =  sum over signatures s of  balance[s] * (-1)^(bits shared by z and s),

which is the transform of ``balance``. It takes d * 2^d additions for d null vectors, whatever the
size of the board.

A large transform is done in blocks that fit the processor's cache. Each block fixes the top bits of
z, folds them into the signs of the few signatures that occur, and transforms over the rest.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...deadline import check_deadline
from .coset import Coset, bit_array
from .gf2 import combine

_BLOCK_BITS = 18
_MOST_ROW_BITS = 20
_CHUNK = 1 << 20


class Spectrum:
    """The weights, on the presses of ``mask``, of a solution plus every sum of the vectors."""

    def __init__(self, solution: int, vectors: Sequence[int], mask: int) -> None:
        self._presses = mask.bit_count()
        self._signatures, balances = _balances(solution, vectors, mask)
        self._balances = balances.astype(np.int16 if self._presses < 2**15 else np.int32)
        self.row_bits = min(len(vectors), _MOST_ROW_BITS, len(balances).bit_length())
        self.column_bits = max(0, min(len(vectors), _BLOCK_BITS) - self.row_bits)
        self._top_bits = len(vectors) - self.row_bits - self.column_bits

    def weight(self, score: Any) -> Any:
        """From a block's score, which is off - on."""
        return (self._presses - score) // 2

    def score(self, weight: int) -> int:
        """The score, off - on, of a solution of this weight."""
        return self._presses - 2 * weight

    def number(self, top: int, position: Any) -> Any:
        """The z of a position in the flattened block ``top``."""
        row, column = position >> self.column_bits, position & (1 << self.column_bits) - 1
        return (top << self.column_bits | column) << self.row_bits | row

    def blocks(self) -> Iterator[tuple[int, NDArray[np.signedinteger[Any]]]]:
        """Each block of scores, in one buffer that the next one overwrites."""
        rows, columns = 1 << self.row_bits, 1 << self.column_bits
        # Signatures that share a row are added in layers, each of which has a row only once.
        slots = self._signatures & rows - 1
        order = np.argsort(slots)
        layer = np.arange(len(order)) - np.searchsorted(slots[order], slots[order])
        order = order[np.argsort(layer)]
        slots, upper = slots[order], self._signatures[order] >> self.row_bits
        layers = list(pairwise([0, *np.bincount(layer).cumsum()]))
        kind = self._balances.dtype
        by_column = self._balances[order, None] * _signs(upper[:, None] & np.arange(columns), kind)
        table, spare = np.empty((2, rows, columns), kind)
        for top in range(1 << self._top_bits):
            check_deadline()
            signed = by_column * _signs(upper >> self.column_bits & top, kind)[:, None]
            table[:] = 0
            for start, end in layers:
                table[slots[start:end]] += signed[start:end]
            for _ in range(self.row_bits):
                # Each pass transforms the top bit of the row number, and rotates it to the bottom.
                low, high = table[: rows // 2], table[rows // 2 :]
                mixed = spare.reshape(-1, 2, columns)
                np.add(low, high, out=mixed[:, 0])
                np.subtract(low, high, out=mixed[:, 1])
                table, spare = spare, table
            yield top, table.ravel()


def lightest_in_span(coset: Coset, start: int, vectors: Sequence[int]) -> None:
    """Offer the lightest of ``start`` plus any sum of the vectors."""
    spectrum = Spectrum(start, vectors, coset.support)
    record = -np.inf
    for top, scores in spectrum.blocks():
        if scores.max() > record:
            position = int(scores.argmax())
            record = scores[position]
            coset.offer(start ^ combine(vectors, spectrum.number(top, position)))


def _signs(shared: NDArray[np.int64], kind: np.dtype[Any]) -> Any:
    """1 where the number of bits is even, and -1 where it is odd."""
    return 1 - 2 * (np.bitwise_count(shared) & 1).astype(kind)


def _balances(
    solution: int, vectors: Sequence[int], mask: int
) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """Each signature that occurs, with its presses that are off minus those that are on."""
    signatures = balances = np.empty(0, np.int64)
    for at in range(0, mask.bit_length(), _CHUNK):
        check_deadline()
        length = min(_CHUNK, mask.bit_length() - at)
        counted, on, *held = (bit_array(x >> at, length) for x in (mask, solution, *vectors))
        own = np.zeros(length, np.int64)
        for bit, holds in enumerate(held):
            own |= holds.astype(np.int64) << bit
        signatures, index = np.unique(np.append(signatures, own[counted]), return_inverse=True)
        amounts = np.append(balances, 1 - 2 * on[counted])
        balances = np.bincount(index, amounts)  # Floats, but exact: far below 2^53.
    return signatures[balances != 0], balances[balances != 0]
