"""The sweep and the two halves alone, with no earlier stage to find the answer for them."""

import random

import numpy as np
import pytest

from boardproof.models.board.kernels import halves
from boardproof.models.board.kernels.groups import runs_of
from boardproof.models.board.kernels.outlook import CoreTask
from boardproof.models.board.kernels.paths import NO_CELLS, Paths
from boardproof.models.board.kernels.relaxation import Knapsack
from boardproof.models.board.kernels.sweep import sweep

AMPLE = 2**40
SEARCHES = {
    "sweep": lambda task: sweep(task, AMPLE, AMPLE, may_cut=False),
    "halves": lambda task: halves.search_halves(task, AMPLE, AMPLE),
}


def every_choice(cells, strides):
    """The sets of cells that one path can stand on, found from the rules alone."""
    onward = []
    for cell in range(cells):
        later = set().union(*(onward[cell - s] if s <= cell else {()} for s in strides))
        onward.append(later | {(*choice, cell) for choice in later})
    return onward[-1]


def random_task(seed):
    """A task whose target is its maximum or less, that maximum, and the value of each fit."""
    rng = random.Random(seed)
    strides = sorted(rng.choice([(2, 3), (1,), (2, 5), (3, 4), rng.sample(range(2, 8), 3)]))
    cells, high = min(22, 5 + 5 * strides[0]), rng.choice([12, 300, 10**6, 2**56])
    weights = [rng.randint(-high if seed % 3 == 0 else 1, high) for _ in range(cells)]
    noise = rng.choice([0, 2, high // 10])
    values = [weight + rng.randint(0, noise) for weight in weights]
    choices = sorted(every_choice(cells, strides))
    capacity = sum(weights[cell] for cell in rng.choice(choices)) + rng.choice([0, high // 50])
    fits = {
        choice: sum(values[cell] for cell in choice)
        for choice in choices
        if sum(weights[cell] for cell in choice) <= capacity
    }
    knapsack = Knapsack(Paths(cells, strides), np.array(values), np.array(weights), capacity)
    runs = runs_of(knapsack, np.empty(0, int), np.flatnonzero(knapsack.paths.joins[::-1]))
    best = max(fits.values())
    return (
        CoreTask(knapsack, runs, capacity, best - rng.choice([0, high]), 2**62, 1.0, NO_CELLS),
        best,
        fits,
    )


@pytest.mark.parametrize("tasks", [50, pytest.param(600, marks=pytest.mark.slow)])
def test_both_find_the_maximum_and_prove_that_nothing_is_better(monkeypatch, tasks):
    monkeypatch.setattr(halves, "WINDOW_PER_OVERHEAD", 0)
    for seed in range(tasks):
        monkeypatch.setattr(halves, "WINDOW", [4, 30, 1000, 1000][seed % 4])
        task, best, fits = random_task(seed)
        for name, search in SEARCHES.items():
            found = search(task)
            assert found.complete and fits[tuple(sorted(found.cells))] == best, (name, seed)
            assert search(task._replace(target=best + 1)) == (None, True), (name, seed)


def test_a_search_that_is_cut_short_says_so():
    task = random_task(1)[0]._replace(target=0)
    assert not sweep(task, 1, AMPLE, may_cut=True).complete
    assert sweep(task, 1, AMPLE, may_cut=False) == (None, False)
    assert sweep(task, AMPLE, 0, may_cut=False) == (None, False)
    assert not halves.search_halves(task, 1, AMPLE).complete
    assert not halves.search_halves(task, AMPLE, 0).complete


def test_halves_that_run_out_of_work_among_their_windows_prove_nothing(monkeypatch):
    monkeypatch.setattr("boardproof.models.board.kernels.sweep.WORK_PER_ITEM", 0)
    weights = np.random.default_rng(0).integers(1, 10**9, 24)
    knapsack = Knapsack(Paths(24, [1]), weights, weights, int(weights.sum()) // 2)
    task = CoreTask(knapsack, [np.arange(24)], knapsack.capacity, 0, 2**62, 1.0, NO_CELLS)
    found = halves.search_halves(task, AMPLE, 1000)
    assert found.cells.size and not found.complete
