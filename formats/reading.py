"""A file's text, with what its user states about it because we cannot know."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..puzzles.errors import InputError, require_count, require_type
from .text import FilePath, read_bytes, source_name, suffix_of, to_text


@dataclass(frozen=True)
class Reading:
    """The flags ``--skip``, ``--columns``, ``--cost`` and ``--capacity``. None is not given."""

    skip: int | None = None
    columns: str | Sequence[str] | None = None
    cost: str | None = None
    capacity: int | None = None

    def __post_init__(self) -> None:
        if self.skip is not None:
            require_count("--skip", self.skip)
        require_type("--columns", self.columns or "", str, list, tuple)
        require_type("--cost", self.cost or "", str)

    def column_names(self) -> list[str]:
        """The names in ``--columns``, which may be a list or have commas between them."""
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns or []
        return [str(name).strip() for name in names]

    def refuse(self, kind: str, *flags: str) -> None:
        """A flag that a reader would not obey must not pass in silence."""
        for flag in flags:
            if getattr(self, flag) is not None:
                raise InputError(f"--{flag} does not apply to {kind}")


@dataclass(frozen=True)
class Document:
    """A file, read once so that standard input can be looked at twice."""

    source: str
    text: str
    suffix: str = ""
    reading: Reading = Reading()


def read_document(path: FilePath | Document, reading: Reading) -> Document:
    """The lines of ``--skip`` become blank, so that the others keep their numbers."""
    if isinstance(path, Document):
        return path  # Someone has read it already, to offer it to several readers.
    data, source = read_bytes(path), source_name(path)
    text = to_text(data, source)
    if reading.skip:
        if reading.skip > text.rstrip().count("\n"):
            raise InputError(f"{source}: --skip {reading.skip} leaves no line to read")
        text = "\n" * reading.skip + text.split("\n", reading.skip)[-1]
    return Document(source, text, suffix_of(path), reading)
