"""A list of vertices as people type it: S A G, s->a->g, ['S', 'A', 'G'] or SAG."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...formats.text import quoted
from ..authors.files import Unreadable, require_at_most
from .judge import shortened

_MOST_STEPS = 20_000
NO_PATH = re.compile(r"(?i)\W*(none|no (path|solution)( found| exists)?|unreachable|failure)\W*")

_WORD = r"[^\W_]+|\?"
_WORD_END = r"(?:(?<![^\W_])|(?![^\W_]))"
# What may stand among the vertices and is not marked: a cost, a step's label, and "a)" in front.
_NUMBER = r"\d+(?:\.\d+)?(?: ?[+=] ?\d+(?:\.\d+)?)*+"
_LABELS = (
    rf"(?:with )?(?:a )?(?:total |path )?cost(?: of| is)?[ :=]*{_NUMBER}"
    rf"|(?:step|depth|limit|bound|pass|iteration)[ =]*{_NUMBER} ?:"
    r"|(?-i:^ ?[a-z]\)|^\([a-z]\)$)"
)
_WORKING = rf"[(\[{{](?:[ ,;]*(?:[fgh] ?[=:] ?)?{_NUMBER})++ ?[)\]}}]|{_NUMBER}\b"  # As in A(f=3).
# The last two are Word's arrows, once they have lost their font.
_JOINING_WORDS = ("to", "then", "and", "start", "goal", "\xe0", "\xe8")


class Words(NamedTuple):
    """The words of a text: those that are vertices, and the others."""

    vertices: list[str]
    others: list[str]

    @property
    def is_a_list(self) -> bool:
        """Whether the text is meant as a list of vertices, perhaps with a typing error."""
        return len("".join(self.vertices)) >= max(1, len("".join(self.others)))


class VertexNames:
    """Finds a graph's names in text. Case counts only between names that differ in nothing else."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)
        self._loosely: dict[str, str | None] = {}
        for name in self._names:
            self._loosely[_loose(name)] = None if _loose(name) in self._loosely else name
        longest_first = sorted(filter(str.strip, self._names), key=len, reverse=True)
        self._are_letters = all(len(name) == 1 for name in self._names)
        known = "|".join(" ?".join(map(re.escape, re.findall(r"\w+|\S", n))) for n in longest_first)
        has_numbers = any(re.search(r"\b\d", name) for name in self._names)
        unmarked = _LABELS if has_numbers else f"{_LABELS}|{_WORKING}"
        self._word = re.compile(f"(?im){unmarked}|((?:{known}){_WORD_END}|{_WORD})")

    def words(self, text: str) -> Words:
        """Sort the words of a text into vertices and others."""
        found = Words([], [])
        for word in filter(None, self._word.findall(text)):
            if vertex := self._vertex(word):
                found.vertices.append(vertex)
            elif word.lower() in _JOINING_WORDS:
                continue
            elif self._are_letters and all(map(self._vertex, word)):
                found.vertices.extend(filter(None, map(self._vertex, word)))
            else:
                found.others.append(word)
        return found

    def has_a_list(self, text: str) -> bool:
        """Whether a text is meant as a list of at least two vertices."""
        words = self.words(text)
        return words.is_a_list and len(words.vertices) > 1

    def read(self, text: str) -> tuple[str, ...]:
        """The vertices of an answer, or none for "no path". Other words raise ``Unreadable``."""
        if NO_PATH.fullmatch(text):
            return ()
        vertices, others = self.words(text)
        if others:
            known = shortened(sorted(self._names), ", ")
            raise Unreadable(f"expected a vertex, found {quoted(others[0])}; the graph has {known}")
        require_at_most(len(vertices), _MOST_STEPS, "vertices")
        if re.search("<-|\N{LEFTWARDS ARROW}", text):
            vertices.reverse()
        return tuple(vertices)

    def _vertex(self, word: str) -> str | None:
        """The one vertex that is spelled so, if there is one."""
        return word if word in self._names else self._loosely.get(_loose(word))


def _loose(name: str) -> str:
    """A name without its spaces and its case."""
    return name.replace(" ", "").casefold()
