"""The lightest solution on a grid, in about the square root of the usual work.

Split the presses into four *classes* by the parity of their row and column. Touching twice over
links each token only with its own class, so on one class the null vectors have only about half
their usual rank. Two opposite classes have independent patterns, and those decide the solution.

So tabulate each class's patterns by weight. For each pair of opposite classes, try the solutions
in order of their weight on that pair. A solution that neither pair has tried yet is at least as
heavy as the two current levels together, and once that reaches the best weight, it is proved.
The ranks are computed and never assumed, so a board without this structure is simply declined.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...deadline import Deadline
from .coset import Coset, bit_array
from .gf2 import Elimination, combine
from .walsh import Spectrum

MOST_RANK = 32
_LISTED_PATTERNS = 1 << 23
_WORDS_AT_ONCE = 1 << 16


class _Class(NamedTuple):
    """The presses of one class, and the null vectors that give its patterns."""

    mask: int
    vectors: list[int]  # They make each of its patterns once, and leave its partner alone.


def pair_classes(coset: Coset, masks: Sequence[int]) -> list[_Class] | None:
    """The classes, as two pairs in order, if the solutions split as described."""
    classes = []
    for at, mask in enumerate(masks):
        partner = Elimination(vector & masks[at ^ 1] for vector in coset.basis)
        vectors = [combine(coset.basis, recipe) for recipe in partner.null_space]
        rank = Elimination(vector & mask for vector in coset.basis).rank
        if not Elimination(vector & mask for vector in vectors).rank == len(vectors) == rank:
            return None
        classes.append(_Class(mask, vectors))
    return classes if all(0 < len(one.vectors) <= MOST_RANK for one in classes) else None


def search_class_pairs(coset: Coset, classes: list[_Class], deadline: Deadline) -> None:
    """Try level after level, the cheaper pair first, until a proof or the tables' end."""
    start, tables = coset.best, []
    for one in classes:
        tables.append(_Table(start, one, deadline))
        coset.raise_bound(sum(table.least for table in tables))
    pairs = [_Pair(start, tables[:2], tables[2:]), _Pair(start, tables[2:], tables[:2])]
    while True:
        coset.raise_bound(sum(pair.level for pair in pairs))
        listed = [pair for pair in pairs if pair.is_listed]
        if coset.proved or not listed:
            return
        pair = min(listed, key=_Pair.work)
        pair.try_level(coset, deadline)


class _Table:
    """One class's lightest patterns, by weight. It holds all of those up to ``complete_to``."""

    def __init__(self, start: int, one: _Class, deadline: Deadline) -> None:
        self.mask, self.vectors = one
        spectrum = Spectrum(start, self.vectors, self.mask, deadline)
        self.complete_to = self.mask.bit_count()
        numbers, weights, held = [], [], 0
        for top, scores in spectrum.blocks():
            positions = np.flatnonzero(scores >= spectrum.score(self.complete_to))
            numbers.append(spectrum.number(top, positions).astype(np.uint32))
            weights.append(spectrum.weight(scores[positions].astype(np.int32)))
            held += len(positions)
            if held > 2 * _LISTED_PATTERNS:
                joined = np.concatenate(weights)
                counts = np.cumsum(np.bincount(joined))
                self.complete_to = max(
                    int(joined.min()), int((counts <= _LISTED_PATTERNS).sum()) - 1
                )
                kept = joined <= self.complete_to
                numbers, weights, held = [np.concatenate(numbers)[kept]], [joined[kept]], kept.sum()
        joined = np.concatenate(weights)
        self.least = int(joined.min())
        self.counts = np.bincount(joined - self.least)
        order = np.argsort(joined.astype(np.min_scalar_type(self.complete_to)), kind="stable")
        self.by_weight = np.split(np.concatenate(numbers)[order], np.cumsum(self.counts)[:-1])
        self.is_whole = len(joined) == 1 << len(self.vectors)


class _Pair:
    """Tries the solutions level by level, where a level is a weight on two opposite classes."""

    def __init__(self, start: int, own: list[_Table], others: list[_Table]) -> None:
        self._start, self._tables = start, own
        self._counts = np.convolve(own[0].counts, own[1].counts)
        self._step = 0
        self._least = own[0].least + own[1].least
        self._mask = others[0].mask | others[1].mask
        self._offset = self._words(start)
        self._images = [self._byte_tables(table.vectors) for table in own]

    @property
    def level(self) -> int:
        """The least weight on this pair that a solution not yet tried can have."""
        return self._least + self._step

    @property
    def is_listed(self) -> bool:
        """Whether the tables hold every pattern that the next level needs."""
        return all(t.is_whole or t.least + self._step <= t.complete_to for t in self._tables)

    def work(self) -> int:
        """How many solutions the next level has."""
        return int(self._counts[self._step]) if self._step < len(self._counts) else 0

    def try_level(self, coset: Coset, deadline: Deadline) -> None:
        """Try every way to share this level's weight between the two classes, and move on."""
        first, second = (table.by_weight for table in self._tables)
        for step in range(max(0, self._step - len(second) + 1), min(self._step + 1, len(first))):
            lists = [first[step], second[self._step - step]]
            if len(lists[0]) and len(lists[1]):
                self._try_products(lists, coset, deadline)
        self._step += 1

    def _try_products(
        self, lists: list[NDArray[np.uint32]], coset: Coset, deadline: Deadline
    ) -> None:
        """Try each pattern of one class with each of the other, and offer any lighter solution."""
        short = int(len(lists[1]) < len(lists[0]))
        few, many = lists[short], lists[1 - short]
        patterns = _WORDS_AT_ONCE // len(self._offset) + 1
        for at in range(0, len(many), patterns):
            inner = np.ascontiguousarray(self._patterns(1 - short, many[at : at + patterns]).T)
            rows = max(1, patterns // inner.shape[1])
            for begin in range(0, len(few), rows):
                deadline.check()
                outer = self._patterns(short, few[begin : begin + rows]) ^ self._offset
                counts = np.bitwise_count(outer[:, :, None] ^ inner)
                weights = counts.sum(axis=1, dtype=np.min_scalar_type(64 * len(self._offset)))
                if self.level + int(weights.min()) < coset.weight:
                    row, column = divmod(int(weights.argmin()), inner.shape[1])
                    change = combine(self._tables[short].vectors, int(few[begin + row]))
                    change ^= combine(self._tables[1 - short].vectors, int(many[at + column]))
                    coset.offer(self._start ^ change)

    def _patterns(self, side: int, numbers: NDArray[np.uint32]) -> NDArray[np.uint64]:
        """What these patterns of one class change on the other pair, a row of words for each."""
        first, *others = self._images[side]
        words: NDArray[np.uint64] = first[numbers & 255]
        for at, table in enumerate(others, 1):
            words ^= table[numbers >> 8 * at & 255]
        return words

    def _byte_tables(self, vectors: list[int]) -> list[NDArray[np.uint64]]:
        """For each eight of the vectors, what every sum of them changes on the other pair."""
        tables = []
        for at in range(0, len(vectors), 8):
            table = np.zeros((1, len(self._offset)), np.uint64)
            for vector in vectors[at : at + 8]:
                table = np.concatenate([table, table ^ self._words(vector)])
            tables.append(table)
        return tables

    def _words(self, vector: int) -> NDArray[np.uint64]:
        """A vector's presses on the other pair, packed into 64-bit words."""
        length = self._mask.bit_length()
        bits = bit_array(vector & self._mask, length)[bit_array(self._mask, length).astype(bool)]
        return np.packbits(np.pad(bits, (0, -len(bits) % 64))).view(np.uint64)
