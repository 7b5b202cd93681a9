"""The checker: against brute force with any prices, and against forged certificates."""

import ast
import copy
import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from boardproof import Board, InputError, generate_board, solve_board
from boardproof.solve import confirm as checker
from boardproof.solve.certificate import write_certificate
from boardproof.solve.confirmation import confirm_certificate

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
CASE = {"most_items": 6, "value_price": 1, "weight_price": 1, "item_fee": 0}
HONEST = {
    "version": 1,
    "capacity": 9,
    "values": [5, 9, 4, 7, 8, 3],
    "weights": [2, 4, 3, 4, 1, 1],
    "strides": [2, 3],
    "status": "optimal",
    "value": 19,
    "path": [5, 3, 1],
    "taken": [5, 3, 1],
    "steps": 100,
    "cases": [CASE],
}
NO_WALK = {"status": "infeasible", "value": None, "path": [], "taken": []}
STRIDE_SETS = [[2, 3], [1], [2], [1, 2], [3, 5], [2, 4, 6], [2, 10**30], [10**30], [3, 4, 5, 6, 7]]


def refusal(data):
    """Why a certificate, or its text, is refused; None if it is confirmed."""
    text = data if isinstance(data, bytes) else json.dumps(data).encode()
    try:
        checker.confirm(checker.parse(text))
    except checker.Refused as reason:
        return str(reason)
    return None


def fitting_walks(data):
    """A legal walk for each value that can be reached, by trying them all."""

    def paths(cell):
        for stride in data["strides"]:
            rests = paths(cell - stride) if stride <= cell else [[]]
            yield from ([cell, *rest] for rest in rests)

    return {
        sum(data["values"][cell] for cell in taken): {"path": list(path), "taken": list(taken)}
        for path in sorted(set(map(tuple, paths(len(data["values"]) - 1))))
        for count in range(len(path) + 1)
        for taken in combinations(path, count)
        if sum(data["weights"][cell] for cell in taken) <= data["capacity"]
    }


def random_board(draw):
    strides = draw.choice([*STRIDE_SETS, draw.sample(range(1, 9), draw.randint(1, 4))])
    cells = draw.randint(1, 7 if 1 in strides else 13)
    high = draw.choice([1, 3, 10, 100, 2**55])

    def numbers():
        low, factor = draw.choice([0, 1, -high]), draw.choice([1, 1, 2, 3])
        return [factor * draw.randint(low, high) for _ in range(cells)]

    values, weights = numbers(), numbers()
    if draw.random() < 0.3:
        values = [weight + high for weight in weights]
    capacity = draw.randint(-high, high * cells // 3)
    return {"capacity": capacity, "values": values, "weights": weights, "strides": strides}


def random_cases(draw, data):
    cells, size = len(data["values"]), max(map(abs, data["values"]))
    ends = sorted({cells, *(draw.randint(0, cells) for _ in range(draw.randint(0, 3)))})
    return [
        {
            "most_items": end,
            "value_price": draw.choice([0, 1, 1, 2, 7, 2**150]),
            "weight_price": draw.choice([0, 1, 1, 2, 7, 2**150]),
            "item_fee": draw.choice([0, 1, -1, draw.randint(-size, size), 2**150, -(2**150)]),
        }
        for end in ends
    ]


@pytest.mark.parametrize("boards", [700, pytest.param(25_000, marks=pytest.mark.slow)])
def test_whatever_the_prices_exactly_the_true_claims_are_confirmed(boards):
    draw = random.Random(boards)
    for _ in range(boards):
        data = HONEST | random_board(draw)
        walks = fitting_walks(data)
        # The runners-up are the false claims that are hardest to refute.
        claims = [{"value": value, **walks[value]} for value in sorted(walks)[-3:]]
        for claim in [*claims, NO_WALK] * 2:
            forged = data | claim | {"cases": random_cases(draw, data)}
            reason = refusal(forged)
            if claim["value"] == max(walks, default=None):
                assert reason is None, forged
            else:
                assert reason and reason.startswith("the claim is false"), forged
                assert int(reason.split()[-2]) in walks, forged


def test_the_sample_is_confirmed_with_its_board():
    assert checker.confirm(HONEST) == (
        "the maximum value is 19 (cells: 6, capacity: 9, strides: 2,3)"
    )
    assert checker.confirm(HONEST | NO_WALK | {"capacity": -1}).startswith("no walk fits")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"taken": [3, 1], "value": 16}, "the claim is false: a walk worth 19 fits"),
        (NO_WALK, "the claim is false"),
        ({"value": 20}, "worth 19, not as stated"),
        ({"value": 18}, "worth 19, not as stated"),
        ({"value": 19.0}, "not as stated"),
        ({"values": [50, 9, 4, 7, 8, 3]}, "the claim is false"),
        ({"values": [5, 9, 4, 7, 8, 4]}, "worth 20, not as stated"),
        ({"weights": [2, 5, 3, 4, 1, 1]}, "over the capacity"),
        ({"capacity": 8}, "over the capacity"),
        ({"strides": [1, 2, 3]}, "the claim is false"),
        ({"strides": [3]}, "not a stride"),
        ({"strides": [0, 2, 3]}, "1 or more"),
        ({"strides": [-2, 2, 3]}, "1 or more"),
        ({"strides": []}, "1 or more"),
        ({"path": []}, "does not begin"),
        ({"path": [3, 1], "taken": [3, 1], "value": 16}, "does not begin"),
        ({"path": [5, 4, 1]}, "not a stride"),
        ({"path": [5, 3]}, "does not end"),
        ({"path": [5, 3, 1, -1]}, "does not end"),
        ({"taken": [5, 5, 1]}, "twice or off the path"),
        ({"taken": [5, 4, 1], "value": 20}, "twice or off the path"),
        ({"taken": [-1, 3, 1]}, "twice or off the path"),
        ({"status": "feasible"}, "status must be"),
        ({"status": "infeasible", "capacity": -1}, "has no value"),
        ({"version": 2, "other": 0}, "version 1"),
        ({"version": True}, "must be an integer"),
        ({"version": 1.0}, "must be an integer"),
        ({"capacity": float("nan")}, "must be an integer"),
        ({"capacity": 10**4000}, "past the limit"),
        ({"values": [5, 9, float("-inf"), 7, 8, 3]}, "list of integers"),
        ({"weights": [2, 4, 3, 4, 1, True]}, "list of integers"),
        ({"weights": [2, 4, 3, 4, 1]}, "one number per cell"),
        ({"values": [], "weights": []}, "one number per cell"),
        ({"bound": 19}, "unknown: ['bound']"),
        ({"steps": 10**18}, "past the limit"),
        ({"cases": []}, "no case covers the walks with 0 items"),
        ({"cases": [CASE | {"most_items": 2}]}, "no case covers the walks with 3 items"),
        ({"cases": [CASE, CASE]}, "must rise"),
        ({"cases": [CASE | {"weight_price": -1}]}, "negative"),
        ({"cases": [CASE | {"value_price": -1}]}, "negative"),
        ({"cases": [CASE | {"value_price": 0.5}]}, "must hold integers"),
        ({"cases": [CASE | {"item_fee": -(10**4000)}]}, "past the limit"),
        ({"cases": [CASE | {"settled": True}]}, "a case needs"),
    ],
)
def test_a_forgery_is_refused_for_its_own_reason(change, reason):
    assert reason in refusal(HONEST | change)


def test_a_changed_capacity_that_lets_more_in_is_refused():
    tight = HONEST | {"capacity": 8, "value": 16, "taken": [3, 1]}
    assert refusal(tight) is None
    assert "a walk worth 19 fits" in refusal(tight | {"capacity": 9})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b"", "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        (json.dumps(HONEST).encode()[:-1], "JSON"),
        (json.dumps(HONEST).encode() * 2, "JSON"),
        (b"[" * 200_000 + b"]" * 200_000, "JSON"),
        (b'{"version": ' + b"9" * 100_000 + b"}", "JSON"),
        (b'{"value": 99, ' + json.dumps(HONEST).encode()[1:], "given twice"),
        (b"[1]", "not a certificate"),
        (b"null", "not a certificate"),
    ],
    ids=range(9),
)
def test_a_malformed_file_is_refused(text, reason):
    assert reason in refusal(text)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(checker, "MOST_BYTES", 100)
    assert "past the limit" in refusal(HONEST)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_certificate_survives_an_editor(encoding):
    text = json.dumps(HONEST, indent=4, sort_keys=True).replace("\n", "\r\n")
    assert refusal(text.encode(encoding)) is None


def altered(data):
    """The certificate with one field, of its own or of a case, changed or missing."""
    odd = [None, True, "1", 1.5, [], {}, [[]], [None], 0, 1, -1, 2**100, -(2**100), 10**400]
    for at in [None, *range(len(data["cases"]))]:
        for key in data if at is None else data["cases"][at]:
            for change in ["missing", "more", "less", *odd]:
                forged = copy.deepcopy(data)
                holder = forged if at is None else forged["cases"][at]
                if change == "missing":
                    del holder[key]
                elif change in ("more", "less") and type(holder[key]) is int:
                    holder[key] += 1 if change == "more" else -1
                else:
                    holder[key] = change
                yield key, forged


def test_no_change_to_one_field_gets_a_worse_walk_confirmed():
    board = generate_board(14, family="strongly-correlated", capacity=1500)
    data = HONEST | {"capacity": 1500, "values": board.values, "weights": board.weights}
    walks = fitting_walks(data)
    second = sorted(walks)[-2]
    cases = [CASE | {"most_items": 3, "item_fee": 100}, CASE | {"most_items": 14, "item_fee": -9}]
    data |= {"value": second, **walks[second], "cases": cases}
    for key, forged in altered(data):
        if refusal(forged) is None:  # Only by making the claim true.
            assert key == "capacity" and max(fitting_walks(forged)) == second


def test_every_field_is_needed():
    for key in HONEST:
        assert refusal({k: v for k, v in HONEST.items() if k != key})
    for key in CASE:
        assert refusal(HONEST | {"cases": [{k: v for k, v in CASE.items() if k != key}]})


def test_a_worse_walk_under_real_prices_is_refuted_on_a_long_board(tmp_path):
    board = generate_board(2000, max_weight=10**6)
    write_certificate(board, solve_board(board), tmp_path / "proof")
    data = json.loads((tmp_path / "proof").read_text())
    assert "the claim is false" in refusal(data | {"capacity": board.capacity + 20_000})
    least = min(data["taken"], key=board.values.__getitem__)
    data["taken"].remove(least)
    data["value"] -= board.values[least]
    assert "the claim is false" in refusal(data)


def test_an_endless_search_is_stopped_and_the_claim_is_not_called_false(tmp_path, monkeypatch):
    board = generate_board(2000, family="subset-sum", max_weight=10**6)
    write_certificate(board, solve_board(board), tmp_path / "proof")
    data = json.loads((tmp_path / "proof").read_text())
    data["cases"][0]["weight_price"] = 0
    monkeypatch.setattr(checker, "FREE_STEPS", 50_000)
    assert refusal(data) == "the claim is undecided at the limit of 50,000 steps"


def test_many_strides_on_many_cells_are_stopped_before_the_work():
    cells = 100_000
    data = HONEST | NO_WALK | {"values": [1] * cells, "weights": [1] * cells}
    assert "undecided" in refusal(data | {"strides": list(range(50_000, cells))})


def test_the_checker_is_short_and_imports_only_the_standard_library():
    source = Path(checker.__file__).read_text(encoding="utf-8")
    lines = [line for line in source.splitlines() if not line.lstrip().startswith('"""')]
    assert len(lines) <= 250
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= sys.stdlib_module_names
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0 and node.module.split(".")[0] in sys.stdlib_module_names


def test_the_checker_runs_alone(tmp_path):
    (tmp_path / "true").write_text(json.dumps(HONEST))
    (tmp_path / "false").write_text(json.dumps(HONEST | NO_WALK))
    shutil.copy(checker.__file__, tmp_path)

    def run(folder, *names):
        command = [sys.executable, "-E", "-S", "confirm.py", *(tmp_path / name for name in names)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert not done.stderr
        return done.returncode, done.stdout.partition(":")[0]

    assert run(tmp_path, "true") == run(Path(checker.__file__).parent, "true") == (0, "Confirmed")
    for names in (["false"], ["missing"], [], ["true", "true"]):
        assert run(tmp_path, *names) == (1, "Not confirmed")


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ({"capacity": 10}, "its capacity is 9, not 10"),
        ({"values": [5, 9, 4, 7, 1, 3]}, "its value on cell 4 is 8, not 1"),
        ({"weights": [1, 4, 3, 4, 1, 1]}, "its weight on cell 0 is 2, not 1"),
        ({"values": [1], "weights": [1]}, "its number of cells is 6, not 1"),
        ({"strides": [2]}, "its strides are 2,3, not 2"),
    ],
)
def test_a_certificate_is_held_against_the_given_board(tmp_path, change, difference):
    (path := tmp_path / "proof").write_text(json.dumps(HONEST | {"strides": [3, 2, 2]}))
    own = confirm_certificate(path, BOARD)
    assert own and (own.status, own.value, own.strides) == ("optimal", 19, (2, 3))
    other = confirm_certificate(path, replace(BOARD, **change))
    assert not other and other.value is None and other.reason.endswith(difference)


@pytest.mark.parametrize("arguments", [(None,), (HONEST,), ("a\0b",), ("missing",), ("-", "board")])
def test_bad_arguments_are_input_errors(arguments):
    with pytest.raises(InputError):
        confirm_certificate(*arguments)


def test_a_total_is_beaten_only_by_one_with_the_same_fees():
    """One with other fees has another number of items, so its walks may belong to another case."""
    search = checker.Search(checker.Claim(HONEST), q=1, p=1, fee=1, needed=0)
    assert search.prune([(4, 7, 1), (4, 7, 2), (5, 8, 1)], least=0) == [(5, 8, 1), (4, 7, 2)]


@pytest.mark.parametrize(
    ("ends", "reason"),
    [
        ([1], "no case covers the walks with 2 items"),
        ([], "no case covers the walks with 0 items"),
        ([1, 1], "most_items must rise"),
        ([1, 0], "most_items must rise"),
        ([1, 2], "the claim is false"),
        ([3], "most_items must rise, up to the number of cells"),
    ],
)
def test_the_cases_must_cover_every_number_of_items(ends, reason):
    """Both items fit, so the maximum is 2. No walk of at most one item beats the claim of 1."""
    board = {"capacity": 0, "values": [1, 1], "weights": [0, 0], "strides": [1]}
    claim = {"status": "optimal", "value": 1, "path": [1, 0], "taken": [1]}
    prices = {"value_price": 1, "weight_price": 0, "item_fee": 1}
    cases = [prices | {"most_items": end} for end in ends]
    assert reason in refusal({"version": 1, **board, **claim, "steps": 10, "cases": cases})
