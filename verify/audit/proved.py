"""The order of an audit's work where the states may be too many: glance, prove, and else hunt.

Whatever stops it, the result is what has been seen by then.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, TypeVar

from ...models.deadline import Deadline, OutOfTime
from ...models.heuristics.rewriting import State
from ...models.heuristics.spaces import Space
from ...models.heuristics.terms import Untranslatable
from ...models.heuristics.translate import Call, Translation, translate
from ...puzzles.errors import ContradictionError, Interrupted
from ...puzzles.progress import Progress
from .result import ProblemAudit, exceeds

PROOF_SECONDS = 120  # Where no time limit is given. The audit then goes on to its sample.
_TRANSLATION_SHARE = 0.8  # Of the time. Nothing has been sampled yet, so some must be left.
AuditT = TypeVar("AuditT", bound=ProblemAudit)
Found = TypeVar("Found", bound=ProblemAudit, covariant=True)


class Sample(Protocol[Found]):
    """The states that the real function has been tried on, and the ways to try more."""

    def estimate(self, state: State) -> float:
        """The real function's value."""

    def glance(self, progress: Progress) -> None:
        """Try a few states."""

    def search(self, progress: Progress) -> None:
        """Try many."""

    def try_move(self, state: State, neighbour: State) -> None:
        """Try this move, in both directions."""

    def audit(self, progress: Progress | None) -> Found:
        """What they show. With ``progress``, some are asked again to see that h is steady."""


class Attempt:
    """One audit's clock, and what it has of a proof."""

    def __init__(self, time_limit: float | None, progress: Progress) -> None:
        self._time_limit, self._progress = time_limit, progress
        self._deadline = Deadline(time_limit)
        self._proof_deadline = Deadline(PROOF_SECONDS) if time_limit is None else self._deadline
        self._model: tuple[Translation, Space] | None = None
        self._unproved: str | None = None
        self._is_interrupted = self._is_late = False

    def translate(self, call: Call | None, space: Space) -> None:
        """This comes before the function is first called, while its caches are still empty."""
        deadline = Deadline(max(0, self._proof_deadline.left) * _TRANSLATION_SHARE)
        try:
            if call is None:
                raise Untranslatable("only a Python function of your own is translated")
            self._model = translate(call, space, deadline, self._progress), space
        except Untranslatable as refusal:
            self._unproved = str(refusal)
        except OutOfTime:
            self._unproved, self._is_late = self._too_slow(), self._time_limit is not None
        except KeyboardInterrupt:  # There is no sample to show yet, so ``settle`` stops.
            self._is_interrupted = True

    def settle(
        self,
        sample: Sample[AuditT],
        try_all: Callable[[Progress], AuditT] | None,
        warnings: tuple[str, ...],
    ) -> AuditT:
        """The audit. ``try_all`` is given where the states are few enough."""
        warnings += self._model[0].warnings if self._model else ()

        def so_far(reason: str) -> AuditT:
            """What a stop leaves."""
            seen, unproved = sample.audit(None), self._unproved or reason
            return replace(seen, unproved=unproved, cut_short=True, warnings=warnings)

        try:
            if self._is_interrupted:
                raise KeyboardInterrupt
            if try_all:
                sample.glance(self._timed)  # So that a stop leaves something to show.
            audit = try_all(self._timed) if try_all else self._prove_or_hunt(sample)
            return replace(audit, warnings=warnings, cut_short=self._is_late)
        except OutOfTime:
            return so_far(self._too_slow())
        except KeyboardInterrupt:
            raise Interrupted(so_far("the audit was interrupted").interrupted()) from None
        finally:
            for cached in self._model[0].caches if self._model else ():
                cached.cache_clear()  # As we found it, so that the next audit can trust it too.

    def _prove_or_hunt(self, sample: Sample[AuditT]) -> AuditT:
        """An inconsistent heuristic may still be admissible, so the hunt then goes on."""
        if self._model:
            sample.glance(self._timed)
            self._unproved = self._why_unproved(sample, *self._model)
            seen = sample.audit(self._progress)
            if self._unproved is None:
                return _as_proved(seen, sample.estimate(self._model[1].goal))
            if seen.admissible is False and seen.consistent is False:
                return replace(seen, unproved=self._unproved)
        sample.search(self._timed)
        return replace(sample.audit(self._progress), unproved=self._unproved)

    def _why_unproved(self, sample: Sample[AuditT], h: Translation, space: Space) -> str | None:
        """None if CP-SAT proves h consistent. Its counterexample joins the sample."""
        from ...models.heuristics.proof import Prover

        if sample.audit(None).consistent is not False:
            prover = Prover(h, sample.estimate, space, self._proof_deadline, self._progress)
            try:
                suspect = prover.prove()
            except Untranslatable as refusal:
                return str(refusal)
            except OutOfTime:
                return self._too_slow()
            if suspect is None:
                return None
            sample.try_move(suspect.state, suspect.neighbour)
            if sample.audit(None).consistent is not False:
                return "a drop in h comes too close to 1 for the model to tell"
        return "it is inconsistent"

    def _timed(self, task: str, done: int, total: int | None) -> None:
        """Long work reports often, so this is where the time limit stops it."""
        self._progress(task, done, total)
        self._deadline.check()

    def _too_slow(self) -> str:
        """The reason when the time is up."""
        if self._time_limit is None:
            return (
                f"CP-SAT had no answer after {PROOF_SECONDS} s; a --time-limit can give it longer"
            )
        return f"the time limit of {self._time_limit:g} s was reached"


def _as_proved(seen: AuditT, at_goal: float) -> AuditT:
    """Along a shortest path h drops by at most 1 a move, so it is at most h(goal) + distance."""
    is_admissible = not exceeds(at_goal, 0)
    if is_admissible and seen.overestimates:
        raise ContradictionError("a heuristic that was proved consistent overestimates")
    return replace(seen, proof="cpsat", consistent=True, admissible=is_admissible)
