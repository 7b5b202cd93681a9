"""A wrong answer that was worked by hand, as page/worked.js draws and replays it.

The lists are those by which the answer was judged, so they break each tie as its author did.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ...grading.by_hand.open_list import Lists, Vertices
from ...grading.by_hand.replay import Followed, Worked
from ...graph.costs import short_text
from ...solve.instances.instance import Instance
from .packing import pack
from .problem_views import ProblemView, with_drawing

_MOST_STEPS = 100  # That are replayed, up to the wrong one.
_ROOM_FOR_H = 6  # In letters.


def packed_answer(worked: Worked) -> str:
    """The graph or grid with its h and the author's vertices, and an order's steps."""
    task, vertices, followed = worked
    view = _drawing(task.source)
    data = view.extras | {
        "listed": list(map(view.show, view.listed)),
        "cells": view.cell and {name: view.cell(state) for name, state in task.states.items()},
        "h": {name: short_text(h) for name, h in task.h.items()},
        "answer": vertices,
        "start": task.start,
        "goals": sorted(task.goals),
    }
    if followed:
        data["right"] = followed.steps
        data["method"] = followed.lists.method.f, followed.lists.method.stack
        data["steps"] = list(map(_step_data, deque(_lists_along(followed, vertices), _MOST_STEPS)))
    else:
        data["costs"] = [task.edges[tail].get(head) for tail, head in pairwise(vertices)]
    return pack(data)


@lru_cache(maxsize=64)
def _drawing(instance: Instance) -> ProblemView:
    """The drawing of an exercise, which is laid out once for all who answered it."""
    return with_drawing(ProblemView("", instance.show, lambda state: None), instance, _ROOM_FOR_H)


def _lists_along(followed: Followed, order: Vertices) -> Iterator[Lists]:
    """The lists before each right step, and before the wrong one unless a goal has ended all."""
    lists = Lists.at_first(followed.lists.task, followed.lists.method)
    yield lists
    for vertex in order[: followed.steps]:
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
