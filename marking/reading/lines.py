"""The lines of a search or solution file: each has some fields and a board."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from .. import thresholds
from ..findings import Habit
from .sources import Source, Unreadable, opened_text
from .spelling import spelling, split_line

_NO_SOLUTION = re.compile(r"\bno[\W_]*(solution|path)|not? ?solvable|unsolvable|not found", re.I)
_WORDS = re.compile(r"[^\W\d_]{3}|^\D*$")
_PART_OF_A_BOARD = re.compile("[01]{9}")


class Text(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class BoardLines:
    """Parallel tuples, since a file may have millions of lines."""

    lines: tuple[int, ...]
    heads: tuple[str, ...]  # The fields beside the board.
    boards: tuple[int, ...]
    lost: tuple[Text, ...]  # Lines without a board, where one belongs.
    no_solution: Text | None
    habits: tuple[Habit, ...]
    spellings: Mapping[int, str]  # Some lines as they were written, to quote them.


def read_board_lines(source: Source, size: int, first: int | None = None) -> BoardLines:
    """Read a whole file, or only its ``first`` lines."""
    with opened_text(source, thresholds.MAX_FILE_BYTES) as file:
        texts = _joined(file)
        return _Reader(size).read(texts if first is None else islice(texts, first))


class _Reader:
    """Sorts one file's lines into boards, prose and lost lines, and notes its habits."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._boards: list[int] = []
        self._lost: list[Text] = []
        self._words: list[Text] = []  # Since the last board.
        self._no_solution: Text | None = None
        self._habits: dict[str, int] = {}
        self._spellings: dict[int, str] = {}

    def read(self, texts: Iterator[tuple[int, str]]) -> BoardLines:
        """Read to the end or until it is hopeless. A plain line with a known head is quick."""
        lines, heads, boards, words = [], [], self._boards, self._words
        known: dict[str, str] = {}  # Equal heads share one string.
        length = self._size**2
        for line, text in islice(texts, thresholds.MAX_LINES):
            head, _, tokens = text.rpartition(" ")
            if len(tokens) != length or head not in known or tokens.encode().translate(None, b"01"):
                parts = self._split(line, text, known)
                if parts is None:
                    if self._is_hopeless():
                        break
                    continue
                head, tokens = parts
                known.setdefault(head, head)
            if words:
                # Text above the first board is a title. Between boards it hides a lost line.
                self._settle_words(are_lost=bool(boards))
            lines.append(line)
            heads.append(known[head])
            boards.append(int(tokens, 2))
        if not self._is_hopeless() and next(texts, None):
            raise _too_many_lines()
        self._settle_words(are_lost=self._is_hopeless() or not (boards or self._no_solution))
        return BoardLines(
            tuple(lines),
            tuple(heads),
            tuple(boards),
            tuple(sorted(self._lost)),
            self._no_solution,
            tuple(Habit(*habit) for habit in self._habits.items()),
            self._spellings,
        )

    def _split(self, line: int, text: str, known: Mapping[str, str]) -> tuple[str, str] | None:
        """The head and tokens of a line that is not plain, or is the first with its head."""
        parts = split_line(text, self._size)
        usual = parts and parts.head in known and not parts.remark
        if not usual and not self._no_solution and _NO_SOLUTION.search(text):
            self._no_solution = Text(line, text)
            return None
        if parts is None:
            is_prose = _WORDS.search(text) and not _PART_OF_A_BOARD.search(text)
            (self._words if is_prose else self._lost).append(Text(line, text))
            return None
        if text != f"{parts.head} {parts.tokens}".lstrip():
            if parts.remark:
                self._habits.setdefault(parts.remark, line)
            if not parts.remark or parts.tokens not in text:
                self._habits.setdefault(spelling(text, parts.tokens), line)
            if len(self._spellings) < thresholds.KEPT_SPELLINGS:
                self._spellings[line] = text
        return parts.head, parts.tokens

    def _is_hopeless(self) -> bool:
        """Whether so many lines lack a board that this is some other kind of file."""
        without_board = len(self._lost) + len(self._words)
        return without_board > thresholds.MAX_LINES_WITHOUT_BOARD + len(self._boards)

    def _settle_words(self, are_lost: bool) -> None:
        """Count the prose since the last board as lost lines, or as a harmless habit."""
        if are_lost:
            self._lost += self._words
        elif self._words:
            self._habits.setdefault("has text above or below the boards", self._words[0].line)
        self._words.clear()


def _joined(file: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """Lines that hold something. NumPy wraps long arrays, so open brackets join lines."""
    longest = thresholds.MAX_LINE_LENGTH
    raws = enumerate(iter(partial(file.readline, longest), ""), 1)
    unfinished: Text | None = None
    for line, raw in islice(raws, 4 * thresholds.MAX_LINES):  # Room for blank and wrapped ones.
        if len(raw) == longest:
            raise Unreadable(f"expected one board on line {line}, found {longest:,}+ characters")
        start, text = line, (raw.partition("#")[0] if "#" in raw else raw).strip()
        if unfinished:
            start, text = unfinished.line, f"{unfinished.text} {text}"
        is_open = "[" in text and text.count("[") > text.count("]")
        if is_open and line - start < thresholds.MAX_WRAPPED_LINES:
            unfinished = Text(start, text)
        elif text:
            unfinished = None
            yield start, text
    if next(raws, None):
        raise _too_many_lines()
    if unfinished:
        yield unfinished


def _too_many_lines() -> Unreadable:
    """The refusal of a file that passes the limit on lines."""
    return Unreadable(f"expected at most {thresholds.MAX_LINES:,} lines, found more")
