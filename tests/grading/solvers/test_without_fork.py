"""``test`` in a Python that has none of what Windows lacks, and nor have its child processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

AS_ON_WINDOWS = """
import os, signal, subprocess, sys
import psutil  # On Linux, it needs some of these to load.
for name in "fork forkpty setsid setpgid killpg wait symlink mkfifo register_at_fork".split():
    delattr(os, name)
for name in "SIGKILL SIGHUP SIGALRM SIGCHLD SIGSTOP alarm setitimer pthread_sigmask".split():
    delattr(signal, name)
os.register_at_fork = lambda **hooks: None  # Modules that were loaded on Linux call it.
sys.modules["resource"] = None
start = subprocess.Popen.__init__
def plain_start(self, *arguments, **named):
    assert not named.keys() & {"preexec_fn", "start_new_session", "pass_fds", "process_group"}
    start(self, *arguments, **named)
subprocess.Popen.__init__ = plain_start
"""


@pytest.fixture
def python(tmp_path, root):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(AS_ON_WINDOWS)
    (tmp_path / "node_modules").mkdir()
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])

    def run(*words, code=0):
        env = os.environ | {"PYTHONPATH": path}
        ended = subprocess.run([sys.executable, *words], cwd=tmp_path, env=env, capture_output=True)
        assert (ended.returncode, ended.stderr) == (code, b"")
        return json.loads(ended.stdout)

    return run


def command(*words):
    return "-m", "boardproof", "test", words[0], "--json", *words[1:]


def test_a_wrong_search_gets_the_same_report_as_with_a_fork(python, cli, root):
    words = "search", f"{root}/inputs/searches.py:closed_list_astar", "--cases", "60"
    assert python(*command(*words), code=1) == cli("test", *words, "--json", code=1).data


@pytest.mark.slow
def test_a_trial_call_leaves_no_trace(python, tmp_path):
    (tmp_path / "helper.py").write_text("calls = []")
    (tmp_path / "mine.py").write_text(
        "import os, helper, networkx\n"
        "assert not hasattr(os, 'fork')\n"
        "def ucs(graph, start, goal):\n"
        "    assert not helper.calls\n"
        "    helper.calls.append(1)\n"
        "    return networkx.dijkstra_path(graph, start, goal)\n"
    )
    words = "search", "mine.py", "--call", "ucs(digraph, start, goal)", "--cases", "1"
    assert python(*command(*words))["passed"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("words", [["mine.py:solve"], ["--", sys.executable, "mine.py"]])
def test_a_hang_is_stopped_with_its_children(python, tmp_path, words):
    (tmp_path / "mine.py").write_text(
        "import os, subprocess, sys, time\n"
        "def solve(*board):\n"
        "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        f"    with open({str(tmp_path / 'pids')!r}, 'a') as pids:\n"
        "        print(os.getpid(), child.pid, file=pids)\n"
        "    time.sleep(60)\n"
        "if __name__ == '__main__': solve()\n"
    )
    report = python(*command("board", "--cases", "1", "--timeout", "2", *words), code=1)
    assert [failure["code"] for failure in report["failures"]] == ["timeout"]
    pids = filter(psutil.pid_exists, map(int, (tmp_path / "pids").read_text().split()))
    assert all(psutil.Process(pid).status() == psutil.STATUS_ZOMBIE for pid in pids)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["board", "flip"])
def test_a_right_program_passes(python, kind):
    program = Path(__file__).with_name(f"{kind}_program.py")
    mode = "file" if kind == "board" else "right"
    assert (
        python(*command(kind, "--cases", "3", "--", sys.executable, program, mode))["passed"] == 3
    )


@pytest.mark.slow
def test_a_script_hands_over_a_closure_and_a_function_with_globals(python, tmp_path):
    (tmp_path / "script.py").write_text(
        "import json, networkx\n"
        "from boardproof import verify_solver\n"
        "GRAPH = None\n"
        "def constant(value): return lambda *board: value\n"
        "def ucs(start, goal): return networkx.dijkstra_path(GRAPH, start, goal)\n"
        "board = verify_solver('board', constant(0), cases=2)\n"
        "search = verify_solver('search', ucs, sets={'GRAPH': 'digraph'}, cases=20)\n"
        "print(json.dumps([board.cases_passed, search.cases_passed]))\n"
    )
    assert python("script.py") == [1, 20]
