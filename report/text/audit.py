"""An audit as text: three answers, the counterexamples, and how informed the heuristic is."""

import math
from collections.abc import Sequence
from textwrap import indent

from rich.text import Text

from ...graph.costs import short_text, short_texts
from ...puzzles.words import counted
from ...solve.audit.result import Audit, Overestimate, StatesAtDistance
from .drawing import Drawing
from .search import listed_moves
from .table import Table
from .terminal import Parts, heading

_MOST_ROWS = 20
_BAR_WIDTH = 20
_WHY_IT_HOLDS = (
    "A CP-SAT model of the function has no state on which a move lowers h by more than 1. So h "
    "never exceeds its value at the goal plus the moves that are left."
)


def show_audit(audit: Audit) -> Parts:
    """What was tried, the three answers, an example of each fault, and h by true distance."""
    size = audit.size if audit.kind == "flip" else None  # Such a state is drawn as a board.
    noun = "board" if size else "state"
    over = f"{'' if audit.exhaustive else 'at least '}{counted(audit.overestimates, noun)}"
    drop = "Never drops too far:" if audit.kind == "problem" else "Drops by at most 1:"

    def show_state(lead: str, state: str, moves: Sequence[str]) -> Parts:
        """A flip board with the moves marked on it, or any other state's own text."""
        if size:
            yield from (f"{lead} {state}:", Drawing(state, size, moves))
        else:
            yield from (f"{lead}:", *indent(state, "  ").splitlines())

    if audit.problem:
        yield audit.problem
    yield from (
        heading(audit.heuristic, f" on {_tried(audit, size)}"),
        "",
        _answer(
            "Never overestimates:",
            audit.admissible,
            ", proved: it is admissible",
            f": it overestimates on {over}",
        ),
        _answer(drop, audit.consistent, ", proved: it is consistent", ": it is inconsistent"),
        _answer("Zero at the goal:", audit.zero_at_goal, "", ": h is not 0 there"),
    )
    if audit.proof == "cpsat":
        yield from ("", _WHY_IT_HOLDS)
    elif audit.verdict == "unchecked":
        yield from ("", f"Verdict: unchecked. There is no proof, because {audit.unproved}")
    if example := audit.counterexample:
        found = "" if audit.exhaustive else " found"
        yield ""
        yield from show_state(
            f"The smallest counterexample{found} is", example.state, example.presses
        )
        yield _why_too_high(example, size)
    if step := audit.inconsistent_move:
        figures = step.cost, step.h_before, step.h_after, step.h_before - step.h_after
        cost, before, after, _ = short_texts(*figures)  # The drop must not look like the cost.
        yield ""
        yield from show_state("An inconsistent move, from", step.state, [step.move])
        yield f"The move {step.move} costs {cost}, but takes h from {before} to {after}."
        yield from show_state("It gives", step.result, [])
    if audit.by_distance:
        yield from _show_profile(audit, noun)


def _tried(audit: Audit, size: int | None) -> str:
    """The states that the answers are about."""
    if audit.kind != "problem":
        state = f"{size} x {size} board" if size else "state"
        if audit.exhaustive:
            return f"all {audit.states:,} solvable {state}s"
        if audit.proof:
            return f"all solvable {state}s"
        stopped = ", until the audit was cut short" if audit.cut_short else ""
        return f"a sample of {counted(audit.states, state)}{stopped}"
    tried = f"{'all' if audit.exhaustive else 'the first'} {counted(audit.reached, 'state')}"
    reach = " that the start reaches"
    if audit.unreached:
        reach = f", of which the start reaches {audit.reached - audit.unreached:,}"
    return f"{tried}{reach}; a goal was reached from {audit.states:,}"


def _answer(claim: str, holds: bool | None, if_so: str, if_not: str) -> Text:
    """One of the three answers, which is yes only where there is a proof."""
    word, style, meaning = {
        True: ("yes", "green", if_so),
        False: ("NO", "bold red", if_not),
        None: ("no counterexample found", "yellow", ""),
    }[holds]
    return Text.assemble(f"  {claim:<21}", (word, style), meaning)


def _why_too_high(example: Overestimate, size: int | None) -> str:
    """A state's h, and the moves that cost less."""
    h, cost = short_texts(example.h, example.optimum or 0)
    moves = example.presses
    if example.optimum is None:
        way = "the state is solvable."
    elif not moves:
        way = "it is a goal."
    elif size:
        way = f"it takes only {counted(len(moves), 'move')}: {' '.join(moves)}"
    else:
        way = f"a goal costs only {cost}: {listed_moves(moves)}"
    return f"h is {h}, but {way}"


def _show_profile(audit: Audit, noun: str) -> Parts:
    """A table of h against the true distance, thinned out where it would be long."""
    count = len(audit.by_distance)
    # An odd step, since h often behaves differently at odd and even distances.
    shown = audit.by_distance[:: math.ceil(count / _MOST_ROWS) | 1]
    headings = ["true distance", f"{noun}s", "mean h", "least", "most", "mean h / distance"]
    rows = [
        [
            short_text(row.distance),
            row.states,
            f"{row.mean_h:.2f}",
            short_text(row.min_h),
            short_text(row.max_h),
            _share_bar(row),
        ]
        for row in shown
    ]
    where = "" if audit.exhaustive else " on a sample"
    some = f", at {len(shown)} of {count:,} distances" if len(shown) < count else ""
    yield from ("", f"How informed it is{where}{some}:", "", Table(headings, rows))


def _share_bar(row: StatesAtDistance) -> str:
    """The share of a distance that h knows, in figures and as a bar."""
    if not (row.distance and math.isfinite(row.mean_h)):
        return ""
    share = row.mean_h / row.distance
    return f"{share:4.0%} {'█' * round(_BAR_WIDTH * min(1, share))}"
