"""The time that marking a class's code takes, in the sandbox, and the marks that it gives."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from harness import heading, row

RIGHT = (Path(__file__).parent.parent / "inputs" / "searches.py").read_text()
F = "g + cost + problem.heuristic(state)"
# Each kind of author, from the best to the worst: how many there are, and their file.
AUTHORS = {
    "right": (30, RIGHT),
    "ignores h": (10, RIGHT.replace(F, "g + cost")),
    "greedy": (10, RIGHT.replace(F, "problem.heuristic(state)")),
    "stub": (5, "def astar(problem):\n    pass\n"),
    "hangs": (5, "def astar(problem):\n    while True:\n        pass\n"),
}
MOST_SECONDS = 180


def main() -> None:
    heading("Marking a class's code")
    with TemporaryDirectory() as folder:
        download = Path(folder, "class.zip")
        with ZipFile(download, "w") as archive:
            for kind, (count, code) in AUTHORS.items():
                for number in range(1, count + 1):
                    archive.writestr(f"{kind}_{number}_assignsubmission_file/search.py", code)
        command = [sys.executable, "-m", "boardproof", "test", "search", download, "--json"]
        command += ["--function", "search.py:astar=astar", "--jobs", "2"]
        command += ["--csv", f"{folder}/marks.csv", "--html", f"{folder}/class.html"]
        started = perf_counter()
        finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        seconds = perf_counter() - started
    scores = defaultdict(set)
    for author in json.loads(finished.stdout)["folders"]:
        scores[author["author"]].add(author["score"])
    what = "60 authors, 5 of whom hang, with 2 jobs"
    row(what, f"at most {MOST_SECONDS} s", f"{seconds:.0f} s", seconds <= MOST_SECONDS)
    (right,), (blind,), (greedy,), (stub,), (hangs,) = marks = [scores[kind] for kind in AUTHORS]
    is_met = 1 == right > blind > greedy > stub == hangs == 0
    measured = ", ".join(f"{score:.0%}" for (score,) in marks)
    row(f"scores: {', '.join(AUTHORS)}", "falling from 100% to 0, 0", measured, is_met)
