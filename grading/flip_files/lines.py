"""What search and solution files share: each line has a board, and some fields before it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from itertools import count, islice

from ...formats.text import SEPARATORS, quoted
from ...puzzles.flip import FlipPuzzle, tokens_of
from ..authors.files import Files, Source, Unreadable, read_text, require_at_most
from ..findings import Finding, finding

MAX_LINES = 5_000_000
MAX_BYTES = 512 << 20
MAX_LINE_LENGTH = 10_000
_MAX_LINES_WITHOUT_BOARD = 1000  # Beyond the number of boards. Then it is another kind of file.
_EXPLAINED_LINES = 200  # Of the lines that break one rule, later ones are only counted.
_QUOTED_LENGTH = 600  # A 16 x 16 board with spaces.

_NO_SOLUTION = re.compile(r"(?i)\bno[\W_]*(solution|path)|not? ?solvable|unsolvable|not found")
_PROSE = re.compile(r"(?!.*[01]{9})(.*[^\W\d_]{3}|\D*$)")
_ANY_BOARD = re.compile(r"\b[01]{4,}\b")


class BoardFile:
    """A file's boards. ``lines``, ``heads`` and ``boards`` have an entry for each.

    A board's *position* is its place in these lists, and ``lines`` turns that into a line of the
    file. Its *head* is what stands beside it: a label, or f, g and h.
    """

    kind = "search"
    form = "f g h"  # What the head should be, in words.

    def __init__(
        self, files: Files, name: str, puzzle: FlipPuzzle, most_lines: int | None = None
    ) -> None:
        """Read the file of this name, which may be missing, or only its first lines."""
        self.name, self.puzzle, self.size = name, puzzle, puzzle.size
        self.is_missing = name not in files
        self.lines: list[int] = []
        self.heads: list[str] = []
        self.boards: list[int] = []
        self.bad_lines: dict[int, str] = {}  # Those that cannot be read, with their text.
        self.no_solution: int | None = None  # The line that says so.
        self.dialects: dict[str, None] = {}  # Each ends a sentence that begins "the file".
        self.failure: Finding | None = None  # Why the file was not read at all.
        if self.is_missing:
            message = f"expected a {self.kind} file here, found none"
            self.failure = finding(name, "missing-file", message)
            return
        try:
            self._read(_lines_of(files[name])[:most_lines])
            self._interpret()
        except Unreadable as problem:
            self.failure = finding(name, "unreadable", str(problem))

    def _interpret(self) -> None:
        """Do what this kind of file needs once its lines are read."""

    def _read(self, texts: list[str]) -> None:
        """Sort the lines into boards, prose and lines that cannot be read."""
        length = self.size**2
        known: dict[str, str] = {}  # Equal heads share one string.
        others: dict[int, str] = {}
        for line, text in enumerate(texts, 1):
            # A file may have millions of lines, so a plain one with a known head needs no regex.
            head, _, tokens = text.rpartition(" ")
            if len(tokens) != length or head not in known or tokens.encode().translate(None, b"01"):
                text = text.partition("#")[0].strip()
                if not (parts := self._split(text)):
                    if text:
                        others[line] = text
                    if len(others) > _MAX_LINES_WITHOUT_BOARD + len(self.boards):
                        self.bad_lines = others
                        return
                    continue
                head, tokens = parts
                known.setdefault(head, head)
            self.lines.append(line)
            self.heads.append(known[head])
            self.boards.append(int(tokens, 2))
        self._sort_out(others)

    def _split(self, text: str) -> tuple[str, str] | None:
        """Part a line into its head and its last board, if it has one and does not give up."""
        match = _line_pattern(self.size).match(" ".join(text.translate(SEPARATORS).split()))
        if not match or _NO_SOLUTION.search(text):
            return None
        head, tokens, tail = match.groups("")
        tokens = tokens.replace(" ", "")
        if tail:
            self.note("has text after its boards")
        elif text != f"{head} {tokens}".strip():
            self.note("has tabs, spaces or punctuation of its own")
        return head or tail, tokens

    def _sort_out(self, others: dict[int, str]) -> None:
        """Prose above or below the boards is harmless. Between them, it may hide a lost line."""
        between = range(self.lines[0], self.lines[-1]) if self.lines else range(0)
        for line, text in others.items():
            if not self.no_solution and _NO_SOLUTION.search(text):
                self.no_solution = line
                if text != "no solution":
                    self.note("has its own words for 'no solution'")
            elif line in between or not _PROSE.match(text):
                self.bad_lines[line] = text
            else:
                self.note("has text above or below the boards")

    def note(self, dialect: str) -> None:
        """Record a way in which the file differs from ours, and is still understood."""
        self.dialects[dialect] = None

    @cached_property
    def first_at(self) -> dict[int, int]:
        """Each board's first position. Going backwards, an earlier one replaces a later one."""
        return dict(zip(reversed(self.boards), count(len(self.boards) - 1, -1)))

    @property
    def is_whole(self) -> bool:
        """Whether it begins at the puzzle's board and every line was read."""
        return self.boards[:1] == [self.puzzle.board] and not self.bad_lines

    def tokens(self, at: int) -> str:
        """The board at a position, as text."""
        return tokens_of(self.boards[at], self.size)

    def finding(self, code: str, at: int, message: str) -> Finding:
        """A finding on the line at a position."""
        return finding(self.name, code, message, self.lines[at])

    def findings(
        self, code: str, positions: Collection[int], explain: Callable[[int], str]
    ) -> Iterator[Finding]:
        """A finding on each of the first positions that break a rule, with the count of all."""
        for at in islice(positions, _EXPLAINED_LINES):
            yield finding(self.name, code, explain(at), self.lines[at], count=len(positions))

    def form_findings(self) -> Iterator[Finding]:
        """The file is there, each of its lines can be read, and the first board is the puzzle's."""
        if self.failure:
            yield self.failure
        size = self.size
        bad = sorted(self.bad_lines.items())
        expected = f"expected the puzzle's board {self.puzzle.tokens}"
        other = _ANY_BOARD.search(bad[0][1]) if bad and not self.boards else None
        if other and len(other[0]) != size**2:
            message = f"{expected}, found {quoted(other[0])}, which has another size"
            yield finding(self.name, "wrong-start", message, bad[0][0])
            return
        for line, text in bad[:_EXPLAINED_LINES]:
            message = f"expected {self.form} and {size**2} tokens, found "
            message += quoted(text, _QUOTED_LENGTH)
            yield finding(self.name, "unreadable", message, line, count=len(bad))
        if self.boards and self.boards[0] != self.puzzle.board:
            yield self.finding("wrong-start", 0, f"{expected} first, found {self.tokens(0)}")


def _lines_of(source: Source) -> list[str]:
    """A file's lines, unless there are too many or one is too long."""
    text = read_text(source, MAX_BYTES)
    require_at_most(text.count("\n"), MAX_LINES, "lines")
    lines = text.split("\n")
    require_at_most(max(map(len, lines)), MAX_LINE_LENGTH, "characters in a line")
    return lines


@cache
def _line_pattern(size: int) -> re.Pattern[str]:
    """Matches a head, a board as one word or as a word for each token, and what follows it."""
    length = size * size
    return re.compile(rf"(?:(.*) )?([01]{{{length}}}|[01](?: [01]){{{length - 1}}})(?: (.*)|$)")
