"""Each kind of grid file gives the right optimum however it is saved, or a clear error."""

import csv

import numpy as np
import pytest

from boardproof import InputError, compare_problems, search_problem
from boardproof.formats.files import read_problem

MAZE = "S#G\n.#.\n...\n"
MAP = "type octile\nheight 3\nwidth 3\nmap\n.T.\nG@.\nS..\n"
ENDS = "--start 0,0 --goal 2,0"
ONES, COSTS = f"--wall 1 {ENDS}", f"--wall 0 {ENDS}"
SCENARIO = "version 1\n0\tmaps/m.map\t3\t3\t0\t0\t2\t0\t{}\n"


@pytest.fixture
def search(cli, tmp_path):
    def run(text, flags="", name="grid.txt", code=0):
        (tmp_path / name).write_text(text, newline="")
        return cli("search", name, "--algorithm", "astar", "--json", *flags.split(), code=code)

    return run


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (MAZE, ""),
        ("A#B\r\n # \r\n   \r\n", ""),
        ("\n```\nS # G\n. # .\n. . .\n```\n", ""),
        ("S,#,G\n,#,\n,,\n", ""),
        ("S#G  \n.#.\n... \n\n", ""),
        (".#.\n.#.\n...", ENDS),
        (f"# my maze\n{MAZE}", ""),
        ("%%%%%\n%P%.%\n%G%o%\n%   %\n%%%%%\n", ""),
        ("%%%%% \n%P%.% \n% % % \n%   % \n%%%%% \n", ""),
        (MAP, ENDS),
        (MAP.replace("height 3\nwidth 3", "width 3\nheight 3").replace("\n", " \r\n"), ENDS),
        ("0,1,0\n0,1,0\n0,0,0\n", ONES),
        ("# the first maze\n010\n010\n000\n", ONES),
        ("maze = [[0, 1, 0], [0, 1, 0],\n  [0, 0, 0]]\n", ONES),
        (",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0\n", ONES),
        ('"","V1","V2","V3"\n"1",1,9,1\n"2",1,9,1\n"3",1,1,1\n', COSTS),
        ("1;0;1,5\n0,5;0;1\n1;1;1\n", COSTS),
    ],
)
def test_one_detour_in_every_form(search, text, flags):
    found = search(text, flags).data
    assert (found["optimum"], found["runs"][0]["moves"], found["warnings"]) == (6, 6, [])


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("S#G\n.#\n...\n", "", "line 2: expected 3 cells in each row, found 2"),
        ("S#G\n.x.\n...\n", "", "found 'x' in column 2"),
        ("S#X\n.X.\n...\n", "", "one goal"),
        (" S#G\n  # \n    \n", "", "write . for free cells"),
        ("S#G\n.#.\nS..\n", "", "line 3: expected one start"),
        (".#G\n.#.\n...\n", "", "marks no start"),
        (MAZE, "--start 1,0", "found 1,0, which is a wall"),
        (MAZE, "--goal 0,3", "outside the 3 x 3 grid"),
        (MAZE, "--diagonal 1", "needs --moves 8"),
        (MAZE, "--moves 8 --diagonal 0", "expected a cost above 0"),
        (MAP.replace("G@.", "G@"), ENDS, "line 6: expected 3 cells"),
        (MAP.replace("G@.", "G#."), ENDS, "line 6: expected one of"),
        (MAP.replace("height 3", "height 4"), ENDS, "the stated 4 rows, found 3"),
        (MAP.replace("width 3", "width 3000000"), ENDS, "at most 4,194,304 cells"),
        ("0,1,0\n0,1,0\n0,0,0\n0,0,0\n", ENDS, "--wall 1 or --wall 0"),
        ("0,1,0\n0,1,0\n0,0\n", ONES, "line 3: expected 3 cells"),
        ("0,2,0\n0,1,0\n0,0,0\n", ONES, "line 1: a cell: expected 0, or 1"),
        ("0,1,0\n\n0,1,0\n0,0,0\n", ONES, "line 2: expected one grid"),
        ("1,1,9,1\n2,1,9,1\n3,1,1,1\n", COSTS, "the first column counts the rows"),
        ("2 2\n1 1\n1 1\n", COSTS, "--skip 1"),
        ("[[[1, 1]], [[1, 1]]]", COSTS, "one list"),
        ("1 1 1\n# 1 1\n1 1 1\n", COSTS, "line 2"),
        ("1 1 #\n1 1 #\n", COSTS, "line 1"),
        ("NaN,9,1\n1,1,1\n", COSTS, "line 1"),
        ("#DIV/0!,9,1\n1,1,1\n", COSTS, "line 1"),
        ("1,-9,1\n1,1,1\n", COSTS, "line 1"),
        ("1,2,3\n1,1,1\n", COSTS, "reads two ways"),
    ],
)
def test_an_error_names_the_place(search, text, flags, words):
    assert words in search(text, flags, code=2).stderr


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (f"My first maze\n{MAZE}", "", "this line is not used"),
        ("Week 3 homework\n0,1,0\n0,0,0\n", ONES, "this line is not used"),
    ],
)
def test_a_title_is_warned_of(search, text, flags, words):
    assert words in search(text, flags).data["warnings"][0]


@pytest.mark.parametrize("text", ["S,A,1\nA,G,1.5\n", "# roads\nS A 2\nA G .5\n"])
def test_edges_between_the_letters_of_a_maze_stay_a_graph(search, text):
    assert search(text, "--start S --goal G").data["optimum"] == 2.5


def test_the_first_row_of_a_nested_list_is_no_size(search):
    assert "expected 2 cells" in search("[[2, 3], [1, 1, 1], [1, 1, 1]]", COSTS, code=2).stderr
    found = search("[[2, 2], [1, 1], [1, 1]]", "--wall 0 --start 0,2 --goal 0,0").data
    assert found["optimum"] == 3


def test_water_is_a_region_of_its_own(search):
    lake = "type octile\nheight 1\nwidth 4\nmap\nWWW.\n"
    assert search(lake, ENDS).data["optimum"] == 2
    assert search(lake, "--start 3,0 --goal 0,0").data["optimum"] is None


def test_a_scenario_finds_its_map_and_reports_another_length(search, tmp_path):
    assert "line 2: cannot find its map" in search(SCENARIO.format(6), name="a.scen", code=2).stderr
    (tmp_path / "m.map").write_text(MAP)
    right = search(SCENARIO.format(6), name="a.scen").data
    assert (right["published"], right["optimum"], right["warnings"]) == (6, 6, [])
    assert "4.83, but we prove 6" in search(SCENARIO.format(4.83), name="a.scen", code=2).stderr
    assert "a scenario" in search(SCENARIO.format(6), ENDS, "a.scen", code=2).stderr
    scaled = SCENARIO.replace("3\t3", "6\t6").format(6)
    assert "the size of its map" in search(scaled, name="a.scen", code=2).stderr


@pytest.mark.parametrize("form", [list, np.array, lambda rows: np.array(rows, bool)])
def test_rows_in_python(form):
    rows = form([[0, 1, 0], [0, 1, 0], [0, 0, 0]])
    assert search_problem(rows, wall=1, start=(0, 0), goal=[(2, 0), (2, 1)]).optimum == 5
    with pytest.raises(InputError, match="wall=1"):
        search_problem(rows, start=(0, 0), goal=(2, 0))


def test_the_shared_grids(cli, cases):
    with (cases / "grids" / "expected.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["optimum"].isdigit()]
    found = [
        cli("search", cases / "grids" / row["file"], *row["flags"].split(), "--json").data
        for row in rows
    ]
    assert rows and [one["optimum"] for one in found] == [int(row["optimum"]) for row in rows]


def test_every_scenario_of_the_arena_has_its_published_length(cases):
    runs = compare_problems(cases / "problems" / "arena.map.scen", algorithms="astar").runs
    assert len(runs) == 160 and {run.verdict for run in runs} == {"optimal"}
    assert [run.cost for run in runs] == pytest.approx([run.published for run in runs], rel=1e-5)


def test_the_first_bad_cell_of_a_table_is_named(read):
    with pytest.raises(InputError, match=r"line 2: .* found 7 "):
        read(read_problem, "0 0 0 0\n0 7 5 6\n0 8 7 9", wall=1)
