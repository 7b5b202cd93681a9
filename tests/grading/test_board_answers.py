import re

import pytest

from boardproof import Board
from boardproof.grading.board_output.answers import mark_answer, mark_output

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
HEAD = "The maximum value that could be taken is 19\n"
STEPS = """Steps:
Now at cell index 5. TAKE the item here (Value: 3. Weight: 1). MOVE 2 cells to the left.
Now at cell index 3. TAKE the item here (Value: 7. Weight: 4). MOVE 2 cells to the left.
Now at cell index 1. TAKE the item here (Value: 9. Weight: 4). MOVE 2 cells to the left.
Out of Board. Done.
"""
RIGHT = HEAD + STEPS


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        RIGHT.lower(),
        RIGHT.replace("Now at", "- At"),
        RIGHT.replace("\n", "\r\n"),
        RIGHT.replace("\n", " "),
        RIGHT.replace(" ", ""),
        RIGHT.replace(" ", " \t "),
        RIGHT.replace(". ", ".\n"),
        RIGHT.replace(". ", ", ").replace(": ", " = "),
        RIGHT.replace(". ", " - ").replace(": ", " - "),
        re.sub("[.:()]", "", RIGHT),
        RIGHT.replace("19", "\x1b[1m19.0\x1b[0m."),
        RIGHT.replace("Out of", "Now at cell index -1. Out of"),
        RIGHT + "It took 0.2 seconds\n",
        "Welcome!\n\n" + RIGHT,
        STEPS + HEAD,
        "Read 6 cells\n" + RIGHT,
        RIGHT.replace("is 19", "is 19 (weight 9)"),
        RIGHT.replace("is 19", "is 19, with weight 9"),
        RIGHT.replace("is 19", "is 3 + 7 + 9 = 19"),
        "The best is 19\n" + STEPS,
        "The most we can take is 19\n" + STEPS,
        RIGHT.replace("MOVE 2 cells to the left.\nOut", "\nOut"),
        re.sub(r"the item here \(.*?\)", "", RIGHT),
        re.sub(r"(Value: .)\. (Weight: .)", r"\2, \1", RIGHT),
        re.sub(r"\. Weight: .", "", RIGHT),
        re.sub(r"(TAKE.*here) (.*\))", r"\2 \1", RIGHT),
        re.sub(r"(TAKE.*\)\.) (MOVE.*)", r"\2 \1", RIGHT),
        re.sub("MOVE.*", "", RIGHT),
        re.sub("MOVE.*|Out.*", "", RIGHT),
        re.sub("MOVE.*|Out.*", "", STEPS) + HEAD,
        STEPS.replace("Out of Board. Done.", "Value: 19"),
    ],
)
def test_a_right_walk_passes_however_it_is_printed(text):
    verdict = mark_output(text, BOARD, 19)
    assert (verdict.finding, verdict.value, verdict.taken) == (None, 19, (5, 3, 1))


@pytest.mark.parametrize(
    "text", ["19", "max-19", "Best: 19.\nSo 19.0", "1.9e+01", "6 cells\n" + HEAD]
)
def test_a_maximum_alone_passes_and_claims_no_walk(text):
    verdict = mark_output(text, BOARD, 19)
    assert (verdict.finding, verdict.taken) == (None, None)


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("", "unreadable", None, "''"),
        ("done", "unreadable", None, "'done'"),
        (STEPS, "unreadable", None, "maximum"),
        ("\n17", "not-optimal", 2, "2 less"),
        ("19 cells\n" + HEAD.replace("19", "17 (of 19)"), "not-optimal", 2, "2 less"),
        ("-19", "not-optimal", 1, "-19"),
        ("19.5", "illegal", 1, "no legal walk"),
        ("1,019", "illegal", 1, "1019"),
        ("No solution", "false-no-solution", None, "19"),
        ("infeasible for the capacity 19", "false-no-solution", None, "19"),
        (RIGHT.replace("is 19", "is 20"), "wrong-value", 1, "add up to 19"),
        (RIGHT.replace("3. TAKE", "3. Do not TAKE"), "wrong-value", 1, "add up to 12"),
        (RIGHT.replace("Weight: 1", "Weight: 2"), "wrong-value", 3, "weight 1"),
        (re.sub(r"Value(...). Weight", r"Weight\1, Value", RIGHT), "wrong-value", 3, "value 3"),
        (re.sub("MOVE.*", "", RIGHT).replace("index 3", "index 4"), "illegal", 4, "cell 3 or 2"),
        (RIGHT.replace("index 5", "index 6"), "illegal", 3, "counting from 0"),
        (RIGHT.replace("index 3", "index 4"), "illegal", 4, "expected cell 3"),
        (RIGHT.replace("1). MOVE 2", "1). MOVE 3"), "illegal", 4, "expected cell 2"),
        (RIGHT.replace("1). MOVE 2", "1). MOVE 1"), "illegal", 3, "found one of 1"),
        ("\n".join(RIGHT.split("\n")[:4]), "illegal", 4, "stop at cell 3"),
        (HEAD + "\n".join(STEPS.split("\n")[3:0:-1]), "illegal", 2, "expected cell 5"),
        (RIGHT + "Now at cell index -1. TAKE the item here. MOVE 2", "illegal", 7, "off the board"),
    ],
)
def test_a_wrong_output_gets_its_code_and_line(text, code, line, words):
    verdict = mark_output(text, BOARD, 19).finding
    assert (verdict.code, verdict.line) == (code, line)
    assert words in verdict.message


def test_steps_that_weigh_too_much_are_illegal():
    verdict = mark_output(RIGHT, Board(8, BOARD.values, BOARD.weights), 16).finding
    assert (verdict.code, verdict.message) == (
        "illegal",
        "the items taken weigh 9, and the capacity is 8",
    )


def test_a_board_where_nothing_fits():
    board = Board(-1, [1], [1])
    ours = "The board is infeasible: no choice of items fits the capacity -1"
    assert mark_output(ours, board, None).finding is None
    assert mark_output("0", board, None).finding.code == "illegal"


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        ([], "not-optimal", "found 0"),
        ([4], "illegal", "starts on cell 5"),
        ([3, 2], "illegal", "from cell 3 to cell 2"),
        ([3, 3], "illegal", "twice"),
        ([6], "illegal", "to cell 6"),
        ([-1], "illegal", "to cell -1"),
    ],
)
def test_a_list_of_cells(cells, code, words):
    verdict = mark_answer(BOARD, 19, cells=cells).finding
    assert verdict.code == code
    assert words in verdict.message


def test_cells_and_a_value_must_agree():
    assert mark_answer(BOARD, 19, cells=[1, 3, 5]) == (None, 19, (5, 3, 1))
    assert mark_answer(BOARD, 19, 19, [3, 5]).finding.code == "wrong-value"


@pytest.mark.parametrize(
    "text",
    [
        "Value 12, weight 19",
        "Best value 19 with weight 9",
        "Solving board with 6 cells\nMaximum value: 19",
        "Maximum value: 19\nTake item at cell 0\nTake item at cell 4",
        HEAD + "Take item at cell 0\nTake item at cell 4",
        HEAD + HEAD.replace("19", "12"),
        "No solution\n19",
        RIGHT.replace("TAKE the item here (Value: 7. Weight: 4)", "Take nothing"),
        RIGHT.replace("MOVE 2 cells to the left", "Jump twice"),
        RIGHT.replace("TAKE the item here (Value: 7. Weight: 4). ", "\nPick it up.\n"),
        RIGHT.replace("TAKE the item here (Value: 7. Weight: 4). MOVE 2", "MOVE 2. Take nothing"),
        RIGHT.replace("TAKE the item here (Value: 7. Weight: 4)", "Take: no"),
        RIGHT.replace("here (Value: 7. Weight: 4)", "at cell 4"),
        "The best is 19 (weight 9)\n" + STEPS,
    ],
)
def test_an_output_with_two_readings_is_unchecked(text):
    assert mark_output(text, BOARD, 19).finding.code == "unchecked"
