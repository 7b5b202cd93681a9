"""What an answer is called, such as "astar path", "2. Uniform cost" or "Order (DFS)"."""

import re
from typing import NamedTuple

from .vertices import NO_PATH, VertexNames

EITHER_BFS = "BFS"  # Breadth-first or best-first, as two_bfs.py settles.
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
_FORMULA = r"(?-i:\b[fghn]\b)|\ba\b|\bfrom \S+ to \S+"  # A caption may hold these, but no vertex.
_REOPENING = re.compile(r"\b(with|without|no|w/o)\W+re-?open", re.I)
_NUMBERING = re.compile(r"\W*(?:q(?:uestion)?\s*)?(?:\d+[a-z]?\b\W*)*(?:[a-z]\)\W*)?", re.I)


def _whole(pattern: str) -> str:
    """A pattern of whole words. A star needs no gap after it, as in A*SBG."""
    return r"(?<![^\W_])(?:" + pattern.replace(" ", r"[\s_-]*") + r")(?:(?<=\*)|(?![^\W_]))"


_TERMS = _SEARCHES | _PARTS
_TERM = re.compile("|".join(f"(?P<{key}>{_whole(text)})" for key, text in _TERMS.items()), re.I)
_KNOWN = _whole("|".join([*_TERMS.values(), _FILLERS]))
_LEAD = re.compile(rf"(?:[\W_]*{_KNOWN})+[\s)]*[:=]?", re.I)
_NO_VERTEX = re.compile(f"{_KNOWN}|{_FORMULA}", re.I)
_NEXT_PART = re.compile(_whole(r"(?:path|order)(?! cost)") + r"\s*[:=]?", re.I)


class Caption(NamedTuple):
    """None is what a caption does not say."""

    algorithm: str | None
    part: str | None
    reopens: bool | None = None


def split_caption(line: str, names: VertexNames) -> tuple[Caption, str] | None:
    """The caption that a line begins with, and the rest of the line."""
    first = _TERM.search(line)
    if first is None:
        return None
    before = _NUMBERING.sub("", line[: first.start()], count=1)
    if names.count(before)[0] > 1:
        return None
    head, colon, rest = line[first.start() :].partition(":")
    is_cut_by_words = not colon or names.count(_NO_VERTEX.sub(" ", head))[0]
    if is_cut_by_words:
        lead = _LEAD.match(line, first.start())
        head, rest = (lead[0], line[lead.end() :]) if lead else (first[0], line[first.end() :])
    caption = caption_in(head)
    if caption is None:
        return None
    # In "astr path" or "hill-climbing path", the other words name a search that we do not know.
    has_other_words = any(map(str.isalpha, _NO_VERTEX.sub(" ", f"{before} {head}")))
    vertices, others = names.count(rest)
    is_prose = others > vertices and not NO_PATH.fullmatch(rest)
    if is_prose and (is_cut_by_words or has_other_words):
        return None  # It only mentions a search.
    return None if has_other_words and not caption.algorithm else (caption, rest)


def caption_in(text: str) -> Caption | None:
    """What these words name, unless that is nothing, or two searches."""
    terms = {term.lastgroup for term in _TERM.finditer(text)}
    searches = [key for key in _SEARCHES if key in terms]
    if searches in (["breadth", EITHER_BFS], ["bfs", EITHER_BFS]):
        searches.pop()
    if not terms or len(searches) > 1:
        return None
    part = next((key.removesuffix("_and_cost") for key in _PARTS if key in terms), None)
    rule = _REOPENING.search(text)
    return Caption(searches[0] if searches else None, part, rule and rule[1].lower() == "with")


def split_parts(part: str, text: str, names: VertexNames) -> list[tuple[str, str]]:
    """Each part with its text, where one line has both: S A B G, path: S B G."""
    found = _NEXT_PART.search(text)
    if not found or NO_PATH.fullmatch(text) or any(map(_NEXT_PART.search, names.names)):
        return [(part, text)]
    following = "path" if found[0].lower().startswith("path") else "order"
    return [(part, text[: found.start()]), (following, text[found.end() :])]
