"""``audit --tiles``, and what the command says of a proof or of its absence."""

import pytest

from boardproof.solve.audit import puzzles

BLANK_FIRST = ",".join(map(str, range(16)))


@pytest.fixture
def audit(cli, root, monkeypatch):
    monkeypatch.setattr(puzzles.Flip, "near_goal", 300)
    monkeypatch.setattr(puzzles.Sliding, "near_goal", 1000)

    def run(name, *flags, code=0):
        return cli("audit", f"{root}/tests/solve/audit/heuristics/{name}", *flags, code=code)

    return run


def test_a_proof_says_why_it_holds(audit):
    text = audit("cases.py:fifths", "--size", 10).stdout
    assert "on all solvable 10 x 10 boards" in text and "yes, proved: it is admissible" in text
    assert "no state on which a move lowers h by more than 1" in text
    data = audit("cases.py:fifths", "--size", 10, "--json").data
    assert (data["proof"], data["unproved"], data["exhaustive"]) == ("cpsat", None, False)
    assert audit("cases.py:fifths", "--size", 3, "--json").data["proof"] == "states"


def test_a_counterexample_has_both_its_states(audit):
    text = audit("cases.py:needle", "--size", 6, "--samples", 0, code=1).stdout
    assert text.count("1  2  3  4  5  6") == 2 and "It gives" in text and "proved" not in text
    text = audit("cases.py:misplaced_blank", "--tiles", 4, code=1).stdout
    assert "  13 14 15  _" in text.split("It gives:")[1]


def test_what_is_not_translated_is_named_and_sampled(audit):
    text = audit("cases.py:euclid", "--tiles", 4, code=3).stdout
    assert "a sum of rounded floats is not translated, in line" in text and "proved" not in text
    assert "unchecked" in text


def test_the_24_puzzle_is_proved(audit):
    data = audit("cases.py:manhattan", "--tiles", 5, "--json").data
    assert (data["size"], data["proof"], data["admissible"]) == (5, "cpsat", True)


@pytest.mark.slow
def test_the_8_puzzle_is_tried_in_full(audit):
    data = audit("cases.py:euclid", "--tiles", 3, "--json").data
    assert (data["proof"], data["states"], data["admissible"]) == ("states", 181_440, True)


def test_a_second_parameter_gets_the_goal(audit):
    flags = "--tiles", 4, "--goal", BLANK_FIRST, "--board-as", "rows", "--json"
    assert audit("ordinary.py:rows_search_goal", *flags).data["proof"] == "cpsat"


@pytest.mark.parametrize(
    ("name", "flags", "advice"),
    [
        ("ordinary.py:rows_search_board", [], "Use --board-as rows"),
        ("cases.py:manhattan", ["--board-as", "rows"], "Use --board-as flat"),
        ("cases.py:manhattan", ["--goal", BLANK_FIRST], "--goal 1,2,3,"),
        ("ordinary.py:rows_next", ["--goal", BLANK_FIRST], "15,0 --board-as rows"),
        ("cases.py:manhattan", ["--board-as", "string"], "expected one of flat, list"),
        ("cases.py:manhattan", ["--goal", "1,2,3"], "each of the numbers 0 to 15 once"),
        ("cases.py:manhattan", ["--goal", "a,b"], "goal: expected tiles"),
        ("cases.py:manhattan", ["--size", 4], "--size does not go with --tiles"),
        ("cases.py:manhattan", ["--start", 4], "--start does not go with --tiles"),
        ("ordinary.py:HOME", [], "found a table"),
    ],
)
def test_a_mismatch_is_refused_with_the_flag_to_use(audit, name, flags, advice):
    assert advice in audit(name, "--tiles", 4, *flags, code=2).stderr


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("state != [*range(1, 16), 0]", "Use --board-as list"),
        ("sum(a != b for a, b in zip(state, (*range(1, 9), 0)))", "Use --tiles 3 "),
        ("sum(state[r][c] != 3 * r + c for r in range(3) for c in range(3))", "3 --goal 0,1,2,"),
        ("len(state.tiles)", "given a flat tuple"),
    ],
)
def test_a_function_for_another_puzzle_is_told_what_to_change(cli, tmp_path, body, advice):
    (tmp_path / "mine.py").write_text(f"def h(state): return int({body})")
    assert advice in cli("audit", f"{tmp_path}/mine.py:h", "--tiles", 4, code=2).stderr


def test_a_method_needs_its_object(cli, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("class P:\n def h(self, state): return 9 * (state[0] != 1)\np = P()")
    for flags in ("--tiles", 4), ("--size", 3):
        assert "OBJECT.METHOD" in cli("audit", f"{file}:P.h", *flags, code=2).stderr
    cli("audit", f"{file}:p.h", "--tiles", 4, code=1)


def test_tiles_is_a_side(audit, cli):
    assert "3, 4 or 5" in audit("cases.py:manhattan", "--tiles", 15, code=2).stderr
    assert "FILE.py:NAME" in cli("audit", "fifths", "--tiles", 4, code=2).stderr


@pytest.mark.parametrize("side", [3, 4])
def test_a_time_limit_exits_with_3(audit, side):
    data = audit("cases.py:manhattan", "--tiles", side, "--time-limit", 0, "--json", code=3).data
    assert (data["proof"], data["consistent"], data["cut_short"]) == (None, None, True)


def test_ctrl_c_prints_what_is_known(audit, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("boardproof.models.heuristics.proof.Prover.prove", interrupt)
    text = audit("cases.py:manhattan", "--tiles", 4, code=130).stdout
    assert "the audit was interrupted" in text and "cut short" in text and "proved" not in text
