"""What only a real process shows: imports, signals, pipes and full disks."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")
COMMAND = [sys.executable, "-m", "boardproof"]
ENDLESS = "5 90 1000 0010000110001110011011000\n"


def start(folder, *arguments, **keywords):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=folder, **pipes | keywords)


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("the process never got there")


def test_help_imports_no_heavy_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "boardproof", "--help"]
    imports = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stderr
    assert "click" in imports
    assert not [name for name in ("ortools", "networkx", "matplotlib", "numpy") if name in imports]


def test_cli_py_runs_as_a_script(root):
    command = [sys.executable, "cli.py", "board", "inputs/board.txt"]
    assert "is 19" in subprocess.check_output(command, cwd=root, text=True)


def test_ctrl_c_in_a_search_keeps_the_old_files(tmp_path):
    (tmp_path / "input.txt").write_text(ENDLESS)
    old = tmp_path / "output" / "0_dfs_search.txt"
    old.parent.mkdir()
    old.write_text("old")
    process = start(tmp_path, "flip", "--max-nodes", 10**7)
    wait_until(lambda: any(file.stat().st_size for file in old.parent.glob(".*")))
    process.send_signal(signal.SIGINT)
    _, error = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in error) == (130, False)
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_ctrl_c_inside_cpsat_gives_the_best_path_so_far(tmp_path):
    rng = random.Random(0)
    weights = [2 * rng.randint(1, 10**15) for _ in range(200)]
    row = " ".join(map(str, weights))
    (tmp_path / "input.txt").write_text(f"200\n{sum(weights) // 10}\n{row}\n{row}\n")
    script = """if True:
        import os, signal, threading, time
        from boardproof.cli import main

        def interrupt():
            while not any(thread.name == "cp-sat" for thread in threading.enumerate()):
                time.sleep(0.05)
            time.sleep(1)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt, daemon=True).start()
        main()
    """
    command = [sys.executable, "-c", script, "board", "--method", "cpsat", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=False)
    data = json.loads(done.stdout)
    assert (done.returncode, data["status"]) == (130, "feasible")
    assert data["value"] < data["bound"]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_ctrl_c_in_a_comparison_keeps_the_finished_rows(tmp_path, jobs):
    (tmp_path / "input.txt").write_text("3 3 9 110100000\n" * 4 + "2 3 9 1110\n")
    (tmp_path / "stuck.py").write_text(
        "import time\n"
        "def h(rows):\n"
        "    if len(rows) == 2:\n"
        "        time.sleep(1)\n"
        "        open('reached', 'w').close()\n"
        "        time.sleep(600)\n"
        "    return 0\n"
    )
    flags = "--algorithm", "astar", "--heuristic", "stuck.py:h", "--csv", "r.csv", "--json"
    process = start(
        tmp_path, "compare", "input.txt", *flags, "--jobs", jobs, start_new_session=True
    )
    wait_until((tmp_path / "reached").exists)
    os.killpg(process.pid, signal.SIGINT)
    output, error = process.communicate(timeout=60)
    runs = json.loads(output)["runs"]
    assert (process.returncode, "Traceback" in error, "Warning" in error) == (130, False, False)
    assert 3 <= len(runs) == len((tmp_path / "r.csv").read_text().splitlines()) - 1


def test_a_worker_that_dies_costs_one_run(tmp_path):
    (tmp_path / "input.txt").write_text("3 3 9 110100000\n2 3 9 1110\n3 3 9 110100000\n")
    (tmp_path / "fatal.py").write_text(
        "import os\ndef h(rows):\n    print('noise')\n    return len(rows) == 2 and os._exit(1)\n"
    )
    flags = "--algorithm", "astar", "--heuristic", "fatal.py:h", "--jobs", 2, "--json"
    process = start(tmp_path, "compare", "input.txt", *flags)
    runs = json.loads(process.communicate(timeout=120)[0])["runs"]
    assert [run["outcome"] for run in runs] == ["solved", "failed", "solved"]


def test_a_full_disk_keeps_the_old_files(tmp_path):
    import resource

    (tmp_path / "input.txt").write_text(ENDLESS)
    (tmp_path / "0_dfs_search.txt").write_text("old")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    process = start(tmp_path, "flip", "--out", ".", preexec_fn=limit)
    _, error = process.communicate(timeout=60)
    assert process.returncode == 2 and "cannot write" in error
    assert sorted(file.name for file in tmp_path.iterdir()) == ["0_dfs_search.txt", "input.txt"]
    assert (tmp_path / "0_dfs_search.txt").read_text() == "old"


def test_a_closed_pipe_is_no_error_and_stops_no_work(tmp_path, root):
    process = start(tmp_path, "flip", root / "inputs" / "flip.txt")
    process.stdout.close()
    assert "Traceback" not in process.stderr.read()
    assert process.wait() == 0
    assert len(list((tmp_path / "output").iterdir())) == 24


SWALLOWS = """import time
def h(rows):
    {loop}
        try:
            open('reached', 'w').close()
            time.sleep(600)
        except:
            pass
    return 0
"""


@pytest.mark.parametrize(
    ("name", "loop"),
    [
        ("SIGINT", "if rows == ((0, 0, 0), (0, 0, 1), (0, 1, 1)):"),
        ("SIGHUP", "if rows == ((0, 0, 0), (0, 0, 1), (0, 1, 1)):"),
        ("SIGTERM", "while rows == ((0, 0, 0), (0, 0, 1), (0, 1, 1)):"),
    ],
)
def test_a_bare_except_cannot_swallow_a_signal(tmp_path, name, loop):
    (tmp_path / "input.txt").write_text("3 3 9 000001011\n")
    source = SWALLOWS.format(loop=loop).replace("return 0", "return sum(map(sum, rows))")
    (tmp_path / "deaf.py").write_text(source)
    arguments = ["flip", "--algorithm", "astar", "--heuristic", "deaf.py:h"]
    # Under nohup the child would inherit an ignored SIGHUP, and rightly keep ignoring it.
    process = start(
        tmp_path, *arguments, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    )
    wait_until((tmp_path / "reached").exists)
    assert list(tmp_path.rglob("*_search.txt"))  # Under its temporary name.
    process.send_signal(getattr(signal, name))
    _, error = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in error) == (130, False)
    assert not list(tmp_path.rglob("*_astar_*"))


@pytest.mark.slow
def test_a_signal_is_not_lost_in_a_heuristic_that_calls_us_back(tmp_path):
    (tmp_path / "deaf.py").write_text(
        "import boardproof\n"
        "def h(rows):\n"
        "    try:\n"
        "        generate = boardproof.generate_flip\n"
        "        open('reached', 'w').close()\n"
        "        generate(3, count=10**8)\n"
        "    except:\n"
        "        return 0\n"
    )
    process = start(tmp_path, "audit", "deaf.py:h", "--size", 3)
    wait_until((tmp_path / "reached").exists)
    process.terminate()
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 130)


@pytest.mark.slow
def test_plots_ignore_the_users_matplotlib_settings(tmp_path, root):
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\naxes.facecolor: 123456\n")
    notebook = os.environ | {"MPLBACKEND": "no_such_backend"}
    flags = "--algorithm", "greedy", "--plots", "."
    process = start(tmp_path, "compare", root / "inputs" / "board.txt", *flags, env=notebook)
    _, error = process.communicate(timeout=120)
    assert process.returncode == 0, error
    assert "#123456" not in (tmp_path / "methods.svg").read_text()
