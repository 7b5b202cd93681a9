"""What a rule yields, and how the repeats of one code in one file are folded into a count."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning", "note"]

# An error costs its run's point. With ``unchecked``, the point is undecided and there is no score.
SEVERITIES: dict[str, Severity] = {
    "wrong-start": "error",
    "illegal-move": "error",
    "wrong-label": "error",
    "not-goal": "error",
    "too-deep": "error",
    "too-long": "error",
    "goal-not-searched": "error",
    "unreachable-node": "error",
    "bad-f": "error",
    "bad-g": "error",
    "bad-h": "error",
    "order": "error",
    "skipped-node": "error",
    "illegal": "error",
    "wrong-value": "error",
    "wrong-order": "error",
    "wrong-path": "error",
    "missing-answer": "error",
    "not-optimal": "error",
    "false-no-solution": "error",
    "missing-file": "error",
    "unreadable": "error",
    "unchecked": "error",
    "tie-break": "warning",
    "overestimate": "warning",
    "repeats": "warning",
    "past-goal": "warning",
    "extra-file": "note",
    "dialect": "note",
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

    @property
    def is_fault(self) -> bool:
        """Whether the work was shown to be wrong, and was not merely left unchecked."""
        return self.severity == "error" and self.code != "unchecked"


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


def fold(findings: Iterable[Finding]) -> list[Finding]:
    """Keep the first finding of each code in each file. Its message says how many there are."""
    first: dict[tuple[str, str], Finding] = {}
    for one in sorted(findings, key=lambda one: (one.file, one.line is None, one.line)):
        first.setdefault((one.file, one.code), one)
    return [
        replace(one, message=f"{one.message} ({one.count:,} such lines in all)")
        if one.count > 1
        else one
        for one in first.values()
    ]
