"""A file's text, with what its user states about it because we cannot know."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from ..puzzles.errors import InputError, flag, require_count, require_type
from .table import Table, read_table
from .text import FilePath, plain, read_bytes, source_name, suffix_of, to_text


@dataclass(frozen=True)
class Reading:
    """The flags that say how to read a file, as docs/formats.md lists them. None is not given."""

    skip: int | None = None
    columns: str | Sequence[str] | None = None
    cost: str | None = None
    capacity: int | None = None
    directed: bool | None = None
    undirected: bool | None = None
    match_case: bool | None = None

    def __post_init__(self) -> None:
        require_count(flag("skip"), self.skip or 0)
        require_type(flag("columns"), self.columns or "", str, list, tuple)
        require_type(flag("cost"), self.cost or "", str)
        require_type(flag("directed"), self.directed or False, bool)
        if self.directed and self.undirected:
            raise InputError(f"give {flag('directed')} or {flag('undirected')}, and not both")

    def column_names(self) -> list[str]:
        """The names in ``--columns``, which may be a list or have commas between them."""
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns or []
        return [str(name).strip() for name in names]

    def require_columns(self, are_known: object, expected: str) -> None:
        """Refuse ``--columns`` if it was given, and its reader does not know those names."""
        if self.columns and not are_known:
            raise InputError(f"{flag('columns')}: expected {expected}, found {self.columns}")

    def allow_only(self, kind: str, *names: str) -> None:
        """Refuse any other flag but ``--skip``, as this kind of file would not obey it."""
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name not in ("skip", *names) and value is not None and value is not False:
                raise InputError(f"{flag(field.name)} does not apply to {kind}")


@dataclass(frozen=True)
class Document:
    """A file's text. The lines of ``--skip`` are blank, so that the others keep their numbers."""

    source: str
    text: str
    suffix: str = ""
    reading: Reading = Reading()

    def table(self) -> Table:
        """The rows of a file of numbers, where typeset dashes and quotes count as plain ones."""
        return read_table(plain(self.text), self.source)

    @cached_property
    def top(self) -> Table:
        """The first rows, which tell what kind of file this is."""
        return read_table(plain(self.text[:10_000]), self.source)


def read_document(path: FilePath, reading: Reading) -> Document:
    """Read a file; ``-`` is standard input."""
    data, source = read_bytes(path), source_name(path)
    text = to_text(data, source)
    if reading.skip:
        if reading.skip > text.rstrip().count("\n"):
            raise InputError(f"{source}: {flag('skip', reading.skip)} leaves no line to read")
        text = "\n" * reading.skip + text.split("\n", reading.skip)[-1]
    return Document(source, text, suffix_of(path), reading)
