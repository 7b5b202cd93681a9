"""--heuristic and the rules on repeats, against plain searches with one mistake each."""

from heapq import heappop, heappush
from itertools import count

import pytest
from reference import touched

from boardproof import FlipPuzzle, InputError, check_folders

GOAL = "0" * 9
STARTS = ["111001011", "111111111", "100110110", "111111001", "010101101", "000000110"]


def ones(tokens):
    return tokens.count("1")


def fifths(tokens):
    return (ones(tokens) + 4) // 5


def search(start, h, *, step=1, tokens=9, max_l=600, style=""):
    """The lines of a best-first or A* search, and its solution."""
    heap, best, closed, lines, turn = [(0, "", 0, start, ())], {start: 0}, set(), [], count()
    while heap and len(lines) < max_l:
        _, _, g, board, moves = heappop(heap)
        if style != "forgetful" and (g > best[board] or (style == "closed" and board in closed)):
            continue
        closed.add(board)
        lines.append((g + h(board), g, h(board), board))
        if board == GOAL:
            return lines, moves
        for token in range(tokens):
            child = touched(board, token)
            is_better = child not in best or (g + step < best[child] and style != "no update")
            if is_better or style == "forgetful":
                best[child] = g + step
                tie = next(turn) if style == "first in" else child
                heappush(heap, (g + step + h(child), tie, g + step, child, (*moves, token)))
    return lines, None


def check(folder, start, run, h=None, algorithm="astar", max_l=600, numbers=slice(4)):
    lines, moves = run
    text = "".join(" ".join(map(str, line[numbers])) + "\n" for line in lines)
    (folder / f"0_{algorithm}_search.txt").write_text(text)
    steps, board = [f"0 {start}"], start
    for token in moves or ():
        board = touched(board, token)
        steps.append(f"{'ABC'[token // 3]}{token % 3 + 1} {board}")
    answer = "\n".join(steps) if moves else "no solution"
    (folder / f"0_{algorithm}_solution.txt").write_text(answer)
    puzzles = [FlipPuzzle(3, 9, max_l, start)]
    (report,) = check_folders(
        puzzles, [folder], algorithms=[algorithm], heuristic=h, board_as="string"
    )
    return {finding.code: finding for finding in report.findings}


@pytest.mark.parametrize("style", ["", "closed", "first in", "forgetful"])
@pytest.mark.parametrize(("algorithm", "h"), [("astar", fifths), ("astar", ones), ("bfs", ones)])
def test_a_sound_search_in_any_style_has_no_error(tmp_path, algorithm, h, style):
    ties = 0
    for start in STARTS:
        run = search(start, h, step=int(algorithm == "astar"), style=style)
        found = check(tmp_path, start, run, h, algorithm)
        assert {code for code in found if found[code].severity == "error"} <= {"not-optimal"}
        ties += "tie-break" in found
    assert bool(ties) == (style == "first in")


@pytest.mark.parametrize("numbers", [slice(4), slice(3, 4)])
@pytest.mark.parametrize(("algorithm", "h"), [("astar", fifths), ("bfs", ones)])
def test_a_skipped_token_is_named_on_the_first_line_that_shows_it(tmp_path, algorithm, h, numbers):
    start, step = "000001011", int(algorithm == "astar")
    run = search(start, h, step=step, tokens=8)
    finding = check(tmp_path, start, run, h, algorithm, numbers=numbers)["skipped-node"]
    assert (finding.line, finding.severity) == (2, "error")
    assert f"expected {GOAL}, from line 1 by C3" in finding.message


@pytest.mark.parametrize("start", STARTS)
def test_the_first_departure_is_that_of_a_plain_open_list(tmp_path, start):
    lines, _ = run = search(start, fifths, tokens=8)
    keys, searched, expected = {}, set(), None
    for number, (f, g, _, board) in enumerate(lines, 1):
        best = min(((key, b) for b, key in keys.items() if b not in searched), default=(f, ""))
        if best[0] < f:
            expected = number, best[1]
            break
        searched.add(board)
        for child in (touched(board, token) for token in range(9)):
            keys[child] = min(keys.get(child, 99), g + 1 + fifths(child))
    finding = check(tmp_path, start, run, fifths).get("skipped-node")
    assert (finding and (finding.line, finding.message.split()[1][:9])) == expected


def test_a_line_that_comes_late_is_out_of_order(tmp_path):
    lines, moves = search(STARTS[0], fifths)
    at = max(at for at in range(40) if lines[at][0] < lines[at + 1][0])
    lines.insert(-1, lines.pop(at))
    finding = check(tmp_path, STARTS[0], (lines, moves), fifths)["order"]
    assert finding.line == at + 1
    assert lines[-2][3] in finding.message


def test_an_unreachable_line_says_what_belongs_there(tmp_path):
    lines, moves = search(STARTS[0], fifths)
    right, lines[1] = lines[1][3], lines[-1]
    finding = check(tmp_path, STARTS[0], (lines, moves), fifths)["unreachable-node"]
    assert (finding.line, finding.message.split()[1]) == (2, right + ",")


def test_a_tie_lost_to_a_board_that_is_never_written_is_a_warning(tmp_path):
    lines, _ = search(STARTS[0], fifths, max_l=3)
    assert lines[1][0] == lines[2][0]
    found = check(tmp_path, STARTS[0], (lines[::2], None), fifths, max_l=2)
    assert [(f.code, f.line) for f in found.values()] == [("tie-break", 2)]


def test_a_g_that_was_not_updated_is_named(tmp_path):
    def h(tokens):
        return 2 * ones(tokens)

    runs = ((start, search(start, h, style="no update")) for start in STARTS)
    found = [check(tmp_path, start, run, h) for start, run in runs]
    assert any("order" in codes for codes in found)


def test_another_h_is_blamed_and_nothing_after_it(tmp_path):
    lines, _ = run = search(STARTS[0], fifths)
    found = check(tmp_path, STARTS[0], run, ones)
    assert (list(found), found["bad-h"].line) == (["bad-h"], 1)
    assert found["bad-h"].count == sum(h != ones(board) for _, _, h, board in lines)


def test_a_root_without_h_and_rounded_fractions_are_no_bad_h(tmp_path):
    def h(tokens):
        return ones(tokens) / 8

    lines, moves = search(STARTS[0], h)
    lines = [(round(f, 2), g, round(h, 2), board) for f, g, h, board in lines]
    lines[0] = 0, 0, 0, STARTS[0]
    assert list(check(tmp_path, STARTS[0], (lines, moves), h)) == ["dialect"]


def test_a_heuristic_in_the_wrong_form_is_refused(tmp_path):
    with pytest.raises(InputError, match="string"):
        check_folders([FlipPuzzle(3, 9, 9, STARTS[0])], [tmp_path], heuristic=ones)


def played(start, moves):
    boards = [start]
    for token in moves:
        boards.append(touched(boards[-1], token))
    return boards


def test_a_search_without_memory_spends_max_l_on_repeats(tmp_path):
    run = search(STARTS[0], ones, step=0, style="forgetful")
    found = check(tmp_path, STARTS[0], run, algorithm="bfs")
    assert list(found) == ["repeats"]
    assert found["repeats"].count == 600 - len({line[3] for line in run[0]})


@pytest.mark.parametrize("numbers", [slice(4), slice(3, 4)])
def test_a_board_is_searched_no_more_often_than_it_was_generated(tmp_path, numbers):
    lines, moves = search(STARTS[0], fifths)
    lines.insert(2, lines[1])
    finding = check(tmp_path, STARTS[0], (lines, moves), numbers=numbers)["unreachable-node"]
    assert (finding.line, finding.count) == (3, 1)


@pytest.mark.parametrize("algorithm", ["astar", "bfs"])
@pytest.mark.parametrize("h", [0, 1])
def test_the_answer_alone_is_unchecked_under_any_constant_h(tmp_path, algorithm, h):
    moves, step = search(STARTS[1], fifths)[1], int(algorithm == "astar")
    lines = [(g * step + h, g * step, h, b) for g, b in enumerate(played(STARTS[1], moves))]
    found = check(tmp_path, STARTS[1], (lines, moves), algorithm=algorithm)
    assert {"skipped-node", "unchecked"} <= found.keys()
