"""What the rules yield, and how the repeats of one code in one file are folded into a count."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

# An error costs its run's point. With ``unchecked``, the point is undecided and there is no score.
SEVERITIES: dict[str, Severity] = {
    "wrong-start": "error",
    "illegal-move": "error",
    "wrong-label": "error",
    "not-goal": "error",
    "too-deep": "error",
    "too-long": "error",
    "not-optimal": "error",
    "false-no-solution": "error",
    "unreachable-node": "error",
    "bad-f": "error",
    "bad-g": "error",
    "order": "error",
    "missing-file": "error",
    "unreadable": "error",
    "tie-break": "warning",
    "overestimate": "warning",
    "goal-not-searched": "warning",
    "extra-file": "note",
    "dialect": "note",
    "repeats": "warning",
    "past-goal": "warning",
    "skipped-node": "error",
    "bad-h": "error",
    "illegal": "error",
    "wrong-value": "error",
    "wrong-order": "error",
    "wrong-path": "error",
    "missing-answer": "error",
    "unchecked": "error",
}


@dataclass(frozen=True)
class Finding:
    """The first place in a file where a code applies, and the ``count`` of all such places.

    On a graph, ``answer`` is the caption that it concerns, and ``cause`` the mistake behind it.
    """

    file: str
    line: int | None
    code: str
    severity: Severity
    message: str
    count: int = 1
    answer: str | None = None
    cause: str | None = None

    @property
    def place(self) -> str:
        """The file, with the line if there is one."""
        return self.file + (f":{self.line}" if self.line else "")


class Fault(NamedTuple):
    """What a rule yields: all the lines that break it, in order, and a message on the first."""

    code: str
    lines: Sequence[int]
    message: str
    severity: Severity | None = None  # Where it is not the code's usual one.
    explain: Callable[[int], str] | None = None  # The message on any of the lines, by its index.
    followers: Mapping[int, int] | None = None  # Lines that are wrong only by one of these.


def on_each(
    code: str,
    lines: Sequence[int],
    explain: Callable[[int], str],
    followers: Mapping[int, int] | None = None,
) -> Iterator[Fault]:
    """The fault of these lines, if there are any. Only a page asks for more than one message."""
    if lines:
        yield Fault(code, lines, explain(0), None, explain, followers)


class Habit(NamedTuple):
    """A dialect, as the end of a sentence that begins "the file"."""

    remark: str
    line: int | None = None


def finding(
    file: str,
    code: str,
    message: str,
    line: int | None = None,
    *,
    answer: str | None = None,
    cause: str | None = None,
) -> Finding:
    """Make a finding with its code's usual severity. The file "." is the work as a whole."""
    return Finding(file, line, code, SEVERITIES[code], message, 1, answer, cause)


def fold(file: str, faults: Iterable[Fault], habits: Iterable[Habit]) -> list[Finding]:
    """One finding for each code, in the order of the file, and then one note for all habits."""
    by_code: dict[str, list[Fault]] = defaultdict(list)
    for fault in faults:
        by_code[fault.code].append(fault)
    found = [_folded(file, alike) for alike in by_code.values()]
    found.sort(key=lambda finding: (finding.line or 0, finding.severity != "error"))
    if habits := list(habits):
        line = min((habit.line for habit in habits if habit.line), default=None)
        remarks = "; ".join(dict.fromkeys(habit.remark for habit in habits))
        found.append(Finding(file, line, "dialect", "note", f"understood, but the file {remarks}"))
    return found


def _folded(file: str, alike: list[Fault]) -> Finding:
    """One finding for the faults of one code: the earliest's message, and a count of lines."""
    first = min(alike, key=lambda fault: fault.lines[0] if fault.lines else 0)
    count = len({line for fault in alike for line in fault.lines}) or 1
    message = first.message + (f" ({count:,} such lines in all)" if count > 1 else "")
    if followers := {line for fault in alike for line in fault.followers or ()}:
        many = (
            "1 later line follows"
            if len(followers) == 1
            else f"{len(followers):,} later lines follow"
        )
        message += f"; {many} from {'these' if count > 1 else 'it'}"
    line = first.lines[0] if first.lines else None
    return Finding(file, line, first.code, first.severity or SEVERITIES[first.code], message, count)
