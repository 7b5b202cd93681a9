import csv
import math
import os
import random
import re
import shutil
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import children, touched
from strategies import any_tokens, solvable_tokens

import boardproof.grading.flip_files.marker
from boardproof import FlipPuzzle, SearchOptions, check_folders, read_flip_puzzles, solve_flip
from boardproof.solve.usercode.flip_heuristics import BUILT_IN, PROVED_ADMISSIBLE

PUZZLES = [FlipPuzzle(3, 7, 500, "111001011"), FlipPuzzle(5, 3, 2, "1010101110" + "0" * 15)]


def write_own(folder, puzzles, heuristic="fifths", **keywords):
    return [
        solve_flip(puzzle, heuristic=heuristic, out=folder, index=index, **keywords)
        for index, puzzle in enumerate(puzzles)
    ]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write_own(folder, PUZZLES)
    return folder


@pytest.fixture
def work(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "work")


def check(folder, puzzles=PUZZLES, **keywords):
    return check_folders(puzzles, [folder], **keywords)[0]


def codes(report, severity=None):
    return {f.code for f in report.findings if severity in (None, f.severity)}


def edit(file, change):
    """Rewrite a file as ``change`` rewrites its list of split lines."""
    rows = [line.split() for line in file.read_text().splitlines()]
    file.write_text("".join(" ".join(map(str, row)) + "\n" for row in change(rows)))


@given(
    tokens=solvable_tokens(sizes=(2, 3, 4, 5, 6)) | any_tokens(),
    max_d=st.integers(0, 6),
    max_l=st.integers(0, 300),
    heuristic=st.sampled_from([*BUILT_IN, lambda rows: sum(map(sum, rows)) / 7]),
    options=st.builds(
        SearchOptions,
        tie_break=st.sampled_from(["state", "h"]),
        dfs_rule=st.sampled_from(["revisit", "closed"]),
        max_nodes=st.just(3000),
    ),
)
@settings(max_examples=40)
def test_our_own_output_is_clean(tmp_path_factory, tokens, max_d, max_l, heuristic, options):
    folder = tmp_path_factory.mktemp("own")
    puzzles = [FlipPuzzle(math.isqrt(len(tokens)), max_d, max_l, tokens)]
    (result,) = write_own(folder, puzzles, heuristic, options=options)
    dfs, _, astar = result.runs
    errors, warnings = set(), set()
    if astar.verdict == "longer":
        errors.add("not-optimal")
    if dfs.verdict == "missed":
        (errors if dfs.outcome == "budget" else warnings).add("false-no-solution")
    report = check(folder, puzzles)
    assert codes(report, "error") == errors
    inadmissible = {"overestimate"} if heuristic in ("ones", "lookahead", "sum") else set()
    assert codes(report, "warning") - inadmissible == warnings
    assert not codes(report, "note")
    informed = check(folder, puzzles, heuristic=heuristic)
    assert [(f.file, f.code) for f in informed.findings] == [
        (f.file, f.code) for f in report.findings
    ]


@pytest.mark.slow
@pytest.mark.parametrize("heuristic", BUILT_IN)
@pytest.mark.parametrize("tie_break", ["state", "h"])
def test_our_own_searches_are_clean_at_every_length(tmp_path, heuristic, tie_break):
    rng = random.Random(heuristic)
    puzzles = [
        FlipPuzzle(size, 1, max_l, "".join("01"[rng.random() < black] for _ in range(size**2)))
        for size, max_l, black in product(range(1, 7), (2, 3, 5, 9, 60, 2000), (0.1, 0.5))
    ]
    write_own(tmp_path, puzzles, heuristic, options=SearchOptions(tie_break=tie_break))
    allowed = set() if heuristic in PROVED_ADMISSIBLE else {"overestimate", "not-optimal"}
    for given_heuristic in (None, heuristic):
        assert codes(check(tmp_path, puzzles, heuristic=given_heuristic)) <= allowed


@pytest.mark.parametrize("tie_break", ["state", "h"])
@pytest.mark.parametrize("divisor", [3, 7])
def test_f_that_differs_only_by_rounding_is_no_broken_tie(tmp_path, divisor, tie_break):
    puzzles = [FlipPuzzle(3, 0, 500, "100110110")]
    options = SearchOptions(tie_break=tie_break)
    write_own(tmp_path, puzzles, lambda rows: sum(map(sum, rows)) / divisor, options=options)
    assert not codes(check(tmp_path, puzzles)) & {"tie-break", "order"}


def changed(rows, at, column, change):
    rows[at][column] = change(rows[at][column])
    return rows


def flip_one(tokens):
    return "10"[int(tokens[0])] + tokens[1:]


def detour(rows):
    there = ["A1", touched(rows[0][1], 0)]
    return [rows[0], there, ["A1", rows[0][1]], *rows[1:]]


def raised(rows, at, column, by):
    for index in (0, column):
        rows[at][index] = int(rows[at][index]) + by
    return rows


def stranger(rows):
    known = {child for row in rows for child in [row[3], *children(row[3])]}
    return next(t for t in (f"{n:016b}" for n in range(1 << 16)) if t not in known)


FAULTS = [
    ("wrong-start", "astar_solution", lambda rows, at: changed(rows, 0, 1, flip_one)),
    ("wrong-start", "dfs_search", lambda rows, at: rows[1:]),
    ("illegal-move", "bfs_solution", lambda rows, at: changed(rows, 1, 1, flip_one)),
    (
        "wrong-label",
        "astar_solution",
        lambda rows, at: changed(rows, 1, 0, lambda s: s[0] + str(int(s[1]) - 1)),
    ),
    ("not-goal", "dfs_solution", lambda rows, at: rows[:-1]),
    ("too-deep", "dfs_solution", lambda rows, at: detour(detour(detour(rows)))),
    ("not-optimal", "astar_solution", lambda rows, at: detour(rows)),
    ("too-long", "bfs_search", lambda rows, at: rows + rows[-1:] * 5000),
    ("false-no-solution", "astar_solution", lambda rows, at: [["no solution"]]),
    ("false-no-solution", "dfs_solution", lambda rows, at: [["no solution"]]),
    (
        "unreachable-node",
        "dfs_search",
        lambda rows, at: [*rows[:at], [0, 0, 0, stranger(rows)], *rows[at:]],
    ),
    (
        "unreachable-node",
        "astar_search",
        lambda rows, at: [*rows[:at], [2, 1, 1, stranger(rows)], *rows[at:]],
    ),
    ("bad-f", "astar_search", lambda rows, at: changed(rows, at, 0, lambda f: int(f) + 1)),
    ("bad-f", "bfs_search", lambda rows, at: changed(rows, at, 0, lambda f: int(f) + 1)),
    ("bad-g", "astar_search", lambda rows, at: raised(rows, at, 1, 9)),
    ("overestimate", "astar_search", lambda rows, at: raised(rows, at, 2, 9)),
    ("unreadable", "astar_search", lambda rows, at: changed(rows, at, 3, lambda t: t[1:])),
    ("unreadable", "bfs_solution", lambda rows, at: []),
]


@pytest.mark.parametrize(("code", "name", "plant"), FAULTS)
@given(tokens=solvable_tokens(sizes=(4,), most_moves=3), at=st.integers(1, 2))
@settings(max_examples=3)
def test_a_planted_fault_is_found(tmp_path_factory, code, name, plant, tokens, at):
    folder, puzzles = tmp_path_factory.mktemp("planted"), [FlipPuzzle(4, 4, 4096, tokens)]
    (result,) = write_own(folder, puzzles)
    assume(result.optimum >= 2)
    edit(folder / f"0_{name}.txt", lambda rows: plant(rows, at))
    assert (f"0_{name}.txt", code) in {(f.file, f.code) for f in check(folder, puzzles).findings}


@pytest.mark.parametrize("algorithm", ["bfs", "astar"])
@given(tokens=any_tokens(sizes=(4, 5)), pick=st.integers(0, 99), tie=st.booleans())
@settings(max_examples=12)
def test_swapped_lines_are_found(tmp_path_factory, algorithm, tokens, pick, tie):
    folder = tmp_path_factory.mktemp("swapped")
    puzzles = [FlipPuzzle(math.isqrt(len(tokens)), 1, 120, tokens)]
    write_own(folder, puzzles, "ones" if algorithm == "bfs" else "fifths", algorithms=[algorithm])
    file = folder / f"0_{algorithm}_search.txt"
    rows = [line.split() for line in file.read_text().splitlines()]
    pairs = [
        at
        for at in range(1, len(rows) - 1)
        if rows[at + 1][3] not in children(rows[at][3])
        and (rows[at][:3] == rows[at + 1][:3] if tie else rows[at][0] != rows[at + 1][0])
    ]
    assume(pairs)
    at = pairs[pick % len(pairs)]
    edit(file, lambda _: [*rows[:at], rows[at + 1], rows[at], *rows[at + 2 :]])
    found = {f.code: f.line for f in check(folder, puzzles, algorithms=[algorithm]).findings}
    if tie:
        assert found["tie-break"] <= at + 1 < found.get("order", math.inf)
    else:
        assert found["order"] == at + 1


def each(change):
    return lambda rows: [change(row) for row in rows]


def board_as(spell):
    return each(lambda row: [*row[:-1], spell(row[-1])] if row[0] != "no" else row)


def label_as(spell):
    def change(row):
        match = re.fullmatch(r"([A-Z])(\d+)", row[0])
        return [spell(ord(match[1]) - 65, int(match[2]) - 1), row[1]] if match else row

    return each(change)


def numbers_as(spell):
    return each(lambda row: [*spell(*map(int, row[:3])), row[3]])


def saying(words):
    return each(lambda row: [words] if row[0] == "no" else row)


DIALECTS = {
    "tabs": ("*", each(lambda row: ["\t".join(row)])),
    "spaced": ("*", board_as(" ".join)),
    "list": ("*", board_as(lambda t: str(list(map(int, t))))),
    "columns from 0": ("*solution*", label_as(lambda r, c: f"{chr(65 + r)}{c}")),
    "lower case": ("*solution*", label_as(lambda r, c: f"{chr(97 + r)}{c + 1}")),
    "first label": ("0*solution*", lambda rows: changed(rows, 0, 0, lambda _: "start")),
    "label in front": ("*search*", each(lambda row: ["B2", *row])),
    "no numbers": ("*dfs_search*", numbers_as(lambda *_: [])),
    "f h g": ("*search*", numbers_as(lambda f, g, h: [f, h, g])),
    "floats": ("*search*", numbers_as(lambda *numbers: map(float, numbers))),
    "g from 1": ("*astar_search*", numbers_as(lambda f, g, h: [f + 1, g + 1, h])),
    "root h = 0": ("*search*", lambda rows: [[0, 0, 0, rows[0][3]], *rows[1:]]),
    "f = 0": ("*bfs_search*", numbers_as(lambda f, g, h: [0, g, h])),
    "header": ("*search*", lambda rows: [["f g h board"], *rows]),
    "no goal line": ("0*search*", lambda rows: rows[:-1]),
    "No Solution": ("*solution*", saying("No Solution")),
    "NO SOLUTION!": ("*solution*", saying("NO SOLUTION!")),
    "No solution found": ("*solution*", saying("No solution found")),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_is_only_a_note(work, dialect):
    pattern, change = DIALECTS[dialect]
    for file in work.glob(pattern):
        edit(file, change)
    report = check(work)
    assert report.score == 1 and codes(report) <= {"dialect"}


@pytest.mark.parametrize(
    "name",
    [
        "{i}_{A}_{k}.txt",
        "{i}_my_{a}_{k}.txt",
        "puzzle_{j}_{a}_{k}.txt",
        "{i}_{a}_{k}(h1).txt",
        "h2_{long}_{i}_{k}.txt",
        "{long}/{i}_{k}.txt",
        "{a}_{k}{i}.txt",
        "heuristic2_{a}_{k}_{i}.txt",
        "puzzle{i}/{k}/{a}.txt",
    ],
)
def test_file_names(work, name):
    for file in list(work.iterdir()):
        i, a, k = file.stem.split("_")
        short, long = ("A", "a_star") if a == "astar" else (a.upper(), a)
        target = work / name.format(i=i, j=int(i) + 1, a=a, A=short, long=long, k=k)
        target.parent.mkdir(parents=True, exist_ok=True)
        file.rename(target)
    report = check(work)
    assert (codes(report), len(report.runs)) == ({"dialect"}, 6)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_windows_files_are_clean(work, encoding):
    for file in work.iterdir():
        file.write_bytes(f"# résultat\n{file.read_text()}".replace("\n", "\r\n").encode(encoding))
    assert not check(work).findings


def test_one_wrong_label_is_no_convention(tmp_path):
    puzzles = [FlipPuzzle(3, 3, 9, "111010000")]
    write_own(tmp_path, puzzles)
    (tmp_path / "0_bfs_solution.txt").write_text("0 111010000\nA1 000000000\n")
    assert codes(check(tmp_path, puzzles)) == {"wrong-label"}


def test_repeats_are_folded(work):
    edit(
        work / "0_astar_search.txt",
        lambda rows: changed(changed(rows, 3, 0, "9".__add__), 5, 0, "9".__add__),
    )
    (finding,) = check(work).findings
    assert (finding.code, finding.line, finding.count) == ("bad-f", 4, 2)


@pytest.mark.parametrize(
    ("ran", "asked", "algorithm", "options", "judgement", "words"),
    [
        ((7, 9), (7, 9), "dfs", {"dfs_rule": "closed"}, "closed-list", "closed list"),
        ((5, 9), (5, 9), "dfs", {}, "too-deep", ""),
        ((5, 9), (6, 9), "dfs", {}, "false", "max_d is off by one"),
        ((6, 9), (5, 9), "dfs", {}, "optimal", "root is level 1"),
        ((7, 9), (7, 9), "dfs", {"dfs_max_l": True}, "false", "max_l does not limit"),
        ((7, 9), (7, 9), "astar", {}, "max_l-spent", ""),
        ((7, 8), (7, 9), "astar", {}, "false", "8 of max_l = 9"),
        ((7, 10), (7, 9), "astar", {}, "max_l-spent", "at most max_l = 9"),
    ],
)
def test_limits_and_no_solution(tmp_path, ran, asked, algorithm, options, judgement, words):
    settings = SearchOptions(**options)
    write_own(
        tmp_path, [FlipPuzzle(3, *ran, "111001011")], algorithms=[algorithm], options=settings
    )
    report = check(tmp_path, [FlipPuzzle(3, *asked, "111001011")], algorithms=[algorithm])
    assert report.runs[0].judgement == judgement
    assert {words in finding.message for finding in report.findings} == ({True} if words else set())
    assert report.passed == (judgement == "closed-list" or not words)


def test_a_closed_list_in_an_unknown_order_explains_no_solution(tmp_path):
    def search(tokens, level, seen, shift):
        seen[tokens] = None
        for child in sorted(children(tokens), key=lambda t: t[shift:] + t) * (level < 6):
            if child not in seen:
                search(child, level + 1, seen, shift)
        return seen

    traces = (search("111001011", 1, {}, shift) for shift in range(1, 9))
    lost = next(trace for trace in traces if "0" * 9 not in trace)
    (tmp_path / "0_dfs_search.txt").write_text("".join(f"0 0 0 {t}\n" for t in lost))
    (tmp_path / "0_dfs_solution.txt").write_text("no solution\n")
    report = check(tmp_path, [FlipPuzzle(3, 6, 9, "111001011")], algorithms=["dfs"])
    assert (report.runs[0].judgement, report.runs[0].dfs_rule) == ("closed-list", None)


def test_broken_files_are_findings(work, monkeypatch):
    (work / "0_dfs_search.txt").write_bytes(bytes(range(256)))
    (work / "0_dfs_solution.txt").write_text("1" * 100_000)
    (work / "0_bfs_search.txt").write_text("")
    (work / "0_bfs_solution.txt").unlink()
    (work / "1_dfs_search.txt").write_text("words\n" * 5000)
    monkeypatch.setattr("boardproof.grading.flip_files.lines.MAX_BYTES", 100_000)
    (work / "1_bfs_search.txt").write_text("0 0 0 0\n" * 20_000)
    assert {(f.file[:-4], f.code) for f in check(work).findings} == {
        ("0_dfs_search", "unreadable"),
        ("0_dfs_solution", "unreadable"),
        ("0_bfs_search", "unreadable"),
        ("0_bfs_solution", "missing-file"),
        ("1_dfs_search", "unreadable"),
        ("1_bfs_search", "unreadable"),
    }


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_are_not_followed(work, tmp_path):
    (tmp_path / "private").write_text("secret")
    for file in work.glob("0_dfs*"):
        file.unlink()
    (work / "0_dfs_search.txt").symlink_to(tmp_path / "private")
    os.mkfifo(work / "0_dfs_solution.txt")
    report = check(work)
    assert [finding.code for finding in report.findings] == ["unreadable"] * 2
    assert "secret" not in repr(report)


PIECES = ["0", "1", "-3", "1e999", "inf", "-inf", "nan", "1/0", "2.5", "A1", "[", "]", "\n", "\n"]
PIECES += ["111001011\n", "000011011\n", "000000000\n", "no solution", "9" * 400, "\u0663", "1."]


@given(st.binary(max_size=50) | st.lists(st.sampled_from(PIECES)).map(" ".join).map(str.encode))
@settings(max_examples=80)
def test_no_bytes_stop_the_marking(tmp_path_factory, clean, data):
    folder = tmp_path_factory.mktemp("noise")
    for file in clean.glob("0*"):
        (folder / file.name).write_bytes(data)
    assert not check(folder, PUZZLES[:1]).passed


def test_a_whole_class(cli, work, tmp_path, monkeypatch):
    (tmp_path / "input.txt").write_text("".join(f"{puzzle}\n" for puzzle in PUZZLES))
    hostile = shutil.copytree(work, tmp_path / "=1+1[red]")
    for file in hostile.glob("*_bfs_*"):
        file.unlink()
    solved, real = [], boardproof.grading.flip_files.marker.proved_optimum
    monkeypatch.setattr(
        "boardproof.grading.flip_files.marker.proved_optimum", lambda p: solved.append(p) or real(p)
    )
    arguments = "check", "input.txt", "work", hostile.name, "gone"
    folders = cli(*arguments, "--json", "--csv", "marks.csv", code=1).data["folders"]
    assert solved == PUZZLES
    assert [[f["code"] for f in folder["findings"]] for folder in folders] == [
        [],
        ["missing-file"],
        ["missing-file"],
    ]
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [(row["folder"], row["errors"]) for row in rows[:2]] == [
        ("work", "0"),
        ("'=1+1[red]", "1"),
    ]
    assert "=1+1[red]: 1 error" in cli(*arguments, code=1).stdout
    assert "revisits a board" in cli("check", "input.txt", "work").stdout
    assert "expected a folder" in cli("check", "input.txt", "gone", code=2).stderr


def check_case(folder):
    return check(folder, read_flip_puzzles(folder / "input.txt"))


def test_real_submissions(cases):
    with (cases / "submissions" / "expected.tsv").open() as table:
        expected = {tuple(row.values()) for row in csv.DictReader(table, delimiter="\t")}
    found = {
        (folder.name, finding.file, finding.code): finding.severity
        for folder in (cases / "submissions").glob("team-*")
        for finding in check_case(folder).findings
    }
    assert expected <= found.keys()
    teams = sorted((cases / "submissions").glob("team-*"))
    assert [check_case(team).points for team in teams] == [0, 2, 2, 1, 2, 12, 1, 2]
    assert "unchecked" not in {code for _, _, code in found}
    others = {key for key, severity in found.items() if severity == "error"} - expected
    assert {(team, code) for team, _, code in others if code != "missing-file"} == {
        ("team-a", "too-deep"),
        ("team-b", "too-deep"),
        ("team-c", "order"),
        ("team-d", "order"),
    }
    assert found["team-e", "2_dfs_solution.txt", "false-no-solution"] == "warning"


def test_the_course_sample(cases):
    findings = {(f.file, f.code): f for f in check_case(cases / "course-sample").findings}
    for algorithm in ("dfs", "bfs", "astar"):
        assert findings[f"1_{algorithm}_solution.txt", "illegal-move"].count == 3
        assert "columns from 0" in findings[f"1_{algorithm}_solution.txt", "dialect"].message
    assert "f h g" in findings["1_astar_search.txt", "dialect"].message
    assert not {"wrong-label", "bad-f", "bad-g"} & {code for _, code in findings}


def test_stray_files_are_no_errors(work):
    (work / "7_dfs_search.txt").write_text("0 0 0 000000001")
    (work / "0_dfs_search.py").write_text("raise SystemExit")
    report = check(work)
    assert (codes(report), report.score) == ({"extra-file"}, 1)


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "astar"])
@pytest.mark.parametrize("lines", [1, 3])
def test_a_solution_that_was_never_searched_fails(work, algorithm, lines):
    edit(work / f"0_{algorithm}_search.txt", lambda rows: rows[:lines])
    report = check(work)
    assert (codes(report, "error"), report.points) == ({"goal-not-searched"}, 5)


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "astar"])
def test_giving_up_needs_a_search_even_on_an_unsolvable_board(tmp_path, algorithm):
    puzzles = [FlipPuzzle(4, 3, 50, "1110100111000111")]
    write_own(tmp_path, puzzles)
    assert check(tmp_path, puzzles).score == 1
    edit(tmp_path / f"0_{algorithm}_search.txt", lambda rows: rows[:1])
    assert codes(check(tmp_path, puzzles)) == {"false-no-solution"}


def test_an_open_list_that_runs_empty_may_give_up_before_max_l(tmp_path):
    puzzles = [FlipPuzzle(4, 1, 9999, "1110100111000111")]
    write_own(tmp_path, puzzles, algorithms=["bfs"])
    (run,) = check(tmp_path, puzzles, algorithms=["bfs"]).runs
    assert (run.passed, run.searched) == (True, 4096)


@pytest.mark.parametrize("algorithm", ["bfs", "astar"])
def test_an_order_without_numbers_is_unchecked_until_the_heuristic_is_named(work, algorithm):
    edit(work / f"0_{algorithm}_search.txt", numbers_as(lambda *_: []))
    report = check(work)
    assert (report.score, bool(report), report.found_fault) == (None, False, False)
    assert check(work, heuristic="fifths").score == 1


@pytest.mark.parametrize(("column", "code"), [(0, "bad-f"), (1, "bad-g"), (2, "bad-h")])
@pytest.mark.parametrize("change", [2, -1])
@pytest.mark.parametrize("at", [0, 2, 40])
def test_one_wrong_number_is_one_error_in_its_own_column(work, column, code, change, at):
    file = work / "0_astar_search.txt"
    right = file.read_text().splitlines()[at].split()[column]
    edit(file, lambda rows: changed(rows, at, column, lambda number: int(number) + change))
    report = check(work, heuristic="fifths" if code == "bad-h" else None)
    (finding,) = (one for one in report.findings if one.severity == "error")
    assert (finding.code, finding.line, finding.count) == (code, at + 1, 1)
    assert f" {right}," in finding.message


@pytest.mark.parametrize("f_is_g", [False, True])
@pytest.mark.parametrize("first_g", [0, 1])
def test_best_first_with_a_depth_in_the_last_column_and_no_h(tmp_path, f_is_g, first_g):
    puzzles = [FlipPuzzle(3, 1, 60, "111001011")]
    write_own(tmp_path, puzzles, "zero", algorithms=["bfs"])

    def with_depths(rows):
        depths = {}
        for *_, board in rows:
            parents = (depths[near] + 1 for near in children(board) if near in depths)
            depths[board] = min(parents, default=first_g)
        return [[g * f_is_g, 0, g, board] for board, g in depths.items()]

    edit(tmp_path / "0_bfs_search.txt", with_depths)
    report = check(tmp_path, puzzles, algorithms=["bfs"])
    assert report.score == 1 and "f h g" in report.findings[0].message
