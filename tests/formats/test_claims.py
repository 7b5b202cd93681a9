"""Every line and column is used or reported, and flags settle what a file leaves open."""

import csv
import warnings
from pathlib import Path

import pytest

import boardproof as bp
from boardproof.formats.files import read_graph
from boardproof.formats.graphs.vertex_numbers import read_vertex_numbers

FOLDER = Path(__file__).parent / "reading"
with (FOLDER / "expected.tsv").open() as table:
    COMMANDS = {row["file"]: row["command"] for row in csv.DictReader(table, delimiter="\t")}

REFUSED = object()
# The file, further flags, the answer, and what the one warning or the refusal says.
CASES = [
    ("edge-like-a-header.csv", "", 3, ""),
    ("square.txt", "", [4], ""),
    ("letters-and-numbers.txt", "", [2], ""),
    ("zero-one.txt", "", 3, ""),
    ("zero-one-two.csv", "", 4, ""),
    ("node1.csv", "", 1, ""),
    ("u-v.txt", "", [3], ""),
    ("first-edge-like-counts.csv", "", REFUSED, "--skip 0"),
    ("first-edge-like-counts.csv", "--skip 0", [2], ""),
    ("counts.txt", "", REFUSED, "--skip 2"),
    ("counts.txt", "--skip 2", 0.75, ""),
    ("places.txt", "", 9, "line 1, 'A 0 0'; line 2"),
    ("places.txt", "--skip 3", 12, ""),
    ("end.txt", "", 5, "line 3, 'END OF INPUT'"),
    ("five-columns.txt", "", REFUSED, "--columns"),
    ("five-columns.txt", "--columns from,to,cost,-,-", 7, ""),
    ("two-costs.csv", "", REFUSED, "--cost"),
    ("two-costs.csv", "--cost length", 7, "travel_time"),
    ("two-costs.csv", "--cost travel_time", 2, "length"),
    ("minus-one.csv", "", 5, "-1 is taken for no edge"),
    ("case.csv", "", 9, "Birch and birch"),
    ("small-exponent.gml", "", 0.00005, ""),
    ("label.gml", "", 1, "label (such as '2'); --cost"),
    ("label.gml", "--cost label", 5, ""),
    ("yed.graphml", "", 1, "label (such as '2'); --cost"),
    ("yed.graphml", "--cost label", 5, ""),
    ("parallel.gml", "", 3, "joined at two costs"),
    ("igraph.graphml", "", 4, ""),
    ("gephi.gexf", "", 3, ""),
    ("dead-end-h.csv", "", True, ""),
    ("board-unknown-caption.txt", "", REFUSED, "line 1: "),
    ("board-unknown-caption.txt", "--skip 1", 19, ""),
    ("board-of-edges.csv", "", 9, "from ('s' on line 3), to ('a' on line 3)"),
    ("board-unused-column.csv", "", 9, "conflicts_with"),
    ("board-two-instances.csv", "", 19, "instance"),
    ("board-ids.csv", "", 9, "id ('101' on line 3)"),
    ("knapsack.txt", "", REFUSED, "--columns value,weight"),
    ("knapsack.txt", "--columns value,weight", 11, ""),
    ("flip-title.txt", "", [5], "line 1, 'Sample grid size test'"),
    ("flip-comment.txt", "", [5], ""),
    ("flip-our-own-output.txt", "", [1] * 4, "1 x 1"),
    ("flip-our-own-output.txt", "--skip 0", [1] * 4, ""),
    ("pictures-and-comments.txt", "", [3, 1], "begins a new board"),
]


def answer_in(data):
    if "puzzles" in data:
        return [puzzle.get("moves", puzzle.get("optimum")) for puzzle in data["puzzles"]]
    return next(data[key] for key in ("optimum", "value", "consistent") if key in data)


def test_every_listed_file_is_tested():
    assert {name for name, *_ in CASES} == set(COMMANDS)


@pytest.mark.parametrize(("name", "flags", "answer", "said"), CASES)
def test_ordinary_files(cli, name, flags, answer, said):
    command, *rest = COMMANDS[name].replace("FILE", "").split()
    rest = [FOLDER / word if word.endswith(".csv") else word for word in rest]
    rest += ["--algorithm", "ucs"] * (command == "search") + flags.split()
    result = cli(command, FOLDER / name, *rest, "--json", code=2 * (answer is REFUSED))
    assert said in result.stderr
    if answer is not REFUSED:
        assert answer_in(result.data) == answer
        assert [said in warning for warning in result.data.get("warnings", [])] == [True] * bool(
            said
        )


@pytest.fixture
def read(tmp_path):
    """What a reader gives for a text, and its warnings."""

    def run(reader, text, **stated):
        (tmp_path / "f").write_text(text)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", bp.InputWarning)
            result = reader(tmp_path / "f", **stated)
        return result, [str(warning.message).split(": ", 1)[1] for warning in caught]

    return run


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (bp.read_board, "2\n9\n5 7\n2 4"),
        (bp.read_board, "capacity: 9\n,value,weight\n0,5,2\n1,7,4"),
        (bp.read_flip_puzzles, "2 3 9 0110"),
        (bp.read_flip_puzzles, ",n,max_l,max_d,tokens\n0,2,9,3,0110"),
        (bp.read_lights, "2 2\n01\n11"),
        (read_graph, "a,b,1\nb,c,2"),
        (read_graph, "from,to,km\na,b,1\nb,c,2"),
        (read_graph, ",a,b\na,0,1\nb,1,0"),
        (read_vertex_numbers, "vertex,h\na,1\nb,0"),
    ],
)
def test_each_reader_quotes_titles_and_nothing_else(read, reader, text):
    clean, silence = read(reader, f"# a comment\n\n{text}\n")
    titled, said = read(reader, f"Notes of mine\n\nAnd some more\n{text}\n")
    assert (silence, getattr(titled, "adj", titled)) == ([], getattr(clean, "adj", clean))
    assert said == ["these lines are not used: line 1, 'Notes of mine'; line 3, 'And some more'"]


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (bp.read_board, "c: 9\nvalue,weight,note\n5,2,\n7,4,big"),
        (bp.read_flip_puzzles, "\nn,max_d,max_l,tokens,note\n1,2,3,1,\n1,2,3,0,big"),
        (read_graph, "\nfrom,to,note\na,b,\nb,c,big"),
        (read_vertex_numbers, "\nvertex,h,note\na,1,\nb,0,big"),
    ],
)
def test_each_reader_names_an_unused_column(read, reader, text):
    assert read(reader, text)[1] == ["this column is not used: note ('big' on line 4)"]


def test_many_unused_lines_share_one_warning(read):
    (said,) = read(bp.read_flip_puzzles, "Title\n" * 12 + "1 2 3 1")[1]
    assert said.endswith("line 5, 'Title'; and 7 more, to line 12")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Road map\nArad Sibiu\nSibiu Fagaras", "if it is a title or a note"),
        ("a,b\n1,2\n2,3", "taken for a header, so add --skip 0"),
        ("# mine\na,b\n1,2\n2,3", "taken for a header, so add --skip 1"),
        ("u v\na b\nb c", "taken for an edge, so add --skip 1"),
        ("source,target\nsource,a\na,sink", "taken for a header"),
        ("a b\nb c\nEND", "a vertex with no edge"),
        ("a,b\nb,#N/A", "a spreadsheet's error"),
        ("a b\nb c#note", "part of a name"),
        ("Arad-Sibiu 140\nSibiu-Fagaras 99", "a dash"),
        ("Caf\u00e9,b\nb,Cafe\u0301", "names that look alike"),
        ("Ash,b\nb,Ash.", "Ash and Ash."),
        ("% 2 3\n1 2\n2 3", "line 1, '% 2 3'"),
    ],
)
def test_a_second_reading_of_a_graph_is_a_warning(read, text, said):
    assert said in " ".join(read(read_graph, text)[1])


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("#a,#b\n#b,#c", [("#a", "#b"), ("#b", "#c")]),
        ("a,b\n#b,c\nb,d", [("a", "b"), ("b", "d")]),
        ("Room #1,Hall\nHall,Room #2 # a note", [("Room #1", "Hall"), ("Hall", "Room #2")]),
        ("a b\nb c\nsource target", [("a", "b"), ("b", "c"), ("source", "target")]),
        ("# source,target\nb,a", [("b", "a")]),
        ("from target\ntarget b", [("from", "target"), ("target", "b")]),
        ("a,b\n%off,New York", [("a", "b"), ("%off", "New York")]),
        ("a->b c {}\nc a->b {}", [("a->b", "c"), ("c", "a->b")]),
        ("a x:1 {'w': 2}\nx:1 b {'w': 2}", [("a", "x:1"), ("x:1", "b")]),
        (",from,to,w\n0,0,9,5\n1,0,8,7\n2,0,7,3\n3,0,6,7", [("0", head) for head in "9876"]),
        ("Ash  - Old Elm - 75\nOld Elm - Oak  - 8", [("Ash", "Old Elm"), ("Old Elm", "Oak")]),
    ],
)
def test_data_comes_first(read, text, edges):
    assert list(read(read_graph, text, directed=True)[0].edges) == edges


def test_the_usual_header_above_vertices_of_its_names(read):
    text = "source,target\nsource,a\na,target"
    with pytest.raises(bp.InputError, match="--skip 1 if it is a header, or --skip 0"):
        read(read_graph, text)
    assert [read(read_graph, text, skip=skip)[0].size() for skip in (0, 1)] == [3, 2]


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("5 2\n7 4\n1 1", {"columns": "value,weight", "capacity": 9}),
        ("2,5,x\n4,7,y\n1,1,z", {"columns": ["weight", "value", "-"], "capacity": 9}),
        ("value,weight\n5,2\n7,4\n1,1", {"capacity": 9}),
        ("capacity: 9\n5 2\n7 4\n1 1", {"columns": "value,weight"}),
        ("3 9\n5 2\n7 4\n1 1\n0 1 1", {"columns": "value,weight"}),
        ("3\n0 5 2\n1 7 4\n2 1 1\n9", {"columns": "-,value,weight"}),
        ("3 9\n5 2\n7 4\n1 1", {"columns": "value,weight", "capacity": 9, "skip": 1}),
        ("a,b\n5,2\n7,4\n1,1", {"columns": "value,weight", "capacity": 9}),
    ],
)
def test_a_board_with_stated_columns(read, text, stated):
    assert read(bp.read_board, text, **stated)[0] == bp.Board(9, [5, 7, 1], [2, 4, 1])


def test_a_header_in_a_comment_is_not_obeyed_or_ignored(read):
    text = "# n max_l max_d tokens\n2 9 3 0110"
    with pytest.raises(bp.InputError, match="--columns n,max_l,max_d,tokens or"):
        read(bp.read_flip_puzzles, text)
    stated = read(bp.read_flip_puzzles, text, columns="n,max_l,max_d,tokens")
    assert stated == ([bp.FlipPuzzle(2, 3, 9, "0110")], [])


@pytest.mark.parametrize(
    ("reader", "text", "stated", "cause"),
    [
        (bp.read_board, "value,weight\n5,2", {}, "give it with --capacity"),
        (bp.read_board, "1\n9\n5\n2", {"capacity": 8}, "line 2: the file has a capacity"),
        (bp.read_board, "1\n9\n5\n2", {"columns": "value,weight"}, "--columns does not apply"),
        (bp.read_board, "5 2", {"columns": "from,to"}, "expected value and weight"),
        (bp.read_board, "3 9\n5 2\n7 4", {"columns": "value,weight"}, "expected 3 numbers"),
        (bp.read_board, "2 9\n5 2\n7 4", {"columns": "v,w", "capacity": 9}, "--skip 1"),
        (bp.read_board, "c: 9\nid,value,weight\n2,5,2\n1,7,4", {}, "sort them"),
        (bp.read_board, "1\n9\n5\n2", {"skip": 4}, "leaves no line"),
        (bp.read_board, "1\n9\n5\n2", {"skip": -1}, "--skip: expected a whole number"),
        (bp.read_flip_puzzles, "1 2 3 1", {"columns": "a,b"}, "expected n, max_d"),
        (read_graph, "a,b", {"columns": "x,y"}, "expected from and to"),
        (read_graph, "a,b,1,2", {"columns": "from,to,cost"}, "an edge under from, to, cost"),
        (read_graph, "from,to,km\na,b,1", {"cost": "miles"}, "--cost: expected km"),
        (read_graph, "a,b", {"capacity": 3}, "--capacity does not apply to a graph"),
        (read_graph, "a b 1\nb c far\nc d 2", {}, "line 2: expected an edge"),
        (read_graph, "Ash Elm 4\nNew York Oak 2", {}, "line 2: expected an edge"),
        (read_graph, "Oak -- Paris, Texas 1\nAsh -- Elm 4", {}, "line 1: expected a cost"),
        (read_graph, "1 - 2 - 3\n3 - 4 - 5", {}, "line 1: expected an edge"),
        (read_graph, "a 1 2\nb 3 4\n[Edges]\na b 5", {}, "add --skip 3 if the edges begin below"),
        (read_graph, ",a,b\na,0,-2\nb,1,0", {}, "where there is no edge, write 0"),
        (read_graph, ",A,B,C\na,0,1,4\nb,1,0,2\nc,4,2,0", {}, "the same names on top"),
        (read_graph, ",a,b,c\na,?,1,4\nb,1,0,2\nc,4,2,0", {}, "the same names on top"),
        (read_graph, ",a,b,c\na,0,1,4\nb,1,0,2\nc,4,2,0\nTotal,5,3,6", {}, "the same names"),
    ],
)
def test_refusals(read, reader, text, stated, cause):
    with pytest.raises(bp.InputError, match=cause):
        read(reader, text, **stated)


KINDS = {
    "board": ("6\n9\n5 9 4 7 8 3\n2 4 3 4 1 1", "a board file, so use 'boardproof board'"),
    "flip": ("3 7 100 111001011", "a flip puzzle, so use 'boardproof flip'"),
    "picture": ("101\n010\n101", "a picture or a large puzzle, so use 'boardproof exact'"),
    "graph": ("from,to,km\nAsh,Elm,3\nElm,Oak,4", "a graph, so use 'boardproof search'"),
}


@pytest.mark.parametrize(
    ("reader", "kinds"),
    [
        (bp.read_board, "flip picture graph"),
        (bp.read_flip_puzzles, "board picture graph"),
        (bp.read_lights, "board graph"),
        (read_graph, "board flip"),
    ],
)
def test_a_file_of_another_kind_is_called_by_its_kind(read, reader, kinds):
    for text, advice in map(KINDS.get, kinds.split()):
        with pytest.raises(bp.InputError, match=f"this is {advice}"):
            read(reader, text)


@pytest.mark.parametrize("text", ["3 7 111001011", "3 7 9 11001011\n3 7 9 1", "6\n9\n5 9\n2 4 3"])
def test_a_mistyped_puzzle_is_no_other_kind(read, text):
    with pytest.raises(bp.InputError) as refusal:
        read(bp.read_flip_puzzles, text)
    assert "this is" not in str(refusal.value)


def test_published_knapsacks_are_read_as_they_come(cases):
    for path in sorted((cases / "knapsack").glob("knapPI*"))[:3]:
        top, *rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
        board = bp.read_board(path, columns="value,weight")
        assert [board.cells, board.capacity] == list(map(int, top))
        assert board.weights == tuple(int(row[1]) for row in rows[: board.cells])
