"""Correct searches in common conventions."""

import heapq


def pairs(graph, start, goal):
    heap, done = [(0, [start])], set()
    while heap:
        g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path, g
        if path[-1] not in done:
            done.add(path[-1])
            for there, cost in graph[path[-1]]:
                heapq.heappush(heap, (g + cost, [*path, there]))
    return None, float("inf")


def _solve(problem):
    heap, done = [(0, [problem.start])], set()
    while heap:
        g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path, g
        if path[-1] not in done:
            done.add(path[-1])
            for _, there, cost in problem.successors(path[-1]):
                heapq.heappush(heap, (g + cost, [*path, there]))
    return None


class NoPath(Exception):
    pass


def raises(problem):  # as networkx says no path
    if found := _solve(problem):
        return found
    raise NoPath


def cost_only(problem):
    found = _solve(problem)
    return found[1] if found else -1


def with_counts(problem):  # path, then two statistics
    found = _solve(problem)
    return (found[0] if found else None), 7, 9


def with_one_count(problem):  # path, then a statistic
    found = _solve(problem)
    return (found[0] if found else None), 7


def without_start(problem):
    found = _solve(problem)
    return found[0][1:] if found else None
