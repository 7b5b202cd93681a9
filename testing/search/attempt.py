"""One way of posing cases to a search, and what came of it."""

import re
from dataclasses import dataclass, field
from typing import Any

from .case import SearchCase
from .convention import Convention
from .family import Family
from .flags import SearchFlags
from .graphs.family import Graphs
from .grids.family import Grids, possible_rules
from .posing import GRID_NAMES, HEURISTIC_NAMES, Posing
from .replies import Reply
from .styles import LACKS

_WRONG_TYPE = re.compile("raised (Type|Attribute)Error")


@dataclass
class Attempt:
    """``convention`` is None until some reading of the replies makes sense."""

    posing: Posing
    family: Family[Any]
    replies: dict[SearchCase, Reply] = field(default_factory=dict)
    failures: dict[SearchCase, str] = field(default_factory=dict)
    convention: Convention | None = None
    marks: int = 0
    doubt: str | None = None

    @property
    def asked_h(self) -> bool:
        return any(reply.asked_h for reply in self.replies.values())

    @property
    def is_in_style(self) -> bool:
        return not any(LACKS in failure for failure in self.failures.values())

    def promise(self, on_grid: bool) -> tuple[int, ...]:
        """Without marks, one that got replies, or at least gave the right types, came nearer."""
        returned = sum(not reply.raised for reply in self.replies.values())
        is_likely = self.is_in_style and self.posing.on_grid == on_grid
        is_well_typed = not any(map(_WRONG_TYPE.search, self.failures.values()))
        return self.marks, self.doubt is not None, returned, is_likely, is_well_typed


def family_for(posing: Posing, flags: SearchFlags) -> Family[Any]:
    """The cases that can be posed in this way."""
    uses = posing.uses
    if posing.on_grid:
        has_own_moves = posing.is_program or bool(uses & GRID_NAMES)
        rules = possible_rules(flags.moves, flags.diagonal)
        is_guessed = flags.wall is None and not posing.is_program
        return Grids(rules if has_own_moves else rules[:1], has_own_moves and is_guessed)
    has_one_goal = "goal" in uses or posing.style == "aima"
    return Graphs(
        consistent=flags.consistent,
        informed=posing.is_program or bool(uses & HEURISTIC_NAMES),
        weighted=not posing.is_costless,
        fractions=not posing.is_program,
        several_goals=bool(uses & {"goals", "problem"}) and not has_one_goal,
        numbered=posing.numbered,
    )
