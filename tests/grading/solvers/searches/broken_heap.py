"""Takes an entry out of a heap with list.remove and does not mend the heap.

`python broken_heap.py` shows a wrong answer.
"""

import heapq
import math
from typing import ClassVar


class Entry:
    def __init__(self, f, g, path):
        self.f, self.g, self.path = f, g, path

    def __lt__(self, other):
        return self.f < other.f


def search(problem, mend=False):
    first = Entry(0, 0, [problem.start])
    heap, best = [first], {problem.start: first}
    while heap:
        top = heapq.heappop(heap)
        if problem.is_goal(top.path[-1]):
            return top.path, top.g
        for _, there, cost in problem.successors(top.path[-1]):
            old, g = best.get(there), top.g + cost
            if g < (old.g if old else math.inf):
                if old in heap:
                    heap.remove(old)
                    if mend:
                        heapq.heapify(heap)
                best[there] = Entry(g + problem.heuristic(there), g, [*top.path, there])
                heapq.heappush(heap, best[there])
    return None


class Case:
    start = 0
    moves: ClassVar = {
        0: {1: 16, 7: 12, 8: 12, 12: 11},
        2: {13: 1},
        4: {2: 4, 3: 9, 9: 6},
        7: {11: 15},
        8: {4: 1},
        10: {13: 4},
        12: {9: 14, 10: 4, 13: 11},
    }

    def is_goal(self, state):
        return state == 13

    def heuristic(self, state):
        return 0

    def successors(self, state):
        return [(f"to {s}", s, c) for s, c in self.moves.get(state, {}).items()]


if __name__ == "__main__":
    print(search(Case()), "mended:", search(Case(), mend=True))
