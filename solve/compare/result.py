"""What a comparison of searches and one of a board's methods have in common."""

from dataclasses import dataclass, field
from typing import Any

from ...puzzles.results import Result, json_fields

Figures = dict[str, Any]
"""The fields of a row that its run supplies. A run that failed has only an ``error``."""


@dataclass(frozen=True)
class BaseComparison(Result):
    """The runs, by problem and then in the order asked. ``contradictions`` lists our own bugs."""

    runs: tuple[Any, ...] = field(repr=False)
    contradictions: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def mismatches(self) -> list[str]:
        """A message for each problem whose file states another optimum than we prove."""
        return []

    @property
    def found_fault(self) -> bool:
        """Whether a run failed, or a proof is at odds with a file or with another method."""
        has_failure = any(run.has_failed for run in self.runs)
        return bool(has_failure or self.mismatches or self.contradictions)

    def to_json(self) -> dict[str, Any]:
        """The fields, and the three lists of rows. Boards' methods have none by optimum."""
        lists = {name: getattr(self, name, ()) for name in ("runs", "summary", "by_optimum")}
        return json_fields(self) | lists
