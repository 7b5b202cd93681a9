"""Each row of searches/expected.tsv: right solvers that must pass, and wrong ones that must not."""

import csv
from pathlib import Path

import pytest
from rows import rows

from boardproof import verify_solver

FOLDER = Path(__file__).with_name("searches")
with (FOLDER / "expected.tsv").open(encoding="utf-8") as table:
    ROWS = {row["subject"]: row["right"] for row in csv.DictReader(table, delimiter="\t")}
NOTES = {
    "refused.py:raises": "by raising NoPath",
    "refused.py:cost_only": "no path was seen",
    "refused.py:without_start": "without its start",
    "never_calls_h.py:astar": "never asked for h",
}
CAUSES = {"missed.py:split_start": "long-names", "missed.py:last_parallel_move": "parallel-moves"}
CAUSES["never_calls_h.py:astar"] = "ignores-h"


@rows([name for name in ROWS if "board" not in name], "refused.py:with_counts", *CAUSES)
def test_a_search_gets_the_right_verdict(name):
    right = ROWS[name].replace(";", ",").replace(":", ",").split(",")[0]
    cases = 40 if right == "passes" or name in CAUSES else None
    report = verify_solver("search", f"{FOLDER / name}", cases=cases)
    found = [(failure.code, failure.cause) for failure in report.failures]
    assert found[:1] == ([] if right == "passes" else [(right, CAUSES.get(name))]), str(report)
    assert NOTES.get(name, "") in " ".join(report.notes)


@pytest.mark.slow
def test_a_solver_may_start_processes_that_import_it():
    assert ROWS["pool_solver.py:best (test board)"].startswith("passes")
    assert verify_solver("board", f"{FOLDER}/pool_solver.py:best", cases=2).passed


@pytest.mark.slow
def test_a_broken_heap_is_caught_on_any_seed():
    for seed in range(1, 4):
        failure = verify_solver("search", f"{FOLDER}/broken_heap.py:search", seed=seed).failures[0]
        assert "heapify" in failure.advice
