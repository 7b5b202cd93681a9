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
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....puzzles.bits import apply_tables
from ....puzzles.lights import cut_rows
from ...deadline import check_deadline
from .coset import Coset, bit_array
from .gf2 import Elimination, combine
from .walsh import Spectrum

# For the presses of each class, null vectors that make each of its patterns once, and leave the
# opposite class alone.
Classes = dict[int, list[int]]
MOST_RANK = 32
_LISTED_PATTERNS = 1 << 23
_ANY_WEIGHT = 1 << 30
_WORDS_AT_ONCE = 1 << 16


def pair_classes(coset: Coset, masks: Sequence[int]) -> Classes | None:
    """The classes, as two pairs in order, if the solutions split as described."""
    classes = {}
    for at, mask in enumerate(masks):
        recipes = _on(masks[at ^ 1], coset.basis).null_space
        vectors = [combine(coset.basis, recipe) for recipe in recipes]
        rank = _on(mask, coset.basis).rank
        if not 0 < _on(mask, vectors).rank == len(vectors) == rank <= MOST_RANK:
            return None
        classes[mask] = vectors
    return classes


def _on(mask: int, vectors: list[int]) -> Elimination:
    """Eliminate the vectors' parts on one class."""
    return Elimination(vector & mask for vector in vectors)


def search_class_pairs(coset: Coset, classes: Classes) -> None:
    """Try level after level, the cheaper pair first, until a proof or the tables' end."""
    start, tables = coset.best, []
    for mask, vectors in classes.items():
        tables.append(_Table(start, mask, vectors))
        coset.raise_bound(sum(table.least for table in tables))
    pairs = [_Pair(start, tables[:2], tables[2:]), _Pair(start, tables[2:], tables[:2])]
    while True:
        coset.raise_bound(sum(pair.level for pair in pairs))
        listed = [pair for pair in pairs if pair.level <= pair.last_level]
        if coset.proved or not listed:
            return
        cheaper = min(listed, key=lambda pair: pair.work)
        cheaper.try_level(coset)


class _Table:
    """One class's lightest patterns, by weight. It holds all of those up to ``complete_to``.

    Bit k of a pattern's number says whether it adds the class's k-th vector.
    """

    def __init__(self, start: int, mask: int, vectors: list[int]) -> None:
        self.mask, self.vectors = mask, vectors
        spectrum = Spectrum(start, vectors, mask)
        self.complete_to = _ANY_WEIGHT
        numbers, weights, held = [], [], 0
        for top, scores in spectrum.blocks():
            positions = np.flatnonzero(scores >= spectrum.score(self.complete_to))
            numbers.append(spectrum.number(top, positions).astype(np.uint32))
            weights.append(spectrum.weight(scores[positions].astype(np.int32)))
            held += len(positions)
            if held > 2 * _LISTED_PATTERNS:
                joined = np.concatenate(weights)
                counts = np.cumsum(np.bincount(joined))
                self.complete_to = int(max(joined.min(), (counts <= _LISTED_PATTERNS).sum() - 1))
                kept = joined <= self.complete_to
                numbers, weights, held = [np.concatenate(numbers)[kept]], [joined[kept]], kept.sum()
        joined = np.concatenate(weights)
        self.least = int(joined.min())
        above_least = joined - self.least
        order = np.argsort(above_least.astype(np.min_scalar_type(above_least.max())), kind="stable")
        lists = np.split(np.concatenate(numbers)[order], np.bincount(above_least).cumsum())
        self.by_weight = {weight: own for weight, own in enumerate(lists, self.least) if own.size}


class _Pair:
    """Tries the solutions level by level, where a level is a weight on two opposite classes."""

    def __init__(self, start: int, own: list[_Table], others: list[_Table]) -> None:
        self._start, self._tables = start, own
        self._mask = others[0].mask | others[1].mask
        self._offset = self._words(start)
        self._images = {table: self._byte_tables(table.vectors) for table in own}
        least = own[0].least + own[1].least
        # The tables hold every pattern that the levels up to this one need.
        self.last_level = least + min(table.complete_to - table.least for table in own)
        self._go_to(least)

    def _go_to(self, level: int) -> None:
        """Note each way to share a level's weight between the two classes."""
        first, second = (table.by_weight for table in self._tables)
        self.level = level  # No solution that is yet to be tried is lighter on this pair.
        self._shares = [(first[own], second[level - own]) for own in first if level - own in second]
        self.work = sum(ones.size * others.size for ones, others in self._shares)

    def try_level(self, coset: Coset) -> None:
        """Try every solution of this level, and move on."""
        for lists in self._shares:
            self._try_products(lists, coset)
        self._go_to(self.level + 1)

    def _try_products(self, lists: Sequence[Any], coset: Coset) -> None:
        """Try each pattern of one class with each of the other, and offer any lighter solution."""
        sides = zip(lists, self._tables, strict=True)
        (few, short), (many, long) = sorted(sides, key=lambda side: side[0].size)
        patterns = _WORDS_AT_ONCE // len(self._offset) + 1
        for columns in cut_rows(many, patterns):
            inner = self._changes(long, columns).T.copy()
            for rows in cut_rows(few, patterns // len(columns)):
                check_deadline()
                outer = self._changes(short, rows) ^ self._offset
                counts = np.bitwise_count(outer[:, :, None] ^ inner)
                weights = counts.sum(axis=1, dtype=np.min_scalar_type(64 * len(self._offset)))
                if self.level + int(weights.min()) < coset.weight:
                    row, column = divmod(weights.argmin(), len(columns))
                    change = combine(short.vectors, rows[row]) ^ combine(
                        long.vectors, columns[column]
                    )
                    coset.offer(self._start ^ change)

    def _changes(self, table: _Table, numbers: Any) -> Any:
        """What these patterns of one class change on the other pair, a row of words for each."""
        return apply_tables(self._images[table], numbers.copy())  # It shifts them in place.

    def _byte_tables(self, vectors: list[int]) -> Any:
        """For each eight of the vectors, what every sum of them changes on the other pair."""
        tables = []
        for eight in cut_rows(vectors, 8):
            table = np.zeros((1, len(self._offset)), np.uint64)
            for vector in eight:
                table = np.concatenate([table, table ^ self._words(vector)])
            tables.append(table)
        return tables

    def _words(self, vector: int) -> NDArray[np.uint64]:
        """A vector's presses on the other pair, packed into 64-bit words."""
        length = self._mask.bit_length()
        bits = bit_array(vector, length)[bit_array(self._mask, length)]
        return np.packbits(np.pad(bits, (0, -len(bits) % 64))).view(np.uint64)
