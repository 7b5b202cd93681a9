"""What the public results share."""

from typing import Any, Self


class Answer:
    """A result that keeps its puzzle, to be printed. It is no field, as fields are JSON keys."""

    puzzle: Any = None

    def to(self, puzzle: object) -> Self:
        """Say which puzzle this answers."""
        object.__setattr__(self, "puzzle", puzzle)  # Results are frozen.
        return self
