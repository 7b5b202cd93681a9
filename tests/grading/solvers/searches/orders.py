"""Searches that differ as real ones do. Each is right, up to the line that says otherwise."""

import copy
import heapq
import itertools
import math
import queue
from collections import deque
from functools import cache


def _back(parents, state):
    return [] if state is None else [*_back(parents, parents[state]), state]


def _best_first(graph, start, goal, key):
    heap, best = [(key(0, start), 0, start, [start])], {start: 0}
    while heap:
        _, g, v, path = heapq.heappop(heap)
        if v == goal:
            return path
        for w, cost in graph[v]:
            if g + cost < best.get(w, math.inf):
                best[w] = g + cost
                heapq.heappush(heap, (key(g + cost, w), g + cost, w, [*path, w]))


def astar_expands_stale_entries(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: g + h[v])


def astar_prefers_low_h(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: (g + h[v], h[v]))


def astar_counts_the_moves_of_children(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: (g + h[v], -len(graph[v])))


def astar_skips_stale_entries_newest_first(graph, h, start, goal):
    tick, best, parents = itertools.count(0, -1), {start: 0}, {start: None}
    frontier = queue.PriorityQueue()
    frontier.put((0, next(tick), 0, start))
    while not frontier.empty():
        *_, g, v = frontier.get()
        if g > best[v]:
            continue
        if v == goal:
            return _back(parents, v)
        for w in graph[v]:
            if g + graph[v][w] < best.get(w, math.inf):
                best[w], parents[w] = g + graph[v][w], v
                frontier.put((best[w] + h(w), next(tick), best[w], w))


def astar_decreases_keys_and_reads_before_the_goal_test(graph, h, start, goal):
    waiting, g, parents = {start}, {start: 0}, {start: None}
    while waiting:
        v = min(waiting, key=lambda v: g[v] + h[v])
        waiting.remove(v)
        moves = sorted(graph[v])
        if v == goal:
            return _back(parents, v)
        for w, cost in moves:
            if g[v] + cost < g.get(w, math.inf):
                g[w], parents[w] = g[v] + cost, v
                waiting.add(w)


def astar_tree_search(problem):
    heap = [(0, 0, [problem.start])]
    while heap:
        _, g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        for _, w, cost in problem.successors(path[-1]):
            if w not in path:
                heapq.heappush(
                    heap, (g + cost + problem.heuristic(w), g + cost, [*path, w])
                )


def astar_pathmax(graph, h, start, goal):
    heap, best = [(h[start], 0, [start])], {start: 0}
    while heap:
        f, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path
        for w, cost in graph[path[-1]]:
            if g + cost < best.get(w, math.inf):
                best[w] = g + cost
                heapq.heappush(heap, (max(f, g + cost + h[w]), g + cost, [*path, w]))


def astar_reads_its_path_again(graph, h, start, goal):
    if path := astar_prefers_low_h(graph, h, start, goal):
        return path, sum(
            min(c for x, c in graph[v] if x == w) for v, w in itertools.pairwise(path)
        )


def ucs_reads_neighbours_twice_and_drops_dead_ends(graph, start, goal):
    heap, closed = [(0, [start])], set()
    while heap:
        g, path = heapq.heappop(heap)
        if (v := path[-1]) == goal:
            return path
        if v not in closed:
            closed.add(v)
            for w in [w for w, _ in graph[v] if graph[w] or w == goal]:
                heapq.heappush(
                    heap, (g + min(c for x, c in graph[v] if x == w), [*path, w])
                )


def dijkstra_to_every_vertex(matrix, start):
    distance, left = [math.inf] * len(matrix), set(range(len(matrix)))
    distance[start] = 0
    while left:
        left.remove(v := min(left, key=distance.__getitem__))
        for w in range(len(matrix)):
            if matrix[v][w]:
                distance[w] = min(distance[w], distance[v] + matrix[v][w])
    return distance


def dijkstra_with_the_cost_first(graph, start, goal):
    heap, closed = [(0, start)], set()
    while heap:
        g, v = heapq.heappop(heap)
        if v == goal:
            return g
        if v not in closed:
            closed.add(v)
            for cost, w in graph[v]:
                heapq.heappush(heap, (g + cost, w))


def _by_list(graph, start, goal, take):
    paths, seen = deque([[start]]), {start}
    while paths:
        if (path := take(paths))[-1] == goal:
            return path
        for w in graph[path[-1]]:
            if w not in seen:
                seen.add(w)
                paths.append([*path, w])


def breadth_tests_the_goal_late(graph, start, goal):
    return _by_list(graph, start, goal, deque.popleft)


def breadth_tests_the_goal_early(graph, start, goal):
    level, parents = [start], {start: None}
    while level and goal not in parents:
        v = level.pop(0)
        for w in graph[v] - set(parents):
            parents[w] = v
            level.append(w)
    return _back(parents, goal) if goal in parents else None


def dfs_marks_on_pushing(graph, start, goal):
    return _by_list(graph, start, goal, deque.pop)


def dfs_marks_on_popping(graph, start, goal):
    stack, seen = [[start]], set()
    while stack:
        if (v := (path := stack.pop())[-1]) == goal:
            return path
        if v not in seen:
            seen.add(v)
            stack += [[*path, w] for w in reversed(graph[v])]


def dfs_recursive_tree_search(graph, start, goal, path=()):
    if start == goal:
        return [*path, start]
    for index in range(len(graph[start])):
        if (w := graph[start][index]) not in (*path, start):
            if found := dfs_recursive_tree_search(graph, w, goal, (*path, start)):
                return found


def greedy_graph_search(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: h[v])


def _deepen(moves, h, start, goal):
    def dive(path, g, bound):
        if (f := g + h[path[-1]]) > bound:
            return None, f
        if path[-1] == goal:
            return path, g
        least = math.inf
        for w, cost in moves(path[-1]):
            if w not in path:
                found, f = dive([*path, w], g + cost, bound)
                if found:
                    return found, f
                least = min(least, f)
        return None, least

    found, bound = None, h[start]
    while not found and bound < math.inf:
        found, bound = dive([start], 0, bound)
    return found


def ida_star(graph, h, start, goal):
    return _deepen(graph.get, h, start, goal)


# These are right too, but their order cannot be seen.


def astar_on_a_deep_copy(graph, h, start, goal):
    return astar_prefers_low_h(copy.deepcopy(graph), h, start, goal)


def astar_checks_all_costs_first(graph, h, start, goal):
    assert all(cost >= 0 for v in graph for _, cost in graph[v])
    return astar_prefers_low_h(graph, h, start, goal)


def astar_explores_the_problem_first(problem):
    graph, states = {}, [problem.start]
    for v in states:
        graph[v] = [move[1:] for move in problem.successors(v)]
        states += {w for w, _ in graph[v]} - {*states}
    h = {v: problem.heuristic(v) for v in states}
    graph |= {v: [("", 0)] for v in states if problem.is_goal(v)} | {"": []}
    path = astar_prefers_low_h(graph, h | {"": 0}, problem.start, "")
    return path and path[:-1]


def astar_sees_first_that_there_is_a_path(graph, h, start, goal):
    states = [start]
    for v in states:
        if v == goal:
            return astar_prefers_low_h(graph, h, start, goal)
        states += {w for w, _ in graph[v]} - {*states}


def ida_star_with_a_cache(graph, h, start, goal):
    return _deepen(cache(lambda v: [*graph[v]]), h, start, goal)


# The rest are wrong, for the algorithm in their names.


def astar_takes_no_h(graph, start, goal):
    return _best_first(graph, start, goal, lambda g, v: g)


def astar_h_times_0(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: g - 0 * h[v])


def astar_by_h_alone(graph, h, start, goal):
    return greedy_graph_search(graph, h, start, goal)


def astar_half_h(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: g + h[v] / 2)


def astar_double_h(graph, h, start, goal):
    return _best_first(graph, start, goal, lambda g, v: g + 2 * h[v])


def astar_never_stops(graph, h, start, goal):
    astar_prefers_low_h(graph, h, start, None)
    return astar_prefers_low_h(graph, h, start, goal)


def ucs_with_h(graph, h, start, goal):
    return astar_prefers_low_h(graph, h, start, goal)


def greedy_with_g(graph, h, start, goal):
    return astar_prefers_low_h(graph, h, start, goal)


def breadth_with_a_stack(graph, start, goal):
    return dfs_marks_on_pushing(graph, start, goal)


def dfs_with_a_queue(graph, start, goal):
    return breadth_tests_the_goal_late(graph, start, goal)


def ida_star_without_h(graph, h, start, goal):
    return _deepen(graph.get, dict.fromkeys(h, 0), start, goal)
