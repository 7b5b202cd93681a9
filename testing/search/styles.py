"""A graph posed in the words that each library's searches expect."""

from collections.abc import Iterable
from typing import Any

from ..functions import shown
from .graph import START, Edge, GraphCase


def action_name(edge: Edge) -> str:
    """What a search is told that the move along an edge is called."""
    return f"{edge.source}->{edge.target}"


class _Posed:
    """It notes which states the search expands."""

    def __init__(self, case: GraphCase) -> None:
        self._case = case
        self._edges = {action_name(edge): edge for edge in case.edges}
        self.expanded_states: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        """Fail on a name that this style lacks, and say which style has it."""
        styles = [style for style, posed in POSED.items() if hasattr(posed, name)]
        flags = " or ".join(f"--style {style}" if style else "no --style" for style in styles)
        raise AttributeError(f"the problem has no {name!r}" + (flags and f"; try {flags}"))

    def _state(self, state: Any) -> str:
        """The state itself, once it is seen to be a vertex."""
        if not isinstance(state, str) or state not in self._case.h:
            raise ValueError(f"the problem expected one of its states, found {shown(state)}")
        return state

    def _edge(self, state: Any, action: Any) -> Edge:
        """The edge that an action stands for, once it is seen to leave this state."""
        edge = self._edges.get(action)
        if edge is None or edge.source != state:
            raise ValueError(f"{shown(action)} is no action of the state {shown(state)}")
        return edge

    def _expand(self, state: Any) -> list[Edge]:
        """The edges that leave a state, which now counts as expanded."""
        self.expanded_states.add(self._state(state))
        return [edge for edge in self._case.edges if edge.source == state]

    def _is_goal(self, state: Any) -> bool:
        return self._state(state) == self._case.goal

    def _h(self, state: Any) -> float:
        return self._case.h[self._state(state)]


class _Plain(_Posed):
    """Our own words."""

    start = START
    is_goal = _Posed._is_goal
    heuristic = _Posed._h

    def successors(self, state: str) -> list[tuple[str, str, float]]:
        """Each move from the state, as its name, the next state and its cost."""
        return [(action_name(edge), edge.target, edge.cost) for edge in self._expand(state)]


class _WithActions(_Posed):
    """What aima and simpleai share: a state's actions, and where each leads."""

    is_goal = _Posed._is_goal

    def actions(self, state: str) -> list[str]:
        """The names of the moves from the state."""
        return [action_name(edge) for edge in self._expand(state)]

    def result(self, state: str, action: str) -> str:
        """The state that the move leads to."""
        return self._edge(state, action).target


class _Aima(_WithActions):
    """Both the third edition's words and the fourth's."""

    initial = START
    goal_test = _Posed._is_goal

    @property
    def goal(self) -> str:
        return self._case.goal

    def action_cost(self, state: str, action: str, result: str) -> float:
        """The cost of one move, as the fourth edition asks for it."""
        return self._edge(state, action).cost

    def path_cost(self, so_far: float, state: str, action: str, result: str) -> float:
        """The cost so far with one more move, as the third edition asks for it."""
        return so_far + self._edge(state, action).cost

    def h(self, node: Any) -> float:
        """The estimate for a node, or for a bare state."""
        return self._h(getattr(node, "state", node))


class _SimpleAi(_WithActions):
    """The words of simpleai's SearchProblem."""

    initial_state = START
    heuristic = _Posed._h
    state_representation = action_representation = staticmethod(str)

    def cost(self, state: str, action: str, result: str) -> float:
        return self._edge(state, action).cost


class _Cs188(_Posed):
    """Courses that adopt it spell its methods in either case."""

    def get_start_state(self) -> str:
        return START

    def get_successors(self, state: str) -> list[tuple[str, str, float]]:
        """Each move from the state, with the next state before the move's name."""
        return [(edge.target, action_name(edge), edge.cost) for edge in self._expand(state)]

    def get_cost_of_actions(self, actions: Iterable[str]) -> float:
        """What these moves add up to."""
        return sum(self._edges[action].cost for action in actions)

    is_goal_state = isGoalState = _Posed._is_goal  # noqa: N815
    getStartState = get_start_state  # noqa: N815
    getSuccessors = get_successors  # noqa: N815
    getCostOfActions = get_cost_of_actions  # noqa: N815


POSED: dict[str | None, type[_Posed]] = {
    None: _Plain,
    "aima": _Aima,
    "simpleai": _SimpleAi,
    "cs188": _Cs188,
}
