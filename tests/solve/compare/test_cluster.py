"""Clusters that are not there, or go away. All of them are started here, on loopback."""

import socket
import subprocess
import sys

import pytest

from boardproof import FlipPuzzle, InputError, compare_problems
from boardproof.report.text.comparison import failures
from boardproof.solve.compare import cluster

distributed = pytest.importorskip("distributed")
PUZZLE = FlipPuzzle(2, 3, 9, "1110")


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "cause"), [("tcp", "dashboard"), ("tls", "certificates")])
def test_a_port_that_is_no_scheduler(monkeypatch, scheme, cause):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(InputError, match=cause):
        compare_problems([PUZZLE], scheduler=f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["worker", "scheduler"])
def test_finished_rows_outlive_the_cluster(monkeypatch, lost):
    monkeypatch.setattr(cluster, "NEW_WORKER_SECONDS", 1)
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 5)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:

        def progress(task, done, total):
            if done == 2:
                local.scale(0) if lost == "worker" else local.close()

        found = compare_problems(
            [PUZZLE] * 150, algorithms=["dfs"], scheduler=local.scheduler_address, progress=progress
        )
    solved = sum(run.outcome == "solved" for run in found.runs)
    assert 2 <= solved < len(found.runs) == 150
    (message,) = failures(found)
    assert ("last worker" if lost == "worker" else "stopped answering") in message
    assert found.summary[0].unsolvable == 0


@pytest.mark.slow
def test_a_client_that_never_connected_leaves_no_traceback(root):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tls://127.0.0.1:{silent.getsockname()[1]}"
        command = [sys.executable, "-m", "boardproof", "compare", "inputs/flip.txt"]
        done = subprocess.run(
            [*command, "--scheduler", address],
            cwd=root,
            capture_output=True,
            text=True,
            check=False,
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
