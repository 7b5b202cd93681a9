"""Calling users' code: interrupts that it swallows, and the line that an error names."""

import pickle
import sys
from contextlib import suppress

import pytest

from boardproof import BoardproofError, HeuristicError, InputError, audit_heuristic, search_problem
from boardproof.formats.safe_write import write_whole
from boardproof.solve.usercode import loading
from boardproof.solve.usercode.heuristic import load_heuristic
from boardproof.solve.usercode.interrupts import call_user, flag_interrupt


def swallow_a_signal(arrivals):
    """Do what the signal handler does, inside a bare except."""
    with suppress(BaseException):
        flag_interrupt(sys._getframe(), lambda: arrivals.append("arrived"))
        raise KeyboardInterrupt


@pytest.mark.parametrize("deaf", ["init", "is_goal", "successors", "heuristic", "show", "tie_key"])
def test_no_method_of_a_problem_can_swallow_an_interrupt(deaf):
    arrivals = []

    def running(method):
        if method == deaf and not arrivals:
            swallow_a_signal(arrivals)

    class Steps:
        start = 0

        def __init__(self):
            running("init")

        def successors(self, n):
            yield "up", n + 1, 1
            running("successors")

        def is_goal(self, n):
            return running("is_goal") or n == 2

        def heuristic(self, n):
            return running("heuristic") or 0

        def show(self, n):
            return running("show") or str(n)

        def tie_key(self, n):
            return running("tie_key") or n

    with pytest.raises(KeyboardInterrupt):
        search_problem(Steps, algorithms=["astar"])
    assert arrivals == ["arrived"]
    assert search_problem(Steps, algorithms=["astar"]).optimum == 2  # The flag is down again.


def test_an_interrupt_passes_every_level_of_a_users_code():
    arrivals = []

    def outer():
        for inner in swallow_a_signal, len:
            with suppress(BaseException):
                call_user(inner, arrivals)
        return list(arrivals)

    with pytest.raises(KeyboardInterrupt):
        call_user(outer)
    assert arrivals == ["arrived"]


def test_a_signal_in_our_own_code_sets_no_flag():
    assert not flag_interrupt(sys._getframe(), print)
    assert call_user(abs, -1) == 1


def test_an_error_names_the_users_line_and_none_of_ours(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("import boardproof\ndef h(rows):\n    return boardproof.generate_flip(0)\n")
    with pytest.raises(HeuristicError, match=r"\(in h, line 3\)"):
        audit_heuristic(f"{file}:h", 2)
    with pytest.raises(InputError) as failure:
        loading.attempt("this", divmod, 1, 0)
    assert "line" not in str(failure.value)


def test_a_heuristic_travels_without_its_file(tmp_path):
    (tmp_path / "mine.py").write_text("def h(state):\n    return 7\n")
    sent = pickle.dumps(load_heuristic(f"{tmp_path / 'mine.py'}:h"))
    (tmp_path / "mine.py").unlink()
    assert pickle.loads(sent).given(None) == 7


def test_a_table_is_a_flip_heuristic_too():
    assert audit_heuristic({"0": 0, "1": 2}, 1).counterexample.state == "1"


def test_a_loaded_file_and_those_that_it_imports_are_never_written(cli, tmp_path):
    (tmp_path / "team_tables.py").write_text("FIFTH = 0.2\n")
    (tmp_path / "mine.py").write_text("from team_tables import *\ndef h(rows): return 0\n")
    load_heuristic(f"{tmp_path}/mine.py:h")
    for name in "mine.py", "team_tables.py":
        with pytest.raises(BoardproofError):
            write_whole(tmp_path / name, "lost")
        assert (tmp_path / name).read_text() != "lost"
