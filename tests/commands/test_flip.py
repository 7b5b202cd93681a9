import dataclasses
import errno
import io

import pytest

from boardproof import FlipPuzzle, InputError, OutputError, SearchOptions, solve_flip
from boardproof.cli import commands
from boardproof.graph.flip.search import search

PUZZLE = "3 7 100 111001011\n"


@pytest.mark.parametrize(
    ("name", "optima", "code"),
    [
        ("demo1", [2, 5, 3, 3, 3, 1], 0),
        pytest.param("demo2", [2, 5, 5, 4, 5, 2], 3, marks=pytest.mark.slow),
    ],
)
def test_course_demos(cli, cases, tmp_path, name, optima, code):
    file = cases / "course-demos" / f"{name}.txt"
    result = cli("flip", file, "--json", "--max-nodes", 200_000, code=code)
    assert [puzzle["optimum"] for puzzle in result.data["puzzles"]] == optima
    assert len(list((tmp_path / "output").iterdir())) == 36
    assert ("DFS was cut short" in result.stderr) == (code == 3)


def test_json(cli):
    (puzzle,) = cli("flip", "-", "--json", stdin=PUZZLE).data["puzzles"]
    runs = puzzle.pop("runs")
    presses = ["B1", "B2", "B3", "C2", "C3"]
    known = {"index": 0, "size": 3, "board": "111001011", "optimum": 5, "presses": presses}
    assert puzzle == known | {"warnings": []}
    assert runs[0].pop("seconds") > 0
    assert (
        runs[0].items()
        >= {
            "algorithm": "dfs",
            "heuristic": None,
            "outcome": "solved",
            "verdict": "optimal",
            "moves": 5,
            "searched": 670,
        }.items()
    )


def test_a_cut_search_still_writes_its_files(cli, tmp_path):
    result = cli("flip", "-", "--max-nodes", 10, stdin=PUZZLE, code=3)
    assert (tmp_path / "output/0_dfs_solution.txt").read_text().startswith("unchecked")
    assert len((tmp_path / "output/0_dfs_search.txt").read_text().splitlines()) == 10
    assert "B1 B2 B3 C2 C3" in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("line", "flags", "advice"),
    [
        ("8 1 50 " + "1" * 64, ["--heuristic", "exact"], "--tie-break h"),
        (PUZZLE, ["--dfs-rule", "closed"], "--dfs-rule revisit"),
        ("3 5 100 111001011", [], "fits in 5 levels"),
        ("3 7 2 111001011", [], "max_l, after 2 nodes"),
    ],
)
def test_says_why_a_search_gave_up(cli, line, flags, advice):
    assert advice in cli("flip", "-", *flags, stdin=line).stdout


@pytest.mark.parametrize("claimed", [None, [0] * 3, [0] * 7])
def test_a_run_that_contradicts_the_optimum_is_exit_70(cli, monkeypatch, claimed):
    monkeypatch.setattr("boardproof.solve.instances.flip.optimal_moves", lambda _: claimed)
    assert "bug" in cli("flip", "-", "--algorithm", "astar", stdin=PUZZLE, code=70).stderr


@pytest.mark.parametrize("claimed", [None, [0, 1, 2, 3, 4]])
def test_cpsat_is_checked_too(cli, monkeypatch, claimed):
    monkeypatch.setattr("boardproof.models.flip.xor_model.prove_fewest_presses", lambda *_: claimed)
    assert "CP-SAT" in cli("flip", "-", stdin=PUZZLE, code=70).stderr


@pytest.mark.parametrize(
    "fault", [{"path": ["111001011", "0" * 9]}, {"path": None, "outcome": "exhausted"}]
)
def test_a_broken_search_is_exit_70(cli, monkeypatch, fault):
    def broken(*arguments, **keywords):
        return dataclasses.replace(search(*arguments, **keywords), **fault)

    monkeypatch.setattr("boardproof.solve.instances.flip.search", broken)
    assert "bug" in cli("flip", "-", stdin=PUZZLE, code=70).stderr


def test_a_users_heuristic(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def h(rows):\n print('hi')\n return sum(map(sum, rows)) / 2")
    for name in ("mine.py:h", "mine:h"):
        data = cli("flip", "-", "--heuristic", name, "--json", stdin=PUZZLE).data
        assert data["puzzles"][0]["runs"][2]["heuristic"] == name
        lines = (tmp_path / "output/0_astar_search.txt").read_text().splitlines()
        assert lines[:2] == ["3 0 3 111001011", "2.5 1 1.5 100000011"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (in h, line 2)"),
        ("return float('nan')", "nan"),
        ("return '3'", "'3'"),
        ("return 1j", "1j"),
        ("pass", "None"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_failing_heuristic_names_the_board_and_loses_nothing(cli, tmp_path, body, message):
    cli("flip", "-", stdin=PUZZLE)
    before = {file: file.read_bytes() for file in (tmp_path / "output").iterdir()}
    (tmp_path / "bad.py").write_text(f"def h(rows):\n {body}\n")
    error = cli("flip", "-", "--heuristic", "bad.py:h", stdin=PUZZLE, code=2).stderr
    assert "(1, 1, 1), (0, 0, 1)" in error and message in error
    assert {file: file.read_bytes() for file in (tmp_path / "output").iterdir()} == before


@pytest.mark.parametrize(
    "name", ["nope", "gone.py:h", "no_such_module:h", "math:pi", "x.py:h", ":"]
)
def test_an_unusable_heuristic_is_refused_before_any_work(cli, tmp_path, name):
    (tmp_path / "x.py").write_text("def h(:")
    assert "heuristic" in cli("flip", "-", "--heuristic", name, stdin=PUZZLE, code=2).stderr
    assert not (tmp_path / "output").exists()


def test_other_files_in_the_folder_stay(cli, tmp_path):
    (tmp_path / "9_dfs_search.txt").write_text("mine")
    cli("flip", "-", "--out", ".", stdin=PUZZLE)
    assert (tmp_path / "9_dfs_search.txt").read_text() == "mine"


def test_the_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "0_dfs_search.txt").write_text(PUZZLE)
    assert "input" in cli("flip", "0_dfs_search.txt", "--out", ".", code=2).stderr
    assert (
        "cannot write" in cli("flip", "-", "--out", "0_dfs_search.txt", stdin=PUZZLE, code=2).stderr
    )
    assert (tmp_path / "0_dfs_search.txt").read_text() == PUZZLE


def test_files_of_an_earlier_run_stay_with_a_note(cli, tmp_path):
    assert "note" not in cli("flip", "-", stdin="2 3 9 1110\n" * 2).stderr
    assert "3 earlier runs" in cli("flip", "-", stdin="2 3 9 1110\n").stderr
    assert len(list((tmp_path / "output").iterdir())) == 12


def test_a_closed_pipe_on_windows_stops_no_work(tmp_path, monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    (tmp_path / "input.txt").write_text("2 3 9 1110\n" * 2)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdout", ClosedPipe())
    with pytest.raises(SystemExit) as stop:
        commands(["flip"])
    assert (stop.value.code, len(list((tmp_path / "output").iterdir()))) == (0, 12)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("theirs", ["0_dfs_search.txt", "1_astar_solution.txt"])
def test_one_file_of_a_students_own_keeps_the_whole_folder(cli, tmp_path, theirs):
    output = tmp_path / "output"
    output.mkdir()
    (output / theirs).write_text("my own work")
    assert "--force" in cli("flip", "-", stdin=PUZZLE * 2, code=2).stderr
    assert contents(output) == {theirs: b"my own work"}
    cli("flip", "-", "--force", stdin=PUZZLE * 2)
    assert len(contents(output)) == 12 and contents(output)[theirs] != b"my own work"


def test_our_own_files_are_replaced_until_someone_edits_one(tmp_path):
    first, second = FlipPuzzle(2, 3, 9, "1110"), FlipPuzzle(2, 3, 9, "0111")
    solve_flip(first, out=tmp_path)
    solve_flip(second, out=tmp_path)
    (tmp_path / "0_astar_solution.txt").write_text("edited")
    before = contents(tmp_path)
    with pytest.raises(OutputError, match="force=True"):
        solve_flip(first, out=tmp_path)
    assert contents(tmp_path) == before
    solve_flip(first, out=tmp_path, force=True)
    assert contents(tmp_path)["0_astar_solution.txt"] == b"0 1110\nA1 0000\n"


@pytest.mark.parametrize(
    ("words", "theirs"),
    [(["search", "--out"], "astar_solution.txt"), (["compare", "--plots"], "length.png")],
)
def test_a_refused_folder_stops_the_commands_other_files(cli, tmp_path, words, theirs):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / theirs).write_text("my own work")
    command = words[0], "-", words[1], "mine", "--algorithm", "astar"
    cli(*command, "--html", "page.html", stdin="1 2 9 1", code=2)
    assert contents(tmp_path / "mine") == {theirs: b"my own work"}
    assert not (tmp_path / "page.html").exists()
    if words[0] == "search":  # The plots take a while.
        cli(*command, "--force", stdin="1 2 9 1")
        assert contents(tmp_path / "mine")[theirs] == b"0 1\nA1 0\n"


@pytest.mark.parametrize("line", ["4 9 50 1110100111000111", "3 5 100 111001011"])
def test_a_cut_search_says_no_solution_only_where_that_is_proved(cli, tmp_path, line):
    cli("flip", "-", "--algorithm", "dfs", "--max-nodes", 3, stdin=line, code=3)
    assert (tmp_path / "output/0_dfs_solution.txt").read_text() == "no solution\n"


@pytest.mark.parametrize("rule", [{"tie_break": "order"}, {"goal_test": "generated"}])
def test_the_courses_files_are_not_written_under_other_rules(tmp_path, rule):
    puzzle, options = FlipPuzzle(2, 3, 9, "1110"), SearchOptions(**rule)
    assert solve_flip(puzzle, options=options).runs[-1].verdict == "optimal"
    with pytest.raises(InputError):
        solve_flip(puzzle, options=options, out=tmp_path)
