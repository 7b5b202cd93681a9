"""The proof: h cannot fail, no move lowers it by more than 1, and the translation is faithful.

The real function has the last word. It is run on a state for every branch of the translation and
for every move, and on any counterexample. If the two ever differ, nothing is proved.
"""

import math
import random
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...puzzles.progress import Progress
from ..deadline import Deadline
from .logic import any_of, is_zero, negated, not_negative
from .questions import Solver
from .rewriting import Evaluation, State, Substitution, atoms_below
from .spaces import Move, Space
from .tables import as_sums
from .terms import FALSE, Atom, Sum, Untranslatable, as_lookup
from .translate import Translation, located
from .viewpoints import applied

_RANDOM_STATES = 30
_ROUNDING = 1e-11


class SuspectState(Untranslatable):
    """There is no proof, because of this solvable state. The real function must be tried on it."""

    def __init__(self, reason: str, state: State) -> None:
        super().__init__(reason)
        self.state = state


@dataclass
class Prover:
    """Proves a translation consistent. ``real`` is the user's function on a state."""

    h: Translation
    real: Callable[[State], float]
    space: Space
    deadline: Deadline
    progress: Progress

    def __post_init__(self) -> None:
        self._solver = Solver(self.space, self.deadline)
        self._atoms = atoms_below([self.h.level])
        self._rng = random.Random(0)

    def prove(self) -> None:
        """Return only with a proof. Otherwise raise SuspectState, Untranslatable or OutOfTime."""
        for condition, what, line in self._reported("ruling out errors", self.h.hazards):
            self._rule_out(condition, located(f"the code may give {what}", line))
        for move in self._reported("proving moves", list(self.space.moves())):
            self._rule_out_steep(move)
        self._replay_every_branch()

    def require_same(self, on_lists: Translation) -> None:
        """Prove that the function gives lists the same values, and never fails on them."""
        both = self.h, on_lists
        levels = [h.level for h in both]
        if self.h.fractions != on_lists.fractions:  # Then a level means something else in each.
            levels, _ = as_sums([applied(as_lookup(h.level), h.value_at) for h in both])
        differs = negated(is_zero(levels[0] - levels[1]))
        failures = [hazard.condition for hazard in on_lists.hazards]
        self._rule_out(any_of([differs, *failures]), "it may fail or give other values")

    def _rule_out(
        self, condition: Sum, reason: str, given: Sequence[Sum] = (), steady: Container[Atom] = ()
    ) -> None:
        """Prove that the condition holds on no solvable state."""
        if state := self._solver.state_where(condition, given, steady):
            raise SuspectState(reason, state)

    def _rule_out_steep(self, move: Move) -> None:
        """Prove that on no state does this move change h by more than 1."""
        sides = move.before, move.after
        before, after = (Substitution(self._atoms, side).of(self.h.level) for side in sides)
        # The two sums must be right on a random state where the move can be made.
        state = self._with(move.before, self.space.random_state(self._rng))
        values = Evaluation(state)
        self._require_faithful(values.of(before), state)
        self._require_faithful(values.of(after), self._with(move.after, state))
        drop = before - after
        drops = [drop, -drop] if move.both_ways else [drop]
        too_far = any_of(not_negative(own - len(self.h.fractions) - 1) for own in drops)
        if too_far is FALSE:  # So much has cancelled that the bounds of the rest decide it.
            return
        moved = sum(variable.uses for variable in move.after)
        on_both_sides = set(atoms_below([before])).intersection(atoms_below([after]))
        steady = {atom for atom in on_both_sides if not atom.uses & moved}
        reason = "a drop in h comes too close to 1 for the model to tell"
        self._rule_out(too_far, reason, move.given, steady)

    def _with(self, side: Mapping[Atom, Sum], state: State) -> State:
        """A state like this one, with the cells that are set before or after a move."""
        values = Evaluation(state)
        cells = {cell.index: values.of(new) for cell, new in side.items() if cell.kind == "cell"}
        return self.space.completed(cells, state)

    def _replay_every_branch(self) -> None:
        """Compare the function with its translation on a state for each of its branches."""
        waiting = set(self.h.branches)
        randoms = [self.space.random_state(self._rng) for _ in range(_RANDOM_STATES)]
        for state in self.space.goal, *randoms:
            self._replay(state, waiting)
        for branch in self._reported("replaying branches", self.h.branches[::-1]):
            if branch in waiting and (found := self._solver.state_where(branch)):
                self._replay(found, waiting)
                if branch in waiting:
                    raise _unfaithful(found)
            waiting.discard(branch)

    def _replay(self, state: State, waiting: set[Sum]) -> None:
        """Compare the two h on a state, and strike out the branches that it takes."""
        self.deadline.check()
        values = Evaluation(state)
        self._require_faithful(values.of(self.h.level), state)
        waiting -= {branch for branch in waiting if values.of(branch)}

    def _require_faithful(self, level: int, state: State) -> None:
        """Refuse the translation unless the real function has this level on the state."""
        h = self.h.value_at(level)
        if not math.isclose(self.real(state), h, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
            raise _unfaithful(state)

    def _reported(self, task: str, items: Sequence[Any]) -> Iterator[Any]:
        """Go through the items, telling of progress, and stop if the time is up."""
        for done, item in enumerate(items):
            self.progress(task, done, len(items))
            self.deadline.check()
            yield item


def _unfaithful(state: State) -> Untranslatable:
    """The refusal for a state on which the function and its translation differ."""
    return Untranslatable(f"the function and its translation differ on the state {state}")
