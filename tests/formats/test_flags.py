"""Titles and unused columns are reported, and flags decide what a file leaves open."""

import csv
from pathlib import Path

import pytest
from documents import read_graph

import boardproof as bp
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
    ("places.txt", "", REFUSED, "--skip 3"),
    ("places.txt", "--skip 3", 12, ""),
    ("end.txt", "", REFUSED, "line 3"),
    ("five-columns.txt", "", REFUSED, "--columns"),
    ("five-columns.txt", "--columns from,to,cost,-,-", 7, ""),
    ("two-costs.csv", "", REFUSED, "--cost"),
    ("two-costs.csv", "--cost length", 7, "travel_time"),
    ("two-costs.csv", "--cost travel_time", 2, "length"),
    ("minus-one.csv", "", 5, ""),
    ("case.csv", "", REFUSED, "--match-case"),
    ("case.csv", "--match-case", 9, ""),
    ("small-exponent.gml", "", 0.00005, ""),
    ("label.gml", "", REFUSED, "--cost label"),
    ("label.gml", "--cost label", 5, ""),
    ("yed.graphml", "", REFUSED, "--cost label"),
    ("label.gml", "--cost -", 1, ""),
    ("yed.graphml", "--cost label", 5, ""),
    ("parallel.gml", "", 3, ""),
    ("igraph.graphml", "", 4, ""),
    ("gephi.gexf", "", 3, ""),
    ("dead-end-h.csv", "", True, ""),
    ("board-unknown-caption.txt", "", REFUSED, "line 1: "),
    ("board-unknown-caption.txt", "--skip 1", 19, ""),
    ("board-of-edges.csv", "", 9, "not used: from"),
    ("board-unused-column.csv", "", 9, "conflicts_with"),
    ("board-two-instances.csv", "", 19, "instance"),
    ("board-ids.csv", "", 9, "id"),
    ("knapsack.txt", "", REFUSED, "--columns value,weight"),
    ("knapsack.txt", "--columns value,weight --strides 1", 11, ""),
    ("flip-title.txt", "", [5], "line 1, 'Sample grid size test'"),
    ("flip-comment.txt", "", [5], ""),
    ("flip-our-own-output.txt", "", [1] * 4, ""),
    ("flip-our-own-output.txt", "--skip 0", [1] * 4, ""),
    ("pictures-and-comments.txt", "", [3, 1], ""),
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
        warnings = result.data["warnings"]
        assert any(said in warning for warning in warnings) if said else not warnings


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
    clean = read(reader, f"# a comment\n\n{text}\n")
    assert read.warnings == []
    titled = read(reader, f"Notes of mine\n\nAnd some more\n{text}\n")
    assert getattr(titled, "adj", titled) == getattr(clean, "adj", clean)
    assert read.warnings == [
        "this line is not used: line 1, 'Notes of mine'",
        "this line is not used: line 3, 'And some more'",
    ]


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
    read(reader, text)
    assert read.warnings == ["this column is not used: note"]


def test_only_the_first_titles_are_quoted(read):
    read(bp.read_flip_puzzles, "Title\n" * 12 + "1 2 3 1")
    assert len(read.warnings) == 5


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("Road map\nArad Sibiu\nSibiu Fagaras", 2),
        ("a,b\n1,2\n2,3", 2),
        ("u v\na b\nb c", 2),
        ("source,target\nsource,a\na,target", 2),
        ("Node1,Node2\nNode3,Node4", 1),
        ("4 3\n1 2\n2 3\n3 4", 3),
    ],
)
def test_a_first_line_that_reads_two_ways_needs_skip(read, text, edges):
    with pytest.raises(bp.InputError, match=r"line 1: .*skip=1 .* skip=0"):
        read(read_graph, text)
    assert [read(read_graph, text, skip=skip).size() for skip in (1, 0)] == [edges, edges + 1]


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ('"#a","#b"\n"#b",C#', [("#a", "#b"), ("#b", "C#")]),
        ("a,b\n# b,c\nb,d", [("a", "b"), ("b", "d")]),
        ("Room #1,Hall\nHall,Room #2 # a note", [("Room #1", "Hall"), ("Hall", "Room #2")]),
        ("a b\nb source\nsource target", [("a", "b"), ("b", "source"), ("source", "target")]),
        ("# source,target\nb,a", [("b", "a")]),
        ("a,b\n%off,New York", [("a", "b"), ("%off", "New York")]),
        ("a->b c {}\nc a->b {}", [("a->b", "c"), ("c", "a->b")]),
        ("a x:1 {'w': 2}\nx:1 b {'w': 2}", [("a", "x:1"), ("x:1", "b")]),
        (",from,to,w\n0,0,9,5\n1,0,8,7\n2,0,7,3\n3,0,6,7", [("0", head) for head in "9876"]),
        ('Ash -> "Old Elm": 75\nOak->Ash 8', [("Ash", "Old Elm"), ("Oak", "Ash")]),
    ],
)
def test_data_comes_first(read, text, edges):
    assert list(read(read_graph, text, directed=True).edges) == edges


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("5 2\n7 4\n1 1", {"columns": "value,weight", "capacity": 9}),
        ("2,5,x\n4,7,y\n1,1,z", {"columns": ["weight", "value", "-"], "capacity": 9}),
        ("value,weight\n5,2\n7,4\n1,1", {"capacity": 9}),
        ("capacity: 9\n5 2\n7 4\n1 1", {"columns": "value,weight"}),
        ("3 9\n5 2\n7 4\n1 1\n0 1 1", {"columns": "value,weight", "strides": [2, 3]}),
        ("3\n0 5 2\n1 7 4\n2 1 1\n9", {"columns": "-,value,weight", "strides": [2, 3]}),
        ("3 9\n5 2\n7 4\n1 1", {"columns": "value,weight", "capacity": 9, "skip": 1}),
        ("a,b\n5,2\n7,4\n1,1", {"columns": "value,weight", "capacity": 9}),
    ],
)
def test_a_board_with_stated_columns(read, text, stated):
    assert read(bp.read_board, text, **stated) == bp.Board(9, [5, 7, 1], [2, 4, 1])


def test_a_header_in_a_comment_is_not_obeyed_or_ignored(read):
    text = "# n max_l max_d tokens\n2 9 3 0110"
    with pytest.raises(bp.InputError, match="max_l before max_d"):
        read(bp.read_flip_puzzles, text)
    stated = read(bp.read_flip_puzzles, text, columns="n,max_l,max_d,tokens")
    assert stated == [bp.FlipPuzzle(2, 3, 9, "0110")]


@pytest.mark.parametrize(
    ("reader", "text", "stated", "cause"),
    [
        (bp.read_board, "value,weight\n5,2", {}, "capacity="),
        (bp.read_board, "1\n9\n5\n2", {"capacity": 8}, "line 2: the file has a capacity"),
        (bp.read_board, "1\n9\n5\n2", {"columns": "value,weight"}, "a row for each item"),
        (bp.read_board, "5 2", {"columns": "from,to"}, "expected value and weight"),
        (bp.read_board, "3 9\n5 2\n7 4", {"columns": "value,weight"}, "number of items, 2"),
        (bp.read_board, "2 9\n5 2\n7 4", {"columns": "v,w", "capacity": 9}, "skip=1"),
        (bp.read_board, "2\n0 5 2\n1 7 4\n9", {"columns": "-,v,w"}, r"strides=\[1\]"),
        (bp.read_board, "1\n9\n5\n2", {"skip": 4}, "end of the file"),
        (bp.read_board, "1\n9\n5\n2", {"skip": -1}, "expected a whole number"),
        (bp.read_flip_puzzles, "1 2 3 1", {"columns": "a,b"}, "expected n, max_d"),
        (bp.read_lights, "10\n01", {"directed": True}, "does not apply"),
        (read_graph, "a,b", {"columns": "x,y"}, "expected from and to"),
        (read_graph, "a,b", {"columns": "from,to,cost"}, "a cost"),
        (read_graph, "a,b,1,2", {"columns": "from,to,cost"}, "an edge under from, to, cost"),
        (read_graph, "from,to,km\na,b,1", {"cost": "miles"}, "expected km"),
        (read_graph, "a,b", {"directed": True, "undirected": True}, "contradicts"),
        (read_graph, "a -> b", {"undirected": True}, "contradicts"),
    ],
)
def test_refusals(read, reader, text, stated, cause):
    with pytest.raises(bp.InputError, match=cause):
        read(reader, text, **stated)
