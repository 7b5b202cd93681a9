"""--where, --all and --explain against brute force, and the expressions that are refused."""

import random
from itertools import combinations, product

import pytest
from reference import scrambled

import boardproof as bp
from boardproof.models.board import whole_model
from boardproof.models.cpsat import CpSatRun
from boardproof.models.deadline import OutOfTime

BOARD = bp.Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
ALL_BLACK = bp.FlipPuzzle(4, 1, 1, "1" * 16)
SEEDS = [range(60), pytest.param(range(60, 900), marks=pytest.mark.slow)]
RELATIONS = ["<=", "<", ">=", ">", "==", "!="]


def holds(text, names):
    found = eval(text, dict(names))
    return all(found) if isinstance(found, list) else found


def walks(board):
    """What a constraint sees of every walk, whatever it weighs."""

    def paths(cell):
        if cell < 0:
            return {()}
        return {(cell, *rest) for stride in board.strides for rest in paths(cell - stride)}

    for path in paths(board.start):
        for takes in product((0, 1), repeat=len(path)):
            taken = [cell for cell, takes_it in zip(path, takes, strict=True) if takes_it]
            yield {
                "take": [int(cell in taken) for cell in range(board.cells)],
                "visit": [int(cell in path) for cell in range(board.cells)],
                "value": sum(board.values[cell] for cell in taken),
                "weight": sum(board.weights[cell] for cell in taken),
                "values": board.values,
                "cells": board.cells,
                "chosen": tuple(taken),
                "path": path,
            }


def random_board_constraint(rng, cells):
    i, j, relation = rng.randrange(cells), rng.randrange(cells), rng.choice(RELATIONS)
    return rng.choice(
        [
            f"sum(take) {relation} {rng.randint(0, 3)}",
            f"take[{i}] {relation} visit[{j}]",
            f"visit[{i}] == {rng.randint(0, 1)}",
            f"{rng.randint(-3, 9)} {relation} weight - 2 * take[{i}]",
            f"1 - take[{i}] {relation} -take[{j}] + 1",
            f"value {rng.choice(RELATIONS[:4])} {rng.randint(0, 20)} / 2",
            "[take[i] + take[i + 2] <= 1 for i in range(cells - 2)]",
            f"sum(take[i] for i in range(cells) if values[i] > 3) {relation} 1",
            f"sum(take[{i}:]) {relation} 1",
        ]
    )


def check_answers(result, optimum, where, candidates, score, best):
    """Hold the optimum, the conflict and each ``without`` against all the candidates."""

    def feasible(texts):
        return [one for one in candidates if all(holds(text, one) for text in texts)]

    assert optimum == best(map(score, feasible(where)), default=None)
    for at, text in enumerate(where):
        without = best(map(score, feasible(where[:at] + where[at + 1 :])), default=None)
        assert (result.constraints[at].where, result.constraints[at].without) == (text, without)
    assert result and result.all_listed
    assert (result.conflict is not None) == (optimum is None and bool(where))
    if result.conflict is not None:
        assert set(result.conflict) <= set(where) and not feasible(result.conflict)
        fewer = len(result.conflict) - 1
        assert fewer < 0 or all(map(feasible, combinations(result.conflict, fewer)))
    return [one for one in feasible(where) if score(one) == optimum]


@pytest.mark.parametrize("seeds", SEEDS)
def test_boards_agree_with_brute_force(seeds):
    conflicts = 0
    for rng in map(random.Random, seeds):
        cells = rng.randint(1, 7)
        values, weights = ([rng.randint(-2, 5) for _ in range(cells)] for _ in "vw")
        strides = rng.choice([(2, 3), (2, 3), (1,), (2,), (2, 4), (3, 4), (9,)])
        board = bp.Board(rng.randint(-1, 9), values, weights, strides)
        where = [random_board_constraint(rng, cells) for _ in range(rng.randint(0, 3))]
        result = bp.solve_board(board, where=where, all_solutions=True, most=999, explain=True)
        every = list(walks(board))
        fitting = [one for one in every if one["weight"] <= board.capacity]
        optima = check_answers(result, result.value, where, fitting, lambda w: w["value"], max)
        assert sorted(one.taken for one in result.solutions) == sorted(
            {w["chosen"] for w in optima}
        )
        legal = {(one["chosen"], one["path"]) for one in optima}
        assert {(one.taken, one.path) for one in result.solutions} <= legal
        roomy = [one["value"] for one in every if all(holds(text, one) for text in where)]
        lifted = result.constraints[-1]
        assert (lifted.where, lifted.without) == ("capacity", max(roomy, default=None))
        conflicts += bool(result.conflict)
    assert conflicts


@pytest.fixture(scope="module")
def solutions_of_4_by_4():
    """Each board with the sets of presses that clear it."""
    boards = [0]
    for move in range(16):
        touch = int(scrambled(4, [move]), 2)
        boards += [board ^ touch for board in boards]
    solutions = {}
    for presses, board in enumerate(boards):
        solutions.setdefault(board, []).append([presses >> move & 1 for move in range(16)])
    return solutions


@pytest.mark.parametrize("seeds", SEEDS)
def test_flip_puzzles_agree_with_brute_force(seeds, solutions_of_4_by_4):
    labels = [row + column for row in "ABCD" for column in "1234"]
    for rng in map(random.Random, seeds):
        board = rng.choice([*rng.sample(list(solutions_of_4_by_4), 9), rng.getrandbits(16)])
        where = []
        for _ in range(rng.randint(0, 3)):
            (a, b), relation = rng.sample(labels, 2), rng.choice(RELATIONS)
            count = f"sum(presses) {relation} {rng.randint(4, 10)}"
            where.append(rng.choice([f"press['{a}'] {relation} press['{b}']", count]))
        puzzle = bp.FlipPuzzle(4, 1, 1, f"{board:016b}")
        result = bp.solve_exact(puzzle, where=where, all_solutions=True, explain=True)
        every = [
            {"presses": presses, "press": dict(zip(labels, presses, strict=True))}
            for presses in solutions_of_4_by_4.get(board, [])
        ]
        optima = check_answers(result, result.moves, where, every, lambda s: sum(s["presses"]), min)
        expected = [tuple(label for label in labels if one["press"][label]) for one in optima]
        assert sorted(one.presses for one in result.solutions) == sorted(expected)
        assert str(result)


@pytest.mark.parametrize(
    "text",
    [
        "sum(taek) <= 3",
        "[taek[i] <= 1 for i in range(0)]",
        "take[6] == 1",
        "take[-1] == 1",
        "[take[i] + take[i - 2] <= 1 for i in range(cells)]",
        "[sum(take[i - 2 : i + 1]) <= 1 for i in range(cells)]",
        "sum(take[6:9]) <= 1",
        "sum(take[3:1]) == 0",
        "[take[i] == 0 for i in range(cells) if values == 9]",
        "take[0] * take[1] == 0",
        "value / 2 <= 4",
        "0.5 * value <= 4",
        "value == 4.5",
        "value <= 1e999",
        "2**62 * take[0] <= 1",
        "sum(take)",
        "take[0], take[1] == 1",
        "take == 0",
        "take <= 1",
        "cells > 3",
        "",
        "take[0] = 1",
        "take[1] == 1 and take[3] == 1",
        "take[1] == 1 or take[3] == 1",
        "not take[1]",
        "take[1] == (1 if take[3] else 0)",
        "max(take[1], take[3]) == 0",
        "1 <= sum(take) <= 2",
        "all(take[i] == 0 for i in range(3))",
        "take[1] in (0, 1)",
        "[take[i] == 0 for i in range(cells) if visit[i] is None]",
        "(take[1] == 1) == (take[3] == 1)",
        "(take[1] == 1) + (take[3] == 1) <= 1",
        "values[take[0]] >= 1",
        "press['A1'] == 0",
    ],
)
def test_what_is_no_linear_constraint_is_refused_and_quoted(text):
    with pytest.raises(bp.InputError) as refusal:
        bp.solve_board(BOARD, where=text)
    assert f"`{text}`" in str(refusal.value)


@pytest.mark.parametrize("text", ["press['E1'] == 0", "press[0] == 0", "presses >= 5"])
def test_a_token_off_the_board_is_refused(text):
    with pytest.raises(bp.InputError, match="press"):
        bp.solve_exact(ALL_BLACK, where=[text])


def test_an_answer_that_breaks_a_constraint_is_our_bug(monkeypatch):
    monkeypatch.setattr(whole_model, "add_rows", lambda *arguments: None)
    with pytest.raises(bp.ContradictionError):
        bp.solve_board(BOARD, where="sum(take) <= 2")


def test_most_cuts_the_list_and_says_so():
    board = bp.Board(1, [1] * 5, [1] * 5, strides=[1])
    for most, all_listed in (4, False), (5, True):
        result = bp.solve_board(board, all_solutions=True, most=most)
        assert (len(result.solutions), result.all_listed, bool(result)) == (most, all_listed, True)


@pytest.mark.parametrize(("stop", "code"), [(OutOfTime, 3), (KeyboardInterrupt, 130)])
@pytest.mark.parametrize("runs", [0, 1])
@pytest.mark.parametrize(
    "flags",
    [["--all"], ["--explain", "--where", "value >= 1"], ["--where", "value >= 17"]],
)
def test_a_stop_gives_what_is_known_and_says_so(cli, root, monkeypatch, stop, code, runs, flags):
    solve, left = CpSatRun.solve, iter(range(runs))

    def stopping(*arguments, **keywords):
        if next(left, None) is None:
            raise stop
        solve(*arguments, **keywords)

    monkeypatch.setattr(CpSatRun, "solve", stopping)
    arguments = "board", root / "inputs" / "board.txt", "--where", "sum(take) <= 2", *flags
    result = cli(*arguments, "--json", code=code)
    assert "stopped the solve" in result.stderr and not result.data["all_listed"]
    assert (result.data["status"] == "unknown") == (runs == 0) != bool(result.data["unfinished"])


def test_no_certificate_covers_a_constraint(cli, root, tmp_path):
    file = root / "inputs" / "board.txt"
    cli("board", file, "--where", "value >= 0", "--certificate", "proof.json", code=2)
    with pytest.raises(bp.InputError):
        bp.write_certificate(BOARD, bp.solve_board(BOARD, where="value >= 0"), "proof.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "flags", [["--where", "value >= 0", "--method", "dp"], ["--most", 3], ["--most", 100]]
)
def test_a_flag_that_would_have_no_effect_is_refused(cli, root, flags):
    cli("board", root / "inputs" / "board.txt", *flags, code=2)


def test_an_empty_list_is_said_to_rule_nothing_out():
    with pytest.warns(bp.InputWarning, match="empty"):
        assert bp.solve_board(BOARD, where="[take[i] == 0 for i in range(cells - 6)]").value == 19


def test_the_commands_give_the_documented_keys(cli, root):
    file = root / "inputs" / "board.txt"
    data = cli("board", file, "--where", "sum(take) <= 2", "--all", "--explain", "--json").data
    assert (data["solutions"], data["conflict"]) == ([{"path": [5, 3, 1], "taken": [3, 1]}], None)
    assert data["constraints"][0] == {"where": "sum(take) <= 2", "without": 19}
    flags = "--where", 'press["A2"] == 0', "--all", "--json"
    (data,) = cli("exact", "-", *flags, stdin=str(ALL_BLACK)).data["puzzles"]
    assert data["solutions"] == [{"presses": ["A3", "B1", "C4", "D2"]}] and data["all_listed"]
