"""Right board solvers pass, and each wrong one is caught, as a function and as a program."""

import math
import shlex
import sys
from functools import cache, partial
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from rows import rows

from boardproof.grading.solvers.verify import verify_solver
from boardproof.puzzles.errors import InputError

QUICK = 40
PROGRAM = [sys.executable, "-SE", Path(__file__).with_name("board_program.py")]


def recursion(values, weights, capacity, strides=(2, 3), lowest=0):
    @cache
    def best(cell, room):
        if cell < lowest:
            return 0 if room >= 0 else -math.inf
        choices = [(0, room), (values[cell], room - weights[cell])]
        return max(gain + best(cell - s, left) for gain, left in choices for s in strides)

    return best(len(values) - 1, capacity)


def subsets(values, weights, capacity, most=99):
    start = len(values) - 1
    legal = [
        cells
        for count in range(min(most, len(values) // 2 + 1) + 1)
        for cells in combinations(range(start, -1, -1), count)
        if all(a - b != 1 for a, b in pairwise([start, *cells]))
        and sum(weights[cell] for cell in cells) <= capacity
    ]
    return list(max(legal, key=lambda cells: sum(values[cell] for cell in cells)))


def table(values, weights, capacity):
    """Right for positive weights alone."""
    rows = [np.zeros(capacity + 1, int)] * 3
    for value, weight in zip(values, weights, strict=True):
        row = np.maximum(rows[-2], rows[-3])
        if 0 < weight <= capacity:
            row[weight:] = np.maximum(row[weight:], row[:-weight] + value)
        rows.append(row)
    return rows[-1][capacity]


def caches_overweight_states(values, weights, capacity):
    """It pays back the last item on finding it too heavy, and caches that for other items."""
    memo = {}

    def best(cell, weight, last):
        if (cell, weight) not in memo:
            if weight > capacity:
                memo[cell, weight] = -last
            elif cell < 0:
                memo[cell, weight] = 0
            else:
                value = values[cell]
                choices = [(value, weight + weights[cell]), (0, weight)]
                memo[cell, weight] = max(
                    gain + best(cell - s, total, gain) for gain, total in choices for s in (2, 3)
                )
        return memo[cell, weight]

    return best(len(values) - 1, 0, 0)


def caches_by_cell(values, weights, capacity):
    memo = {}

    def best(cell, room):
        if cell >= 0 and cell not in memo:
            choices = [(0, room), (values[cell], room - weights[cell])]
            memo[cell] = max(g + best(cell - s, r) for g, r in choices if r >= 0 for s in (2, 3))
        return memo.get(cell, 0)

    return best(len(values) - 1, capacity)


def greedy(values, weights, capacity, key=lambda value, weight: value / weight):
    taken, start = [], len(values) - 1
    for cell in sorted(range(start + 1), key=lambda cell: -key(values[cell], weights[cell])):
        if weights[cell] <= capacity and all(abs(cell - other) != 1 for other in [start, *taken]):
            taken.append(cell)
            capacity -= weights[cell]
    return taken


def consumes_its_input(values, weights, capacity):
    answer = recursion(values, weights, capacity)
    values.clear()
    return answer


def with_total(values, weights, capacity, extra=0):
    cells = subsets(values, weights, capacity)
    return sum(values[cell] for cell in cells) + extra, cells


RIGHT = {
    "recursion": recursion,
    "subsets": subsets,
    "NumPy": table,
    "an array": lambda *board: np.array(subsets(*board), int),
    "a set": lambda *board: set(subsets(*board)),
    "a float": lambda *board: float(recursion(*board)),
    "both": with_total,
    "consumes": consumes_its_input,
}

WRONG = {
    "overweight cache": (caches_overweight_states, "illegal", None),
    "cache by cell": (caches_by_cell, "illegal", None),
    "best ratio": (greedy, "not-optimal", "--claims complete"),
    "best value": (partial(greedy, key=lambda v, w: v), "not-optimal", "--claims complete"),
    "two items": (partial(subsets, most=2), "not-optimal", "--claims complete"),
    "strict": (lambda v, w, c: recursion(v, w, c - 1), "not-optimal", "<="),
    "one over": (lambda v, w, c: recursion(v, w, c + 1), "illegal", "1 larger"),
    "no capacity": (lambda v, w, c: recursion(v, w, 10**9), "illegal", "no capacity"),
    "stride 2": (partial(recursion, strides=[2]), "not-optimal", "moves of 3"),
    "stride 3": (partial(recursion, strides=[3]), "not-optimal", "moves of 2"),
    "knapsack": (partial(recursion, strides=[1]), "illegal", "any cell"),
    "backwards": (lambda v, w, c: recursion(v[::-1], w[::-1], c), "illegal", "moves left"),
    "from n": (lambda v, w, c: recursion([*v, 0], [*w, 0], c), "illegal", "past the last"),
    "no cell 0": (partial(recursion, lowest=1), "not-optimal", "cell 0"),
    "from 1": (lambda *board: [cell + 1 for cell in subsets(*board)], "illegal", None),
    "miscounts": (partial(with_total, extra=1), "wrong-value", None),
    "must take": (lambda *board: recursion(*board) or -math.inf, "false-no-solution", None),
    "no return": (lambda *board: None, "unreadable", None),
    "three cells": (lambda v, w, c: v[2] and recursion(v, w, c), "crash", None),
}

PROGRAM_FLAWS = {
    "strict": "not-optimal",
    "stride-2": "not-optimal",
    "no-capacity": "illegal",
    "stride-1": "illegal",
    "from-1": "illegal",
    "stops-early": "illegal",
    "hides-a-take": "wrong-value",
    "gives-up": "false-no-solution",
    "silent": "unreadable",
    "crashes": "crash",
}


def check_wrong(solver, code, advice=None, **options):
    report = verify_solver("board", solver, **options)
    failure = next(failure for failure in report.failures if failure.code == code)
    assert failure.shrunk
    assert len(failure.case["values"]) <= 5
    assert failure.expected == recursion(**failure.case)
    assert advice in failure.advice if advice else failure.advice is None
    return failure


@rows(RIGHT, "recursion", "both", "consumes")
def test_a_right_function_passes(name):
    report = verify_solver("board", RIGHT[name], cases=QUICK)
    assert (report.passed, report.worst_gap) == (True, 0), str(report)


@rows(WRONG, "overweight cache", "strict", "miscounts", "no return", "must take")
def test_a_wrong_function_is_caught(name):
    check_wrong(*WRONG[name], cases=QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_function_passes_a_default_run(name):
    report = verify_solver("board", RIGHT[name], negative=name != "NumPy", seed=len(name))
    assert report.passed, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_function_is_caught_on_five_seeds(name):
    for seed in range(5):  # A default run begins with these same cases.
        check_wrong(*WRONG[name], seed=seed, cases=QUICK)


def test_negative_numbers_come_only_when_asked_for():
    assert verify_solver("board", recursion, negative=True, cases=QUICK).passed
    failures = verify_solver("board", table, negative=True, cases=QUICK).failures
    assert failures
    assert all(min(failure.case["weights"]) <= 0 for failure in failures)


def test_a_greedy_method_gets_its_gaps_and_no_failure():
    report = verify_solver("board", greedy, claims="complete", cases=100)
    assert report.passed
    assert 0 < report.mean_gap < report.worst_gap < 1
    assert not verify_solver("board", WRONG["one over"][0], claims="complete", cases=5)


def test_a_value_alone_is_not_called_a_checked_walk():
    assert "no walk" in str(verify_solver("board", recursion, cases=2))
    assert "no walk" not in str(verify_solver("board", subsets, cases=2))


@pytest.mark.slow
def test_the_same_seed_gives_the_same_report():
    first, again, other = (verify_solver("board", greedy, cases=60, seed=s) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("form", ["file", "stdin", "value-only"])
def test_a_right_program_passes(form):
    report = verify_solver("board", [*PROGRAM, form], cases=6)
    assert report.passed, str(report)


@pytest.mark.parametrize(
    "flaw",
    [
        pytest.param(flaw, marks=() if flaw in ("crashes",) else pytest.mark.slow)
        for flaw in PROGRAM_FLAWS
    ],
)
def test_a_wrong_program_is_caught(flaw):
    # These first cases are the same for every seed.
    report = verify_solver("board", [*PROGRAM, flaw], cases=6)
    (failure,) = report.failures
    assert (failure.code, failure.expected) == (PROGRAM_FLAWS[flaw], recursion(**failure.case))
    assert len(failure.case["values"]) <= 4


@pytest.mark.slow
def test_a_right_program_passes_a_default_run():
    report = verify_solver("board", [*PROGRAM, "file"], negative=True)
    assert report.passed, str(report)


KNAPSACKS = """
def best(values, weights, capacity):
    table = [0] * (capacity + 1)
    for value, weight in zip(values, weights):
        for room in range(capacity, weight - 1, -1):
            table[room] = max(table[room], table[room - weight] + value)
    return table[capacity]

def knap_sack(W, wt, val, n):
    return best(val[:n], wt[:n], W)

def of_items(items, max_weight):
    return best(*zip(*items), max_weight)

def exact_fit_missed(values, weights, capacity):
    return best(values, weights, capacity - 1)

def marks(values, weights, capacity):
    return best(values, weights, capacity), [int(weight <= capacity) for weight in weights]
"""


@pytest.fixture
def sacks(tmp_path):
    (tmp_path / "sack.py").write_text(KNAPSACKS)
    return tmp_path / "sack.py"


def test_a_plain_knapsack_passes_with_strides_of_1_and_is_told_so_without(sacks):
    assert verify_solver("board", f"{sacks}:best", strides=[1], cases=QUICK).passed
    assert "--strides 1" in verify_solver("board", f"{sacks}:best", cases=QUICK).failures[0].advice


def test_a_counterexample_keeps_its_strides(sacks, tmp_path):
    name, out = f"{sacks}:exact_fit_missed", tmp_path / "out"
    (failure,) = verify_solver("board", name, strides=[1], cases=QUICK, out=out).failures
    assert failure.replay.endswith("--strides 1")
    assert "below the capacity" in failure.advice


@pytest.mark.parametrize("name", ["knap_sack", "of_items"])
def test_the_suggested_call_of_another_signature_passes(sacks, name):
    with pytest.raises(InputError, match="--strides 1") as refusal:
        verify_solver("board", f"{sacks}:{name}", strides=[1])
    words = shlex.split(str(refusal.value).rpartition(": ")[2])
    call = words[words.index("--call") + 1]
    assert verify_solver("board", sacks, call=call, strides=[1], cases=QUICK).passed


@pytest.mark.parametrize(
    "call", ["best(values, wieghts, capacity)", "best(values)", "marks(values, weights, capacity)"]
)
def test_a_wrong_call_or_a_list_of_marks_gets_no_verdict(sacks, call):
    with pytest.raises(InputError):
        verify_solver("board", sacks, call=call, strides=[1], cases=3)
