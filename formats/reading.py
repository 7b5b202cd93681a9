"""A file's text, with what its user states about it because we cannot know."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..puzzles.errors import InputError, flag, require_count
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

    def column_names(self) -> list[str]:
        """The names in ``--columns``, which may be a list or have commas between them."""
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns or []
        return [name.strip() for name in names]

    def require_columns(self, are_known: object, expected: str) -> None:
        """Refuse ``--columns`` if it was given, and its reader does not know those names."""
        if self.columns and not are_known:
            raise InputError(f"{flag('columns')}: expected {expected}, found {self.columns}")

    def allow_only(self, kind: str, *names: str) -> None:
        """Refuse any other flag but ``--skip``, as this kind of file would not obey it."""
        for name, value in vars(self).items():
            if value and name not in ("skip", *names):
                raise InputError(f"{flag(name)} does not apply to {kind}")


@dataclass(frozen=True)
class Document:
    """A file's text. The lines of ``--skip`` are blank, so that the others keep their numbers."""

    source: str
    text: str
    suffix: str = ""
    reading: Reading = Reading()

    def error(self, message: str) -> InputError:
        """An error that names this file."""
        return InputError(f"{self.source}: {message}")

    def table(self) -> Table:
        """The rows of a file of numbers, where typeset dashes and quotes count as plain ones."""
        return read_table(plain(self.text), self.source)

    @cached_property
    def top(self) -> Table:
        """The first rows, which tell what kind of file this is."""
        return read_table(plain(self.text[:10_000]), self.source)


def read_document(path: FilePath, reading: Reading) -> Document:
    """Read a file; ``-`` is standard input."""
    source, skip = source_name(path), reading.skip or 0
    require_count(flag("skip"), skip)
    rest = to_text(read_bytes(path), source).split("\n", skip)[skip:]
    return Document(source, "".join(["\n" * skip, *rest]), suffix_of(path), reading)
