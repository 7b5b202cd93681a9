"""The proof: h cannot fail, no move lowers it by more than 1, and the translation is faithful.

The real function has the last word. It is run on a state for every branch of the translation and
for every move, and on any counterexample. If the two ever differ, nothing is proved.
"""

import random
from collections.abc import Callable, Container, Mapping, Sequence

from ...puzzles.progress import Progress
from ..deadline import Deadline
from .logic import all_of, any_of, is_zero, negated, not_negative
from .questions import Solver
from .rewriting import Evaluation, State, Substitution, atoms_below
from .spaces import Move, Space
from .terms import FALSE, Atom, Sum, Untranslatable, Variable
from .translate import ROUNDING, Translation, located

_RANDOM_STATES = 30


class SuspectState(Untranslatable):
    """There is no proof, because of this solvable state. The real function must be tried on it."""

    def __init__(self, reason: str, state: State) -> None:
        super().__init__(reason)
        self.state = state


class Prover:
    """Proves a translation consistent. ``real`` is the user's function on a state."""

    def __init__(
        self,
        h: Translation,
        real: Callable[[State], float],
        space: Space,
        deadline: Deadline,
        progress: Progress,
    ) -> None:
        self._h, self._real, self._space = h, real, space
        self._deadline, self._progress = deadline, progress
        self._solver = Solver(space, deadline)
        self._atoms = atoms_below([h.low, h.high])
        self._rng = random.Random(0)

    def prove(self) -> None:
        """Return only with a proof. Otherwise raise SuspectState, Untranslatable or OutOfTime."""
        for done, (condition, what, line) in enumerate(self._h.hazards):
            self._report("ruling out errors", done, len(self._h.hazards))
            self._rule_out(condition, located(f"the code may give {what}", line))
        moves = list(self._space.moves())
        for done, move in enumerate(moves):
            self._report("proving moves", done, len(moves))
            self._rule_out_steep(move)
        self._replay_every_branch()

    def require_same(self, on_lists: Translation) -> None:
        """Prove that the function gives lists the same values, and never fails on them."""
        h = self._h
        pairs = (h.low, on_lists.low), (h.high, on_lists.high)
        same = all_of(is_zero(own * on_lists.scale - other * h.scale) for own, other in pairs)
        failures = [hazard.condition for hazard in on_lists.hazards]
        self._rule_out(any_of([negated(same), *failures]), "it may fail or give other values")

    def _rule_out(
        self, condition: Sum, reason: str, given: Sequence[Sum] = (), steady: Container[Atom] = ()
    ) -> None:
        """Prove that the condition holds on no solvable state."""
        if (state := self._solver.state_where(condition, given, steady)) is not None:
            raise SuspectState(reason, state)

    def _rule_out_steep(self, move: Move) -> None:
        """Prove that on no state does this move change h by more than 1."""
        h = self._h
        before, after = (Substitution(self._atoms, side) for side in (move.before, move.after))
        h_before, h_after = before.of(h.high), after.of(h.low)
        drops = [h_before - h_after]
        if move.both_ways:
            drops.append(-drops[0] if h.low is h.high else after.of(h.high) - before.of(h.low))
        self._replay_move(move, drops[0])
        too_far = any_of(not_negative(drop - h.scale - 1) for drop in drops)
        if too_far is FALSE:  # So much has cancelled that the bounds of the rest decide it.
            return
        moved = sum(variable.uses for variable in move.after)
        on_both_sides = set(atoms_below([h_before])).intersection(atoms_below([h_after]))
        steady = {atom for atom in on_both_sides if not atom.uses & moved}
        reason = "a drop in h comes too close to 1 for the model to tell"
        self._rule_out(too_far, reason, move.given, steady)

    def _replay_move(self, move: Move, drop: Sum) -> None:
        """Check on one random state that the rewritten sum drops as the real function does."""
        state = self._with(move.before, self._space.random_state(self._rng))
        real = self._real(state) - self._real(self._with(move.after, state))
        most = Evaluation(state).of(drop)
        self._require_between(most - 2 * (self._h.low is not self._h.high), real, most, state)

    def _with(self, side: Mapping[Variable, Sum], state: State) -> State:
        """A state like this one, with the cells that are set before or after a move."""
        values = Evaluation(state)
        cells = {cell.index: values.of(new) for cell, new in side.items() if cell.is_cell}
        return self._space.completed(cells, state)

    def _replay_every_branch(self) -> None:
        """Compare the function with its translation on a state for each of its branches."""
        waiting, total = self._h.branches, len(self._h.branches)
        randoms = [self._space.random_state(self._rng) for _ in range(_RANDOM_STATES)]
        for state in self._space.goal, *randoms:
            waiting = self._replay(state, waiting)
        while waiting:
            self._report("replaying branches", total - len(waiting), total)
            branch = waiting.pop()
            if (found := self._solver.state_where(branch)) is not None:
                if self._replay(found, [branch]):
                    raise _unfaithful(found)
                waiting = self._replay(found, waiting)

    def _replay(self, state: State, branches: list[Sum]) -> list[Sum]:
        """Compare the two h on a state, and give the branches that it does not take."""
        self._deadline.check()
        values = Evaluation(state)
        low, high = values.of(self._h.low), values.of(self._h.high)
        self._require_between(low, self._real(state), high, state)
        return [branch for branch in branches if not values.of(branch)]

    def _require_between(self, low: int, real: float, high: int, state: State) -> None:
        """Refuse the translation unless the real value lies within its scaled bounds."""
        scale, slack = self._h.scale, 10 * ROUNDING * max(1, abs(real))
        if not low / scale - slack <= real <= high / scale + slack:
            raise _unfaithful(state)

    def _report(self, task: str, done: int, total: int) -> None:
        """Tell of progress, and stop if the time is up."""
        self._progress(task, done, total)
        self._deadline.check()


def _unfaithful(state: State) -> Untranslatable:
    """The refusal for a state on which the function and its translation differ."""
    return Untranslatable(f"the function and its translation differ on the state {state}")
