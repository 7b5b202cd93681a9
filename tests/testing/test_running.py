"""Solvers that hang, flood, die or cannot start, and the command and call around them."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from boardproof import InputError, read_board, read_flip_puzzles
from boardproof.puzzles.progress import silent
from boardproof.testing import programs, worker
from boardproof.testing.session import Session
from boardproof.testing.trials import CaseResult, Diagnosis, Exhibit
from boardproof.testing.verify import verify_solver

PYTHON = [sys.executable, "-SE"]
HERE = Path(__file__).parent
SLEEPER = [*PYTHON, "-c", "import time; time.sleep(60)"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")


def one_cell(values, weights, capacity):
    """Right on the first two cases."""
    return values[0] * (weights[0] <= capacity)


def codes(report):
    return {failure.code: failure.count for failure in report.failures}


def still_running(pids):
    numbers = list(map(int, pids.read_text().split()))
    assert numbers
    return list(filter(psutil.pid_exists, numbers))


@on_linux
@pytest.mark.parametrize("hangs", [False, True])
def test_a_function_is_stopped_with_all_that_it_started(tmp_path, hangs):
    def solver(values, weights, capacity):
        child = subprocess.Popen(SLEEPER, start_new_session=True)
        with (tmp_path / "pids").open("a") as pids:
            print(os.getpid(), child.pid, file=pids)
        while hangs and weights[0] <= capacity:
            print("still here")
            time.sleep(0.01)
        return one_cell(values, weights, capacity)

    report = verify_solver("board", solver, cases=2, timeout=3 if hangs else None)
    assert (report.cases, codes(report)) == (2, {"timeout": 1} if hangs else {})
    assert still_running(tmp_path / "pids") == []


@on_linux
@pytest.mark.parametrize(("ending", "expected"), [("echo 1", {}), ("sleep 60", {"timeout": 1})])
def test_a_program_is_stopped_with_all_that_it_started(tmp_path, ending, expected):
    script = f"(setsid sleep 60 & echo $! $$ >> {shlex.quote(str(tmp_path))}/pids); {ending}"
    report = verify_solver("board", ["sh", "-c", script], cases=1, timeout=3 if expected else None)
    assert codes(report) == expected
    assert still_running(tmp_path / "pids") == []


def test_ctrl_c_leaves_nothing_running(tmp_path):
    def solver(*board):
        (tmp_path / "pids").write_text(str(os.getpid()))
        return 1

    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        verify_solver("board", solver, progress=interrupt)
    assert still_running(tmp_path / "pids") == []


@pytest.mark.parametrize("where", ["", ">&2", "> 0_dfs_search.txt"])
def test_a_flood_is_stopped(monkeypatch, where):
    monkeypatch.setattr(programs, "FLOOD_BYTES", 1 << 20)
    (failure,) = verify_solver("board", ["sh", "-c", f"yes {where}"], cases=1).failures
    assert (failure.code, "over 1 MB" in failure.message) == ("timeout", True)


def test_a_default_run_gives_up_on_a_solver_that_never_answers():
    report = verify_solver("board", lambda *board: time.sleep(60), timeout=0.1)
    assert (report.cases, codes(report)) == (1, {"timeout": 1})
    assert "9 set aside, and 990 not run" in report.notes[0]


class Clockwork:
    """Trials whose case is the seconds that its answer takes, with no real clock."""

    default_cases, default_timeout, least_timeout = 5, 100, 1
    own, call = (), None
    worker = SimpleNamespace(start=lambda seconds: None, stop=lambda: None)

    def prepare(self, seconds):
        pass

    def notes(self):
        return ()

    def cases(self, rng):
        return iter([0, 500, 99, 0.5, 400])

    def attempt(self, case, seconds):
        if case > seconds:
            raise worker.TimedOut("timeout", f"over {seconds}")
        return CaseResult()

    def size(self, case):
        return (case,)

    def simpler(self, case):
        return iter([50])

    def small_cases(self, rng):
        return iter(())

    def diagnose(self, *evidence):
        return Diagnosis()

    def exhibit(self, case, fault):
        return Exhibit(case, None, [], {})


@pytest.mark.parametrize(("cases", "judged", "late"), [(None, 3, [500]), (5, 5, [500, 400])])
def test_no_case_fails_for_less_than_the_whole_timeout(cases, judged, late):
    report = Session(Clockwork(), 0, None, silent).run(cases, None)
    (failure,) = report.failures
    assert (report.cases, failure.count) == (judged, len(late))
    assert (failure.case, failure.message) == (min(late), "over 100")


def test_without_fork_there_is_one_message(cli, monkeypatch):
    monkeypatch.delattr(os, "fork")
    for words in (["board", "--", "true"], ["flip", "--", "true"], ["search", "mine.py:astar"]):
        result = cli("test", *words, code=2)
        assert (result.stderr.count("\n"), "WSL" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("ending", "words"),
    [(input, "EOFError"), (sys.exit, "SystemExit"), (lambda: os._exit(3), "died")],
)
def test_the_other_cases_go_on_after_a_crash(ending, words):
    report = verify_solver("board", lambda v, w, c: ending() if w == [1] else 0, cases=2)
    assert (report.cases_passed, codes(report)) == (1, {"crash": 1})
    assert words in report.failures[0].message


def test_answers_that_vary_are_not_blamed_on_kept_state(tmp_path):
    def wrong_once(*board):
        is_first = not (tmp_path / "called").exists()
        (tmp_path / "called").touch()
        return one_cell(*board) - is_first

    (failure,) = verify_solver("board", wrong_once, cases=2).failures
    assert (failure.cause, failure.shrunk, "vary" in failure.advice) == (None, False, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["board", "--", "no-such-program"], "cannot start: no-such-program: No such file"),
        (["flip", "--", *PYTHON, "missing.py"], "can't open file"),
        (["board", "--", *PYTHON, "broken.py"], "SyntaxError"),
        (["board", "--", "python fine.py"], "with no quotes"),
        (["board", "fine.py"], "python fine.py"),
        (["board", "broken.py:solve"], "SyntaxError"),
        (["board", "fine.py:missing"], "nothing named 'missing'"),
        (["board", "fine.py:number"], "expected a function, found int"),
        (["board", "fine.py:solve"], "(values, weights, capacity), found one of (a, b)"),
        (["search", "fine.py:solve"], "change the call in: boardproof test search fine.py --call"),
        (["search", "asks.py:solve"], "nothing named 'solve'"),
        (["search", "fine.py"], "FILE.py:NAME"),
        (["flip", "fine.py:solve"], "is a program"),
        (["board", "fine.py:solve", "--input", "x"], "a function reads none"),
        (["board", "--input", "../x", "--", "true"], "file name"),
        (["board", "--out", "fine.py", "--", "true"], "not a folder"),
    ],
)
def test_a_solver_that_cannot_start_gets_one_message(cli, words, message):
    Path("broken.py").write_text("def solve(:")
    Path("fine.py").write_text("number = 1\ndef solve(a, b): pass")
    Path("asks.py").write_text("input()")
    result = cli("test", *words, code=2)
    assert message in result.stderr
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)


def test_a_file_that_hangs_while_loading_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "LOADING_SECONDS", 0.1)
    (tmp_path / "slow.py").write_text("import time; time.sleep(60)")
    with pytest.raises(InputError, match="still running"):
        verify_solver("search", f"{tmp_path}/slow.py:solve", timeout=0.1)


def test_files_are_made_absolute_but_for_the_input(cli):
    Path("solve.py").write_text("import sys; print(open(sys.argv[1]).readline())")
    Path("board.in").write_text("99")
    command = ["--cases", 1, "--", *PYTHON, "solve.py"]
    assert "no proof" in cli("test", "board", "--input", "board.in", *command, "board.in").stdout
    assert "--input" in cli("test", "board", *command, "other.in", code=1).stdout


def test_a_saved_board_is_the_reported_one(cli):
    Path("mine.py").write_text("def solve(values, weights, capacity): print('hi'); return []")
    data = cli("test", "board", "mine.py:solve", "--cases", 9, "--out", "o", "--json", code=1).data
    assert [data[key] for key in ("cases", "passed", "worst_gap")] == [9, 2, 1]
    (failure,) = data["failures"]
    assert [failure[key] for key in ("code", "count", "expected", "found")] == [
        "not-optimal",
        7,
        1,
        0,
    ]
    assert list(read_board(*failure["files"]).values) == failure["case"]["values"] == [1]
    assert cli(*shlex.split(failure["replay"])[1:], "--json").data["value"] == 1


def test_a_saved_flip_line_replays(cli):
    command = ["--", *PYTHON, HERE / "flip_program.py", "deep"]
    data = cli("test", "flip", "--cases", 2, "--out", "o", "--json", *command, code=1).data
    (failure,) = data["failures"]
    assert str(*read_flip_puzzles(*failure["files"])) == failure["case"]
    assert cli(*shlex.split(failure["replay"])[1:], "--json").data["puzzles"][0]["optimum"] == 1


@pytest.mark.parametrize("body", ["return None", "return ['S', 'G']", "1 / 0"])
def test_a_saved_graph_replays(cli, body):
    Path("mine.py").write_text(f"def search(problem): {body}")
    words = ["mine.py:search", "--cases", 9, "--out", "my cases", "--json"]
    for failure in cli("test", "search", *words, code=1).data["failures"]:
        replayed = cli(*shlex.split(failure["replay"])[1:], "--json").data
        assert replayed["optimum"] == failure["expected"]


def test_an_infinite_answer_is_still_json(cli):
    Path("mine.py").write_text("def solve(*board): return float('inf')")
    (failure,) = cli("test", "board", "mine.py:solve", "--cases", 1, "--json", code=1).data[
        "failures"
    ]
    assert (failure["code"], failure["found"]) == ("illegal", None)


def test_a_report_reads_well_in_an_assert():
    report = verify_solver("board", lambda *board: 0, cases=2)
    assert not report
    assert repr(report) == (
        "<SolverReport: 1 of 2 cases passed; "
        "not-optimal: expected the maximum 1, found 0, which is 1 less>"
    )


@pytest.mark.parametrize(
    "wrong",
    [
        {"kind": "maze"},
        {"kind": ["board"]},
        {"subject": None},
        {"subject": []},
        {"subject": "python solve.py"},
        {"subject": ["python", 3]},
        {"subject": ["true"], "input_name": 3},
        {"subject": ["true"], "kind": "search", "call": "f()"},
        {"subject": ["true"], "kind": "flip", "algorithms": "dfs"},
        {"subject": ["true"], "kind": "flip", "algorithms": []},
        {"subject": ["true"], "kind": "flip", "claims": "complete"},
        {"style": "aima"},
        {"style": 3},
        {"claims": None},
        {"consistent": True},
        {"negative": "yes"},
        {"cases": 0},
        {"cases": 1.5},
        {"seed": "1"},
        {"timeout": 0},
        {"timeout": float("nan")},
        {"timeout": "1"},
        {"out": 3},
        {"progress": 3},
    ],
)
def test_a_wrong_argument_is_an_input_error(wrong):
    with pytest.raises(InputError):
        verify_solver(**{"kind": "board", "subject": one_cell, **wrong})
