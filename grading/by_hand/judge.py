"""Judge an order or a path that was worked by hand, and say where and why it goes wrong."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ...puzzles.errors import flag
from ..findings import Finding, finding
from .methods import Mistake, StatedRules, mistakes, right_methods
from .open_list import GraphTask, Lists, Method, Vertices
from .replay import Followed, finds, follow, gives

_TIE_WORK = 2_000_000  # Steps times vertices, in trying the ties for one path.
_MISTAKE_STEPS = 300  # Steps in trying them for a mistake, which only words the feedback.
_LISTED = 20


class Judge:
    """Judges the answers for one search of one graph. Its findings do not yet name a file."""

    def __init__(self, task: GraphTask, algorithm: str, rules: StatedRules) -> None:
        self._task = task
        self._rights = right_methods(algorithm, rules)
        self._mistakes = list(mistakes(algorithm, self._rights))
        self._most_steps = _TIE_WORK // (len(task.edges) + 20)

    def followed(self, order: Vertices) -> Followed:
        """Follow an order by the right method that agrees with it furthest."""
        tries = (follow(self._task, method, order) for method in self._rights)
        return max(tries, key=lambda followed: (followed.is_right, followed.steps))

    def order(self, order: Vertices, path: Vertices | None) -> Finding | None:
        """Find an order's first wrong step. The author's ``path`` helps to tell the cause."""
        followed = self.followed(order)
        if followed.is_right:
            return None
        message = wrong_step(followed, order)
        cause = self._mistake(lambda method: follow(self._task, method, order).is_right)
        if path is not None:
            cause = self._mistake(lambda method: gives(self._task, method, order, path)) or cause
        if not cause and not self._form_fault(order) and self._is_found(order):
            message += ". This is the path, and the order lists every vertex that is taken"
            return finding("", "wrong-order", message, cause="path-for-order")
        return _explained("wrong-order", message, cause)

    def path(self, path: Vertices, order: Vertices | None) -> Finding | None:
        """Find what is wrong with a path. It passes if any choice of ties finds it."""
        if fault := self._form_fault(path):
            return finding("", "wrong-path", fault)
        if order and any(gives(self._task, method, order, path) for method in self._rights):
            return None
        found = self._is_found(path)
        if found is None:
            message = f"there are too many ties to try; give {flag('tie-break')}"
            return finding("", "unchecked", message)
        if found:
            return None
        if order:
            cause = self._mistake(lambda method: gives(self._task, method, order, path))
        else:
            cause = self._mistake(lambda method: finds(self._task, method, path, _MISTAKE_STEPS))
        claim = shortened(path, " -> ") or "'no path'"
        return _explained("wrong-path", f"{claim} is not what this search finds", cause)

    def _is_found(self, path: Vertices) -> bool | None:
        """Whether a right method finds the path; None if a limit left that open."""
        verdict: bool | None = False
        for method in self._rights:
            if found := finds(self._task, method, path, self._most_steps):
                return True
            if found is None:
                verdict = None
        return verdict

    def _mistake(self, fits: Callable[[Method], bool | None]) -> Mistake | None:
        """The first known mistake that gives the answer."""
        return next((one for one in self._mistakes if any(map(fits, one.methods))), None)

    def _form_fault(self, path: Vertices) -> str | None:
        """Why these vertices are no path from the start to a goal."""
        task = self._task
        if path and (path[0] != task.start or path[-1] not in task.goals):
            return f"expected it to begin at {task.start} and end at a goal"
        for tail, head in pairwise(path):
            if head not in task.edges[tail]:
                return f"no edge leads from {tail} to {head}"
        return None


def wrong_step(followed: Followed, order: Vertices) -> str:
    """What was taken at the first wrong step, what should have been, and the open list there."""
    lists = followed.lists
    step = followed.steps + 1
    taken = (
        f"step {step} is missing" if step > len(order) else f"step {step} takes {order[step - 1]}"
    )
    if followed.goal or not lists.open:
        return f"{taken}, but the search has ended"
    allowed = shortened(sorted({entry.vertex for entry in lists.choices()}), " or ")
    return f"{taken}, but {allowed} comes next. {_open_list(lists)}"


def _open_list(lists: Lists) -> str:
    """The open list, best first, with the numbers that order it."""
    method = lists.method
    entries = lists.best_first()
    f = f"g + {method.weight:g} h" if method.weight != 1 else method.f
    title = "The stack, top first," if method.stack else f"The open list, by {f},"
    texts = [f"{entry.vertex} [{entry.f:.6g}]" if method.f else entry.vertex for entry in entries]
    return f"{title} is {shortened(texts, ', ')}"


def _explained(code: str, message: str, mistake: Mistake | None) -> Finding:
    """The finding, with the known mistake behind it if there is one."""
    if not mistake:
        return finding("", code, message)
    message += f". The answer fits a search that {mistake.words}"
    return finding("", code, message, cause=mistake.cause)


def shortened(texts: Sequence[str], between: str) -> str:
    """Join the first few texts, and say how many more there are."""
    if len(texts) > _LISTED:
        texts = [*texts[:_LISTED], f"{len(texts) - _LISTED:,} more"]
    return between.join(texts)
