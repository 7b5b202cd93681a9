"""Everything that a search's return value could mean, as plain data that can leave the worker.

Which of the meanings is the answer is for ``answer_format`` to say.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ....graph.costs import as_number
from ..loading import as_total, shown
from .case import SearchCase, State, Steps

# A part of a value, as the indexes, keys or attributes that lead to it. () is the whole.
Where = tuple[object, ...]
AT_GOAL, PARENTS, PRINTED = "[goal]", "[parents]", "[printed]"
WORD = re.compile(r"(?<![\w)\]<-])-\d+|\w+")  # The dashes of 1-2 and 1<-2 are punctuation.
REFUSAL = re.compile(
    r"(?i)\b(no|not|none|null|cannot|fail\w*|cutoff|unreach\w*|impossible)\b|n't|no.?path"
)
_ONE_NUMBER = re.compile(r"(?:.*: *)?(\d+(\.\d+)?)")  # Perhaps after a caption.
_ABSENT = object()
_MOST_ITEMS, _MOST_PARTS, _DEEPEST = 100_000, 8, 2
_STATE_NAMES = ("state", "position", "pos", "name", "id", "node", "vertex")
_PARENT_NAMES = ("parent", "parent_node", "prev_node", "previous", "prev", "father")
_CELL_NAMES = (("row", "col"), ("x", "y"))

# A list of a problem's actions as its states and its cost, or None if it is no such list.
Actions = Callable[[Sequence[Any]], tuple[Steps, float] | None]


@dataclass
class Reply:
    """``blanks`` are the parts that could say "no path", and ``spent`` what actions add up to."""

    shown: str
    paths: dict[Where, Steps] = field(default_factory=dict)
    numbers: dict[Where, float] = field(default_factory=dict)
    blanks: set[Where] = field(default_factory=set)
    spent: dict[Where, float] = field(default_factory=dict)
    failed: bool = False  # Then ``shown`` says how.
    raised: str | None = None  # The class of an exception that it raised on purpose.
    order: dict[State, int] = field(default_factory=dict)  # As ``Expansions`` counts them.
    asked_h: bool = False
    lines_run: int = 0
    seconds: float | None = None


def reply_of(returned: Any, case: SearchCase, actions: Actions) -> Reply:
    """Take apart what a function returned."""
    reader = _Reader(case, actions, Reply(shown(returned)))
    reader.explore(returned, ())
    return reader.reply


@dataclass
class _Reader:
    """Fills a reply with the paths, numbers and blanks in a value."""

    case: SearchCase
    actions: Actions
    reply: Reply

    def explore(self, value: Any, where: Where) -> None:
        """Note what the value could be, and then what its parts could."""
        if isinstance(value, Iterator):
            value = list(islice(value, _MOST_ITEMS + 1))
        number = as_total(value)
        if isinstance(value, str) and (found := _ONE_NUMBER.fullmatch(value)):
            self.reply.numbers[where] = float(found[1])  # It may be a path too.
        if value is None or value is False or number in (-1, math.inf):
            self.reply.blanks.add(where)
        if number is not None:
            self.reply.numbers[where] = number
        elif value is not None:
            self._note_path(self._path(value, where), where)
            if self._is_table(value):
                self._note_path(self._by_parents(value), (*where, PARENTS))
            if len(where) < _DEEPEST and where not in self.reply.spent:  # An action has no parts.
                for key, part in self._parts(value):
                    self.explore(part, (*where, key))

    def _note_path(self, path: Steps | None, where: Where) -> None:
        """Note a path, if it is one. An empty one is a blank too."""
        if path == ():
            self.reply.blanks.add(where)
        if path is not None:
            self.reply.paths[where] = path

    def _path(self, value: Any, where: Where) -> Steps | None:
        """The states of a text, of a list, or of a node and its ancestors."""
        if isinstance(value, str):
            words = WORD.findall(value)
            if REFUSAL.search(value):
                return ()
            return self.case.walk(words) or self.case.walk([*value]) or self.case.states_in(words)
        if any(hasattr(value, name) for name in _PARENT_NAMES):
            if REFUSAL.fullmatch(str(getattr(value, "state", ""))):  # As aima's node "failure".
                return ()
            items = _ancestors(value)
        elif isinstance(value, Iterable) and not isinstance(value, Mapping | Set):
            items = list(islice(value, _MOST_ITEMS + 1))
        else:
            return None
        if walk := self.actions(items):
            path, self.reply.spent[where] = walk
            return path
        is_plain = all(isinstance(item, str | int | None) for item in items)
        if is_plain and (cells := self.case.walk(items)):
            return cells
        states = tuple(map(self._state, items))
        return None if None in states or len(states) > _MOST_ITEMS else states

    def _entry(self, table: Any, state: State, default: object = None) -> Any:
        """What a dict, a list or a list of rows has for a state."""
        if isinstance(table, Mapping):
            return table.get(self.case.as_state(state), default)  # On a grid, that may be (x, y).
        try:
            for index in state if isinstance(state, tuple) else (state,):
                table = table[index]
        except Exception:
            return default
        return table

    def _state(self, item: Any) -> State | None:
        """A state, or the one inside a node or a tuple such as (state, cost)."""
        if (state := self.case.as_state(item)) is not None:
            return state
        inside = [getattr(item, name, None) for name in _STATE_NAMES]
        inside += [tuple(getattr(item, name, None) for name in names) for names in _CELL_NAMES]
        # A vertex that is a number cannot be told from the cost beside it.
        if isinstance(item, tuple | list) and len(item) <= 4 and as_number(self.case.start) is None:
            inside += [*item[::-1], item[:2]]
        states = [state for state in map(self.case.as_state, inside) if state is not None]
        return next(filter(self.case.holds, states), next(iter(states), None))

    def _is_table(self, value: Any) -> bool:
        """Whether the value may have an entry for each state."""
        if isinstance(value, Mapping):
            first = self.case.as_state(next(iter(value), self.case.start))
            return first is not None and (not isinstance(first, str) or self.case.holds(first))
        entries = (self._entry(value, state, _ABSENT) for state in self.case.states)
        return not isinstance(value, str) and all(entry is not _ABSENT for entry in entries)

    def _parts(self, value: Any) -> Iterator[tuple[object, Any]]:
        """A table's entry for the goal, and the fields of a short tuple, a dict or an object."""
        if self._is_table(value):
            yield AT_GOAL, self._entry(value, self.case.goals[0])
        elif isinstance(value, Mapping):
            yield from ((str(key), value[key]) for key in islice(value, _MOST_PARTS))
        if isinstance(value, tuple | list) and len(value) <= _MOST_PARTS:
            is_a_board = len(value) > 2 and self.case.as_state(value)  # Its rows are no moves.
            yield from () if is_a_board else enumerate(value)
        fields = getattr(value, "__dict__", {})
        yield from (item for item in fields.items() if item[0] not in _PARENT_NAMES)

    def _by_parents(self, table: Any) -> Steps:
        """The way back from the goal, forwards. It is empty if the goal has no parent."""
        state = self.case.goals[0]
        way = {state: None}
        while state != self.case.start:
            state = self._state(self._entry(table, state))
            if state in (None, -1, (-1, -1)) or state in way:
                break
            way[state] = None
        return tuple(way)[::-1] if len(way) > 1 or self.case.start in way else ()


def _ancestors(node: Any) -> list[Any]:
    """From the root to the node. A loop of parents is followed once round."""
    chain: dict[int, Any] = {}
    while node is not None and id(node) not in chain:
        chain[id(node)] = node
        node = next((getattr(node, name) for name in _PARENT_NAMES if hasattr(node, name)), None)
    return [*chain.values()][::-1]
