"""Call a search function, in the worker, and turn what it returns into a list of states."""

from collections.abc import Iterable, Mapping, Set
from inspect import Parameter
from itertools import islice
from typing import Any, NamedTuple

from ...graph.costs import as_number
from ..functions import (
    LONGEST_ANSWER,
    Function,
    load_function,
    parameters,
    require_arguments,
    shown,
    split_total,
)
from ..worker import Handler, NoAnswer
from .graph import START, GraphCase
from .styles import POSED, action_name

_GIVING_UP = ("failure", "cutoff")
_PATH_COST = {"aima": "path_cost", "simpleai": "cost"}  # Where the libraries' nodes keep it.
_HEURISTIC_NAMES = ("heuristic", "h")
_GRAPH_SEARCH = "It was called with graph_search=True, since the cases have cycles."


class SearchAnswer(NamedTuple):
    """What a search returned, and the states whose successors it asked for."""

    path: list[str] | None
    claimed_cost: float | None
    expanded: set[str]
    remarks: tuple[str, ...]


def load_search(subject: Function | str, style: str | None) -> Handler:
    """Load the function, and wrap it to take a case and give an answer."""
    function = load_function(subject)
    takes_heuristic = _takes_heuristic(function, style)
    require_arguments(function, "problem", *["heuristic"] * takes_heuristic)
    switch = parameters(function).get("graph_search")
    # A choice made with functools.partial shows as keyword-only, and is left alone.
    switch_on = style == "simpleai" and switch and switch.kind == Parameter.POSITIONAL_OR_KEYWORD
    options = {"graph_search": True} if switch_on else {}

    def search(case: GraphCase) -> SearchAnswer:
        """Pose the case in the style's words, call the function, and read what it returns."""
        problem = POSED[style](case)

        def heuristic(state: Any, problem: object = None) -> float:
            """h of a state or a node, for a function that takes it apart from the problem."""
            return case.h[getattr(state, "state", state)]

        returned = function(problem, *[heuristic] * takes_heuristic, **options)
        path, cost = _read(returned, case, style)
        return SearchAnswer(
            path, cost, problem.expanded_states, (_GRAPH_SEARCH,) if options else ()
        )

    return search


def _takes_heuristic(function: Function, style: str | None) -> bool:
    """In CS188 the heuristic is apart from the problem, and is the second argument."""
    second = next(islice(parameters(function).values(), 1, None), None)
    if second is None or second.kind in (Parameter.KEYWORD_ONLY, Parameter.VAR_KEYWORD):
        return False
    return style == "cs188" or (second.name in _HEURISTIC_NAMES and second.default is second.empty)


def _read(
    returned: Any, case: GraphCase, style: str | None
) -> tuple[list[str] | None, float | None]:
    """The path that was returned, or None if it gave up, and any cost that it claimed."""
    steps, cost = split_total(returned)
    if hasattr(steps, "state"):
        if steps.state in _GIVING_UP:
            return None, None
        if style in _PATH_COST and hasattr(steps, "path"):
            cost = as_number(getattr(steps, _PATH_COST[style], None))
        steps = _states_up_to(steps)
    if steps is None or steps is False or (isinstance(steps, str) and steps in _GIVING_UP):
        return None, None
    if isinstance(steps, Iterable) and not isinstance(steps, str | Mapping | Set):
        items = list(islice(steps, LONGEST_ANSWER))
        if not items:  # No actions is a path if the start is the goal, and else a way to give up.
            return ([START], cost) if style and case.goal == START else (None, None)
        if style:
            items = _states_in_style(items, case)
        items = [getattr(item, "state", item) for item in items]
        if all(isinstance(item, str) and item in case.h for item in items):
            return [str(item) for item in items], cost
    expected = {None: "a list of states", "cs188": "a list of actions"}.get(style, "a node")
    raise NoAnswer("unreadable", f"expected {expected} or None, found {shown(returned)}")


def _states_up_to(node: Any) -> list[Any]:
    """The way from the root to a node, by its parents or else by its own ``path()``."""
    if not hasattr(node, "parent") and callable(getattr(node, "path", None)):
        return list(node.path())
    states: list[Any] = []
    while node is not None:
        if len(states) == LONGEST_ANSWER:
            raise NoAnswer("illegal", "the parents of the node that it returned form a loop")
        states.append(node.state)
        node = getattr(node, "parent", None)
    return states[::-1]


def _states_in_style(items: list[Any], case: GraphCase) -> list[Any]:
    """From actions, nodes, or simpleai's pairs of an action and a state."""
    edges = {action_name(edge): edge for edge in case.edges}
    if not all(isinstance(item, str) and item in edges for item in items):
        pairs = all(isinstance(item, tuple) and len(item) == 2 for item in items)
        return [item[1] if pairs else item for item in items]
    states = [START]
    for action in items:
        if edges[action].source != states[-1]:
            problem = f"{action} is no action of the state {states[-1]}"
            raise NoAnswer("illegal", f"it returned {shown(items)}, but {problem}")
        states.append(edges[action].target)
    return states
