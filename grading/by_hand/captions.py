"""What an answer is called, such as "astar path", "2. Uniform cost" or "Order (DFS)"."""

import re
from typing import NamedTuple

from .vertices import NO_PATH, VertexNames

EITHER_BFS = "BFS"  # To most students it is breadth-first, and in flip puzzles best-first.
BFS_MEANINGS = {"breadth", "bfs"}
OTHER = "other"  # A part that is not marked, such as a cost.

# A space stands for any gap, or none. Where one name begins with another, the longer is first.
_SEARCHES = {
    "idastar": r"(?:ida|iterative deepening a) (?:\*|star)",
    "wastar": r"w(?:eighted)? a (?:\*|star)",
    "astar": r"a (?:\*|star)",
    "ids": r"ids|iddfs|dfid|iterative deepening(?: depth first| dfs)?",
    "dfs": r"dfs|depth first",
    "breadth": r"bread?th first|breadth|brfs",
    "bfs": r"greedy|best first|gbfs|befs",
    "ucs": r"ucs|uniform(?: cost)?|dijkstra(?:\W?s)?|lowest cost first",
    EITHER_BFS: r"bfs",
}
_PARTS = {
    "path_and_cost": r"path (?:and|&|with) (?:its )?cost",
    OTHER: r"costs?|length|open|closed|frontier|fringe|queue|stack|score|points|feedback|comments?",
    "order": r"order|expan(?:ded|sions?|ds?)|visited|explored|searched|traversal",
    "path": r"path|route|solution",
}
_FILLERS = (
    r"search|algorithm|graph|answer|of|the|by|for|is|in|its|my|which|are|found|final|returned|"
    r"resulting|shortest|cheapest|optimal|total|nodes?|states?|vertices|list"
)
_REOPENING = re.compile(r"(?i)\b(with|without|no)\W+re-?open")
_NUMBERING = r"^\W*(?:q(?:uestion)? ?)?(?:\d+[a-z]?\b\W*)*(?:[a-z]\))?"
_FORMULA = r"(?-i:\b[fghn]\b)|\bfrom \S+ to \S+"  # These may be in a caption, and are no answer.
_LONGEST_CAPTION = 200


def _whole(pattern: str) -> str:
    """A pattern that matches whole words. A star needs no gap after it, as in A*SBG."""
    return r"(?<![^\W_])(?:" + pattern.replace(" ", r"[ _-]*") + r")(?:(?<=\*)|(?![^\W_]))"


_TERMS = _SEARCHES | _PARTS
_TERM = re.compile("|".join(f"(?P<{key}>{_whole(text)})" for key, text in _TERMS.items()), re.I)
_KNOWN = _whole("|".join([*_TERMS.values(), _FILLERS]))
_KNOWN_BEGINNING = re.compile(rf"(?i){_NUMBERING}(?:[\W_]*{_KNOWN})+[ )]*[:=]?")
_CAPTION_WORDS = re.compile(f"(?i){_NUMBERING}|{_KNOWN}|{_FORMULA}")


class Caption(NamedTuple):
    """The search, the part and the rule of reopening that a caption names, or else None."""

    algorithm: str | None
    part: str | None
    reopens: bool | None = None


def split_caption(line: str, names: VertexNames) -> tuple[Caption, str] | None:
    """Split a line into its caption and the rest. None if it does not begin with a caption.

    A caption ends at a colon, or else with the last word that captions are made of.
    """
    head, colon, _ = line[:_LONGEST_CAPTION].partition(":")
    vertices, others = names.words(_CAPTION_WORDS.sub(" ", head))
    if colon and len(vertices) < 2 and _TERM.search(head):
        head += colon
    elif known := _KNOWN_BEGINNING.match(line[:_LONGEST_CAPTION]):
        head, others = known[0], []
    else:
        return None
    caption = caption_in(head)
    rest = line[len(head) :]
    # In "astr path:" or "hill-climbing path:", the other words name a search that we do not know.
    if caption is None or (others and not caption.algorithm):
        return None
    words = names.words(rest)
    is_prose = len(words.others) > len(words.vertices) and not NO_PATH.fullmatch(rest)
    if is_prose and (others or not colon):
        return None  # A sentence that only mentions a search.
    return caption, rest


def caption_in(text: str) -> Caption | None:
    """What these words name. None if they name nothing, or two searches."""
    terms = {term.lastgroup for term in _TERM.finditer(text[:_LONGEST_CAPTION])}
    if terms & BFS_MEANINGS:
        terms.discard(EITHER_BFS)  # As in "Greedy BFS".
    searches = [key for key in _SEARCHES if key in terms]
    if not terms or len(searches) > 1:
        return None
    part = next((key.removesuffix("_and_cost") for key in _PARTS if key in terms), None)
    rule = _REOPENING.search(text)
    return Caption(searches[0] if searches else None, part, rule and rule[1].lower() == "with")
