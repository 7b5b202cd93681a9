"""What a rule yields, and how the repeats of one code in one file are folded into a count."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Severity = Literal["error", "warning", "note"]

# The codes that each task can give, in the order of the gradebook's columns.
_COMMON_CODES = ("missing-file", "unreadable", "unchecked", "dialect")
FLIP_CODES = (
    "wrong-start",
    "illegal-move",
    "wrong-label",
    "not-goal",
    "too-deep",
    "too-long",
    "goal-not-searched",
    "unreachable-node",
    "bad-f",
    "bad-g",
    "bad-h",
    "order",
    "skipped-node",
    "not-optimal",
    "false-no-solution",
    *_COMMON_CODES,
    "tie-break",
    "overestimate",
    "repeats",
    "past-goal",
    "extra-file",
)
BOARD_CODES = ("illegal", "wrong-value", "not-optimal", "false-no-solution", *_COMMON_CODES)
BY_HAND_CODES = ("wrong-order", "wrong-path", "missing-answer", *_COMMON_CODES, "extra-file")
CODE_CODES = (
    *("illegal", "wrong-value", "false-no-solution", "not-optimal", "wrong-order", "crash"),
    *("timeout", "finds-no-path", "not-loaded", "missing-file", "unreadable", "unchecked"),
)

# Any other code is an error, and costs its run's point. With ``unchecked`` there is no score.
_NO_ERRORS: dict[str, Severity] = {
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
    drawing: str = field(default="", repr=False)  # The smallest case that a function fails.

    @property
    def place(self) -> str:
        """The file, with the line if there is one, or else the work as a whole."""
        if self.line:
            return f"{self.file}:{self.line}"
        return "the work" if self.file == "." else self.file

    @property
    def is_fault(self) -> bool:
        """Whether the work was shown to be wrong, and was not merely left unchecked."""
        return self.severity == "error" and self.code != "unchecked"


def finding(file: str, code: str, message: str, line: int | None = None, **more: Any) -> Finding:
    """Make a finding with its code's usual severity. The file "." is the work as a whole."""
    return Finding(file, line, code, _NO_ERRORS.get(code, "error"), message, **more)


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
