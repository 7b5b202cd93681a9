"""Asking CP-SAT for a solvable state on which a condition holds."""

from collections.abc import Container, Sequence

from ..cpsat import CpSatRun, Work
from ..deadline import Deadline
from .encoding import Model
from .rewriting import Evaluation, State
from .spaces import Parity, Space
from .terms import FALSE, Atom, Sum, Untranslatable


class Solver:
    """Finds a state, or proves that there is none. If time or ``work`` runs out, it raises."""

    def __init__(self, space: Space, deadline: Deadline, work: Work | None = None) -> None:
        self._space, self._deadline, self._work = space, deadline, work
        self._refuted: set[str] = set()  # Most moves give the same relaxed model.

    def state_where(
        self, condition: Sum, given: Sequence[Sum] = (), steady: Container[Atom] = ()
    ) -> State | None:
        """Find a solvable state on which the condition and those ``given`` hold, or prove none.

        The cheapest model is asked first: one that leaves the ``steady`` atoms free, then an exact
        one, and only then one that also demands a solvable state.
        """
        if condition is FALSE:
            return None
        if steady and not (model := self._model([condition], steady, relaxed=True)).is_exact:
            text = str(model.model.proto)
            if text in self._refuted or self._solve(model) is None:
                self._refuted.add(text)
                return None
        model = self._model([condition, *given], steady, relaxed=False)
        state = self._solve(model)
        if state is None or self._space.is_solvable(state):
            return state
        for near in self._space.solvable_near(state):  # The parities can take minutes to meet.
            if all(map(Evaluation(near).of, [condition, *given])):
                return near
        return self._solve(self._model([condition, *given], steady, False, self._space.parities()))

    def _model(
        self,
        conditions: Sequence[Sum],
        steady: Container[Atom],
        relaxed: bool,
        parities: Sequence[Parity] = (),
    ) -> Model:
        """The model in which all of these hold."""
        model = Model(steady.__contains__, relaxed)
        for condition in conditions:
            model.require(condition)
        for parity in parities:
            model.require_parity(parity)
        if self._space.cells[0].duals:
            model.keep_tiles_apart(len(self._space.cells))
        return model

    def _solve(self, model: Model) -> State | None:
        """A solution's state. None only if CP-SAT proved that there is no solution."""
        run = CpSatRun(model.model)
        # These models are small, and there are hundreds. Preparing each would take the longest.
        run.parameters.symmetry_level = 0
        run.parameters.cp_model_probing_level = 0
        run.solve(self._deadline, self._work)
        if run.infeasible:
            return None
        if not run.has_solution:
            raise Untranslatable("the question is too hard for the solver")
        pairs = list(model.choices)
        cells = dict(pairs[at] for at in run.chosen(list(model.choices.values())))
        return self._space.completed(cells, self._space.goal)  # Near the goal is easy to read.
