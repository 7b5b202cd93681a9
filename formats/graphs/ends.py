"""Which columns of an edge table hold the two ends, as far as their names tell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError

_USUAL_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"))
_OTHER_ENDS = (
    (
        r"(source|from|src|origin)( .*|node.*|id)?",
        r"(target|to|dst|dest|destination)( .*|node.*|id)?",
    ),
    (r"start( .*)?", r"(end|finish)( .*)?"),
    ("tail", "head"),
    ("parent", "child"),
    ("person|user|name|node|vertex", "friend|follower|follows|neighbou?r"),
    ("u", "v"),
)


class Header(NamedTuple):
    """A name for each column, and where the two ends are."""

    names: list[str]
    tail: int = 0
    head: int = 1


def stated_header(names: list[str]) -> Header:
    """The header that ``--columns`` gives."""
    if header := usual_ends(names) or other_ends(names):
        return header
    raise InputError(f"--columns: expected from and to among them, found {','.join(names)}")


def usual_ends(names: list[str]) -> Header | None:
    """The header, if it has source and target, or from and to."""
    return _named_pair(names, _USUAL_ENDS)


def other_ends(names: list[str]) -> Header | None:
    """The header, if it has a pair that vertices could be called too, such as parent and child."""
    return _named_pair(names, _OTHER_ENDS) or _numbered_pair(names)


def column_key(name: str) -> str:
    """A column's name without its case and punctuation."""
    return re.sub(r"[\W_]+", " ", name.lower()).strip()


def _named_pair(names: list[str], pairs: Sequence[tuple[str, str]]) -> Header | None:
    """The header, if its names hold one of these pairs of patterns for the two ends."""
    keys = [column_key(name) for name in names]
    for pair in pairs:
        tails, heads = ([at for at, key in enumerate(keys) if re.fullmatch(p, key)] for p in pair)
        if tails and heads:
            return Header(names, tails[0], heads[0])
    return None


def _numbered_pair(names: list[str]) -> Header | None:
    """The header, if it has a pair such as city1,city2 or person_a,person_b."""
    keys = [column_key(name) for name in names]
    for at, key in enumerate(keys):
        partner = key[:-1] + {"1": "2", "a": "b"}.get(key[-1:], "?")
        if len(key) > 1 and partner in keys:
            return Header(names, at, keys.index(partner))
    return None
