"""A file's text, with what its user states about it because we cannot know."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..puzzles.errors import InputError, flag, require_count
from .safe_write import FilePath
from .table import Table, read_table
from .text import plain, read_text, source_name, suffix_of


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

    def column_names(self, are_known: Callable[[list[str]], object], expected: str) -> list[str]:
        """The names in ``--columns``, if any. They are refused unless they ``are_known``."""
        given = self.columns.split(",") if isinstance(self.columns, str) else self.columns or []
        names = [name.strip() for name in given]
        if names and not are_known(names):
            raise InputError(f"{flag('columns')}: expected {expected}, found {self.columns}")
        return names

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
    skip = reading.skip or 0
    require_count(flag("skip"), skip)
    rest = read_text(path).split("\n", skip)[skip:]
    return Document(source_name(path), "".join(["\n" * skip, *rest]), suffix_of(path), reading)
