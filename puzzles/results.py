"""What the public results share: ``str`` gives the command's text, and a notebook shows more."""

from collections.abc import Callable
from dataclasses import fields
from types import ModuleType
from typing import Any, ClassVar, Self


def json_fields(record: Any) -> dict[str, Any]:
    """A dataclass as a dict, without the fields that are left out of its ``repr``."""
    return {field.name: getattr(record, field.name) for field in fields(record) if field.repr}


class Result:
    """Results lie below report/, which words them. So the package's root hands them its views."""

    load_views: ClassVar[Callable[[], ModuleType]]
    is_interrupted = False  # Ctrl-C came before all the work was done.

    @property
    def found_fault(self) -> bool:
        """Whether someone's work was shown to be wrong."""
        return False

    @property
    def is_cut_short(self) -> bool:
        """Whether something was left undecided."""
        return False

    def __bool__(self) -> bool:
        """True only if all was decided and no fault was found, as with exit code 0."""
        return not (self.found_fault or self.is_cut_short or self.is_interrupted)

    def to_json(self) -> dict[str, Any]:
        """What the command prints with ``--json``: the fields that ``repr`` shows."""
        return json_fields(self)

    def interrupted(self) -> Self:
        """Mark this as the part that was done before Ctrl-C."""
        object.__setattr__(self, "is_interrupted", True)  # Results are frozen.
        return self

    def __str__(self) -> str:
        """What the command prints on standard output. Its warnings come as ``InputWarning``."""
        Result.load_views().warn_of(self)
        return str(Result.load_views().as_text(self))

    def _repr_html_(self) -> str:
        """What a notebook shows: the same, with tables, pictures and the warnings."""
        return str(Result.load_views().as_html(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """What IPython shows where it has no HTML, in place of the dataclass's fields."""
        return {"text/plain": Result.load_views().as_short_text(self)}


class Answer(Result):
    """A result that keeps its puzzle, to be printed. It is no field, as fields are JSON keys."""

    puzzle: Any = None

    def to(self, puzzle: object) -> Self:
        """Say which puzzle this answers."""
        object.__setattr__(self, "puzzle", puzzle)  # Results are frozen.
        return self

    def numbered(self, index: int) -> Self:
        """Say which puzzle of a file this answers, in the field ``index``."""
        object.__setattr__(self, "index", index)
        return self
