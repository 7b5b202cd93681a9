"""Solvers that hang, flood, die or cannot start, and the command and call around them."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from boardproof import InputError, read_board, read_flip_puzzles
from boardproof.grading.solvers import programs, scratch, worker
from boardproof.grading.solvers.verify import verify_solver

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


@pytest.mark.slow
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


@pytest.mark.slow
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
    monkeypatch.setattr(programs, "FLOOD_MB", 1)
    (failure,) = verify_solver("board", ["sh", "-c", f"yes {where}"], cases=1).failures
    assert (failure.code, "over 1 MB" in failure.message) == ("timeout", True)


@pytest.mark.parametrize("cases", [None, 50])
def test_a_run_stops_at_the_third_hang(cases):
    report = verify_solver("board", lambda *board: time.sleep(60), timeout=0.1, cases=cases)
    assert (report.cases, codes(report)) == (3, {"timeout": 3})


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
        if len(board[0]) > 1:  # A trial call, before the cases.
            return 0
        is_first = not (tmp_path / "called").exists()
        (tmp_path / "called").touch()
        return one_cell(*board) - is_first

    (failure,) = verify_solver("board", wrong_once, cases=2).failures
    assert (failure.cause, failure.shrunk, "vary" in failure.advice) == (None, False, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["board", "--", "no-such-program"], "cannot start: no-such-program: No such file"),
        (["flip", "--", *PYTHON, "missing.py"], "can't open file"),
        (["board", "--", *PYTHON, "broken.py"], "SyntaxError"),
        (["board", "--", "python fine.py"], "with no quotes"),
        (["board", "fine.py"], "python solve.py"),
        (["board", "broken.py:solve"], "SyntaxError"),
        (["board", "fine.py:missing"], "nothing named 'missing'"),
        (["board", "fine.py:number"], "expected a function, found int"),
        (["board", "fine.py:solve"], "(values, weights, capacity), found one of (a, b)"),
        (["search", "fine.py:solve"], "change the call in: boardproof test search fine.py --call"),
        (["search", "asks.py:solve"], "nothing named 'solve'"),
        (["search", "fine.py"], "FILE.py:NAME"),
        (["flip", "fine.py:solve"], "is a program"),
        (["board", "fine.py:solve", "--input", "x"], "not for a board function"),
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


@pytest.mark.slow
def test_a_saved_flip_line_replays(cli):
    command = ["--", *PYTHON, HERE / "flip_program.py", "deep"]
    data = cli("test", "flip", "--cases", 2, "--out", "o", "--json", *command, code=1).data
    (failure,) = data["failures"]
    assert str(*read_flip_puzzles(*failure["files"])) == failure["case"]
    assert cli(*shlex.split(failure["replay"])[1:], "--json").data["puzzles"][0]["optimum"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("body", ["None", "[problem.start, *astar(problem)[2:]]"])
def test_a_saved_graph_replays(cli, root, body):
    code = (root / "inputs" / "searches.py").read_text()
    Path("mine.py").write_text(f"{code}\ndef search(problem): return astar(problem) and {body}")
    words = ["mine.py:search", "--cases", 9, "--out", "my cases", "--json"]
    for failure in cli("test", "search", *words, code=1).data["failures"]:
        replayed = cli(*shlex.split(failure["replay"])[1:], "--json").data
        assert replayed["optimum"] == failure["expected"]


def test_out_replaces_only_our_own_files_unless_forced(cli):
    Path("mine.py").write_text("def solve(*board): return []")
    words = ["test", "board", "mine.py:solve", "--cases", 1, "--out", "o"]
    saved = Path(*cli(*words, "--json", code=1).data["failures"][0]["files"])
    cli(*words, code=1)
    saved.write_text("precious")
    assert "--force" in cli(*words, code=2).stderr
    assert saved.read_text() == "precious"
    cli(*words, "--force", code=1)
    assert saved.read_text() != "precious"


USES_ITS_FOLDER = """
from pathlib import Path
from helper import ONE
def solve(*board):
    for folder in (Path(), Path(__file__).parent):
        assert (folder / "data" / "table.txt").read_text().startswith("precious")
        with (folder / "data" / "table.txt").open("a") as file:
            file.write(" and changed")
        (folder / "new.txt").touch()
    return ONE
if __name__ == "__main__":
    print(solve())
"""


@pytest.mark.parametrize("words", [["work/mine.py:solve"], ["--", *PYTHON, "work/mine.py"]])
def test_code_reads_copies_of_the_files_beside_it(cli, words):
    Path("work/data").mkdir(parents=True)
    Path("work/data/table.txt").write_text("precious")
    Path("work/helper.py").write_text("ONE = 1")
    Path("work/mine.py").write_text(USES_ITS_FOLDER)
    before = sorted(Path().rglob("*"))
    cli("test", "board", "--cases", 1, *words)
    assert Path("work/data/table.txt").read_text() == "precious"
    assert sorted(Path().rglob("*")) == before


def test_past_the_limits_a_named_file_is_copied_and_a_missing_one_is_no_failure(cli, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_FILES", 0)
    for name in ("one.txt", "two.txt"):
        Path(name).write_text("1")
    Path("mine.py").write_text(
        "def named(*board): return int(open('one.txt').read())\n"
        "def built(*board): return int(open('two' + '.txt').read())"
    )
    cli("test", "board", "mine.py:named", "--cases", 1)
    assert "FileNotFoundError" in cli("test", "board", "mine.py:built", "--cases", 1, code=2).stderr


def test_files_beside_a_flip_program_are_not_marked_as_its_output(cli):
    Path("idle.py").write_text("")
    Path("input.txt").write_text("3 2 20 110100000\n")
    cli("flip", "input.txt", "--out", ".")
    data = cli("test", "flip", "--cases", 1, "--json", "--", *PYTHON, "idle.py", code=1).data
    assert [failure["code"] for failure in data["failures"]] == ["missing-file"]


def test_an_infinite_answer_is_still_json(cli):
    Path("mine.py").write_text("def solve(*board): return float('inf')")
    (failure,) = cli("test", "board", "mine.py:solve", "--cases", 1, "--json", code=1).data[
        "failures"
    ]
    assert (failure["code"], failure["found"]) == ("illegal", "inf")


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
        {"subject": ["true"], "kind": "search", "call": "f()"},
        {"subject": ["true"], "kind": "flip", "claims": "complete"},
        {"subject": ["true"], "kind": "flip", "algorithms": ["ucs"]},
        {"style": "aima"},
        {"style": 3},
        {"claims": "best"},
        {"kind": "search", "algorithm": "bfs"},
        {"consistent": True},
        {"cases": 0},
        {"cases": 1.5},
        {"timeout": 0},
        {"timeout": float("nan")},
        {"out": 3},
    ],
)
def test_a_wrong_argument_is_an_input_error(wrong):
    with pytest.raises(InputError):
        verify_solver(**{"kind": "board", "subject": one_cell, **wrong})
