"""Boards, flip puzzles and pictures: the forms that are read, and those that are refused."""

import subprocess
import sys
from contextlib import suppress

import pytest
from documents import decode
from hypothesis import given, settings
from hypothesis import strategies as st

from boardproof import (
    Board,
    BoardproofError,
    FlipPuzzle,
    Grid,
    InputError,
    read_board,
    read_flip_puzzles,
    read_lights,
)
from boardproof.formats.board.lists import parse_board
from boardproof.formats.files import read_problem
from boardproof.formats.flip.lines import parse_flip_puzzles
from boardproof.formats.safe_write import write_whole

BOARD = "3\n9\n5 -9 4\n2 4 0\n"
FLIP = "3 7 100 011001011\n2 0 10000000000000000000000 0110\n"
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: ("# café\n" + text).encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n,,,\n")).encode(),
    "comments": lambda text: ("# 1 2\n" + text.replace("\n", " # 3\n")).encode(),
    "title": lambda text: ("COMP 472, winter 2020\n=====\n" + text).encode(),
    "date": lambda text: ("2024-01-05\n" + text).encode(),
    "header": lambda text: ("n,max_d,max_l,tokens\n" + text).encode(),
    "code fence": lambda text: f"```\n{text}```\n".encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "commas": lambda text: text.replace(" ", ", ").replace("\n", ",,\n").encode(),
    "semicolons": lambda text: text.replace(" ", ";").encode(),
    "brackets": lambda text: "".join(f"[{line}]\n" for line in text.splitlines()).encode(),
    "typography": lambda text: text.replace(" ", "\xa0").replace("-", "\u2212").encode(),
}


def board_of(data):
    return parse_board(decode(data, "f.txt"), None)


def puzzles_of(data):
    return parse_flip_puzzles(decode(data, "f.txt"))


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them(form):
    assert board_of(SAVED_AS[form](BOARD)) == Board(9, [5, -9, 4], [2, 4, 0])
    assert puzzles_of(SAVED_AS[form](FLIP)) == [
        FlipPuzzle(3, 7, 100, "011001011"),
        FlipPuzzle(2, 0, 10**22, "0110"),
    ]


@pytest.mark.parametrize("tokens", ["0 1 1 0", "01 10", "[0, 1, 1, 0]", '"0110"'])
def test_token_spellings(tokens):
    assert puzzles_of(f"2 3.0 1E+22 {tokens}".encode()) == [FlipPuzzle(2, 3, 10**22, "0110")]


def test_captions():
    text = b"n = 2\ncapacity: 9\nvalues = [1, 2]\nweights,3,4"
    assert board_of(text) == Board(9, [1, 2], [3, 4])


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (puzzles_of, "", "expected a puzzle"),
        (puzzles_of, "3 7 111001011", "line 1: expected four fields .* found 3"),
        (puzzles_of, "\n3 7 9 11001011", "line 2: expected 9 tokens .* found 8"),
        (puzzles_of, "3 7 9 111001012", "expected only 0 and 1, found '2'"),
        (puzzles_of, "3 x 9 111001011\n1 1 1 1", "line 1: max_d: expected a whole number"),
        (puzzles_of, "x 7 9 111001011\n1 1 1 1", "line 1: n: expected a whole number"),
        (puzzles_of, "3 7 9 1110o1011\n1 1 1 1", "line 1: tokens"),
        (puzzles_of, "#VALUE!,7,9,111001011\n1 1 1 1", "line 1: n: .* '#VALUE!'"),
        (puzzles_of, "1 1 1 1\nthe end", "line 2"),
        (puzzles_of, "3 -1 9 111001011", "max_d: expected a whole number of 0 or more"),
        (puzzles_of, "17 1 1 " + "0" * 289, "from 1 to 16"),
        (puzzles_of, "\0\1\2\3", "binary"),
        (board_of, "3\n9\n1 2 3\n", "expected the weights, found the end"),
        (board_of, "3\n9\n1 2\n1 2 3", "line 3: values: expected 3 numbers"),
        (board_of, "1\n9\n1.5\n1", "line 3: .* found '1.5'"),
        (board_of, "1\n9\n1_0\n1", "line 3: .* found '1_0'"),
        (board_of, "1\n1.000\n1\n1", "line 2: .* reads two ways"),
        (board_of, "1\n1,000\n1\n1", "line 2: .* two ways"),
        (board_of, "c: 9\nvalue,5,9,14\nweight,2,4,6", "may end in sums"),
        (board_of, BOARD + "7", "line 5: expected the end"),
        (board_of, "1\n9\n1\n" + "9" * 5000, "line 4"),
    ],
)
def test_refusals(reader, text, message):
    with pytest.raises(InputError, match=f"^f.txt.*{message}"):
        reader(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "capacity: 9\nValue ($),Weight (kg)\n5,2\n7,4",
        "capacity: 9\nitem,value,weight\nc,5,2\nw,7,4",
        "name,value,weight\na,5,2\nb,7,4\ncapacity,9,",
        "value,weight,capacity\n5,2,9\n7,4,",
        "capacity: 9\nname,value,weight\na,5,2\nb,7,4\nTotal,12,6",
        "capacity: 9\n| value | weight |\n|---|--:|\n| 5 | 2 |\n| 7 | 4 |",
        'capacity: 9\nitem,value,weight\n"#1",5,2\nItem #2,7,4\n# 3,50,4',
        "capacity: 9\n#,value,weight\n1,5,2\n2,7,4",
        "capacity: 9\nvalue,weight\n5,2\n#50,4\n7,4 #cheap",
        "capacity: 9\ncells: 2\n5 7\n2 4",
        '{"capacity": 9, "values": [5, 7], "weights": [2, 4]}',
        "values <- c(5, 7)\nweights <- c(2, 4)\ncapacity <- 9",
        "sep=;\n2;\n9;\n5;7\n2;4",
        "(2)\n(9)\n(5, 7)\n[2, 4]",
    ],
)
def test_boards(read, text):
    assert read(read_board, text) == read(read_problem, text) == Board(9, [5, 7], [2, 4])


def test_equal_items_are_no_means(read):
    assert read(read_board, "value,weight" + "\n3,2" * 4, capacity=9).values == (3, 3, 3, 3)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("# title\n110\n011\n\n# the next\n100\n001", ["110 011", "100 001"]),
        ("110\n011\n\n2 3\n100\n001", ["110 011", "100 001"]),
        (",,,\n,1,0,\n,1,1,", ["10 11"]),
        ("1,1\n1,1\n,\n1,1\n1,1", ["11 11", "11 11"]),
        ("1,1,0\r\r\n0,1,1\r\r\n", ["110 011"]),
        (",a,b\n0,1,1\n1,0,1", ["11 01"]),
        (",0,1\n0,1,1\n1,0,1", ["11 01"]),
        ("0,1,2\n1,1,0\n0,1,1", ["110 011"]),
        ("Level one\n   0  1  2\n0  1  1  0\n1  0  1  1\n2  1  0  1", ["110 011 101"]),
        ('"V1" "V2"\n"1" 1 1\n"2" 0 1', ["11 01"]),
        ("1E+00,1\n0E+00,1", ["11 01"]),
        ("board = np.array([[1., 1.],\n  [0., 1.]])", ["11 01"]),
        ("['11', '01']", ["11 01"]),
        ("Level 1\n1 1\n0 1", ["11 01"]),
        ("1 1 1 0\n1 0 1 1", ["1110 1011"]),
        ("n,max_l,max_d,tokens\n2,9,3,1101", ["11 01"]),
    ],
)
def test_pictures(read, text, boards):
    assert read(read_lights, text) == [Grid.from_picture(rows.split()) for rows in boards]


@pytest.mark.parametrize(
    ("reader", "text", "line"),
    [
        (read_lights, "1,1,\n1,1,\n1,1,", 1),
        (read_lights, "NaN,1,0\n0,1,1\n1,0,1", 1),
        (read_lights, "1O1\n010\n101", 1),
        (read_lights, ",1,0\n0,1,1\n1,0,1", 1),
        (read_lights, "1,1\n1,", 2),
        (read_lights, "1100\n# a note\n0110", 3),
        (read_lights, "110\n\n011\n101", 3),
        (read_lights, "10\n01\n\nThe next\n11\n00", 4),
        (read_lights, "101 010 101", 1),
        (read_lights, "     [,1] [,2]\n[1,] 1 1\n[2,] 0 1", 1),
        (read_lights, "[[[1, 1, 0], [0, 1, 0]], [[0, 0, 1], [1, 0, 0]]]", 1),
        (read_board, "W = 9\nv = [5, 7]\nw = [2, 4]", 3),
        (read_lights, "[[1, 0], [0, 1], 1]", 1),
        (read_lights, "1" * 10_001, 1),
        (read_board, "2\n9\n(5) 7\n2 4", 3),
        (read_board, "2\n9\n5,,7\n2,4", 3),
        (read_board, "c: 9\nvalues: 1,200 5\nweights: 1,300 2", 2),
        (read_board, "2\n9\n# weights\n2 4\n5 7", 4),
        (read_board, "2\n9\n5 7\n2 4\ncapacity: 8\ncapacity: 7", 6),
        (read_board, "# n, capacity, weights, values\n2\n9\n2 4\n5 7", 2),
        (read_flip_puzzles, "size,limit,depth,tokens\n2,9,3,0110", 2),
        (read_flip_puzzles, "n,max_d,max_l,tokens\nn,max_l,max_d,tokens\n2,9,3,0110", 2),
        (read_board, "c: 9\nvalue,weight,limit\n5,2,8", 3),
        (read_board, "forbidden: 1\n2\n9\n5 7\n2 4", 1),
        (read_board, "3\n9\n5 2\n7 4\n1 1", 1),
        (read_board, "c: 9\nid,value,weight\n2,5,2\n1,7,4", 3),
        (read_board, "c: 9\nname,value,weight\na,5,2\nb,7,4\nTotal,1,6", 5),
        (read_board, "c: 9\nname,value,weight\na,5,2\nb,7,4\nSumme,12,6", 5),
        (read_board, "c: 9\nname,value,weight\na,5,2\nb,7,4\n,6,3", 5),
        (read_board, "c: 9\nvalue,weight\n5,2\nvalue,weight\n7,4", 4),
        (read_board, "c: 9\nvalue,weight\n5,2\n9,4\n4,3\n6,3", 6),
        (read_board, "c: 9\nvalue,weight\n5,2\n9,4\n4,3\n18,9\n6,3", 7),
        (read_board, "c: 9\n,value,weight\n0,5,2\n1,9,4\n2,14,6", 5),
        (read_board, "value,weight,capacity\n5,2,9\n7,4,8", 2),
    ],
)
def test_a_refusal_names_the_line(read, reader, text, line):
    with pytest.raises(InputError, match=f"line {line}\\b"):
        read(reader, text)


def test_notes_in_a_table_of_puzzles():
    text = b",n,max_l,max_d,tokens,note\n0,2,9,3,0110,took 1 minute\n1,2,9,3,0110,"
    assert puzzles_of(text) == [FlipPuzzle(2, 3, 9, "0110")] * 2


@pytest.mark.parametrize(
    "below", ["2 9 3 0110", "-,nodes,levels,-\n2,9,3,0110", "Set 1\n2,9,3,0110"]
)
def test_a_header_holds_over_another_separator_units_or_a_title(below):
    assert puzzles_of(f"n,max_l,max_d,tokens\n{below}".encode()) == [FlipPuzzle(2, 3, 9, "0110")]


@pytest.mark.parametrize("row", ["#N/A,#N/A,#N/A,#N/A", "n,max_d,max_l,tokens", "x,9,3,0110"])
def test_a_failed_puzzle_or_a_second_header_is_no_row_of_units(row):
    with pytest.raises(BoardproofError, match="line 2"):
        puzzles_of(f"n,max_l,max_d,tokens\n{row}\n2,9,3,0110".encode())


def test_a_file_that_was_read_is_never_written(tmp_path):
    (tmp_path / "board.txt").write_text(BOARD)
    read_board(tmp_path / "board.txt")
    with pytest.raises(BoardproofError):
        write_whole(tmp_path / "board.txt", "")


def test_the_file_behind_standard_input_is_never_written(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(BOARD)
    command = [sys.executable, "-m", "boardproof", "board", "-", "--certificate", board]
    with board.open() as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)
    assert "part of the input" in " ".join(done.stderr.split()) and board.read_text() == BOARD


def test_a_bad_last_line_stops_all_writing(cli, tmp_path):
    assert "line 3" in cli("flip", "-", stdin=FLIP + "3 7", code=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_missing_file(cli):
    assert "cannot read input.txt" in cli("board", code=2).stderr


def test_file_names_cannot_steer_the_terminal(cli):
    assert r"\x1b[2J" in cli("board", "\x1b[2J", code=2).stderr


near_misses = st.text("0123 \n\n,.-e[#x:\u0663\u00b2", max_size=40).map(str.encode)


@settings(max_examples=300)
@given(st.binary(max_size=60) | near_misses, st.sampled_from([BOARD, FLIP, ""]), st.integers(0, 30))
def test_no_bytes_crash_a_reader(noise, base, at):
    data = base.encode()[:at] + noise + base.encode()[at:]
    with suppress(InputError):
        assert isinstance(board_of(data), Board)
    with suppress(InputError):
        assert puzzles_of(data)
