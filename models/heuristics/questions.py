"""Asking CP-SAT for a solvable state on which a condition holds."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from ..cpsat import CpSatRun, Work
from ..deadline import Deadline
from .encoding import Model
from .rewriting import Evaluation, State
from .spaces import Space
from .terms import FALSE, Atom, Sum, Untranslatable


@dataclass
class Solver:
    """Finds a state, or proves that there is none. If time or ``work`` runs out, it raises."""

    space: Space
    deadline: Deadline
    work: Work | None = None
    refuted: set[str] = field(default_factory=set)  # Most moves give the same relaxed model.

    def state_where(
        self, condition: Sum, given: Sequence[Sum] = (), steady: Container[Atom] = ()
    ) -> State | None:
        """Find a solvable state on which the condition and those ``given`` hold, or prove none.

        The cheapest model is asked first: one that leaves the ``steady`` atoms free, then an exact
        one, and only then one that also demands a solvable state.
        """
        if condition is FALSE:
            return None
        if steady:
            model = Model(self.space, [condition], steady, relaxed=True)
            text = str(model.model.proto)
            if text in self.refuted or not self._solve(model):
                self.refuted.add(text)
                return None
        conditions = [condition, *given]
        state = self._solve(Model(self.space, conditions, steady))
        if not state or self.space.is_solvable(state):
            return state
        for near in self.space.solvable_near(state):  # The parities can take minutes to meet.
            if all(map(Evaluation(near).of, conditions)):
                return near
        return self._solve(Model(self.space, conditions, steady, solvable=True))

    def _solve(self, model: Model) -> State | None:
        """A solution's state. None only if CP-SAT proved that there is no solution."""
        run = CpSatRun(model.model)
        # These models are small, and there are hundreds. Preparing each would take the longest.
        run.parameters.symmetry_level = 0
        run.parameters.cp_model_probing_level = 0
        run.solve(self.deadline, self.work)
        if run.infeasible:
            return None
        if not run.has_solution:
            raise Untranslatable("the question is too hard for the solver")
        cells = dict(run.chosen(model.choices))
        return self.space.completed(cells, self.space.goal)  # Near the goal is easy to read.
