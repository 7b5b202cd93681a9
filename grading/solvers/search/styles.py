"""A case as a problem, in the words that each library's searches expect."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..loading import shown
from .case import Edge, SearchCase, State, Steps
from .watching import Expansions


class CaseProblem:
    """What all styles share. It notes the states that are expanded, and their actions."""

    has_actions = True  # Its searches answer with actions, so that an empty list may be a path.

    def __init__(self, case: SearchCase, estimate: Callable[[State], float]) -> None:
        self._case, self._estimate = case, estimate
        self._edges: dict[str, Edge] = {}
        self.expansions = Expansions()

    def walk_of(self, actions: Sequence[Any]) -> tuple[Steps, float] | None:
        """The states and the cost of a list of actions, or None if it is no such list."""
        case = self._case
        if not actions:  # That is a path if the start is the goal, and else a way to give up.
            return ((case.start,), 0) if self.has_actions and case.start in case.goals else None
        if not all(isinstance(action, str) and action in self._edges for action in actions):
            return None
        edges = [self._edges[action] for action in actions]
        return (case.start, *(edge.target for edge in edges)), sum(edge.cost for edge in edges)

    def _state(self, state: Any) -> State:
        """The state itself, once it is seen to be one."""
        known = self._case.as_state(state)
        if known is None or not self._case.holds(known):
            raise ValueError(f"the problem expected one of its states, found {shown(state)}")
        return known

    def _edge(self, state: Any, action: Any) -> Edge:
        """The edge that an action stands for, once it is seen to leave this state."""
        edge = self._edges.get(action)
        if edge is None or edge.source != state:
            raise ValueError(f"{shown(action)} is no action of the state {shown(state)}")
        return edge

    def _expand(self, state: Any) -> dict[str, Edge]:
        """The edges that leave a state, by the names of their actions. It counts as expanded."""
        self.expansions.note(state := self._state(state))
        named: dict[str, Edge] = {}
        for edge in self._case.leaving(state):
            name = f"{edge.source}->{edge.target}"
            while name in named:  # A parallel edge.
                name += "'"
            named[name] = edge
        self._edges |= named
        return named

    def _start(self) -> State:
        return self._case.start

    def _is_goal(self, state: Any) -> bool:
        return self._state(state) in self._case.goals

    def _h(self, state: Any) -> float:
        return self._estimate(self._state(state))


class _Plain(CaseProblem):
    """Our own words."""

    has_actions = False
    start = property(CaseProblem._start)
    is_goal = CaseProblem._is_goal
    heuristic = CaseProblem._h

    def successors(self, state: State) -> list[tuple[Any, Any, float]]:
        """Each move from the state, as its name, the next state and its cost."""
        return [(name, edge.target, edge.cost) for name, edge in self._expand(state).items()]


class _WithActions(CaseProblem):
    """What aima and simpleai share: a state's actions, and where each leads."""

    is_goal = CaseProblem._is_goal

    def actions(self, state: State) -> list[str]:
        """The names of the moves from the state."""
        return [*self._expand(state)]

    def result(self, state: State, action: str) -> State:
        """The state that the move leads to."""
        return self._edge(state, action).target

    def _cost(self, state: State, action: str, result: State) -> float:
        """The cost of one move."""
        return self._edge(state, action).cost


class _Aima(_WithActions):
    """Both the third edition's words and the fourth's."""

    initial = property(CaseProblem._start)
    goal_test = CaseProblem._is_goal
    action_cost = _WithActions._cost

    @property
    def goal(self) -> State:
        return self._case.goals[0]

    def path_cost(self, so_far: float, state: State, action: str, result: State) -> float:
        """The cost so far with one more move, as the third edition asks for it."""
        return so_far + self._edge(state, action).cost

    def h(self, node: Any) -> float:
        """The estimate for a node, or for a bare state."""
        return self._h(getattr(node, "state", node))


class _SimpleAi(_WithActions):
    """The words of simpleai's SearchProblem."""

    initial_state = property(CaseProblem._start)
    heuristic = CaseProblem._h
    state_representation = action_representation = staticmethod(str)
    cost = _WithActions._cost


class _Cs188(CaseProblem):
    """Courses that adopt it spell its methods in either case."""

    def get_successors(self, state: State) -> list[tuple[Any, Any, float]]:
        """Each move from the state, with the next state before the move's name."""
        return [(edge.target, name, edge.cost) for name, edge in self._expand(state).items()]

    def get_cost_of_actions(self, actions: Iterable[str]) -> float:
        """What these moves add up to."""
        return sum(self._edges[action].cost for action in actions)

    is_goal_state = isGoalState = CaseProblem._is_goal  # noqa: N815
    get_start_state = getStartState = CaseProblem._start  # noqa: N815
    getSuccessors = get_successors  # noqa: N815
    getCostOfActions = get_cost_of_actions  # noqa: N815


PROBLEMS: dict[str | None, type[CaseProblem]] = {
    None: _Plain,
    "aima": _Aima,
    "simpleai": _SimpleAi,
    "cs188": _Cs188,
}
