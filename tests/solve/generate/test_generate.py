import pytest
from reference import all_distances

from boardproof import InputError, generate_board, generate_flip, solve_exact
from boardproof.solve.generate.boards import FAMILIES


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_every_optimum_that_exists_is_made_and_the_next_is_refused(size):
    distances = all_distances(size)
    most = max(distances.values())
    for optimum in range(most + 1):
        puzzles = generate_flip(size, optimum=optimum, count=3, seed=optimum)
        assert [distances[puzzle.tokens] for puzzle in puzzles] == [optimum] * 3
        assert all(puzzle.max_d > optimum for puzzle in puzzles)
    with pytest.raises(InputError, match=f"at most {most} moves"):
        generate_flip(size, optimum=most + 1)


@pytest.mark.parametrize(("size", "optimum"), [(5, 15), (5, 8), (6, 36), (9, 35), (16, 110)])
def test_hard_boards(size, optimum):
    puzzles = generate_flip(size, optimum=optimum, count=4)
    assert [solve_exact(puzzle).moves for puzzle in puzzles] == [optimum] * 4


@pytest.mark.parametrize("size", [4, 5, 9, 16])
def test_solvable_by_default_and_unsolvable_on_request(size):
    assert {solve_exact(p).status for p in generate_flip(size, count=9)} == {"optimal"}
    unsolvable = generate_flip(size, count=9, unsolvable=True)
    assert {solve_exact(p).status for p in unsolvable} == {"unsolvable"}


def test_puzzles_differ_while_they_can():
    assert len({puzzle.tokens for puzzle in generate_flip(3, optimum=1, count=12)}) == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("flip --size 5 --optimum 16", "at most 15 moves"),
        ("flip --size 3 --unsolvable", "every 3 x 3 board is solvable"),
        ("flip --size 4 --unsolvable --optimum 2", "one or the other"),
        ("flip --size 17", "from 1 to 16"),
        ("board --cells 0", "cells"),
        ("board --cells 5 --family s", "expected one of"),
    ],
)
def test_refusals(cli, arguments, message):
    assert message in cli("generate", *arguments.split(), code=2).stderr


@pytest.mark.parametrize("kind", ["flip --size 3 --max-d 9 --max-l 7", "board --cells 60"])
def test_output_is_repeatable_input(cli, kind):
    first, again, other = (cli("generate", *kind.split(), "--seed", s).stdout for s in (1, 1, 2))
    assert first == again != other
    assert first.startswith(("3 9 7 ", "60\n"))
    assert cli(kind.split()[0], "-", "--json", stdin=first).data


@pytest.mark.parametrize(
    ("family", "low", "high"),
    list(zip(FAMILIES, [-999, -100, 100, -100, 98, 0], [999, 100, 100, -100, 102, 0], strict=True)),
)
def test_families(family, low, high):
    board = generate_board(2000, family=family)
    margins = [value - weight for value, weight in zip(board.values, board.weights, strict=True)]
    assert low <= min(margins) <= max(margins) <= high
    assert max(margins) - min(margins) >= 0.9 * (high - low)
    assert min(board.values) > 0 and board.capacity == sum(board.weights) // 10
