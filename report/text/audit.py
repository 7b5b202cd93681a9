"""An audit as text: three answers, the counterexamples, and how informed the heuristic is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING

from rich.text import Text

from ...graph.costs import cost_text
from .drawing import draw_board
from .terminal import Terminal, counted, make_table, numbers, printable, words

if TYPE_CHECKING:
    from ...verify.audit.problem import ProblemAudit, StatesAtDistance
    from ...verify.audit.result import Audit, DistanceProfile

_BAR_WIDTH = 20
_MOST_ROWS = 20
_LISTED_MOVES = 30


def show_flip_audit(terminal: Terminal, audit: Audit) -> None:
    tried = (
        f"all {audit.boards:,} solvable" if audit.exhaustive else f"a sample of {audit.boards:,}"
    )
    overestimates = f"it overestimates on {counted(audit.overestimates, 'board')}"
    terminal.show(
        Text.assemble(
            (printable(audit.heuristic), "bold"), f" on {tried} {audit.size} x {audit.size} boards"
        ),
        "",
        _verdict("Never overestimates", audit.admissible, overestimates, "it is admissible"),
        _verdict("Drops by at most 1", audit.consistent, "it is inconsistent", "it is consistent"),
        _verdict("Zero at the goal", audit.zero_at_goal, "h of the all-white board is not 0", ""),
    )
    if not audit.exhaustive and not audit.refuted:
        terminal.show("A sample proves nothing. Up to 5 x 5, every board is tried.")
    if example := audit.counterexample:
        found = "smallest counterexample" if audit.exhaustive else "smallest counterexample found"
        presses = f": {' '.join(example.presses)}" if example.presses else "."
        terminal.show(
            "",
            f"The {found} is {example.board}:",
            draw_board(example.board, audit.size, example.presses, terminal.unicode),
            f"h is {example.h}, but it takes only {counted(example.optimum, 'move')}{presses}",
        )
    if step := audit.inconsistent_move:
        terminal.show(
            "",
            f"An inconsistent move, from {step.board}:",
            draw_board(step.board, audit.size, [step.move], terminal.unicode),
            f"Touching {step.move} costs 1, but takes h from {step.h_before} to {step.h_after}.",
        )
    _show_profile(terminal, audit.by_distance, "boards")


def show_problem_audit(terminal: Terminal, audit: ProblemAudit) -> None:
    tried = f"{'all' if audit.exhaustive else 'the first'} {counted(audit.reached, 'state')}"
    over = f"it overestimates on {'' if audit.exhaustive else 'at least '}"
    over += counted(audit.overestimates, "state")
    terminal.show(
        audit.problem,
        Text.assemble(
            (printable(audit.heuristic), "bold"),
            f" on {tried} that the start reaches; a goal was reached from {audit.states:,}",
        ),
        "",
        _verdict("Never overestimates", audit.admissible, over, "it is admissible"),
        _verdict("Never drops too far", audit.consistent, "it is inconsistent", "it is consistent"),
        _verdict("Zero at every goal", audit.zero_at_goal, "h of a goal is not 0", ""),
    )
    if example := audit.counterexample:
        moves = ", ".join(example.presses[:_LISTED_MOVES])
        moves += ", ..." * (len(example.presses) > _LISTED_MOVES)
        way = (
            f"a goal costs only {cost_text(example.optimum)}: {moves}" if moves else "it is a goal."
        )
        terminal.show(
            "",
            f"The counterexample nearest a goal{'' if audit.exhaustive else ', of those found'}:",
            *_indented(example.state),
            f"h is {cost_text(example.h)}, but {way}",
        )
    if step := audit.inconsistent_move:
        terminal.show(
            "",
            "An inconsistent move, from:",
            *_indented(step.state),
            f"The move {step.move} costs {cost_text(step.cost)}, but takes h from "
            f"{cost_text(step.h_before)} to {cost_text(step.h_after)}.",
        )
    if audit.by_distance:
        _show_profile(terminal, audit.by_distance, "states")


def _indented(state: str) -> list[str]:
    return [f"  {line}" for line in state.splitlines()]


def _show_profile(
    terminal: Terminal, profile: Sequence[DistanceProfile | StatesAtDistance], noun: str
) -> None:
    # An odd step, since h often behaves differently at odd and even distances.
    shown = profile[:: math.ceil(len(profile) / _MOST_ROWS) | 1]
    rows = (_profile_row(row, "█" if terminal.unicode else "#") for row in shown)
    columns = [
        *numbers("true distance", noun, "mean h", "least", "most"),
        words("mean h / distance"),
    ]
    some = f", at {len(shown)} of {len(profile):,} distances" if len(shown) < len(profile) else ""
    terminal.show("", f"How informed it is{some}:", "", make_table(columns, rows))


def _verdict(claim: str, holds: bool | None, failure: str, meaning: str) -> Text:
    if holds is None:
        answer = Text("no counterexample found", "yellow")
    elif holds:
        answer = Text.assemble(("yes", "green"), f", proved: {meaning}" if meaning else "")
    else:
        answer = Text.assemble(("NO", "bold red"), f": {failure}")
    return Text.assemble(f"  {claim + ':':<21}", answer)


def _profile_row(row: DistanceProfile | StatesAtDistance, block: str) -> list[str]:
    distance, count, mean_h, min_h, max_h = astuple(row)
    share = ""
    if distance and math.isfinite(mean_h):
        ratio = mean_h / distance
        percent = round(100 * ratio)
        if percent in (0, 100) and not math.isclose(percent, 100 * ratio):
            percent += 1 if 100 * ratio > percent else -1  # Only a perfect heuristic has 100%.
        share = f"{percent:3}% {block * round(_BAR_WIDTH * max(0, min(1, ratio)))}"
        share += ">" * (percent > 100)
    return [cost_text(distance), f"{count:,}", f"{mean_h:.2f}", f"{min_h:g}", f"{max_h:g}", share]
