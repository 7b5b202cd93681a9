"""To most students BFS is breadth-first, and in our own commands it is best-first.

It gets the one meaning that all else leaves it, and never the one by which the answer would pass.
"""

from collections.abc import Collection, Sequence

from ...graph.algorithms import ALGORITHMS
from ..findings import Finding
from .captions import EITHER_BFS
from .scripts import Script

_MEANINGS = frozenset({"breadth", "bfs"})
_TWO_MEANINGS = (
    "BFS may be breadth-first or best-first; write breadth or greedy, or mark with an --algorithm "
    "that lists just one of them"
)


def settle_bfs(scripts: Sequence[Script], searches: Collection[str], has_h: bool) -> None:
    """Rename each answer for BFS, or else make it a finding. ``searches`` are those of the flag."""
    named = [{answer.algorithm for answer in script.answers} for script in scripts]
    users = [(one, own) for one, own in zip(scripts, named, strict=True) if EITHER_BFS in own]
    by_class = {name for _, own in users if len(_MEANINGS - own) == 1 for name in _MEANINGS - own}
    hints = [searches, by_class, set().union(*named), () if has_h else {"breadth"}]
    for script, own in users:
        meanings = _MEANINGS - own  # An author who also writes greedy does not mean that.
        for hint in hints:
            meanings = meanings.intersection(hint) or meanings
        _rename(script, min(meanings) if len(meanings) == 1 else None)


def _rename(script: Script, meaning: str | None) -> None:
    """Say what BFS was taken for, or that it could not be marked."""
    unsettled = [answer for answer in script.answers if answer.algorithm == EITHER_BFS]
    place = unsettled[0].file, unsettled[0].line
    if meaning is None:
        script.answers = [answer for answer in script.answers if answer.algorithm != EITHER_BFS]
        script.findings.append(
            Finding(*place, "unreadable", "error", _TWO_MEANINGS, len(unsettled))
        )
        return
    message = f"understood, but BFS was taken for {ALGORITHMS[meaning].title}"
    script.findings.append(Finding(*place, "dialect", "note", message))
    for answer in unsettled:
        answer.algorithm = meaning
