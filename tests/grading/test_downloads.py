"""Zips, downloads from Moodle and Canvas, board output, and the marks that come of them."""

import csv
import io
import itertools
import json
import random
import subprocess
import zipfile
from pathlib import Path

import pytest

from boardproof import Board, FlipPuzzle, InputError, check_folders, solve_flip

PUZZLES = [FlipPuzzle(3, 3, 50, "111111001"), FlipPuzzle(3, 2, 9, "111010000")]
BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    for index, puzzle in enumerate(PUZZLES):
        solve_flip(puzzle, heuristic="fifths", out=folder, index=index)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def dfs_only(whole):
    return {name: data for name, data in whole.items() if "dfs" in name}


@pytest.fixture(autouse=True)
def in_a_folder_with_the_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("input.txt").write_text("".join(f"{puzzle}\n" for puzzle in PUZZLES))
    Path("board.txt").write_text("6\n9\n5 9 4 7 8 3\n2 4 3 4 1 1\n")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def under(prefix, files):
    return {prefix + name: data for name, data in files.items()}


def save(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def marks(*folders, puzzles=PUZZLES):
    return [(r.author or r.folder, r.points) for r in check_folders(puzzles, folders)]


@pytest.mark.parametrize("prefix", ["", "out/", "./out/", "out\\", "/out/"])
def test_a_zip_is_read_in_place(whole, prefix):
    save({"work.ZIP": zipped(under(prefix, whole) | under("__MACOSX/._", whole))})
    before = set(Path().rglob("*"))
    (report,) = check_folders(PUZZLES, ["work.ZIP"])
    assert (report.findings, report.score, len(report.runs)) == ((), 1, 6)
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize("given", ["class", "class.zip"])
@pytest.mark.parametrize(
    ("ada", "bob", "names"),
    [
        ("Ada Li_12_assignsubmission_file/", "Bo Ré_7_assignsubmission_file_/", "Ada Li,Bo Ré"),
        ("Ada Li_12_assignsubmission_file_", "Bo_7_assignsubmission_file_", "Ada Li,Bo"),
        ("hw/Al_1_assignsubmission_file/", "hw/Al_2_assignsubmission_file/", "Al,Al"),
        ("liada_123_456_", "rebo_LATE_124_457_", "liada,rebo"),
        ("group1_123_456_", "group2_124_457_", "group1,group2"),
    ],
)
def test_a_download_gives_a_report_for_each_author(whole, dfs_only, given, ada, bob, names):
    files = {ada + "p1.zip": zipped(under("out/", whole))} | under(bob, dfs_only)
    save(under("class/", files) | {"class.zip": zipped(files)})
    assert marks(given) == list(zip(names.split(","), [6, 2], strict=True))


def test_an_author_is_named_by_the_folder_or_zip_itself(whole):
    save(under("Ada Li_12_assignsubmission_file/", whole) | {"li_123_456_a.zip": zipped(whole)})
    assert marks("Ada Li_12_assignsubmission_file/", "li_123_456_a.zip") == [
        ("Ada Li", 6),
        ("li", 6),
    ]


def test_zips_with_no_output_beside_them_are_marked_apart(whole, dfs_only):
    save({"class/a.zip": zipped(whole), "class/b.zip": zipped(dfs_only), "class/c.zip": b"cut"})
    assert [points for _, points in marks("class")] == [6, 2, 0]
    save(under("class/", dfs_only))
    (report,) = check_folders(PUZZLES, ["class"], one_author=True)
    assert [(f.file, f.severity) for f in report.findings] == [("c.zip", "warning")]


def test_one_file_with_two_numbers_in_its_name_is_no_download(whole):
    report = {"report_4001_4002_final.pdf": b"%PDF"}
    save(under("loose/", whole | report) | under("packed/", {"a.zip": zipped(whole)} | report))
    assert marks("loose", "packed") == [("loose", 6), ("packed", 6)]


@pytest.mark.parametrize("line", [b"0 0 0 111111001\n", b"\n"])
def test_too_many_lines_are_refused(whole, monkeypatch, line):
    monkeypatch.setattr("boardproof.grading.flip_files.lines.MAX_LINES", 50)
    save(under("work/", whole | {"0_dfs_search.txt": line * (51 if line.strip() else 201)}))
    (finding,) = check_folders(PUZZLES, ["work"])[0].findings
    assert "at most 50 lines" in finding.message


def test_each_limit_on_zips_costs_only_its_author(whole, monkeypatch):
    monkeypatch.setattr("boardproof.grading.authors.files.MAX_ZIP_ENTRIES", 40)
    monkeypatch.setattr("boardproof.grading.authors.files.MAX_UNPACKED_MB", 0.05)
    nested, locked = whole, bytearray(zipped(whole))
    for _ in range(3):
        nested = {"in.zip": zipped(nested)}
    locked[locked.index(b"PK\1\2") + 8] |= 1
    damaged = zipped(whole, zipfile.ZIP_STORED).replace(b"111111001", b"111111000", 1)
    bad = {
        "entries": zipped({f"{n}.txt": "" for n in range(41)}),
        "unpack to": zipped({"0_dfs_search.txt": "\n" * 60_000}),
        "levels": zipped(nested),
        "password": bytes(locked),
        "Deflate": zipped(whole, zipfile.ZIP_BZIP2),
        "CRC": damaged,
        "readable zip": zipped(whole)[:-30],
        "several": zipped(whole | under("./", whole)),
    }
    files = {f"{why}_123_456_a.zip": data for why, data in bad.items()}
    save({"class.zip": zipped(files | {"good_123_456_a.zip": zipped(whole)})})
    reports = {report.author: report for report in check_folders(PUZZLES, ["class.zip"])}
    assert reports.pop("good").score == 1
    assert reports.keys() == bad.keys()
    for why, report in reports.items():
        assert any(f.code == "unreadable" and why in f.message for f in report.findings), why
        assert not report.passed


def test_an_entry_that_leaves_its_zip_and_another_archive_are_not_read(whole):
    save({"work/a.zip": zipped(under("../", whole)), "work/b.rar": b"Rar!"})
    (report,) = check_folders(PUZZLES, ["work"])
    assert (report.runs, report.findings[0].file, report.score) == ((), "b.rar", None)
    assert not report.found_fault
    assert not list(Path().rglob("0_*"))


def test_the_score_counts_each_expected_run_once(cli, whole, dfs_only):
    broken = under("broken/h1/", whole) | under("broken/h2/", dfs_only)
    broken["broken/h2/0_dfs_solution.txt"] = b"no solution"
    save(under("some/", dfs_only) | under("some/copy/", dfs_only) | under("all/", whole) | broken)
    arguments = "check", "input.txt", "some", "all", "broken", "gone"
    assert "2 of 6 (33%)" in cli(*arguments, "--csv", "marks.csv", code=1).stdout
    scores = [2 / 6, 1, 5 / 6, 0]
    assert [f["score"] for f in cli(*arguments, "--json", code=1).data["folders"]] == scores
    rows = list(csv.DictReader(Path("marks.csv").read_text().splitlines()))
    assert [float(row["score"]) for row in rows] == scores
    assert [rows[0][key] for key in ("runs", "points", "runs_expected")] == ["4", "2", "6"]
    assert list(rows[0].items())[:2] == [("author", "some"), ("score", str(2 / 6))]
    assert "bad-g" in rows[0] and not {"wrong-path", "wrong-value"} & rows[0].keys()


def test_gradescope_has_a_test_for_each_expected_run(cli, dfs_only):
    save(under("work/", dfs_only | {"1_dfs_solution.txt": b"no solution"}))
    cli("check", "input.txt", "work", "--gradescope", "results/results.json", code=1)
    results = json.loads(Path("results/results.json").read_text())
    tests = results["tests"]
    assert [(t["score"], t["max_score"], t["status"]) for t in tests] == [
        (1, 1, "passed"),
        *[(0, 1, "failed")] * 5,
    ]
    assert (results["score"], tests[3]["name"]) == (1, "puzzle 1, DFS")
    assert "1_dfs_solution.txt:1: error false-no-solution" in tests[3]["output"]
    assert "expected files for A*" in results["output"]


def test_gradescope_is_for_one_author_and_no_file_replaces_a_submission(cli, whole):
    save({"class/a.zip": zipped(whole), "class/b.zip": zipped(whole)})
    save({"canvas/a_123_456_a.zip": zipped(whole), "canvas/b_124_457_a.zip": zipped(whole)})
    cli("check", "input.txt", "class", "--gradescope", "one.json")
    assert json.loads(Path("one.json").read_text())["score"] == 6
    cli("check", "input.txt", "class/a.zip", "--csv", "class/a.zip", code=2)
    assert not Path("r").exists()
    assert marks("class/a.zip") == [("class/a.zip", 6)]


def test_board_output(cli):
    right = cli("board", "board.txt").stdout
    outputs = {
        "right.txt": right.encode("utf-16"),
        "low.txt": b"The maximum is 17",
        "high.txt": b"20",
        "sum.txt": right.replace("is 19", "is 18").encode(),
        "none.txt": b"no solution",
        "binary.txt": bytes(range(256)),
        "bare.dat": b"19",
    }
    save(outputs)
    folders = cli("check", "board.txt", *outputs, "--json", "--csv", "m.csv", code=1).data[
        "folders"
    ]
    assert [[f["code"] for f in folder["findings"]] for folder in folders] == [
        [],
        ["not-optimal"],
        ["illegal"],
        ["wrong-value"],
        ["false-no-solution"],
        ["unreadable"],
        ["dialect"],
    ]
    assert [folder["score"] for folder in folders] == [1, 0, 0, 0, 0, 0, 1]
    assert "only its maximum was checked" in cli("check", "board.txt", "bare.dat").stdout
    cli("check", "board.txt", "bare.dat", "--strides", "1", code=1)
    cli("check", "board.txt", "bare.dat", "--heuristic", "zero", code=2)


def test_the_board_output_in_a_folder_is_found_or_refused():
    others = {"input.txt": b"19", "README.txt": b"19", "main.py": b"print(19)"}
    save(under("one/", others | {"run.log": b"19"}) | under("none/", others))
    save(
        {"named/output.txt": b"19", "named/notes.txt": b"3", "two/a.txt": b"19", "two/b.txt": b"3"}
    )
    reports = check_folders(BOARD, ["one", "named", "none", "two"])
    codes = [report.findings[0].code for report in reports]
    assert codes == ["dialect", "dialect", "missing-file", "unchecked"]
    save({"c.zip": zipped({"li_123_456_a.txt": "19", "re_124_457_a.txt": "5"})})
    assert marks("c.zip", puzzles=BOARD) == [("li", 1), ("re", 0)]


@pytest.mark.parametrize(
    "wrong",
    [
        {"puzzles": "input.txt"},
        {"puzzles": [BOARD]},
        {"puzzles": []},
        {"folders": None},
        {"folders": []},
        {"folders": [3]},
        {"folders": b"."},
        {"folders": ["input.txt"]},
        {"algorithms": None},
        {"algorithms": [["dfs"]]},
        {"algorithms": ["ids"]},
        {"algorithms": []},
        {"heuristic": 3},
        {"board_as": ["rows"], "heuristic": "zero"},
    ],
)
def test_wrong_arguments_to_check_folders(wrong):
    with pytest.raises(InputError):
        check_folders(**{"puzzles": PUZZLES, "folders": ["."]} | wrong)


@pytest.mark.parametrize("given", ["mail.zip", "."])
def test_a_download_inside_another_zip_is_never_one_author(whole, dfs_only, given):
    ada, bob = "Ada_1_assignsubmission_file/", "Bo_2_assignsubmission_file/"
    download = zipped(under(ada, whole) | {bob + "work.zip": zipped(dfs_only)})
    save({"mail.zip": zipped({"week 1/class.zip": download, "note.pdf": b"hello"})})
    with pytest.raises(InputError, match="name that zip"):
        marks(given)


def test_a_heuristic_that_is_0_only_on_the_way_is_cleared_by_naming_it():
    def guide(board):
        return 0 if board in ("110101011", "110100000", "000000000") else 1

    puzzle = FlipPuzzle(3, 3, 50, "110101011")
    solve_flip(puzzle, heuristic=guide, board_as="string", out="out")
    (named,) = check_folders([puzzle], ["out"], heuristic=guide, board_as="string")
    (unnamed,) = check_folders([puzzle], ["out"])
    assert (named.findings, unnamed.score) == ((), None)
    assert "only if its h is larger" in unnamed.findings[0].message


def test_gradescope_says_that_a_longer_dfs_solution_is_allowed(cli):
    puzzle = FlipPuzzle(3, 9, 200, "111001011")
    Path("input.txt").write_text(f"{puzzle}\n")
    solve_flip(puzzle, out="out")
    cli("check", "input.txt", "out", "--gradescope", "results.json")
    dfs = json.loads(Path("results.json").read_text())["tests"][0]
    assert dfs["output"].endswith("legal, but not the shortest")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("canvas-anon-loose", {"anon_aB3xZ": 1, "anon_Qr7Tk": 0, "anon_m9PwE": 1}),
        ("canvas-digit-group", {"1a": 1, "2b": 0, "team3": 1}),
        ("canvas-short-ids", {"lovelaceada": 1, "babbagecharles": 0, "turingalan": 1}),
        (
            "canvas-text-link",
            {"lovelaceada": 1, "babbagecharles": 0, "hoppergrace": 0, "turingalan": 1},
        ),
        ("moodle-default-team", {"Group A": 1, "Default group": 0}),
        ("two-pdfs", {None: 1}),
    ],
)
def test_downloads_as_canvas_and_moodle_name_them(cli, root, name, expected):
    folder = root / "tests" / "grading" / "downloads"
    code = int(0 in expected.values())
    data = cli("check", folder / "input.txt", folder / f"{name}.zip", "--json", code=code).data
    assert len(data["folders"]) == len(expected)
    assert {report["author"]: report["score"] for report in data["folders"]} == expected


def canvas_class(rng, whole, dfs_only):
    """A download's files, and the points of each author in it."""
    uploads = itertools.count(rng.choice([1, 95, 5000, 10**9]))
    ids = rng.sample(range(1, rng.choice([10, 200, 10**6])), rng.randint(2, 4))
    anonymous, files, points = rng.random() < 0.2, {}, []
    for number in ids:
        name = rng.choice(
            ["liada", "1a", "42", "team3", "ré", "李", "", "de_la_cruz", "late", "team_7"]
        )
        late = ["LATE"] * (rng.random() < 0.3)
        anon = "anon_" + "".join(rng.choices("123456789ABCxyz", k=5))
        prefix = "_".join([*late, anon] if anonymous else [name, *late, str(number)])
        work, score = rng.choice([(whole, 6), (dfs_only, 2), ({"report.pdf": b"%PDF"}, 0)])
        form = rng.choice(["loose", "loose", "zip", "zip", "text", "link"])
        if form in ("text", "link"):
            files[f"{prefix}_{form}.html"], score = b"<p>", 0
        else:
            handed_in = work if form == "loose" else {"p1.zip": zipped(work)}
            files |= {f"{prefix}_{next(uploads)}_{at}": data for at, data in handed_in.items()}
        points.append(score)
    return files, sorted(points)


def test_every_author_of_a_canvas_download_gets_their_own_points(whole, dfs_only):
    for seed in range(60):
        files, points = canvas_class(random.Random(seed), whole, dfs_only)
        save({"class.zip": zipped(files)})
        assert sorted(found for _, found in marks("class.zip")) == points, list(files)


@pytest.mark.parametrize("given", ["comp_472_2020_hw", "comp_472_2020_hw.zip", "loose"])
def test_a_class_under_a_name_like_an_authors_is_still_a_class(whole, dfs_only, given):
    files = {"ada_123_456_a.zip": zipped(whole), "bo_124_457_a.zip": zipped(dfs_only)}
    packed = {"comp_472_2020_hw.zip": zipped(files)}
    loose = under("comp_472_2020_hw/", files)
    save(packed | loose | under("loose/", loose))
    reports = check_folders(PUZZLES, [given])
    assert [(report.author, report.points) for report in reports] == [("ada", 6), ("bo", 2)]
    assert reports[0].folder.replace(".zip/", "/").endswith("comp_472_2020_hw/ada_123_456_a.zip")


def test_a_chance_name_in_one_zip_does_not_join_a_class_of_plain_zips(whole, dfs_only):
    report = {"report_4001_4002_final.pdf": b"%PDF"}
    save({"class/a.zip": zipped(whole | report), "class/b.zip": zipped(dfs_only)})
    assert [points for _, points in marks("class")] == [6, 2]


def test_one_named_author_is_not_lost_beside_other_output(whole, dfs_only):
    save(under("class/", whole | under("bo_124_457_", dfs_only)))
    assert marks("class") == [("bo", 2), ("class", 6)]


@pytest.mark.parametrize(
    "pattern",
    [
        "{index}_3_7_100_{rest}.txt",
        "{index}_{rest}_20200214_153000_final.txt",
        "out_2020_11_14/{index}_{rest}.txt",
    ],
)
def test_an_authors_own_numbers_make_no_download(whole, pattern):
    names = {name: pattern.format(index=name[0], rest=name[2:-4]) for name in whole}
    save(under("work/", {names[name]: data for name, data in whole.items()}))
    assert marks("work") == [("work", 6)]


def test_unchecked_output_for_a_puzzle_of_the_input_leaves_no_score(whole):
    other = {"7_dfs_solution.txt": b"0 000000000\n"}
    save(under("work/", whole | other | {"9_dfs_solution.txt": whole["0_dfs_solution.txt"]}))
    (report,) = check_folders(PUZZLES, ["work"])
    note, unchecked = report.findings
    assert (note.file, note.severity) == ("7_dfs_solution.txt", "note")
    assert (unchecked.code, report.score) == ("unchecked", None)
    assert "starts on the board of puzzle 0" in unchecked.message


def test_gradescope_takes_one_name_like_canvas_s_for_the_author_s_own(cli):
    save({"work/output.txt": b"19", "work/notes_4001_4002_final.txt": b"none"})
    cli("check", "board.txt", "work", "--gradescope", "results.json")
    assert json.loads(Path("results.json").read_text())["score"] == 1


@pytest.mark.parametrize("packed", [False, True])
def test_a_group_whose_name_ends_in_a_number(whole, packed):
    uploads, files = itertools.count(98765), {}
    for who in ("team_101_4512", "team_102_LATE_4513", "team_7_4514"):
        work = {"a1.zip": zipped(whole)} if packed else whole
        files |= {f"{who}_{next(uploads)}_{name}": data for name, data in work.items()}
    save(under("class/", files))
    assert marks("class") == [("team_101", 6), ("team_102", 6), ("team_7", 6)]


@pytest.mark.parametrize("inner", ["", "output/"])
@pytest.mark.parametrize("top", ["my class", "my class/comp_472_2020_hw"])
def test_a_class_of_plain_folders_is_refused_and_both_ways_out_work(cli, whole, top, inner):
    bob = {"0_astar_solution.txt": b"no solution"}
    save(under(f"{top}/ada/{inner}", whole) | under(f"{top}/bob/", bob))
    Path(top, "cy").mkdir()
    advice = " ".join(cli("check", "input.txt", "my class", code=2).stderr.split())
    words = "--one-author " + advice.partition("name each folder: ")[2]
    expanded = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {words}"], text=True)
    folders = cli("check", "input.txt", *expanded.splitlines(), "--json", code=1).data["folders"]
    assert [folder["score"] for folder in folders] == [1, 0, 0]
    data = cli("check", "input.txt", "my class", "--one-author", "--json", code=1).data
    assert [folder["score"] for folder in data["folders"]] == [5 / 6]


def test_other_classes_without_names_are_refused(whole, dfs_only):
    astar = {name: data for name, data in whole.items() if "astar" in name}
    save({"class.zip": zipped(under("ada/", dfs_only) | under("bob/", astar))})
    save({"mixed/ada.zip": zipped(whole)} | under("mixed/bob/", whole))
    save({"printed/ada/out.txt": b"19", "printed/bob/out.txt": b"3"})
    for puzzles, name in (PUZZLES, "class.zip"), (PUZZLES, "mixed"), (BOARD, "printed"):
        with pytest.raises(InputError, match="one_author=True"):
            check_folders(puzzles, [name])


@pytest.mark.parametrize(
    "pattern", ["{who}_{name}.txt", "{name}_{who}.txt", "{name} ({who}).txt", "{who}/{name}.txt"]
)
@pytest.mark.parametrize(
    "people", [("ada", "bob"), ("", "bob"), ("40012345", "40067890"), ("team_1", "team_2")]
)
def test_loose_files_of_two_people_are_never_one_authors_versions(whole, pattern, people):
    for who, (name, data) in itertools.product(people, whole.items()):
        save({"class/" + pattern.format(who=who, name=name.removesuffix(".txt")): data})
    with pytest.raises(InputError, match="one_author=True"):
        marks("class")


@pytest.mark.parametrize("version", ["(h2)", "_heuristic_2", " (1)", "_slow", "-v2"])
def test_names_that_are_plainly_versions_are_one_authors(whole, version):
    copies = {name.replace(".txt", f"{version}.txt"): data for name, data in whole.items()}
    save(under("work/ada_", whole | copies))
    assert marks("work") == [("work", 6)]


def test_one_author_may_sort_output_by_algorithm(whole):
    save({f"work/{name.split('_')[1].upper()}/{name}": data for name, data in whole.items()})
    assert marks("work") == [("work", 6)]


@pytest.mark.parametrize(
    ("prefix", "others", "points"),
    [
        ("A1_40012345_40067890_output/", {"Report_40012345_40067890_final.pdf": b"pdf"}, 6),
        ("Ada_1_assignsubmission_file/", {"Bo_2_assignsubmission_file/a.zip": b"cut"}, 6),
        ("old/", {"new/0_dfs_solution.txt": b"\0\1"}, 5),
        (".hidden/", {"work.rar": b"Rar!"}, 0),
        ("../elsewhere/", {}, 0),
    ],
)
def test_gradescope_always_gets_results(cli, whole, prefix, others, points):
    save(
        {
            str(Path(name).resolve()): data
            for name, data in under("work/", under(prefix, whole) | others).items()
        }
    )
    code = 3 if "work.rar" in others else int(points < 6)
    cli("check", "input.txt", "work", "--gradescope", "results.json", code=code)
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], len(results["tests"])) == (points, 6)


def test_gradescope_refuses_several_folders(cli, whole):
    save(under("a/", whole) | under("b/", whole))
    cli("check", "input.txt", "a", "b", "--gradescope", "results.json", code=2)
    assert not Path("results.json").exists()


@pytest.mark.parametrize("flag", ["--csv", "--html", "--gradescope"])
def test_a_report_never_replaces_work_and_is_not_read_as_work(cli, flag):
    save({"work/a.txt": b"19"})
    cli("check", "board.txt", "work", flag, "work/a.txt", code=2)
    assert Path("work/a.txt").read_text() == "19"
    for _ in range(2):
        cli("check", "board.txt", "work", flag, "work/results.txt")
    assert marks("work/a.txt", "work/results.txt", puzzles=BOARD) == [("work/a.txt", 1)]


def test_the_authors_pages_replace_only_our_own(cli):
    save({"ada.txt": b"19", "bob.txt": b"19", "class-bob-txt.html": b"my notes"})
    arguments = "check", "board.txt", "ada.txt", "bob.txt", "--html", "class.html"
    cli(*arguments, code=2)
    assert [(page.name, page.read_text()) for page in Path().glob("*.html")] == [
        ("class-bob-txt.html", "my notes")
    ]
    cli(*arguments, "--force")
    save({"bob.txt": b"18"})
    cli(*arguments, code=1)
    assert "not-optimal" in Path("class-bob-txt.html").read_text(encoding="utf-8")


def test_an_unchecked_author_has_no_score_anywhere(cli):
    save({"ada.txt": b"19", "bob.txt": b"Value 12, weight 19"})
    data = cli("check", "board.txt", "ada.txt", "bob.txt", "--json", "--csv", "m.csv", code=3).data
    assert [folder["score"] for folder in data["folders"]] == [1, None]
    rows = csv.DictReader(Path("m.csv").read_text().splitlines())
    assert [(row["score"], row["points"]) for row in rows] == [("1.0", "1"), ("", "")]
    assert "%" not in cli("check", "board.txt", "bob.txt", code=3).stdout
    assert not check_folders(BOARD, ["ada.txt", "bob.txt"])


def test_without_questions_there_is_no_score_and_gradescope_is_refused(cli):
    save({"roads.csv": b"from,to,cost\nS,A,1\nA,G,1\n", "mine.txt": b"ucs: S A G"})
    arguments = "check", "roads.csv", "mine.txt", "--start", "S", "--goal", "G"
    assert "--ask" in cli(*arguments, "--gradescope", "results.json", code=2).stderr
    assert not Path("results.json").exists()
    cli(*arguments, "--algorithm", "ucs", "--ask", "order", "--gradescope", "results.json")
    assert json.loads(Path("results.json").read_text())["score"] == 1
