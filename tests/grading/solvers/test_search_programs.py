"""Searches in other languages, as real programs."""

import shutil
import subprocess
from pathlib import Path

import pytest

from boardproof import verify_solver
from boardproof.grading.solvers.search.graphs.case import sketch
from boardproof.grading.solvers.search.printed import reply_of_program


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.mark.slow
@needs("node")
def test_javascript_passes_and_its_mistake_is_named(root, tmp_path):
    right = root / "inputs" / "search.js"
    report = verify_solver("search", ["node", right], cases=3)
    assert (report.passed, report.call) == (True, f"node {right}"), str(report)
    code = right.read_text().replace("cost + step < (best.get(there)?.cost ?? Infinity)", "NEW")
    (tmp_path / "wrong.js").write_text(code.replace("NEW", "!best.has(there)"))
    report = verify_solver("search", ["node", tmp_path / "wrong.js"], cases=3, out=tmp_path)
    (failure,) = report.failures
    assert (failure.cause, len(failure.case["edges"])) == ("no-update", 3)
    saved = Path(failure.files[-1]).read_text()
    printed = subprocess.run(["node", right], input=saved, text=True, capture_output=True).stdout
    assert len(printed.split()) == 3


@pytest.mark.slow
@needs("node")
@pytest.mark.parametrize(("status", "codes"), [(1, []), (3, ["crash"])])
def test_no_path_may_come_with_the_status_1(root, tmp_path, status, codes):
    code = (root / "inputs" / "search.js").read_text()
    (tmp_path / "s.js").write_text(code.replace("return null", f"process.exitCode = {status}"))
    report = verify_solver("search", ["node", tmp_path / "s.js"], cases=14)
    assert [failure.code for failure in report.failures] == codes


@pytest.mark.slow
@needs("g++")
def test_cpp_passes_on_grids_and_its_mistake_is_named(cli):
    source = Path(__file__).with_name("grid_program.cpp")
    subprocess.run(["g++", "-std=c++17", "-o", "bfs", source], check=True)
    words = ["test", "search", "--cases", 30, "--json"]
    assert "4 moves" in str(cli(*words, "--grid", "--", "./bfs").data["notes"])
    (failure,) = cli(*words, "--grid", "--", "./bfs", "x", code=1).data["failures"]
    assert (failure["cause"], len("".join(failure["case"]["grid"]))) == ("partial-path", 3)
    assert "test search --grid -- ./bfs" in cli(*words, "--", "./bfs", code=2).stderr


@pytest.mark.parametrize("script", ["true", "echo no path", "echo 0 9 1 cost 121", "exit 3"])
def test_a_program_that_solves_no_easy_case_gets_no_verdict(cli, script):
    assert "try: boardproof" in cli("test", "search", "--", "sh", "-c", script, code=2).stderr


@pytest.mark.parametrize(
    ("output", "path"),
    [
        *(
            (text, (2, 0, 1))
            for text in ["2 0 1", "2-0-1", "[2, 0, 1]\r\n\r\n", "7\nPath: 2 -> 0 -> 1"]
        ),
        *(
            (text, None)
            for text in ["no path", "NO_PATH", "No path from 2 to 1", "-1", "null", "[]"]
        ),
    ],
)
def test_the_last_line_has_any_punctuation(output, path):
    reply = reply_of_program(output, sketch("SA1 AG1").renamed({"A": 0, "G": 1, "S": 2}))
    assert (reply.paths.get(()) or None, () in reply.blanks) == (path, path is None)
