"""The order of an audit of a whole puzzle: try a few states, prove, and failing that try many.

Whatever stops it, the result is what has been seen by then.
"""

from collections.abc import Callable
from dataclasses import replace

from ...models.deadline import Deadline, OutOfTime
from ...models.heuristics.rewriting import State
from ...models.heuristics.terms import Untranslatable
from ...models.heuristics.translate import Call, Translation, translate
from ...puzzles.errors import ContradictionError, Interrupted, flag
from ...puzzles.progress import Progress
from ..usercode.parameters import Function
from .result import Audit
from .sample import Sample

PROOF_SECONDS = 120  # Where no time limit is given. The audit then goes on to its sample.


class Stages:
    """Runs one audit against its clock."""

    def __init__(self, time_limit: float | None, progress: Progress) -> None:
        self._time_limit, self._progress = time_limit, progress
        self._deadline = Deadline(time_limit)
        seconds = PROOF_SECONDS if time_limit is None else time_limit
        self._too_slow = (
            f"the time limit of {float(seconds):g} s was reached; {flag('time-limit')} can raise it"
        )
        self._unproved: str | None = None
        self.model_varies = False  # The translated function depends on the state.

    def timed(self, task: str, done: int, total: int | None) -> None:
        """Report progress. Long work does that often, so this is where the time limit stops it."""
        self._progress(task, done, total)
        self._deadline.check()

    def run(self, sample: Sample, finish: Callable[[Sample], Audit]) -> Audit:
        """Try a few states, so that a stop leaves something to show, and then ``finish``."""

        def so_far(reason: str) -> Audit:
            """The audit of the states that were tried before a stop."""
            return replace(sample.audit(self._unproved or reason), cut_short=True)

        try:
            sample.try_a_few()
            return finish(sample)
        except OutOfTime:
            return so_far(self._too_slow)
        except KeyboardInterrupt:
            raise Interrupted(so_far("the audit was interrupted").interrupted()) from None

    def prove(self, function: Function | None, form: str, sample: Sample) -> Audit:
        """Prove the function with CP-SAT, or else try many states.

        An inconsistent heuristic may still be admissible, so the sample then goes on too.
        """
        sample.ask_again()
        try:
            if not sample.steep:
                self._prove_consistent(function, form, sample)
        except Untranslatable as refusal:
            self._unproved = str(refusal)
        except OutOfTime:
            self._unproved = self._too_slow
        if sample.steep:
            self._unproved = "it is inconsistent"
        if self._unproved:
            if not (sample.steep and sample.audit().overestimates):
                sample.try_many()
            return sample.audit(self._unproved)
        # Along a shortest path h drops by at most 1 a move, so it is at most h(goal) + distance.
        # So if any state is overestimated, the goal is, and that is the nearest counterexample.
        audit = sample.audit(proof="cpsat")
        if audit.counterexample and audit.counterexample.optimum != 0:
            raise ContradictionError("a heuristic that was proved consistent is refuted")
        return audit

    def _prove_consistent(self, function: Function | None, form: str, sample: Sample) -> None:
        """Return only with a proof. A state that stands in its way joins the sample."""
        if function is None:
            raise Untranslatable("only a Python function of your own is translated")
        from ...models.heuristics.proof import Prover, SuspectState  # OR-Tools loads slowly.

        puzzle = sample.puzzle
        deadline = Deadline(PROOF_SECONDS) if self._time_limit is None else self._deadline

        def translated(form: str) -> Translation:
            """The function as it was before its first call, given a state in this form."""
            sample.memory.restore()
            completed, more = puzzle.completed(function, form)
            return translate(Call(completed, form, more), puzzle.space, deadline, self._progress)

        def real(cells: State) -> float:
            """The function's own value."""
            return sample.heuristic.estimate(puzzle.of_cells(cells))

        h = translated(form)
        self.model_varies = bool(h.level.terms)
        prover = Prover(h, real, puzzle.space, deadline, self._progress)
        try:
            prover.prove()
        except SuspectState as suspect:
            sample.try_moves(puzzle.of_cells(suspect.state))
            sample.shrink()
            raise
        try:
            if sample.heuristic.on_lists:
                prover.require_same(translated(puzzle.as_lists))
        except Untranslatable as refusal:
            if isinstance(refusal, SuspectState):
                sample.ask_again([puzzle.of_cells(refusal.state)])
            raise Untranslatable(
                f"it runs on lists too, where {refusal}. If it is written for tuples, use "
                f"{flag('board-as', form)}"
            ) from None
