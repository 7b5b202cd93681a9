"""A wrong answer that was worked by hand, as page/worked.js draws and replays it.

The lists are those by which the answer was judged, so they break each tie as its author did.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ...grading.by_hand.open_list import Lists, Vertices
from ...grading.by_hand.replay import Worked
from ...graph.costs import short_text
from .packing import pack
from .problem_views import drawing_of

_MOST_STEPS = 100  # That are replayed, up to the wrong one.
# An exercise is laid out once, for all who answered it.
_drawing_of = lru_cache(maxsize=64)(drawing_of)


def packed_answer(worked: Worked) -> str:
    """The graph or grid with its h and the author's vertices, and an order's steps."""
    task, vertices, followed = worked
    view = _drawing_of(task.source, may_crowd=False)
    data = view.drawing | {
        "listed": list(map(task.source.show, view.listed)),
        "cells": {name: view.cell(state) for name, state in task.states.items()},
        "h": {name: short_text(h) for name, h in task.h.items()},
        "answer": vertices,
        "start": task.start,
        "goals": sorted(task.goals),
    }
    if followed:
        method = followed.lists.method
        along = _lists_along(Lists.at_first(task, method), vertices[: followed.steps])
        steps = list(map(_step_data, deque(along, _MOST_STEPS)))
        data |= {"right": followed.steps, "method": (method.f, method.stack), "steps": steps}
    else:
        data["costs"] = [task.edges[tail].get(head) for tail, head in pairwise(vertices)]
    return pack(data)


def _lists_along(lists: Lists, order: Vertices) -> Iterator[Lists]:
    """The first lists, and those after each vertex of a right order unless it is a goal."""
    yield lists
    for vertex in order:
        entry = lists.choice_of(vertex)
        if entry and vertex not in lists.task.goals:
            yield (lists := lists.after(entry))


def _step_data(lists: Lists) -> dict[str, Any]:
    """Both lists, and how many entries at the head of the open one may be taken next."""
    return {
        "open": [(e.path, short_text(e.g), short_text(e.f)) for e in lists.best_first()],
        "choices": len(lists.choices()),
        "closed": list(lists.closed),
    }
