"""Making exercises with their figures and keys, and marking a class, as whole commands."""

import csv
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from harness import heading, row

QUESTIONS = ("--algorithm", "dfs,breadth,ucs,greedy,astar", "--ask", "order,path")
HARDER = (
    "--directed",
    "--shows reopening",
    "--shows overestimate",
    "--shows early-goal",
    "--vertices 6",
    "--vertices 12",
    "--shows differ,reopening,early-goal",
    "--shows differ,overestimate,early-goal --vertices 12",
)


def seconds_of(*words: object) -> float:
    started = perf_counter()
    command = [sys.executable, "-m", "boardproof", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - started


def write_class(exercises: Path, table: Path, students: int, count: int) -> None:
    """Each student hands in the key of their own exercise."""
    with table.open("w", newline="") as file:
        writer = csv.writer(file)
        for student in range(students):
            key = (exercises / str(student % count) / "key.txt").read_text()
            answers = dict(re.findall(r"^(\S+ (?:order|path)): (.*)", key, re.M))
            if student == 0:
                writer.writerow(["name", "exercise", *answers])
            writer.writerow([f"student {student}", student % count, *answers.values()])


def main(count: int = 100, students: int = 1000) -> None:
    heading("Exercises")
    with tempfile.TemporaryDirectory() as folder:
        out, table = Path(folder, "set"), Path(folder, "class.csv")
        make = ["generate", "graph", "--out", out, "--count", count]
        seconds = seconds_of(*make)
        row(f"{count} exercises, with figures", "30 s", f"{seconds:.1f} s", seconds <= 30)
        write_class(out, table, students, count)
        seconds = seconds_of("check", out, table, *QUESTIONS, "--csv", Path(folder, "book.csv"))
        row(f"marking {students:,} students' ten answers on them", "", f"{seconds:.1f} s", "")
        for flags in HARDER:
            row(f"{count} with {flags}", "", f"{seconds_of(*make, *flags.split()):.1f} s", "")
