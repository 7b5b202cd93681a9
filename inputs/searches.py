"""Versions of A*, to try with ``boardproof test search inputs/searches.py:NAME``."""

import heapq
import math


def astar(problem):
    open_list, best_g = [(0, 0, [problem.start])], {problem.start: 0}
    while open_list:
        _, g, path = heapq.heappop(open_list)
        if problem.is_goal(path[-1]):
            return path
        for _, state, cost in problem.successors(path[-1]):
            if g + cost < best_g.get(state, math.inf):
                best_g[state] = g + cost
                f = g + cost + problem.heuristic(state)
                heapq.heappush(open_list, (f, g + cost, [*path, state]))
    return None


def closed_list_astar(problem):
    """Wrong where the heuristic is admissible but not consistent."""
    open_list, closed = [(0, 0, [problem.start])], set()
    while open_list:
        _, g, path = heapq.heappop(open_list)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, state, cost in problem.successors(path[-1]):
                f = g + cost + problem.heuristic(state)
                heapq.heappush(open_list, (f, g + cost, [*path, state]))
    return None


def tree_astar(problem):
    """Remembers no state, so it follows a cycle for ever where there is no path."""
    open_list = [(0, 0, [problem.start])]
    while open_list:
        _, g, path = heapq.heappop(open_list)
        if problem.is_goal(path[-1]):
            return path
        for _, state, cost in problem.successors(path[-1]):
            f = g + cost + problem.heuristic(state)
            heapq.heappush(open_list, (f, g + cost, [*path, state]))
    return None


def grid_astar(grid, start, goal):
    """Four moves, on rows of 0 (free) and 1."""
    open_list, best_g = [(0, 0, [start])], {start: 0}
    while open_list:
        _, g, path = heapq.heappop(open_list)
        row, column = path[-1]
        if (row, column) == goal:
            return path
        for r, c in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
            is_free = 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0
            if is_free and g + 1 < best_g.get((r, c), math.inf):
                best_g[r, c] = g + 1
                f = g + 1 + abs(r - goal[0]) + abs(c - goal[1])
                heapq.heappush(open_list, (f, g + 1, [*path, (r, c)]))
    return None
