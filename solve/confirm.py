"""Confirm a boardproof certificate, with nothing but Python: ``python confirm.py CERTIFICATE``.

We replay its walk, and then search all walks for a *winner*: one that fits and reaches the target,
which is the claimed value plus one (for "infeasible", any value). The proof only shortens that
search. It splits the walks into cases by their number of items, and gives each case two prices,
q >= 0 and p >= 0, and a fee for each item. The *promise* of a walk, or of a part of one, is

    q * its value + p * the room that it leaves - its fees.

A winner leaves a room of 0 or more, so it promises at least q * target - the case's highest fees.
We drop a part that falls short of that even with the most that any rest, of any weight, can add.
So bad prices make the search slow, but they cannot make it miss a winner.
"""

import json
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from math import gcd
from pathlib import Path
from typing import Any, NamedTuple

MOST_BYTES = 2**28
MOST_STEPS = 20_000_000  # A certificate says how many it needs, and is stopped after that many,
FREE_STEPS = 1_000_000  # or after these if they are more.
KEYS = "version capacity values weights strides status value path taken steps cases"
CASE_KEYS = ("most_items", "value_price", "weight_price", "item_fee")
NO_WALK = -(2**300)  # The most that is gained where no walk leads. Any number would be true.
Total = tuple[int, int, int]  # The room that a part of a walk leaves, its value and its fees.
Neighbours = Callable[[int], list[int]]


class Parts(NamedTuple):
    """The parts of walks that lead from one end of the board to one cell."""

    promise: int  # No part of these promises more.
    shift: Total  # Still to be added to each total, so that cells can share one list.
    totals: list[Total]


class Refused(Exception):
    """The certificate is not confirmed, for the reason given."""


class OverLimit(Refused):
    """The search was stopped, which shows nothing about the claim."""


def require(condition: object, reason: str) -> None:
    """Refuse the certificate unless the condition holds."""
    if not condition:
        raise Refused(reason)


def are_integers(numbers: Any) -> bool:
    """Whether this is a list of JSON integers."""
    return type(numbers) is list and all(type(n) is int for n in numbers)  # Not true, nor 1.0.


def parse(text: bytes) -> Any:
    """Read a certificate's JSON."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """Make a dict of a JSON object, and refuse a repeated key."""
        require(len(dict(pairs)) == len(pairs), "a key is given twice")
        return dict(pairs)

    require(len(text) <= MOST_BYTES, f"the file is past the limit of {MOST_BYTES >> 20} MB")
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError, MemoryError) as error:
        raise Refused(f"the file cannot be read as JSON ({error})") from None


class Claim:
    """A board and its target. Cell ``cells`` stands before the start, and -1 is off the board."""

    def __init__(self, data: Any) -> None:
        require(type(data) is dict and data.get("version") == 1, "not a certificate of version 1")
        odd_keys = sorted(data.keys() ^ KEYS.split())
        require(not odd_keys, f"keys are missing or unknown: {odd_keys!a:.200}")
        for key in ("version", "capacity", "steps"):
            require(type(data[key]) is int, f"{key} must be an integer")
        for key in ("values", "weights", "strides", "path", "taken"):
            require(are_integers(data[key]), f"{key} must be a list of integers")
        self.values, self.weights, strides = data["values"], data["weights"], data["strides"]
        self.cells, self.capacity = len(self.values), data["capacity"]
        require(len(self.weights) == self.cells > 0, "values and weights need one number per cell")
        require(strides and min(strides) >= 1, "strides must list numbers of 1 or more")
        largest = max(map(abs, [self.capacity, *self.values, *self.weights]))
        require(largest < 2**64, "a number of the board is past the limit of 2^64")
        require(data["steps"] <= MOST_STEPS, f"steps is past the limit of {MOST_STEPS:,}")
        self.steps, self.most_steps = 0, max(data["steps"], FREE_STEPS)
        if data["status"] == "optimal":
            self.replay(data["path"], data["taken"], data["value"], set(strides))
            self.target = data["value"] + 1
        else:
            require(data["status"] == "infeasible", "status must be optimal or infeasible")
            no_walk = data["value"] is None and data["path"] == data["taken"] == []
            require(no_walk, "an infeasible board has no value, path or items taken")
            self.target = sum(value for value in self.values if value < 0)
        # Every total is a multiple of the common divisor of its items, so round to one.
        self.capacity -= self.capacity % (gcd(*self.weights) or 1)
        self.target += -self.target % (gcd(*self.values) or 1)
        self.least_room = sum(w for w in self.weights if w < 0)  # No rest can give more back.
        # A stride that is the sum of two others is not needed: stop between, and take nothing.
        given = {min(stride, self.cells) for stride in strides}
        self.strides: list[int] = []
        for stride in sorted(given):
            if not any(stride - shorter in given for shorter in self.strides):
                self.strides.append(stride)
                self.spend(len(given))

    def replay(self, path: list[int], taken: list[int], value: Any, strides: set[int]) -> None:
        """Check that the claimed walk obeys the rules and has the claimed value."""
        require(path[:1] == [self.cells - 1], "the path does not begin on the last cell")
        require(all(a - b in strides for a, b in pairwise(path)), "a move is not a stride")
        require(0 <= path[-1] < max(strides), "the path does not end one stride from leaving")
        require(len(set(taken) & set(path)) == len(taken), "an item is taken twice or off the path")
        weight, worth = sum(self.weights[c] for c in taken), sum(self.values[c] for c in taken)
        require(weight <= self.capacity, f"the walk weighs {weight}, which is over the capacity")
        require(type(value) is int and value == worth, f"the walk is worth {worth}, not as stated")

    def after(self, cell: int) -> list[int]:
        """The cells that a move from this one reaches, with -1 for off the board."""
        return [cell - stride if stride <= cell else -1 for stride in self.strides]

    def before(self, cell: int) -> list[int]:
        """The cells from which a move reaches this one, with ``cells`` before the start."""
        if cell == self.cells - 1:
            return [self.cells]
        return [cell + stride for stride in self.strides if cell + stride < self.cells]

    def spend(self, steps: int) -> None:
        """Count work, and stop at the limit."""
        self.steps += steps
        if self.steps > self.most_steps:
            raise OverLimit(f"the claim is undecided at the limit of {self.most_steps:,} steps")

    def prove(self, cases: Any) -> None:
        """Check that the cases cover every number of items, and that no case has a better walk."""
        require(type(cases) is list, "cases must be a list")
        fewest = 0
        for case in cases:
            require(type(case) is dict and case.keys() == {*CASE_KEYS}, f"a case needs {CASE_KEYS}")
            most, q, p, fee = numbers = [case[key] for key in CASE_KEYS]
            require(are_integers(numbers), "a case must hold integers")
            require(max(map(abs, numbers)) < 2**160, "a price is past the limit of 2^160")
            require(q >= 0 and p >= 0, "a price is negative")
            require(fewest <= most <= self.cells, "most_items must rise, up to the number of cells")
            Search(self, q, p, fee, needed=q * self.target - max(fee * fewest, fee * most)).run()
            fewest = most + 1
        require(fewest > self.cells, f"no case covers the walks with {fewest} items")


class Search:
    """Grow parts of walks from both ends of the board, and join them where they meet."""

    def __init__(self, claim: Claim, q: int, p: int, fee: int, needed: int) -> None:
        self.claim, self.q, self.p, self.fee, self.needed = claim, q, p, fee, needed
        self.gains = [q * v - p * w - fee for v, w in zip(claim.values, claim.weights, strict=True)]

    def run(self) -> None:
        """Refuse the claim if a walk of this case beats it."""
        claim, cells = self.claim, range(self.claim.cells)
        empty = Parts(self.p * claim.capacity, (0, 0, 0), [(claim.capacity, 0, 0)])
        onward = self.most_gain(cells, claim.after)
        if empty.promise + max(self.gains[-1], 0) + onward[-1] < self.needed:
            return  # No whole walk promises enough.
        heads, tails = {claim.cells: empty}, {-1: empty}
        down = self.grow(heads, cells[::-1], claim.before, onward)
        up = self.grow(tails, cells, claim.after, self.most_gain(cells[::-1], claim.before))
        work = {down: next(down), up: 0}
        for _ in range(claim.cells - 1):  # Each further cell goes to the side that has worked less.
            side = down if work[down] <= work[up] else up
            work[side] += next(side)
        heads.pop(claim.cells, None)  # It leads only to the start, which is a head.
        for cell, head in heads.items():  # Every walk makes one move from a head to a tail.
            claim.spend(len(claim.strides))
            for following in tails.keys() & claim.after(cell):
                self.join(self.totals(head), self.totals(tails[following]))

    def most_gain(self, cells: range, further: Neighbours) -> list[int]:
        """For each cell, the most that the items further on can add to a promise."""
        self.claim.spend(len(cells) * len(self.claim.strides))
        beyond, including = [0] * len(cells), [0] * (len(cells) + 2)  # Nothing off either end.
        for cell in cells:
            beyond[cell] = max([including[other] for other in further(cell)] or [NO_WALK])
            including[cell] = beyond[cell] + max(self.gains[cell], 0)
        return beyond

    def grow(
        self, ending: dict[int, Parts], cells: range, behind: Neighbours, beyond: list[int]
    ) -> Iterator[int]:
        """Fill in the hopeful parts that end on each cell in turn, and yield the work of each."""
        claim = self.claim
        merged: list[Total] = []
        for cell in cells:
            least, gain, began = self.needed - beyond[cell], self.gains[cell], claim.steps
            claim.spend(len(claim.strides))
            ways: dict[tuple[Total, int], Parts] = {}  # The same parts may arrive by two ways.
            for parts in (ending[other] for other in behind(cell) if other in ending):
                if parts.promise >= least:  # Leave the item.
                    ways[parts.shift, id(parts.totals)] = parts
                if parts.promise + gain >= least:  # Take it.
                    room, value, fee = parts.shift
                    shift = (room - claim.weights[cell], value + claim.values[cell], fee + self.fee)
                    ways[shift, id(parts.totals)] = Parts(parts.promise + gain, shift, parts.totals)
            if len(ways) == 1:  # As on most cells, the prices leave no choice.
                (ending[cell],) = ways.values()
            elif ways:
                totals = self.prune([t for way in ways.values() for t in self.totals(way)], least)
                merged = merged if totals == merged else totals  # Let equal lists be one list.
                ending[cell] = Parts(max(way.promise for way in ways.values()), (0, 0, 0), merged)
            ending.pop(cell - cells.step * claim.strides[-1], None)  # Now out of reach.
            yield claim.steps - began

    def totals(self, parts: Parts) -> list[Total]:
        """The parts' totals, with their common shift added."""
        self.claim.spend(len(parts.totals) + 1)
        room, value, fees = parts.shift
        return [(r + room, v + value, f + fees) for r, v, f in parts.totals]

    def prune(self, totals: list[Total], least: int) -> list[Total]:
        """Drop the hopeless, and any total that one with the same fees and as much room beats."""
        kept, best_value = [], dict[int, int]()
        for total in sorted(totals, reverse=True):  # The most room first.
            room, value, fees = total
            beaten = fees in best_value and value <= best_value[fees]
            may_fit = room >= self.claim.least_room
            if not beaten and may_fit and self.q * value + self.p * room - fees >= least:
                kept.append(total)
                best_value[fees] = value
        return kept

    def join(self, heads: list[Total], tails: list[Total]) -> None:
        """Give each head the most valuable tail that fits in its room."""
        weights = [self.claim.capacity - room for room, _, _ in tails]  # Rising, as pruned.
        best_values = list(accumulate((value for _, value, _ in tails), max))
        for room, value, _ in heads:
            fitting = bisect_right(weights, room)
            if fitting and (worth := value + best_values[fitting - 1]) >= self.claim.target:
                raise Refused(f"the claim is false: a walk worth {worth} fits")


def confirm(data: Any) -> str:
    """Say what a parsed certificate proves, and of which board, or raise ``Refused``."""
    Claim(data).prove(data["cases"])
    cells, strides = len(data["values"]), ",".join(map(str, sorted(set(data["strides"]))))
    fact = "no walk fits" if data["value"] is None else f"the maximum value is {data['value']}"
    return f"{fact} (cells: {cells}, capacity: {data['capacity']}, strides: {strides})"


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "the usage is: python confirm.py CERTIFICATE")
        with Path(sys.argv[1]).open("rb") as file:
            print("Confirmed:", confirm(parse(file.read(MOST_BYTES + 1))))
    except (Refused, OSError) as reason:
        print("Not confirmed:", reason)
        sys.exit(1)
