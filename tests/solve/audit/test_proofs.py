"""Proving a function with CP-SAT: what is proved, what is refuted, and what is never proved."""

import functools
import json
import linecache
import math
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import random_heuristics
from reference import children, move_of

from boardproof import HeuristicError, InputError, Interrupted, audit_heuristic, audit_tiles
from boardproof.models import cpsat
from boardproof.models.deadline import Deadline, OutOfTime
from boardproof.models.heuristics import library, paths, rewriting
from boardproof.models.heuristics.rewriting import Evaluation
from boardproof.models.heuristics.spaces import FlipBoards, TileStates
from boardproof.models.heuristics.terms import Untranslatable
from boardproof.models.heuristics.translate import Call, translate
from boardproof.puzzles.progress import silent
from boardproof.puzzles.tiles import SlidingPuzzle
from boardproof.solve.audit import puzzles, sample, stages

FOLDER = Path(__file__).parent / "heuristics"
CASES, ORDINARY, TRICKY, CONFLICTS = (
    runpy.run_path(str(FOLDER / f"{name}.py"))
    for name in ("cases", "ordinary", "tricky", "conflicts")
)
SLOW = "flat_early_return", "flat_partial", "flat_inversions", "conflict_lis"


def marked(names):
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in names]


def starting(module, *prefixes):
    return marked(name for name in module if name.startswith(prefixes))


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(puzzles.Flip, "near_goal", 300)
    monkeypatch.setattr(sample, "_QUICK_STATES", 20)
    monkeypatch.setattr(sample, "_CLIMBS", 1)
    monkeypatch.setattr(puzzles.Sliding, "near_goal", 1000)
    monkeypatch.setattr(stages, "PROOF_SECONDS", 10_000)


def is_proved(audit):
    answers = audit.admissible, audit.consistent, audit.zero_at_goal
    return (audit.proof, audit.unproved, answers) == ("cpsat", None, (True,) * 3)


@pytest.mark.parametrize(
    "name", ["fifths", "fifths_loop", "rows_in_thirds", "max_of_three", "lattice"]
)
def test_consistent_flip_heuristics_are_proved(name):
    audit = audit_heuristic(CASES[name], 10)
    assert is_proved(audit) and not audit.exhaustive


@pytest.mark.parametrize("name", ["quarters", "isolated", "needle", "alias", "rare_alias"])
@pytest.mark.parametrize("size", [9, 10])  # Only one 9 x 9 board in 256 is solvable.
def test_a_refutation_is_a_real_move_on_a_solvable_board(name, size):
    def h(tokens):
        cells = tuple(map(int, tokens))
        return CASES[name](tuple(cells[at : at + size] for at in range(0, size**2, size)))

    audit = audit_heuristic(CASES[name], size, samples=0)
    step = audit.inconsistent_move
    assert (audit.consistent, audit.proof) == (False, None) and audit.admissible is not True
    assert step.result == children(step.state)[move_of(step.move, size)]
    assert (step.h_before, step.h_after) == (h(step.state), h(step.result))
    assert step.h_before > step.h_after + 1
    assert FlipBoards(size).is_solvable(tuple(map(int, step.state)))


@pytest.mark.parametrize(
    "name", marked(["manhattan", "manhattan_index", "manhattan_table", "misplaced", "conflict_lis"])
)
def test_consistent_tile_heuristics_are_proved(name):
    assert is_proved(audit_tiles(CASES[name], 4))


@pytest.mark.parametrize(
    "name", ["manhattan_blank", "misplaced_blank", "conflict_pairs", "manhattan_index_blank"]
)
def test_inconsistent_tile_heuristics_are_refuted(name, monkeypatch):
    monkeypatch.setattr(sample, "_QUICK_STATES", 0)  # So that it is the solver that finds it.
    monkeypatch.setattr(puzzles.Sliding, "near_goal", 1)
    step = audit_tiles(CASES[name], 4, samples=0).inconsistent_move
    before, after = (
        tuple(map(int, text.replace("_", "0").split())) for text in (step.state, step.result)
    )
    puzzle = SlidingPuzzle.of(4)
    assert (step.move, after, 1) in puzzle.successors(before) and puzzle.is_solvable(before)
    assert CASES[name](before) == step.h_before > 1 + step.h_after == 1 + CASES[name](after)


@pytest.mark.parametrize("name", starting(ORDINARY, "flat_", "rows_", "flip_"))
def test_ordinary_python_is_proved(name):
    first, second, *_ = name.split("_")
    if first == "flip":
        assert is_proved(audit_heuristic(ORDINARY[name], 6, board_as=second))
    else:
        assert is_proved(audit_tiles(ORDINARY[name], 4, board_as=first))


@pytest.mark.slow
def test_a_recursion_ends_where_the_solver_shows_that_it_does():
    assert is_proved(audit_tiles(CONFLICTS["flat_recursive"], 4))


@pytest.mark.parametrize("name", starting(TRICKY, "refuted_"))
def test_surprises_that_are_translated_are_refuted(name):
    audit = audit_heuristic(TRICKY[name], 6, samples=0)
    assert (audit.consistent, audit.unproved) == (False, "it is inconsistent")


@pytest.mark.parametrize("name", starting(TRICKY, "raises_"))
def test_an_error_on_a_rare_branch_is_found(name):
    with pytest.raises(HeuristicError, match=r"\(1, 0, 0, 0, 1, 1\)\), the heuristic"):
        audit_heuristic(TRICKY[name], 6, samples=0)


@pytest.mark.parametrize("name", starting(TRICKY, "refused_"))
def test_other_surprises_are_refused_with_their_line(name):
    audit = audit_heuristic(TRICKY[name], 6, samples=0)
    assert (audit.proof, audit.admissible, audit.consistent) == (None, None, None)
    number, code = audit.unproved.split(", in line ")[1].split(" of tricky.py: ")
    assert linecache.getline(str(FOLDER / "tricky.py"), int(number)).strip() == code


@pytest.mark.parametrize(
    "seeds", [range(50), pytest.param(range(50, 1000), marks=pytest.mark.slow)]
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_random_programs_get_the_verdict_of_trying_every_state(seeds):
    outcomes = {outcome for seed in seeds for outcome in random_heuristics.check(seed)}
    assert {"proved", "refuted", "refused", "can fail"} <= outcomes


@pytest.mark.parametrize("size", [4, 5, 9, 11, 14, 16, 17, 25])
def test_the_parities_hold_on_just_the_solvable_states(size):
    """Too strong a parity would hide counterexamples. 17 and 25 stand for the tile puzzles."""
    rng, side = random.Random(size), round(size**0.5)
    for _ in range(30):
        if size > 16:
            space = TileStates(SlidingPuzzle.of(side, rng.sample(range(side**2), side**2)))
            other = tuple(rng.sample(space.goal, side**2))
        else:
            space, other = FlipBoards(size), tuple(rng.choices((0, 1), k=size**2))
        parities = space.parities()
        for state in space.random_state(rng), other:
            holds = [sum(map(Evaluation(state).of, own)) % 2 == 1 for own in parities]
            assert all(holds) == space.is_solvable(state)


def test_solvable_tile_states_are_those_that_the_goal_reaches():
    puzzle = random_heuristics.small_puzzle((1, 2, 3, 0))
    states = {tuple(random.Random(seed).sample(range(4), 4)) for seed in range(300)}
    assert set(filter(puzzle.is_solvable, states)) == set(
        random_heuristics.all_moves("tiles", 2)[0]
    )
    assert not SlidingPuzzle.of(4).is_solvable((*range(1, 14), 15, 14, 0))  # Sam Loyd's.


def test_a_fault_on_unsolvable_states_alone_is_none():
    def h(state):
        return 9 * (state == (*range(1, 14), 15, 14, 0))

    assert is_proved(audit_tiles(h, 4))


def test_an_infinite_h_on_a_rare_solvable_state_is_refuted():
    def h(rows):
        return math.inf if TRICKY_RARE(rows) else 0

    audit = audit_heuristic(h, 6, samples=0)
    assert (audit.admissible, audit.consistent, audit.counterexample.h) == (False, False, math.inf)


def test_an_infinite_h_needs_no_path_to_be_refuted():
    misplaced = CASES["misplaced"]

    def h(state):
        return math.inf if state[:6] == (15, 14, 13, 12, 11, 10) else misplaced(state)

    audit = audit_tiles(h, 4, samples=0)
    assert audit.admissible is False and audit.counterexample.state.startswith("15 14 13 12")
    assert "the state is solvable" in str(audit)


def test_consistent_but_not_zero_at_the_goal():
    above, below = (audit_heuristic(lambda rows, k=k: rows[0][0] + k, 6) for k in (1, -1))
    assert (above.consistent, above.admissible, above.zero_at_goal) == (True, False, False)
    assert above.counterexample.optimum == 0
    assert (below.consistent, below.admissible, below.zero_at_goal) == (True, True, False)


def test_a_drop_of_exactly_1_between_roots_is_told_from_a_larger_one():
    def h(rows, drop=1):
        return math.sqrt(2) + drop * TRICKY_RARE(rows)

    assert audit_heuristic(h, 6, samples=0, board_as="rows").proof == "cpsat"
    assert audit_heuristic(functools.partial(h, drop=1 + 1e-6), 6, samples=0).consistent is False


def test_a_wrong_translation_on_a_rare_branch_is_caught(monkeypatch):
    def h(rows):
        return abs(9) if TRICKY_RARE(rows) else 0

    monkeypatch.setitem(library.FUNCTIONS, "builtins.abs", lambda run, value: 0)
    audit = audit_heuristic(h, 6, samples=0)
    assert audit.proof is None and "translation differ" in audit.unproved


TRICKY_RARE = TRICKY["rare"]


def test_a_wrong_rewriting_is_caught(monkeypatch):
    monkeypatch.setattr(rewriting.Substitution, "of", lambda self, number: number)
    assert "translation differ" in audit_heuristic(CASES["fifths"], 6, samples=0).unproved


def test_an_unknown_from_the_solver_is_no_proof(monkeypatch):
    monkeypatch.setattr(cpsat.cp_model.CpSolver, "solve", lambda *_: cpsat.cp_model.UNKNOWN)
    audit = audit_heuristic(CASES["fifths"], 6, samples=0)
    assert (audit.proof, audit.consistent) == (None, None)


def test_source_that_is_not_the_running_code_is_refused(tmp_path):
    file = tmp_path / "edited.py"
    file.write_text(
        "def h(rows):\n    return 9 * all(map(all, rows[1:])) * (1 - rows[0][0]) * rows[0][1]\n"
    )
    h = runpy.run_path(str(file))["h"]
    file.write_text(
        "def h(rows):\n    return 0 * all(map(all, rows[1:])) * (1 - rows[0][0]) * rows[0][1]\n"
    )
    assert "is not the code that runs" in audit_heuristic(h, 6, samples=0).unproved
    assert "is missing" in audit_heuristic(eval("lambda rows: 0"), 6, samples=0).unproved


def test_a_function_is_proved_again_after_an_edit_with_or_without_a_reload(tmp_path):
    file, text = tmp_path / "edited.py", "def h(rows):\n    return rows[0][0]\n"
    file.write_text(text)
    h = runpy.run_path(str(file))["h"]
    assert is_proved(audit_heuristic(h, 6))
    file.write_text("# A new first line.\n" + text)
    assert is_proved(audit_heuristic(h, 6))
    assert is_proved(audit_heuristic(runpy.run_path(str(file))["h"], 6))


@pytest.mark.parametrize(
    ("patch", "body"),
    [
        ("copy.deepcopy = copy.copy", "g = [[0]]; copy.deepcopy(g)[0][0] = k; return g[0][0]"),
        ("math.trunc = lambda x: 2 * x", "return math.trunc(k) - k"),
    ],
    ids=["deepcopy", "trunc"],
)
def test_a_library_function_that_was_replaced_before_the_import_is_not_trusted(
    tmp_path, patch, body
):
    file = tmp_path / "patched.py"
    file.write_text(
        f"import copy, math\n{patch}\nimport boardproof\n"
        f"def h(rows):\n    k = 9 * (rows[1:] == {TRICKY['NEEDLE']})\n    {body}\n"
        "print(boardproof.audit_heuristic(h, 6, samples=0, board_as='rows').consistent)\n"
    )
    assert subprocess.check_output([sys.executable, file], text=True) == "False\n"


@pytest.mark.slow
def test_an_assert_that_python_skips_has_no_effect():
    assert is_proved(audit_heuristic(TRICKY["optimized_assert"], 6, board_as="rows"))
    name = f"{FOLDER / 'tricky.py'}:optimized_assert"
    command = [sys.executable, "-O", "-m", "boardproof", "audit", name, "--size", "6", "--json"]
    done = subprocess.run([*command, "--samples", "0"], capture_output=True, check=False)
    assert json.loads(done.stdout)["consistent"] is False


@pytest.mark.skipif(sys.version_info < (3, 14), reason="functools has no Placeholder")
def test_a_partial_with_a_gap_is_refused():
    def h(bonus, rows, unused=0):
        return unused

    gapped = functools.partial(h, functools.Placeholder, 0)
    assert "not translated" in audit_heuristic(gapped, 6, samples=0).unproved


def test_lambdas_on_one_line_are_told_apart():
    right, wrong = (lambda rows: 1 * TRICKY_RARE(rows)), (lambda rows: 2 * TRICKY_RARE(rows))
    assert is_proved(audit_heuristic(right, 6, board_as="rows"))
    assert audit_heuristic(wrong, 6, samples=0).consistent is False


def test_a_cached_function_can_be_proved_twice():
    assert all(is_proved(audit_tiles(ORDINARY["flat_cached"], 4)) for _ in range(2))


def test_a_loop_goes_on_where_the_solver_cannot_tell_if_it_ends(monkeypatch):
    def h(rows):
        left, turns = sum(rows[1]) + sum(rows[2]), 0
        while left > 0:
            left, turns = left - 1, turns + 1
        return 9 * (turns == 6) * TRICKY_RARE(rows)

    with monkeypatch.context() as patched:
        patched.setattr(paths, "_HARD_QUESTION_STEPS", 0)
        patched.setattr(cpsat.cp_model.CpSolver, "solve", lambda *_: cpsat.cp_model.UNKNOWN)
        model = translate(Call(h, "rows"), FlipBoards(6), Deadline(), silent)
    assert Evaluation(sum(TRICKY["NEEDLE"], (0,) * 6)).of(model.level) == 9


def test_code_that_unrolls_without_end_is_refused(monkeypatch):
    def loops(rows):
        while TRICKY_RARE(rows):
            pass
        return 0

    def recurses(rows):
        return recurses(rows) if TRICKY_RARE(rows) else 0

    def long(rows):
        return sum(range(10**12)) if TRICKY_RARE(rows) else 0

    def spins(rows):
        if TRICKY_RARE(rows):
            while True:
                pass
        return 0

    def collatz(rows):
        number = sum(map(sum, rows)) + 1
        while number != 1:
            number = 3 * number + 1 if number % 2 else number // 2
        return 0

    monkeypatch.setattr(paths, "MOST_STEPS", 100_000)
    reasons = {loops: "100,000 steps", recurses: "nested", long: "too long", spins: "no sign of"}
    for h, reason in (reasons | {collatz: "100,000 steps"}).items():
        assert reason in audit_heuristic(h, 6, samples=0).unproved


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("return 0.5 in range(10**15)", "too long"),
        ("return 0.5 in LONG", "not translated"),
        ("while True: row = [0] * 70_000", "steps"),
        ("return ''.join(['a' * 70_000] * 70_000)", "steps"),
        ("return '0' * 30_000 in ''.join(map(str, rows[0])) * 10_000", "steps"),
        ("row = [0]\n    for _ in range(99): row = [row, row]\n    return row == row", "steps"),
        (f"return 0x{'f' * 5000} + rows[0][0]", "bits"),
        (f"return f'{{0x{'f' * 5000}}}'", "translator failed"),
    ],
    ids=range(8),
)
def test_huge_values_are_refused(code, reason, monkeypatch):
    monkeypatch.setattr(paths, "MOST_STEPS", 100_000)
    h = random_heuristics.load(f"def h(rows):\n    {code}\n", LONG=range(10**15))["h"]
    with pytest.raises(Untranslatable, match=f"{reason}.*, in line"):
        translate(Call(h, "rows"), FlipBoards(6), Deadline(), silent)


@pytest.mark.parametrize("size", [3, 5, 10])
def test_a_time_limit_gives_what_is_known(size):
    audit = audit_heuristic(CASES["fifths"], size, time_limit=0)
    assert (audit.proof, audit.consistent, audit.zero_at_goal) == (None, None, True)
    assert audit.cut_short and "time limit" in audit.unproved


def test_a_slow_translation_proves_nothing(monkeypatch):
    def endless(call, space, deadline, progress):
        raise OutOfTime

    monkeypatch.setattr(stages, "translate", endless)
    audit = audit_tiles(CASES["misplaced"], 4, samples=0, time_limit=1000)
    assert audit.verdict == "unchecked" and "1000 s" in audit.unproved


def test_a_goal_may_be_given_in_rows():
    rows = [[*range(at, at + 4)] for at in range(0, 16, 4)]
    assert is_proved(audit_tiles(lambda state, goal: state != goal, 4, goal=rows))
    with pytest.raises(InputError, match="goal: expected"):
        audit_tiles(CASES["manhattan"], 4, goal=[range(15), [15]])


def test_a_proof_that_takes_too_long_gives_way_to_the_sample(monkeypatch):
    monkeypatch.setattr(stages, "PROOF_SECONDS", 0)
    audit = audit_heuristic(CASES["fifths"], 6, samples=20)
    assert not audit and not audit.cut_short and "time_limit" in audit.unproved


@pytest.mark.parametrize(
    "task", ["translating", "proving moves", "replaying branches", "random states"]
)
def test_ctrl_c_gives_what_is_known_and_no_proof(task):
    def progress(doing, done, total):
        if doing == task:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        audit_heuristic(lambda rows: 1 if TRICKY_RARE(rows) else 0, 6, progress=progress)
    partial = stop.value.partial
    assert (partial.proof, partial.consistent, partial.is_interrupted) == (None, None, True)
