"""A file with two readings is refused, and the way out that the refusal names works."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "second-readings"
TO_G, TO_ELM = "search --start S --goal G", "search --start Ash --goal Elm"
ITEMS = "board --columns value,weight"
# The file, the command, what the refusal says, and each way out with its answer.
REFUSED = [
    ("board-totals-row-a.csv", "board --capacity 20", "line 6", {}),
    ("board-totals-row-b.csv", "board --capacity 20", "line 5", {}),
    ("capacity-first-items.txt", f"{ITEMS} --strides 1", "line 1", {"--skip 1 --capacity 9": 18}),
    ("layout-dots-a.lay", "search", "--goal", {"--goal nearest": 1}),
    ("matrix-name-typo-m.csv", "search --start P --goal R", "column Q9 and row Q", {}),
    ("matrix-zero-cost-g.csv", TO_G, "a free one", {}),
    ("maze-size-line-maze.txt", "search", "--wall 1 or --wall 0", {}),
    ("neighbour-cost-rows-towns.txt", TO_ELM, "a vertex's neighbours", {}),
    (
        "plain-knapsack-hint-items.txt",
        "board",
        "line 1",
        {"--columns value,weight --strides 1": 18},
    ),
    ("plain-knapsack-hint-items.txt", ITEMS, "line 1", {"--strides 1": 18, "--strides 2,3": 12}),
    ("says-directed-a.txt", TO_G, "line 1", {"--directed": 5, "--undirected": 2}),
    ("says-directed-b.txt", TO_G, "line 1", {"--directed": 5, "--undirected": 2}),
    ("says-directed-twin.csv", TO_G, "line 2", {"--directed": 20, "--undirected": 2}),
    ("spaced-maze-m.txt", "search", "write . for free cells", {}),
    ("two-tables-towns.csv", TO_ELM, "second header", {"--skip 4": 10}),
    ("warned-misreads-b.csv", "board --capacity 9", "line 2", {}),
    ("warned-misreads-case.csv", TO_G, "Arad and arad", {"--match-case": 10}),
    ("warned-misreads-grid.csv", "search --wall 0 --start 1,0 --goal 1,2", "index", {}),
    ("warned-misreads-na.csv", TO_G, "line 4", {}),
    ("warned-misreads-pic.csv", "exact", "line 3", {}),
]
READ = [
    ("layout-coordinates-a.lay", "search --goal 1,1", 4),
    ("layout-long-row-a.lay", "search", 2),
    ("maze-exit-letter-maze.txt", "search", 2),
    ("maze-size-line-maze.txt", "search --wall 1 --start 0,0 --goal 3,3", 6),
]


def answer(cli, name, command):
    data = cli(*command.split(), FOLDER / name, "--json").data
    return data["value" if command.startswith("board") else "optimum"]


def test_every_file_is_tested():
    assert {name for name, *_ in REFUSED + READ} == {path.name for path in FOLDER.iterdir()}


@pytest.mark.parametrize(("name", "command", "cause", "ways_out"), REFUSED)
def test_refused_with_a_way_out(cli, name, command, cause, ways_out):
    message = " ".join(cli(*command.split(), FOLDER / name, code=2).stderr.split())
    assert cause in message
    for flags, right in ways_out.items():
        assert flags in message
        assert answer(cli, name, f"{command} {flags}") == right


@pytest.mark.parametrize(("name", "command", "right"), READ)
def test_read_rightly(cli, name, command, right):
    assert answer(cli, name, command) == right


def test_a_table_past_the_limit_is_refused(cli):
    table = "value,weight\n" + "1,1\n" * 5_000_001
    assert "5,000,000" in cli("board", "-", "--capacity", "9", stdin=table, code=2).stderr


def test_a_long_list_with_more_columns_is_read_by_its_hint(cli):
    roads = "".join(f"town{at} town{at + 1} 5 50 road{at}\n" for at in range(2000))
    command = "search", "-", "--start", "town0", "--goal", "town9"
    assert "from,to,cost,-,-" in cli(*command, stdin=roads, code=2).stderr
    assert (
        cli(*command, "--columns", "from,to,cost,-,-", "--json", stdin=roads).data["optimum"] == 45
    )


@pytest.mark.parametrize(
    ("folder", "count"),
    [
        ("knapsack", 4),
        pytest.param("knapsack", 18, marks=pytest.mark.slow),
        pytest.param("knapsack-hard", 12, marks=pytest.mark.slow),
    ],
)
def test_the_hint_gives_a_benchmark_its_published_optimum(cli, cases, folder, count):
    _, *rows = [line.split() for line in (cases / folder / "optima.tsv").read_text().splitlines()]
    for name, optimum, *_ in rows[:count]:
        path = cases / folder / name
        words = cli("board", path, code=2).stderr.split()
        hint = words[words.index("--columns") :][:4]
        assert cli("board", path, *hint, "--json").data["value"] == int(optimum)
