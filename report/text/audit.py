"""An audit as text: three answers, the counterexamples, and how informed the heuristic is."""

import math
from collections.abc import Sequence

from rich.text import Text

from ...graph.costs import short_text, short_texts
from ...puzzles.words import counted
from ...solve.audit.result import Audit, Overestimate, StatesAtDistance
from .drawing import draw_board
from .search import listed_moves
from .terminal import Terminal, make_table, numbers, printable, words

_BAR_WIDTH = 20
_MOST_ROWS = 20
_LISTED_MOVES = 30
_WHY_IT_HOLDS = (
    "A CP-SAT model of the function has no state on which a move lowers h by more than 1. So h "
    "never exceeds its value at the goal plus the moves that are left."
)


def show_audit(terminal: Terminal, audit: Audit) -> None:
    """What was tried, the three answers, an example of each fault, and h by true distance."""
    size = audit.size if audit.kind == "flip" else None  # Such a state is drawn as a board.
    noun = "board" if size else "state"
    over = f"{'' if audit.exhaustive else 'at least '}{counted(audit.overestimates, noun)}"
    drop = "Never drops too far" if audit.kind == "problem" else "Drops by at most 1"
    if audit.problem:
        terminal.show(audit.problem)
    terminal.show(
        Text.assemble((printable(audit.heuristic), "bold"), f" on {_tried(audit, size)}"),
        "",
        _verdict(
            "Never overestimates", audit.admissible, f"it overestimates on {over}", "admissible"
        ),
        _verdict(drop, audit.consistent, "it is inconsistent", "consistent"),
        _verdict("Zero at the goal", audit.zero_at_goal, "h is not 0 there", ""),
    )
    if audit.proof == "cpsat":
        terminal.show("", _WHY_IT_HOLDS)
    elif audit.verdict == "unchecked":
        terminal.show("", f"Verdict: unchecked. There is no proof, because {audit.unproved}")
    if example := audit.counterexample:
        _show_overestimate(terminal, example, audit.exhaustive, size)
    if step := audit.inconsistent_move:
        figures = step.cost, step.h_before, step.h_after, step.h_before - step.h_after
        cost, before, after, _ = short_texts(*figures)  # The drop must not look like the cost.
        terminal.show(
            "",
            f"An inconsistent move, from{f' {step.state}' if size else ''}:",
            *_drawn(terminal, step.state, [step.move], size),
            f"The move {step.move} costs {cost}, but takes h from {before} to {after}.",
            "It gives:",
            *_drawn(terminal, step.result, [], size),
        )
    if audit.by_distance:
        where = "" if audit.exhaustive else " on a sample"
        _show_profile(terminal, audit.by_distance, f"{noun}s", where)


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
    if audit.unreached:
        tried += f", of which the start reaches {audit.reached - audit.unreached:,}"
    else:
        tried += " that the start reaches"
    return f"{tried}; a goal was reached from {audit.states:,}"


def _show_overestimate(
    terminal: Terminal, example: Overestimate, exhaustive: bool, size: int | None
) -> None:
    """The state, and the moves that cost less than its h."""
    h, cost = short_texts(example.h, example.optimum or 0)
    heading = f"The smallest counterexample{'' if exhaustive else ' found'} is"
    heading += f" {example.state}:" if size else ":"
    moves = example.presses
    if example.optimum is None:
        way = "the state is solvable."
    elif not moves:
        way = "it is a goal."
    elif size:
        way = f"it takes only {counted(len(moves), 'move')}: {' '.join(moves)}"
    else:
        way = f"a goal costs only {cost}: {listed_moves(moves, _LISTED_MOVES)}"
    picture = _drawn(terminal, example.state, example.presses, size)
    terminal.show("", heading, *picture, f"h is {h}, but {way}")


def _drawn(
    terminal: Terminal, state: str, moves: Sequence[str], size: int | None
) -> Sequence[str | Text]:
    """A flip board with the moves marked on it, or any other state's own text."""
    if size:
        return [draw_board(state, size, moves, terminal.unicode)]
    return [f"  {line}" for line in state.splitlines()]


def _show_profile(
    terminal: Terminal, profile: Sequence[StatesAtDistance], noun: str, where: str
) -> None:
    """A table of h against the true distance, thinned out where it would be long."""
    # An odd step, since h often behaves differently at odd and even distances.
    shown = profile[:: math.ceil(len(profile) / _MOST_ROWS) | 1]
    rows = (_profile_row(row, "█" if terminal.unicode else "#") for row in shown)
    columns = [
        *numbers("true distance", noun, "mean h", "least", "most"),
        words("mean h / distance"),
    ]
    some = f", at {len(shown)} of {len(profile):,} distances" if len(shown) < len(profile) else ""
    terminal.show("", f"How informed it is{where}{some}:", "", make_table(columns, rows))


def _verdict(claim: str, holds: bool | None, failure: str, meaning: str) -> Text:
    """One of the three answers, which says "proved" only where there is a proof."""
    if holds is None:
        answer = Text("no counterexample found", "yellow")
    elif holds:
        answer = Text.assemble(("yes", "green"), f", proved: it is {meaning}" if meaning else "")
    else:
        answer = Text.assemble(("NO", "bold red"), f": {failure}")
    return Text.assemble(f"  {claim + ':':<21}", answer)


def _profile_row(row: StatesAtDistance, block: str) -> list[str]:
    """One distance's figures, with a bar for the share of it that h knows."""
    distance, mean_h = row.distance, row.mean_h
    share = ""
    if distance and math.isfinite(mean_h):
        ratio = mean_h / distance
        share = f"{ratio:4.0%} {block * round(_BAR_WIDTH * min(1, ratio))}"
    figures = f"{row.states:,}", f"{mean_h:.2f}", f"{row.min_h:g}", f"{row.max_h:g}"
    return [short_text(distance), *figures, share]
