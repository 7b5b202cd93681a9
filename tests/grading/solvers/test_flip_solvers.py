"""Right flip programs pass, and each wrong one gets the code that ``check`` gives."""

import sys
from pathlib import Path

import pytest

from boardproof.grading.solvers.verify import verify_solver

PROGRAM = [sys.executable, "-SE", Path(__file__).with_name("flip_program.py")]
FLAWS = {
    "deep": "too-deep",
    "long": "too-long",
    "shallow": "false-no-solution",
    "skips-last": "false-no-solution",
    "impatient": "false-no-solution",
    "wraps": "unreachable-node",
    "transposed": "wrong-label",
    "near-enough": "not-goal",
    "ones": "not-optimal",
    "bad-f": "bad-f",
    "dfs-only": "missing-file",
    "crashes": "crash",
}


def test_a_right_program_passes():
    report = verify_solver("flip", [*PROGRAM, "right"], cases=6)
    assert (report.passed, report.worst_gap) == (True, 0), str(report)


@pytest.mark.slow
def test_only_the_named_algorithms_are_expected():
    assert verify_solver("flip", [*PROGRAM, "dfs-only"], algorithms=["dfs"], cases=2).passed


def test_an_off_by_one_is_shrunk_to_one_move():
    (failure,) = verify_solver("flip", [*PROGRAM, "deep"], cases=3).failures
    assert (failure.code, failure.case, failure.expected) == ("too-deep", "3 1 1 110100000", 1)
    assert "A  1 1 0" in failure.drawing


@pytest.mark.parametrize(
    "flaw",
    [
        pytest.param("first-line", marks=pytest.mark.slow),
        pytest.param("one-number", marks=pytest.mark.slow),
        pytest.param("keeps-closed", marks=pytest.mark.slow),
    ],
)
def test_a_mistake_between_puzzles_is_shrunk_to_two(flaw):
    failure = verify_solver("flip", [*PROGRAM, flaw], cases=12).failures[0]
    assert len(failure.case.split("\n")) == 2
    assert "passes alone" in failure.advice


@pytest.mark.slow
def test_a_last_line_without_a_newline_is_tried_and_saved_so(tmp_path):
    report = verify_solver("flip", [*PROGRAM, "cuts-line"], cases=13, out=tmp_path)
    failure = report.failures[0]
    assert (report.cases_passed, Path(*failure.files).read_text()) == (12, failure.case)
    assert "ends in a newline" in failure.advice


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["right", "zero", "from-1"])
def test_a_right_program_passes_a_default_run(variant):
    report = verify_solver("flip", [*PROGRAM, variant], seed=len(variant))
    assert report.passed, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("flaw", FLAWS)
def test_a_wrong_program_is_caught_on_every_seed(flaw):
    # These first cases are the same for every seed.
    report = verify_solver("flip", [*PROGRAM, flaw], cases=10)
    assert FLAWS[flaw] in [failure.code for failure in report.failures], str(report)
