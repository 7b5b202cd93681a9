import random
from itertools import combinations

import pytest
from ortools.sat.python import cp_model

from boardproof import (
    Board,
    ContradictionError,
    InputError,
    Interrupted,
    confirm_certificate,
    generate_board,
    write_certificate,
)
from boardproof.models.cpsat import CpSatRun
from boardproof.solve.board_model import board_model

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])


def summary(result):
    return result.status, result.value, result.bound


def test_the_plain_model_gives_the_maximum():
    result = board_model(BOARD).solve()
    assert (*summary(result), result.weight) == ("optimal", 19, 19, 9)
    assert (result.path, result.taken, result.method) == ((5, 3, 1), (5, 3, 1), "cpsat")


def test_at_most_k_items_agrees_with_brute_force():
    rng = random.Random(0)
    for _ in range(25):
        values, weights = ([rng.randint(-3, 9) for _ in range(10)] for _ in range(2))
        capacity, most = rng.randint(-4, 15), rng.randint(0, 3)
        best = max(
            (
                sum(values[cell] for cell in cells)
                for count in range(most + 1)
                for cells in combinations([*range(8), 9], count)  # No stride reaches cell 8.
                if all(cell + 1 not in cells for cell in cells)
                and sum(weights[cell] for cell in cells) <= capacity
            ),
            default=None,
        )
        extended = board_model(Board(capacity, values, weights))
        extended.model.add(sum(extended.take) <= most)
        status = "infeasible" if best is None else "optimal"
        assert summary(extended.solve()) == (status, best, best)


def test_constraints_can_be_added_between_solves():
    extended = board_model(BOARD)
    extended.model.add(extended.visit[2] == 1)
    result = extended.solve()
    assert (result.value, result.path) == (12, (5, 2, 0))
    extended.model.add(extended.take[3] == 1)
    result = extended.solve()
    assert (*summary(result), result.path) == ("infeasible", None, None, ())


def test_a_forced_loss_is_not_replaced_by_taking_nothing():
    extended = board_model(Board(5, [-4], [1]))
    extended.model.add(extended.take[0] == 1)
    assert summary(extended.solve(time_limit=0)) == ("unknown", None, 0)
    assert summary(extended.solve()) == ("optimal", -4, -4)


def test_the_users_own_variables_and_global_constraints_work_without_presolve():
    extended = board_model(BOARD)
    model = extended.model
    count, square = model.new_int_var(0, 6, "count"), model.new_int_var(0, 4, "square")
    model.add(count == sum(extended.take))
    model.add_multiplication_equality(square, [count, count])
    model.add_forbidden_assignments([extended.take[3], extended.take[1]], [(1, 1)])
    assert summary(extended.solve()) == ("optimal", 12, 12)


def test_another_objective_proves_no_bound_on_the_value():
    extended = board_model(BOARD)
    extended.model.add(extended.value >= 12)
    extended.model.minimize(extended.weight)
    result = extended.solve()
    assert (*summary(result), result.weight) == ("optimal", 12, None, 5)
    assert summary(extended.solve(time_limit=0)) == ("unknown", None, None)
    extended.model.maximize(extended.value)
    assert summary(extended.solve()) == ("optimal", 19, 19)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda m: m.model.minimize(m.value), ("optimal", 0, None)),
        (lambda m: m.model.maximize(2 * m.value), ("optimal", 19, None)),
        (lambda m: m.model.maximize(m.value + 5), ("optimal", 19, None)),
        (lambda m: m.model.maximize(0.5 * m.value), ("feasible", 19, None)),
        (
            lambda m: (m.model.clear_objective(), m.model.add(m.value == 16)),
            ("feasible", 16, None),
        ),
        (
            lambda m: (m.model.minimize(m.weight), m.model.add(m.value == 20)),
            ("infeasible", None, None),
        ),
    ],
)
def test_only_what_was_proved_is_claimed(change, expected):
    extended = board_model(BOARD)
    change(extended)
    assert summary(extended.solve()) == expected


@pytest.mark.parametrize("own_objective", [True, False])
def test_a_walk_that_breaks_the_rules_is_never_returned(monkeypatch, own_objective):
    extended = board_model(BOARD)
    if not own_objective:
        extended.model.minimize(extended.weight)
    monkeypatch.setattr(CpSatRun, "chosen", lambda run, variables: [1, 4, 5])
    with pytest.raises(ContradictionError, match="no stride"):
        extended.solve()


def test_ctrl_c_keeps_the_walk_so_far_and_calls_it_unproved(monkeypatch):
    solve = CpSatRun.solve

    def stop_at_the_first_walk(run):
        run.parameters.stop_after_first_solution = True
        try:
            solve(run)
        finally:
            raise KeyboardInterrupt

    monkeypatch.setattr(CpSatRun, "solve", stop_at_the_first_walk)
    with pytest.raises(Interrupted) as stop:
        board_model(generate_board(60, family="subset-sum", max_weight=10**9)).solve()
    result = stop.value.partial
    assert result.status == "feasible" and result.value < result.bound


def test_wrong_arguments_and_invalid_models_are_input_errors():
    with pytest.raises(InputError, match="expected Board"):
        board_model("board.txt")
    extended = board_model(BOARD)
    with pytest.raises(InputError, match="time limit"):
        extended.solve("soon")
    extended.model.new_int_var(cp_model.INT_MIN, cp_model.INT_MAX, "vast")
    with pytest.raises(InputError, match="extended model"):
        extended.solve()


@pytest.mark.parametrize(
    "extend",
    [
        lambda extended: extended.model.add(sum(extended.take) <= 2),
        lambda extended: extended.model.add(sum(extended.take) == 6),
        lambda extended: extended.model.minimize(extended.weight),
    ],
    ids=["a constraint", "an impossible constraint", "another objective"],
)
def test_certificates_do_not_cover_what_was_added(tmp_path, extend):
    extended = board_model(BOARD)
    extend(extended)
    with pytest.raises(InputError, match="certificates do not cover added constraints") as refusal:
        write_certificate(BOARD, extended.solve(), tmp_path / "proof.json")
    assert "false" not in str(refusal.value) and not list(tmp_path.iterdir())


def test_a_models_answer_is_certified_where_it_is_the_plain_boards(tmp_path):
    write_certificate(BOARD, board_model(BOARD).solve(), tmp_path / "proof.json")
    assert confirm_certificate(tmp_path / "proof.json", BOARD).value == 19
