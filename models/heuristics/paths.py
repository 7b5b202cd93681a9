"""Running code on all states at once: at an ``if`` take both ways, and then join them again.

A path is the conditions that lead to a place in the code, with the memory there. Nothing is ever
raised. The condition under which Python would raise is noted, to be proved impossible later.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from .logic import all_of, negated
from .outside import Admissions
from .terms import FALSE, TRUE, Sum, Untranslatable, serial
from .values import Box, Entries, Entry, Stream, Value, any_present, possible

MOST_STEPS = 1_500_000
_STEPS_BETWEEN_TICKS = 2_000
_FORK_STEPS, _QUESTION_STEPS, _HARD_QUESTION_STEPS = 10, 1_000, 250_000
UNSET = object()


class DeadEnd(Exception):
    """No state goes on from here: all have returned, left the loop, or raised."""


class Line(NamedTuple):
    """A place in the user's code."""

    function: Any
    number: int


@dataclass(eq=False)
class Local:
    """A variable of one call. Like a box it holds ``initial`` until a path stores another value."""

    initial: Value = UNSET
    born: int = field(default_factory=serial.__next__)


class Scope(NamedTuple):
    """What one call or one comprehension sees. ``home`` is the real function around it."""

    home: Any
    variables: dict[str, Local | None]  # None for a name that is declared global.
    calls: tuple[tuple[object, int], ...] = ()  # Each open call's code, and its path's length.


Memory = dict[Local | Box, Any]


class Path(NamedTuple):
    """``memory`` maps each variable and box that has changed to what it holds."""

    conditions: tuple[Sum, ...]
    memory: Memory


class Hazard(NamedTuple):
    """A way to fail: on the states where the condition holds, the function gives no number."""

    condition: Sum
    what: str
    line: Line


@dataclass(eq=False)
class Either:
    """A variable's two values after a join. They are merged only if it is read again."""

    condition: Sum
    then: Any
    otherwise: Any
    merged: tuple[Any, Sum] | None = None


@dataclass
class Watch:
    """A guard on a generator, a sort key or a cached call, which must not change older data.

    It may change only the variables and boxes made after these serial numbers. ``read`` records
    the older ones that it has read.
    """

    variables_from: int
    boxes_from: int
    read: set[Local | Box]


class Run:
    """The path that is being followed, and what has been noted on all paths so far."""

    def __init__(self, tick: Callable[[int], None], is_possible: Callable[[Sum], bool]) -> None:
        self.path = Path((), {})
        self.line = Line(None, 0)
        self.scope = Scope(None, {})
        self.admissions = Admissions()
        self.exits: list[tuple[str, Path]] = []  # Waiting at a break, continue or return.
        self.hazards: dict[object, Hazard] = {}
        self.branches: dict[object, Sum] = {}
        self.copies = 0  # Of mutable containers, made by merging.
        self._is_possible = is_possible
        self._watches: list[Watch] = []
        self._tick, self._steps, self._next_tick = tick, 0, 0

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        """Call a function. The interpreter knows how."""
        raise NotImplementedError

    def spend(self, steps: int) -> None:
        """Count work, so that code which unrolls without end is refused."""
        self._steps += steps
        if self._steps >= self._next_tick:
            self._next_tick = self._steps + _STEPS_BETWEEN_TICKS
            self._tick(self._steps)
            if self._steps > MOST_STEPS:
                raise Untranslatable(f"the code unrolls to over {MOST_STEPS:,} steps")

    def fails_if(self, condition: Sum, what: str) -> None:
        """Note that Python raises here under this condition."""
        if condition is FALSE:
            return
        reached = all_of([*self.path.conditions, condition])
        if reached is not FALSE:
            self.hazards.setdefault(reached.key, Hazard(reached, what, self.line))
        if condition is TRUE:
            raise DeadEnd

    def fail(self, what: str) -> NoReturn:
        """Note that Python raises here, whatever the state."""
        self.fails_if(TRUE, what)
        raise DeadEnd

    def stop_if_impossible(self) -> None:
        """Ask the solver whether any state gets here. That ends loops which bounds cannot."""
        self.spend(_QUESTION_STEPS)
        try:
            if self.path.conditions and not self._is_possible(all_of(self.path.conditions)):
                raise DeadEnd
        except Untranslatable:  # Too hard to say. Going on is safe, and bounds may yet end it.
            self.spend(_HARD_QUESTION_STEPS)

    def load(self, key: Local | Box) -> Any:
        """Read a variable or box from this path's memory. It may be an unmerged ``Either``."""
        for watch in self._watches:
            if type(key) is Box or key.born < watch.variables_from:
                watch.read.add(key)
        return self.path.memory.get(key, key.initial)

    def store(self, key: Local | Box, stored: Any) -> None:
        """Change this path's memory. Other paths keep theirs."""
        for watch in self._watches[-1:]:
            if key.born < (watch.boxes_from if type(key) is Box else watch.variables_from):
                raise Untranslatable(
                    "a generator, key or cached function changes something outside it"
                )
        conditions, memory = self.path
        self.spend(len(memory) // 100)
        self.path = Path(conditions, memory | {key: stored})

    def forget(self, variables: Container[Local]) -> None:
        """Drop the variables of a scope that has ended."""
        memory = {key: held for key, held in self.path.memory.items() if key not in variables}
        self.path = Path(self.path.conditions, memory)

    def watched(self, work: Callable[[], Any]) -> tuple[Any, Memory]:
        """Do work that must change nothing older than itself. Also gives what it read."""
        now = next(serial)
        self._watches.append(watch := Watch(now, now, set()))
        try:
            result = work()
        finally:
            self._watches.pop()
        return result, {key: self.load(key) for key in watch.read}

    def hand_over(self, item: Value) -> Value:
        """Yield a generator's item. Its reader may see any box so far, so none may change."""
        self._watches[-1].boxes_from = next(serial)
        return item

    def lazily(self, work: Callable[[], Entries]) -> Stream:
        """Work out a generator's items now, and record what they depend on."""
        return Stream(*self.watched(work))

    def require_unchanged(self, stream: Stream) -> None:
        """Refuse a stream if something that its items depend on has changed."""
        if any(self.load(key) is not stored for key, stored in stream.read.items()):
            raise Untranslatable("something changes while a loop or generator still reads it")

    def fork(
        self, condition: Sum, then: Callable[[], Any], otherwise: Callable[[], Any]
    ) -> list[Any]:
        """Take both ways and join them. Gives the results of those that came through."""
        if not condition.terms:
            return [then() if condition is TRUE else otherwise()]
        start, mark, ends, results = self.path, len(self.exits), [], []
        for holds, way in (condition, then), (negated(condition), otherwise):
            conditions = (*start.conditions, holds)
            self.spend(_FORK_STEPS + len(conditions))
            if (reached := all_of(conditions)) is not FALSE:
                self.branches[reached.key] = reached
                self.path = Path(conditions, start.memory)
                with suppress(DeadEnd):
                    results.append(way())
                    ends.append(self.path)
        self.join(start, mark, ends)
        return results

    def only_if(self, condition: Sum, work: Callable[[], Any]) -> list[Any]:
        """An ``if`` with no ``else``. Gives a list of the work's result, if it came through."""
        found: list[Any] = []
        self.fork(condition, lambda: found.append(work()), lambda: None)
        return found

    def leave(self, how: str) -> NoReturn:
        """Break, continue or return: this path waits until its loop or function collects it."""
        self.exits.append((how, self.path))
        raise DeadEnd

    def through(
        self, how: str, work: Callable[[], Any], then: Callable[[], Any] = lambda: None
    ) -> None:
        """Do the work and ``then``, and join that end with the paths that left the work by ``how``.

        ``then`` is a loop's ``else``, in which a ``break`` belongs to the loop around.
        """
        start, mark, ends = self.path, len(self.exits), []
        with suppress(DeadEnd):
            try:
                work()
            finally:
                left = self.exits[mark:]
                self.exits[mark:] = [(way, path) for way, path in left if way != how]
            then()
            ends.append(self.path)
        self.join(start, mark, [path for way, path in left if way == how] + ends)

    def join(self, start: Path, mark: int, ends: list[Path]) -> None:
        """Merge the paths that parted after ``start`` into one.

        ``mark`` is how many exits were waiting at ``start``. If there are more now, some states
        have left, and the merged path holds only for the others.
        """
        depth, some_left = len(start.conditions), len(self.exits) > mark
        if len(ends) == 1:
            self.path = ends[0] if some_left else Path(start.conditions, ends[0].memory)
            return
        ways = possible(Entry(all_of(own[depth:]), memory) for own, memory in ends)
        if not ways:
            raise DeadEnd
        memory = ways[-1].item
        for condition, own in reversed(ways[:-1]):
            self.spend(len(own) // 10)
            memory = _joined(condition, own, memory)
        arrived = (any_present(ways),) if some_left else ()
        self.path = Path(start.conditions + arrived, memory)


def _joined(condition: Sum, then: Memory, otherwise: Memory) -> Memory:
    """The memory that is ``then`` where the condition holds."""
    if then is otherwise:
        return then
    memory = then | otherwise
    for key in memory:
        first, second = then.get(key, key.initial), otherwise.get(key, key.initial)
        if first is not second:
            memory[key] = Either(condition, first, second)
    return memory
