"""Constrained boards against a hand-written CP-SAT model with default settings, and --all."""

from functools import partial
from time import perf_counter

from harness import CAP_SECONDS, heading, measure, row
from ortools.sat.python import cp_model

from boardproof import FlipPuzzle, generate_board, solve_board, solve_exact

CELLS = 10_000
CASES = [
    ("uncorrelated", "sum(take) <= 1000"),
    ("uncorrelated", "[take[i] + take[i + 2] <= 1 for i in range(cells - 2)]"),
    ("uncorrelated", "take[17] + take[5000] == 2"),
    ("weakly-correlated", "sum(take[:5000]) >= 2 * sum(take[5000:])"),
    ("uncorrelated", "visit[5000] == 0"),
]


def ours(family, where):
    board = generate_board(CELLS, family=family, seed=27)
    started = perf_counter()
    result = solve_board(board, where=where, time_limit=CAP_SECONDS)
    return perf_counter() - started, result.value if result else None


def by_hand(family, where):
    """The shortest model for strides 2 and 3. It has visits only if the constraint needs them."""
    board = generate_board(CELLS, family=family, seed=27)
    started, model = perf_counter(), cp_model.CpModel()
    take = visit = [model.new_bool_var("") for _ in range(CELLS)]
    if "visit" in where:
        visit = [model.new_bool_var("") for _ in range(CELLS)]
        for cell in range(CELLS):
            model.add_implication(take[cell], visit[cell])
            if cell >= 3:
                model.add(visit[cell] <= visit[cell - 2] + visit[cell - 3])
        model.add(visit[-1] == 1)
    model.add(visit[-2] == 0)
    for cell in range(CELLS - 1):
        model.add(visit[cell] + visit[cell + 1] <= 1)
    model.add(cp_model.LinearExpr.weighted_sum(take, board.weights) <= board.capacity)
    model.maximize(cp_model.LinearExpr.weighted_sum(take, board.values))
    rows = eval(where, {"take": take, "visit": visit, "cells": CELLS})
    for one in rows if isinstance(rows, list) else [rows]:
        model.add(one)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CAP_SECONDS
    is_proved = solver.solve(model) == cp_model.OPTIMAL
    return perf_counter() - started, round(solver.objective_value) if is_proved else None


def optima(solve, puzzle):
    started = perf_counter()
    count = len(solve(puzzle, all_solutions=True).solutions)
    return perf_counter() - started, count


def shown(run):
    return f"{run.seconds:.1f} s" if run.detail is not None else f"no proof in {CAP_SECONDS} s"


def main():
    heading(f"{CELLS:,} cells with a constraint", "family | constraint | ours | by hand | ratio")
    for family, where in CASES:
        own, peer = (measure(partial(solve, family, where)) for solve in (ours, by_hand))
        assert None in (own.detail, peer.detail) or own.detail == peer.detail
        row(family, f"`{where}`", shown(own), shown(peer), f"{own.seconds / peer.seconds:.2f}")
    heading("Listing optima", "puzzle | listed | time")
    for name, solve, puzzle in (
        ("100 cells, subset-sum", solve_board, generate_board(100, family="subset-sum", seed=27)),
        ("9 x 9, all black", solve_exact, FlipPuzzle(9, 0, 0, "1" * 81)),
    ):
        run = measure(partial(optima, solve, puzzle))
        row(name, run.detail, shown(run))
