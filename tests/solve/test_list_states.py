"""States as CS188's problems have them: with lists in them, or objects that have no repr."""

import copy
import pickle
from collections import namedtuple

import pytest

from boardproof import InputError, audit_problem, search_problem

Named = namedtuple("Named", "place seen")


class Corners:
    """Visit both ends of a corridor. ``added`` gives what is seen once a place is added."""

    def __init__(self, nothing, added, make=lambda *parts: parts):
        self.start, self.added, self.make = make(1, nothing), added, make

    def is_goal(self, state):
        return 0 in state[1] and 3 in state[1]

    def successors(self, state):
        for place in {state[0] - 1, state[0] + 1} & {0, 1, 2, 3}:
            seen = state[1] if place in state[1] else self.added(state[1], place)
            yield place, self.make(place, seen), 1


def append_to(copier):
    def added(seen, place):
        seen = copier(seen)
        seen.append(place)
        return seen

    return added


@pytest.mark.parametrize(
    "problem",
    [
        Corners([], lambda seen, place: [*seen, place]),
        Corners([], append_to(copy.copy), Named),
        Corners([], append_to(copy.deepcopy), lambda *parts: list(parts)),
        Corners(set(), lambda seen, place: seen | {place}),
        Corners({}, lambda seen, place: seen | {place: [True]}),
    ],
)
def test_a_state_with_a_list_a_set_or_a_dict_is_searched(problem):
    (run,) = search_problem(problem, algorithms=["ucs"]).runs
    assert (run.cost, run.verdict, run.path[0]) == (4, "optimal", str(problem.start))
    assert problem.is_goal(run.states[-1])
    assert run.states[0] == problem.start


def test_such_a_state_can_be_sent_to_another_process():
    (run,) = search_problem(Corners([], append_to(list)), algorithms=["ucs"]).runs
    assert set(pickle.loads(pickle.dumps(run.states))) == set(run.states)


def test_a_list_that_is_changed_in_place_is_refused():
    with pytest.raises(InputError, match="change a copy"):
        search_problem(Corners([], append_to(lambda seen: seen)))


class Seen:
    def __init__(self, places=()):
        self.places = frozenset(places)

    def __contains__(self, place):
        return place in self.places

    def __eq__(self, other):
        return self.places == other.places

    def __hash__(self):
        return hash(self.places)

    def __str__(self):
        return "".join("T" if place in self else "F" for place in range(4))


def test_a_part_without_a_repr_is_shown_by_its_str():
    problem = Corners(Seen(), lambda seen, place: Seen({*seen.places, place}))
    assert search_problem(problem, algorithms=["ucs"]).runs[0].path[:2] == (
        "(1, FFFF)",
        "(0, TFFF)",
    )
    text = str(audit_problem(problem, lambda state: 9 * (0 not in state[1])))
    assert "FTTT)" in text
    assert "0x" not in text
