"""Puzzle files on both sides of the line between one reading and two."""

import pytest
from documents import decode, parse_board, parse_flip_puzzles, parse_lights

from boardproof import Board, FlipPuzzle, Grid, InputError, Network
from boardproof.formats.files import read_either


def read(parse, text):
    return parse(decode(text.encode(), "f"))


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("1100\n# a note\n0110", ["1100 0110"]),
        ("# title\n11\n01\n# a note\n10", ["11 01 10"]),
        ("1100\n0110\n# a note\n0011\n1111\n0000", ["1100 0110 0011 1111 0000"]),
        ("1,1,1,\n1,1,1,\n1,1,1,", ["111 111 111"]),
        ("1,1,1,\n1,1,1,", ["111 111"]),
        (",,,\n,1,1,\n,1,1,", ["11 11"]),
        ("1,1\n1,1\n,\n1,1\n1,1", ["11 11", "11 11"]),
        ("1,1,0\r\r\n0,1,1\r\r\n", ["110 011"]),
        (",a,b\n0,1,1\n1,0,1", ["11 01"]),
        (",0,1\n0,1,1\n1,0,1", ["11 01"]),
        ("0,1,2\n1,1,0\n0,1,1", ["110 011"]),
        ("Level one\n   0  1  2\n0  1  1  0\n1  0  1  1\n2  1  0  1", ["110 011 101"]),
        ("     [,1] [,2]\n[1,] 1 1\n[2,] 0 1", ["11 01"]),
        ("  1 2 3\nA 1 1 0\nB 0 1 1", ["110 011"]),
        ("1E+00,1\n0E+00,1", ["11 01"]),
        ("Level 1\n1 1\n0 1", ["11 01"]),
        ("My board\n0 1 1\n1 0 1", ["011 101"]),
    ],
)
def test_pictures(text, boards):
    assert read(parse_lights, text) == [Grid.from_picture(rows.split()) for rows in boards]


@pytest.mark.parametrize(
    "text",
    [
        "capacity: 9\nValue ($),Weight (kg)\n5,2\n7,4",
        "capacity: 9\nitem,value,weight\nc,5,2\nw,7,4",
        "name,value,weight\na,5,2\nb,7,4\ncapacity,9,",
        "capacity: 9\nname,value,weight\na,5,2\nb,7,4\nTotal,12,6",
        "capacity: 9\n| value | weight |\n|---|--:|\n| 5 | 2 |\n| 7 | 4 |",
        "capacity: 9\ncells: 2\n5 7\n2 4",
        "sep=;\n2;\n9;\n5;7\n2;4",
        "(2)\n(9)\n(5, 7)\n(2) (4)",
    ],
)
def test_boards(text, tmp_path):
    (tmp_path / "f").write_text(text)
    assert read(parse_board, text) == read_either(tmp_path / "f") == Board(9, [5, 7], [2, 4])


@pytest.mark.parametrize(
    ("top", "count"), [("", 1), ("", 2), ("", 5), ("", 48), ("n max_d max_l tokens\n", 4)]
)
def test_puzzles_of_one_token(top, count):
    assert read(parse_flip_puzzles, top + "1 1 1 0\n" * count) == [FlipPuzzle(1, 1, 1, "0")] * count


def test_notes_in_a_table_of_puzzles():
    text = ",n,max_l,max_d,tokens,note\n0,2,9,3,0110,took 1 minute\n1,2,9,3,0110,"
    assert read(parse_flip_puzzles, text) == [FlipPuzzle(2, 3, 9, "0110")] * 2


def test_a_title_may_use_the_words_of_a_header():
    text = "Depth and length limits\n2 3 9 0110"
    assert read(parse_flip_puzzles, text) == [FlipPuzzle(2, 3, 9, "0110")]


@pytest.mark.parametrize(
    ("parse", "text", "line", "cause"),
    [
        (parse_lights, "1,1,\n1,1,\n1,1,", 1, "write 0 for white"),
        (parse_lights, "NaN,1,0\n0,1,1\n1,0,1", 1, "0 or 1 in every cell"),
        (parse_lights, ",1,0\n0,1,1\n1,0,1", 2, "write 0 for white"),
        (parse_lights, "1,1\n1,", 2, "write 0 for white"),
        (parse_lights, "1,1,\n1,1,\n,,", 1, "write 0 for white"),
        (parse_lights, "Winter 2020\n1,1,1\n,,\n1,1,1", 3, "write 0 for white"),
        (parse_flip_puzzles, "1 1 1 0\n1 0 1 0\n" * 2, 1, "add --skip 0"),
        (parse_flip_puzzles, "2 3 9 0110\n2 3 9 0120", 2, "only 0 and 1"),
        (parse_board, "2\n9\n(5) 7\n2 4", 3, "-5"),
        (parse_board, "c: 9\nname,value,weight\na,5,2\nb,7,4\nTotal,1,6", 5, "the sums"),
        (parse_board, "c: 9\nname,value,weight\na,5,2\nb,7,4\n,12,6", 5, "write Total"),
    ],
)
def test_a_refusal_quotes_the_line(parse, text, line, cause):
    with pytest.raises(InputError, match=f"line {line}: .*{cause}") as refusal:
        read(parse, text)
    assert repr(text.split("\n")[line - 1]) in str(refusal.value)


def test_a_count_of_edges_is_a_number():
    with pytest.raises(InputError, match="edges"):
        Network(("a",), (1,), 1, edges="one")
