"""Every row of cases/expected.tsv, and more folders of the same kinds."""

import csv
import shutil
from pathlib import Path

import pytest

from boardproof import check_folders, read_flip_puzzles

CASES = Path(__file__).parent / "cases"
with (CASES / "expected.tsv").open() as table:
    ALGORITHMS = {row["case"]: row["algorithm"] for row in csv.DictReader(table, delimiter="\t")}

# All the findings of each case, as severity, code and line; and words of the first.
RIGHT = {
    "never-moves": ("error unreachable-node 2, warning repeats 2", "not this often"),
    "answer-only": (
        "warning skipped-node 3, error unchecked None",
        "expected 000101111, from line 1 by A2",
    ),
    "dfs-trace-too-deep": ("error too-deep 3", "2 moves from the start"),
    "search-past-goal": ("warning past-goal 13", "goal on line 12"),
    "label-before-board": ("note dialect None", "label beside f, g and h"),
    "trailing-text": ("note dialect None", "text after its boards"),
    "name-search0": ("note dialect None, note dialect None", "is not named"),
    "odd-line-dropped": ("error unreadable 2", "'B2 000111110'"),
    "long-file-other-size": ("error wrong-start 1", "another size"),
    "order-after-wrong-start": ("error wrong-start 1", "the puzzle's board"),
    "rule-from-one-line": ("error goal-not-searched 1", "001011001"),
    "subfolder-name-note": ("", ""),
}


def check(case, folder=None, **keywords):
    puzzles, folder = read_flip_puzzles(CASES / case / "input.txt"), folder or CASES / case / "out"
    return check_folders(puzzles, [folder], algorithms=[ALGORITHMS[case]], **keywords)[0]


def summary(report):
    return ", ".join(f"{f.severity} {f.code} {f.line}" for f in report.findings)


def respelled(case, tmp_path, spell, kind="search"):
    """Check a case whose lines ``spell`` writes again, from their number and fields."""
    folder = shutil.copytree(CASES / case / "out", tmp_path / "out")
    file = next(folder.rglob(f"*{kind}*"))
    lines = enumerate(file.read_text().splitlines(), 1)
    file.write_text("".join(spell(number, *line.split()) + "\n" for number, line in lines))
    return check(case, folder)


@pytest.mark.parametrize("case", ALGORITHMS)
def test_each_row(case):
    report, (findings, words) = check(case), RIGHT[case]
    assert summary(report) == findings
    assert all(words in finding.message for finding in report.findings[:1])
    assert report.points == ("error" not in findings)


def test_the_answer_alone_is_an_error_with_the_heuristic():
    report = check("answer-only", heuristic="zero")
    assert summary(report) == "warning tie-break 2, error skipped-node 3"


def test_the_boards_of_odd_lines_count():
    report = check("odd-line-dropped")
    assert (report.runs[0].searched, report.findings[0].count) == (49, 2)


def test_a_rule_is_named_only_as_far_as_the_lines_show_it(tmp_path):
    assert check("rule-from-one-line").runs[0].dfs_rule is None
    report = respelled("subfolder-name-note", tmp_path, lambda n, *line: " ".join(line) * (n < 3))
    assert report.runs[0].dfs_rule == "smallest child first"


@pytest.mark.parametrize(
    "form",
    [
        "{f} {g} {h} {label} {board}",
        "{label} {f} {g} {h} {board}",
        "{board} {f} {g} {h}",
        "{f} {g} {h} {board} {n}",
        "{f} {g} {h} {board} <- by {label}",
        "{f} {g} {h} {spaced} (visit {n})",
        "{f} {g} {h} [{spaced}] depth 1",
    ],
)
def test_the_numbers_are_found_wherever_the_label_and_board_stand(tmp_path, form):
    def spell(n, f, g, h, label, board):
        f = int(f) + (n == 3)
        return form.format(n=n, f=f, g=g, h=h, label=label, board=board, spaced=" ".join(board))

    report = respelled("label-before-board", tmp_path, spell)
    assert summary(report) == "error bad-f 3, note dialect None"


@pytest.mark.parametrize("form", ["{board} {label}", "{label} {board} (step {n})"])
def test_a_solution_may_have_text_after_its_boards(tmp_path, form):
    def spell(n, label, board):
        return form.format(n=n, label=label, board=board)

    assert summary(respelled("answer-only", tmp_path, spell, "solution")).endswith(
        ", note dialect None"
    )


@pytest.mark.parametrize("form", ["no solution for 111000101", "111000101: no solution"])
def test_giving_up_may_name_the_board(tmp_path, form):
    report = respelled("dfs-trace-too-deep", tmp_path, lambda *_: form, "solution")
    assert report.runs[0].judgement == "too-deep"


@pytest.mark.parametrize("spell", [" ".join, lambda board: str(list(map(int, board)))])
def test_a_spaced_file_of_another_size_has_a_wrong_start(tmp_path, spell):
    report = respelled("long-file-other-size", tmp_path, lambda *line: "0 0 0 " + spell(line[-1]))
    assert summary(report).startswith("error wrong-start 1")


@pytest.mark.parametrize("spell", [str, " ".join])
def test_a_lost_line_makes_no_orphans(tmp_path, spell):
    def cut(n, *line):
        return "0 0 0 " + spell(line[-1][n == 2 :])

    report = respelled("subfolder-name-note", tmp_path, cut)
    assert summary(report).removesuffix(", note dialect None") == "error unreadable 2"


def test_an_odd_line_among_numbered_ones_is_one_finding(tmp_path):
    def spell(n, f, g, h, label, board):
        return f"{label}\t{board}" if n == 3 else f"{f} {g} {h} {board}"

    report = respelled("label-before-board", tmp_path, spell)
    assert summary(report) == "error unreadable 3, note dialect None"
    assert repr("A1 001011001") in report.findings[0].message
