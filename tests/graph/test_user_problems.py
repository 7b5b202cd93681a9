"""Problems in each style, and the mistakes that their authors make."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from boardproof import HeuristicError, InputError, audit_problem, search_problem

ROADS = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}, "G": {}}
H = {"S": 0, "A": 4, "B": 0, "G": 0}


class Ours:
    start = "S"

    def is_goal(self, state):
        return state == "G"

    def successors(self, state):
        return [(f"to {other}", other, cost) for other, cost in ROADS[state].items()]

    def heuristic(self, state):
        return H[state]


class Moves:
    def actions(self, state):
        return list(ROADS[state])

    def result(self, state, action):
        return action


class FourthEdition(Moves):
    initial = "S"
    is_goal = Ours.is_goal

    def action_cost(self, state, action, result):
        return ROADS[state][result]

    def h(self, node):
        return H[node.state]


class Berkeley:
    def getStartState(self):  # noqa: N802
        return "S"

    def isGoalState(self, state):  # noqa: N802
        return state == "G"

    def getSuccessors(self, state):  # noqa: N802
        return [(other, f"to {other}", cost) for other, cost in ROADS[state].items()]


def third_edition():
    class Roads(Moves, pytest.importorskip("aima3.search").Problem):
        h = FourthEdition.h

        def path_cost(self, so_far, state, action, result):
            return so_far + ROADS[state][result]

    return Roads("S", "G")


def simple():
    class Roads(Moves, pytest.importorskip("simpleai.search").SearchProblem):
        is_goal, heuristic, cost = Ours.is_goal, Ours.heuristic, FourthEdition.action_cost

    return Roads("S")


def ours(**changes):
    return type("Changed", (Ours,), changes)()


def astar(problem, **settings):
    return search_problem(problem, algorithms="astar", **settings).runs[0]


@pytest.mark.parametrize("make", [Ours, FourthEdition, third_edition, simple])
def test_each_style_gives_the_same_search(make):
    run = astar(make())
    assert (run.heuristic, run.cost, run.searched, run.reopened) == ("own", 5, 5, 1)
    assert (run.path, run.verdict) == (tuple("SABG"), "optimal")


def test_a_berkeley_heuristic_gets_the_problem():
    def heuristic(state, problem=None, info=None):
        assert isinstance(problem, Berkeley)
        return H[state]

    run = astar(Berkeley, heuristics=heuristic)
    assert (run.solution, run.reopened) == (("to A", "to B", "to G"), 1)
    assert astar(Berkeley).heuristic == "zero"


def test_a_path_cost_that_is_no_sum_is_refused():
    class Bottleneck(Moves):
        initial, goal_test = "S", Ours.is_goal

        def path_cost(self, so_far, state, action, result):
            return max(so_far, ROADS[state][result])

    with pytest.raises(InputError, match="path_cost must add"):
        astar(Bottleneck)


@pytest.mark.parametrize("cost", [Fraction(5, 2), np.float32(2.5), np.array(2.5)])
def test_any_kind_of_number_is_a_cost(cost):
    assert astar(ours(successors=lambda _, state: [("go", "G", cost)])).cost == 2.5


@dataclass(unsafe_hash=True)
class Counter:
    count: int = 0


class Plain:
    def __init__(self):
        self.count = 0


def in_place(_, state):
    state.count += 1
    return [("add", state, 1)]


def undoing(_, state):
    state.count += 1
    yield "add", state, 1
    state.count -= 1


def rarely_in_place(_, state):
    return in_place(_, state) if state.count == 3 else [("add", Counter(state.count + 1), 1)]


def giving(*successor):
    return {"successors": lambda _, state: [successor]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": [bytearray()]}, r"the start: expected a hashable state, found \[bytearray"),
        ({"start": None}, "the start: expected a state, found None"),
        ({"start": lambda self: "S"}, "found a method"),
        (giving("go", ("a", bytearray()), 1), "the move 'go': expected a hashable state"),
        (giving("go", None, 1), "expected a state, found None"),
        (giving("go", "G", -1), "successors of 'S': the move 'go': expected a finite cost.*-1"),
        (giving("go", "G", math.nan), "finite cost of 0 or more, found nan"),
        (giving("go", "G", math.inf), "finite cost of 0 or more, found inf"),
        (giving("go", "G", "3"), "found '3'"),
        (giving("G", 1), r"expected \(move, state, cost\), found \('G', 1\)"),
        ({"successors": lambda _, state: 1 / 0}, "'S', successors raised ZeroDivisionError.*line"),
        ({"successors": lambda _, state: None}, "successors raised TypeError"),
        ({"is_goal": lambda _, state: exit()}, "the goal test raised SystemExit"),
        ({"is_goal": lambda _, state: (state, "G")}, "expected True or False"),
        ({"is_goal": lambda _, state: state.isupper}, "expected True or False"),
        ({"show": lambda _, state: state.name}, "show raised AttributeError"),
        (
            {
                "tie_key": lambda _, state: {"A": 1}.get(state),
                "heuristic": lambda _, s: 2 * (s == "A"),
            },
            "keys that cannot be compared",
        ),
        ({"start": Counter(), "successors": in_place}, "changed the state"),
        ({"start": Plain(), "successors": in_place}, "changed the state"),
        ({"start": Counter(), "successors": undoing}, "changed the state"),
        ({"start": Counter(), "successors": rarely_in_place}, "changed the state"),
        ({"start": Plain(), "successors": lambda _, s: [("new", Plain(), 1)]}, "__eq__"),
        ({"optimum": lambda _: 6}, r"optimum\(\) gives 6, but .* finds 5"),
        ({"optimum": lambda _: 4}, r"optimum\(\) gives 4, but .* finds 5"),
        ({"optimum": lambda _: None}, r"optimum\(\) gives no solution"),
        ({"optimum": lambda _: "five"}, "expected a cost or None"),
        ({"__init__": lambda _, size: None}, None),
    ],
)
def test_mistakes_are_named(changes, message):
    with pytest.raises(InputError, match=message or "needs arguments"):
        astar(type("Changed", (Ours,), changes))


def test_endless_moves_from_one_state_are_refused(monkeypatch):
    monkeypatch.setattr("boardproof.solve.usercode.checked.MOST_MOVES", 50)
    with pytest.raises(InputError, match="more than 50 moves"):
        astar(ours(successors=lambda _, state: (("go", n, 1) for n in count())))


@pytest.mark.parametrize(
    ("given", "message"), [(Moves(), "has no initial"), (42, "found int, which has no start")]
)
def test_what_is_no_problem_is_told_what_it_lacks(given, message):
    with pytest.raises(InputError, match=message):
        astar(given)


@pytest.mark.parametrize(
    ("heuristic", "message"),
    [
        (lambda state: None, "given the state 'S', the heuristic <lambda> returned None"),
        (lambda state: math.nan, "returned nan"),
        (lambda node: node.state, "given the state 'S'.*raised AttributeError"),
        ("manhattan", "expected one of own, zero, exact"),
    ],
)
def test_a_failing_heuristic_says_what_it_was_given(heuristic, message):
    with pytest.raises(HeuristicError, match=message):
        astar(Ours, heuristics=heuristic)


class Endless:
    start = 1

    def __init__(self, goal):
        self.goal = goal

    def is_goal(self, number):
        return number == self.goal

    def successors(self, number):
        return [("+1", number + 1, 1), ("+7", number + 7, 2)]


def test_an_endless_space_is_proved_where_the_goal_is_near():
    result = search_problem(Endless(17), algorithms="astar")
    assert (result.proof, result.optimum, result.runs[0].verdict) == ("dijkstra", 6, "optimal")


def test_an_endless_space_ends_in_honest_limits():
    result = search_problem(Endless(0), max_nodes=200, max_states=200)
    assert (result.proof, result.optimum) == (None, None)
    assert {(r.outcome, r.verdict, r.searched) for r in result.runs} == {
        ("budget", "unchecked", 200)
    }
    audit = audit_problem(Endless(17), "zero", max_states=200)
    assert (audit.exhaustive, audit.admissible, audit.consistent) == (False, None, None)
    assert audit_problem(Endless(17), lambda n: 3 * (n == 16), max_states=200).admissible is False
    with pytest.raises(HeuristicError, match="more than --max-states"):
        astar(Endless(17), heuristics="exact", max_states=200)


def test_dfs_stops_where_its_states_grow_without_end():
    words = ours(successors=lambda _, word: [(x, word + x, 1) for x in "ab"], heuristic=None)
    (run,) = search_problem(words, algorithms="dfs", max_states=9).runs
    assert (run.outcome, run.searched) == ("budget", 1024)
    assert "give --max-depth" in run.why


def test_an_aima_h_that_takes_its_node_for_a_state_is_refused():
    class Confused(FourthEdition):
        def h(self, state):
            return 100 if state == "A" else 0

    with pytest.raises(HeuristicError, match=r"gets a node, and may read only node\.state"):
        audit_problem(Confused)


def test_a_heuristic_gets_what_its_parameters_ask_for():
    class Named(Ours):
        goal = "G"

        def far(self, state):
            return 100 * (state == "A")

        def heuristic(self, state, problem):
            return problem.far(state)

    for heuristic in "own", Named.far, lambda state, goal: 100 * (state == "A" and goal == "G"):
        assert audit_problem(Named, heuristic).counterexample.state == "A"
    assert astar(FourthEdition, heuristics=lambda node: H[node.state]).reopened == 1
    with pytest.raises(HeuristicError, match="is a method, but not the problem's"):
        audit_problem(Ours, Named.far)
    with pytest.raises(HeuristicError, match="has no goal attribute"):
        audit_problem(Ours, lambda state, goal: 0)


def test_a_method_of_another_style_does_not_pass_in_silence():
    class Mixed(Moves):
        initial, goal_test, cost = "S", Ours.is_goal, FourthEdition.action_cost

    with pytest.raises(InputError, match=r"Mixed\.cost is never called"):
        search_problem(Mixed)
    assert "h is never called" in audit_problem(ours(h=Ours.heuristic), "zero").warnings[0]


def test_no_solution_comes_with_the_count_of_states():
    result = search_problem(ours(is_goal=lambda _, state: None))
    assert "none of the 4 states" in result.warnings[0]


def test_a_problem_and_its_heuristics_share_their_classes(cli, tmp_path):
    (tmp_path / "lamps.py").write_text(
        "from enum import Enum\n"
        "Lamp = Enum('Lamp', 'off on')\n"
        "class Switch:\n"
        "    start = Lamp.off\n"
        "    def is_goal(self, lamp): return lamp is Lamp.on\n"
        "    def successors(self, lamp): return [('press', Lamp.on, 1)]\n"
        "def high(lamp): return 5 * (lamp is Lamp.off)\n"
        "TABLE = {Lamp.off: 5, Lamp.on: 0}\n"
    )
    (tmp_path / "guess.py").write_text(
        "from lamps import Lamp\ndef high(lamp): return 5 * (lamp is Lamp.off)\n"
    )
    for name in "lamps.py:high", "guess.py:high", "lamps.py:TABLE":
        found = cli("audit", name, "--problem", "lamps.py:Switch", "--json", code=1).data
        assert found["admissible"] is False
