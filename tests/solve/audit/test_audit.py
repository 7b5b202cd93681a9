import json
import math
import zlib
from dataclasses import asdict

import pytest
from reference import all_distances, children, move_of, scrambled

from boardproof import FlipPuzzle, audit_heuristic, audit_problem
from boardproof.models.flip.kernels.distance import distances
from boardproof.solve.audit import puzzles

PUBLISHED_5X5 = [1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294]
PUBLISHED_5X5 += [1684446, 1004934, 383670, 82614, 7350]  # OEIS A079873


@pytest.fixture
def few_boards_near_the_goal(monkeypatch):
    monkeypatch.setattr(puzzles.Flip, "near_goal", 1500)


@pytest.mark.parametrize("name", ["pattern", "fifths", "exact"])
@pytest.mark.parametrize("size", [1, 2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_admissible_built_ins_are_proved(name, size):
    audit = audit_heuristic(name, size)
    assert (audit.exhaustive, audit.admissible, audit.consistent, audit.zero_at_goal) == (True,) * 4
    if size == 5:
        assert [row.states for row in audit.by_distance] == PUBLISHED_5X5
    if name == "exact":
        assert all(row.min_h == row.max_h == row.distance for row in audit.by_distance)


@pytest.mark.parametrize(("size", "boards", "overestimates"), [(3, 512, 232), (4, 4096, 3819)])
def test_ones_overestimates(size, boards, overestimates):
    audit = audit_heuristic("ones", size)
    assert (audit.states, audit.overestimates) == (boards, overestimates)


def test_groups_only_looks_admissible(cli, root):
    arguments = "audit", f"{root / 'inputs' / 'heuristics.py'}:groups", "--size", 3
    data = cli(*arguments, "--json", code=1).data
    assert (data["admissible"], data["overestimates"]) == (False, 4)
    assert data["counterexample"] == {
        "state": "010101101",
        "h": 3,
        "optimum": 2,
        "presses": ["B2", "C2"],
        "path": ["010101101", "000010111", "000000000"],
    }
    assert "only 2 moves: B2 C2" in cli(*arguments, code=1).stdout


@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_a_plain_loop(seed):
    size, distances = 3 + seed % 2, all_distances(3 + seed % 2)

    def h(tokens):
        return distances[tokens] + (zlib.crc32(f"{seed}{tokens}".encode()) % 60 == 0) / 2

    audit = audit_heuristic(lambda rows: h("".join(str(t) for row in rows for t in row)), size)
    over = [(d, t) for t, d in distances.items() if h(t) > d]
    steep = [(d, t) for t, d in distances.items() if any(h(t) > h(c) + 1 for c in children(t))]
    assert (audit.overestimates, audit.counterexample.state) == (len(over), min(over)[1])
    step = audit.inconsistent_move
    assert step.state == min(steep)[1]
    assert h(children(step.state)[move_of(step.move, size)]) == step.h_after < step.h_before - 1


def test_float_noise_is_no_counterexample():
    assert not audit_heuristic(lambda rows: sum(map(sum, rows)) * 0.2, 4).refuted


def test_each_property_is_judged_alone():
    below = audit_heuristic(lambda rows: -1, 2)
    assert (below.admissible, below.consistent, below.zero_at_goal) == (True, True, False)
    assert below.refuted


def test_infinity_is_valid_json(cli):
    result = cli("audit", f"{__file__}:endless", "--size", 2, "--json", code=1)
    assert result.data["counterexample"]["h"] == "inf"


def endless(rows):
    return math.inf


def test_a_sample_never_says_admissible(cli):
    arguments = "audit", "fifths", "--size", 6, "--samples", 20
    data = cli(*arguments, "--json", code=3).data
    assert (data["exhaustive"], data["admissible"], data["consistent"]) == (False, None, None)
    text = cli(*arguments, code=3).stdout
    assert data["verdict"] == "unchecked" and "unchecked" in text and "admissible" not in text


def test_sampling_finds_a_fault_far_from_the_goal_and_repeats():
    def dense_trap(rows):
        return 99 if sum(map(sum, rows)) >= 40 else 0

    audit = audit_heuristic(dense_trap, 8, samples=50, seed=1)
    example = audit.counterexample
    assert (audit.admissible, audit.consistent) == (False, False)
    assert scrambled(8, [move_of(label, 8) for label in example.presses]) == example.state
    assert audit == audit_heuristic(dense_trap, 8, samples=50, seed=1)


def test_bad_size(cli):
    assert "from 1 to 16" in cli("audit", "ones", "--size", 17, code=2).stderr


@pytest.mark.parametrize(("excess", "holds"), [(5e-10, False), (1e-15, True)])
def test_all_sources_of_states_share_one_tolerance(few_boards_near_the_goal, excess, holds):
    def h(tokens):
        return distances(math.isqrt(len(tokens))).distance(int(tokens, 2)) + excess

    listed = audit_problem(FlipPuzzle(3, 9, 9, "1" * 9), h, board_as="string")
    boards, sample = (audit_heuristic(h, size, samples=5, board_as="string") for size in (3, 6))
    assert (listed.admissible, listed.zero_at_goal) == (holds, holds)
    assert (boards.admissible, boards.zero_at_goal) == (holds, holds)
    assert boards.overestimates == listed.overestimates == (0 if holds else 512)
    assert (sample.admissible, sample.zero_at_goal) == (None if holds else False, holds)


def test_every_audit_has_its_fields_as_json_keys(cli, root):
    fields = json.loads(json.dumps(asdict(audit_heuristic("ones", 2))))
    assert cli("audit", "ones", "--size", 2, "--json", code=1).data == fields
    tiles = f"{root}/inputs/tiles.py:manhattan", "--tiles", 4
    for arguments in tiles, ("zero", "--problem", f"{root}/inputs/maze.py:Maze"):
        assert list(cli("audit", *arguments, "--json").data) == list(fields)


def audit_6x6(h, samples):
    """``h`` gets the presses that clear a board, which on 6 x 6 are unique."""

    def heuristic(tokens):
        return h(distances(6).best_presses(int(tokens, 2)))

    return audit_heuristic(heuristic, 6, samples=samples, board_as="string")


def test_the_sample_has_every_board_near_the_goal(few_boards_near_the_goal):
    needle = 1 << 7 | 1 << 22

    def h(presses):  # Exact far away, which draws the local search off.
        return 3 if presses == needle else presses.bit_count() * (presses.bit_count() > 10)

    assert audit_6x6(h, 5).counterexample.optimum == 2


def test_the_sample_climbs_to_an_overestimate(few_boards_near_the_goal):
    peak = 0x5A5A5A5A5

    def h(presses):  # Half a move too high on one board, and lower with each step from there.
        return presses.bit_count() + 0.5 - (presses ^ peak).bit_count()

    assert audit_6x6(h, 5).counterexample.optimum == peak.bit_count()


def test_the_sample_shrinks_its_counterexample(few_boards_near_the_goal):
    def h(presses):  # Too high from five moves on, and more so further away.
        return presses.bit_count() * 2 if presses.bit_count() >= 5 else 0

    assert audit_6x6(h, 0).counterexample.optimum == 5
