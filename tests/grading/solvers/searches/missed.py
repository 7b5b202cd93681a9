"""Searches whose faults need unusual graphs. `python missed.py` shows each fault."""

import heapq
import math


def split_start(problem):
    """set(start) is a set of letters, which is right only for one-letter names."""
    g, via, waiting = {problem.start: 0}, {problem.start: None}, set(problem.start)
    while waiting:
        here = min(waiting, key=lambda s: g[s] + problem.heuristic(s))
        waiting.remove(here)
        if problem.is_goal(here):
            path = [here]
            while via[path[-1]] is not None:
                path.append(via[path[-1]])
            return path[::-1]
        for _, there, cost in problem.successors(here):
            if g[here] + cost < g.get(there, math.inf):
                g[there], via[there] = g[here] + cost, here
                waiting.add(there)
    return None


def last_parallel_move(problem):
    """Of two moves to the same state it keeps the last, not the cheaper."""
    heap, done = [(0, [problem.start])], set()
    while heap:
        g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path, g
        if path[-1] not in done:
            done.add(path[-1])
            for there, cost in {s: c for _, s, c in problem.successors(path[-1])}.items():
                heapq.heappush(heap, (g + cost, [*path, there]))
    return None


class TwoWays:
    start = "home"

    def is_goal(self, state):
        return state == "work"

    def heuristic(self, state):
        return 0

    def successors(self, state):
        return [("walk", "work", 1), ("ride", "work", 2)] if state == "home" else []


if __name__ == "__main__":
    print(last_parallel_move(TwoWays()), "but the optimum is 1")
    split_start(TwoWays())  # KeyError
