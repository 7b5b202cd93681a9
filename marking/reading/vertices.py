"""A list of vertices as people type it: S A G, s->a->g, ['S', 'A', 'G'] or SAG."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from ...formats.text import quoted
from .. import thresholds
from .sources import Unreadable

_LETTER = r"[^\W_]"
_NUMBER = r"\d+(?:\.\d+)?(?:\s*[+=]\s*\d+(?:\.\d+)?)*"
_COST = rf"(?:with\s+)?(?:a\s+)?(?:(?:total|path)\s+)?cost(?:\s+of|\s+is)?[\s:=]*{_NUMBER}"
_WORKING = rf"[(\[{{](?:[\s,;]*(?:[fgh]\s*[=:]\s*)?(?>{_NUMBER}))++\s*[)\]}}]"  # As in A(f=3).
_NUMBERS = rf"{_WORKING}|[=:]\s*{_NUMBER}|,\s*{_NUMBER}\)|\d+[.):](?=\s)|^\s*[a-z]\)"
_STEP = rf"(?:step|depth|limit|bound|pass|iteration)[\s=]*{_NUMBER}\s*:"
# The last two are Word's arrows, once they have lost their font.
_JOINING_WORDS = {"to", "then", "and", "start", "goal", "rightarrow", "\xe0", "\xe8"}
_BACKWARDS = re.compile("<-|\N{LEFTWARDS ARROW}")
NO_PATH = re.compile(r"\W*(none|no (path|solution)( found| exists)?|unreachable|failure)\W*", re.I)


class Listed(NamedTuple):
    """The vertices of an answer, and whether numbers stood beside them."""

    vertices: tuple[str, ...]
    has_numbers: bool


class VertexNames:
    """Finds a graph's names in text. Case counts only between names that differ in nothing else."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(filter(str.strip, set(names)), key=lambda name: (-len(name), name))
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name in self.names:
            self._by_key[_squeezed(name).casefold()].append(name)
        self._has_digits = any(re.search(r"(?<!\w)\d", name) for name in self.names)
        aside = "|".join([_COST, _STEP] if self._has_digits else [_COST, _STEP, _NUMBERS])
        known = "|".join(map(_pattern, self.names)) or "(?!)"
        self._token = re.compile(rf"(?P<aside>{aside})|(?P<name>{known})|{_LETTER}+|\?", re.I)

    def read(self, text: str) -> Listed:
        """Every word must be a vertex, or join two. Anything else raises Unreadable."""
        tokens = list(self._token.finditer(unicodedata.normalize("NFKC", text)))
        words = [token for token in tokens if not token["aside"]]
        but_numbers = [word for word in words if word["name"] or not word[0].isdecimal()]
        numbers = len(words) - len(but_numbers)
        # A number beside each vertex is working. One alone is likelier a slip.
        if not self._has_digits and numbers >= max(2, len(but_numbers) - 1):
            words = but_numbers
        vertices: list[str] = []
        for word in words:
            if word["name"]:
                vertices.append(self._vertex(word[0]))
            elif word[0].lower() not in _JOINING_WORDS or len(words) == 1:
                vertices += self._run_together(word[0], is_alone=len(words) == 1)
        if not vertices:
            raise Unreadable(f"expected vertices, found {quoted(text.strip())}")
        if len(vertices) > thresholds.MAX_ANSWER_STEPS:
            raise Unreadable(f"expected up to {thresholds.MAX_ANSWER_STEPS:,} vertices, found more")
        if 0 < len(_BACKWARDS.findall(text)) == len(vertices) - 1:
            vertices.reverse()
        if len(vertices) > 4 and vertices[1:-1:2] == vertices[2::2] and len(vertices) % 2 == 0:
            vertices = [*vertices[::2], vertices[-1]]  # Edge by edge: S-A, A-B, B-G.
        return Listed(tuple(vertices), len(words) < len(tokens))

    def count(self, text: str) -> tuple[int, int]:
        """How many of the words are vertices, and how many are not."""
        with suppress(Unreadable):
            return len(self.read(text).vertices), 0
        tokens = self._token.finditer(unicodedata.normalize("NFKC", text))
        are_names = [bool(token["name"]) for token in tokens if not token["aside"]]
        return are_names.count(True), are_names.count(False)

    def _vertex(self, typed: str) -> str:
        """The one vertex that is spelled so."""
        alike = self._by_key.get(_squeezed(typed).casefold(), [])
        exact = [name for name in alike if unicodedata.normalize("NFKC", name) == typed]
        if len(exact or alike) != 1:
            raise self._unknown(typed)
        return (exact or alike)[0]

    def _run_together(self, word: str, is_alone: bool) -> list[str]:
        """The names in a word such as SABG, if it can be cut up in just one way.

        Among separate names, 12 is likelier a slip than 1 and 2, so only letters are taken apart.
        """
        longest = len(self.names[0]) if self.names else 0
        if len(word) > thresholds.MAX_LINE_LENGTH or not (
            is_alone or (longest == 1 and word.isalpha())
        ):
            raise self._unknown(word)
        cuts: dict[int, list[tuple[str, ...]]] = {0: [()]}  # Up to two ways to cut each beginning.
        for end in range(1, len(word) + 1):
            starts = [at for at in range(max(0, end - longest), end) if cuts[at]]
            pieces = [at for at in starts if word[at:end].casefold() in self._by_key]
            cuts[end] = [(*cut, word[at:end]) for at in pieces for cut in cuts[at]][:2]
            cuts.pop(end - longest, None)
        if len(ways := cuts[len(word)]) > 1:
            one, other = (quoted(" ".join(way)) for way in ways)
            raise Unreadable(f"{quoted(word)} may be {one} or {other}; put spaces between vertices")
        if not ways:
            strays = [letter for letter in word if letter.casefold() not in self._by_key]
            is_slip = longest == 1 and len(strays) == 1 and len(word) > 2 and is_alone
            raise self._unknown(strays[0] if is_slip else word)
        return [self._vertex(piece) for piece in ways[0]]

    def _unknown(self, word: str) -> Unreadable:
        """The complaint, with the nearest name. Single letters are all equally near."""
        key = word[:100].casefold()
        if close := get_close_matches(key, self._by_key, n=1, cutoff=0.5):
            hint = "did you mean " + " or ".join(map(quoted, self._by_key[close[0]])) + "?"
        else:
            some = sorted(self.names)[: thresholds.LISTED_VERTICES]
            hint = "the graph has " + ", ".join(some) + " and more" * (len(some) < len(self.names))
        return Unreadable(f"expected a vertex, found {quoted(word)}; {hint}")


def _squeezed(name: str) -> str:
    """A name without its spaces."""
    return "".join(unicodedata.normalize("NFKC", name).split())


def _pattern(name: str) -> str:
    """A name as a whole word, with any spaces between its words and round its punctuation."""
    pieces = re.findall(rf"{_LETTER}+|\S", unicodedata.normalize("NFKC", name))
    end = rf"(?!{_LETTER})" if pieces[-1].isalnum() else ""
    return r"\s*".join(map(re.escape, pieces)) + end
