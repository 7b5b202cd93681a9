"""The hard families: their definitions, and their proofs at full size."""

import csv
import math
import random
from fractions import Fraction

import pytest

from boardproof import Board, generate_board, solve_board
from boardproof.solve.generate.boards import HARD_FAMILIES, SPANNERS


@pytest.mark.parametrize(
    ("family", "values"),
    [  # The first items of Pisinger's published instances 14, 15 and 16, with a range of 1,000.
        ("mstr", [786, 1115, 456, 472]),
        ("pceil", [588, 915, 156, 273]),
        ("circle", [942, 1120, 516, 671]),
    ],
)
def test_values_are_the_published_ones(family, values):
    rule = HARD_FAMILIES[family]
    assert [rule(weight, 1000, None)[0] for weight in (586, 915, 156, 272)] == values
    board = generate_board(50, family=family)
    assert list(board.values) == [rule(weight, 1000, None)[0] for weight in board.weights]


@pytest.mark.parametrize("family", SPANNERS)
def test_a_spanner_holds_ten_multiples_of_two_items(family):
    board, lines = generate_board(500, family=family, max_weight=10**6), {}
    for value, weight in zip(board.values, board.weights, strict=True):
        lines.setdefault(Fraction(value, weight), set()).add(weight)
    assert len(lines) == 2
    for ratio, weights in lines.items():
        least = min(weights)
        assert least <= 200_000 and weights == {least * times for times in range(1, 11)}
        assert "strongly" not in family or (ratio - 1) * least == 20_000


@pytest.mark.parametrize(
    ("start", "values"),
    [
        ("u", (971, 405, 50)),
        ("w", (270, 471, 19)),
        ("st", (432, 1071, 255)),
        ("i", (332, 971, 155)),
        ("a", (431, 503, 177)),
        ("su", (332, 971, 155)),
    ],
)
def test_the_classic_families_keep_their_short_names_and_their_boards(start, values):
    assert generate_board(3, family=start, seed=7).values == values


@pytest.mark.slow
@pytest.mark.parametrize("max_weight", [10**3, 10**6])
@pytest.mark.parametrize("family", SPANNERS | HARD_FAMILIES)
def test_two_thousand_cells_are_proved(family, max_weight):
    made = generate_board(2000, family=family, max_weight=max_weight, seed=1)
    assert solve_board(Board(sum(made.weights) // 5, made.values, made.weights)).status == "optimal"


@pytest.mark.parametrize("cells", [58, pytest.param(70, marks=pytest.mark.slow)])
def test_a_planted_subset_sum_is_found(cells):
    rng = random.Random(0)
    weights, capacity, cell = [rng.randint(1, 10**15) for _ in range(cells)], 0, cells - 1
    while cell >= 0:
        capacity += weights[cell] * (rng.random() < 0.6)
        cell -= rng.choice((2, 3))
    result = solve_board(Board(capacity, weights, weights))
    assert (result.status, result.value) == ("optimal", capacity)


@pytest.mark.parametrize(
    "combo_seconds", [(0, 10), pytest.param((10, math.inf), marks=pytest.mark.slow)]
)
def test_published_optima_of_hard_knapsacks(cases, combo_seconds):
    folder, (least, most) = cases / "knapsack-hard", combo_seconds
    with (folder / "optima.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    rows = [row for row in rows if least <= float(row["combo_seconds"] or 0) < most]
    assert rows
    for row in rows:
        count, *numbers, capacity = map(int, (folder / row["file"]).read_text().split())
        values, weights = [0] * (2 * count - 1), [0] * (2 * count - 1)
        values[::2], weights[::2] = numbers[1::3], numbers[2::3]
        result = solve_board(Board(capacity, values, weights))
        assert (result.status, result.value) == ("optimal", int(row["optimum"])), row
