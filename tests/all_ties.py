"""Every run of each search, over all ties, as (order, path). It uses no code of the product.

A graph is {vertex: {neighbour: cost}}, from S to G. A run that finds no goal has the path ().
"""

from itertools import permutations


def depth_first(graph, again):
    """A literal stack, with the children pushed in each of their orders."""

    def run(stack, level, order):
        while stack and not is_wanted(stack[-1], level):
            stack = stack[:-1]
        if not stack:
            yield order, ()
            return
        *rest, path = stack
        level, order = level | {path[-1]: len(path)}, (*order, path[-1])
        if path[-1] == "G":
            yield order, path
            return
        children = [(*path, near) for near in graph[path[-1]] if is_wanted((*path, near), level)]
        for pushed in permutations(children):
            yield from run([*rest, *pushed], level, order)

    def is_wanted(path, level):
        return path[-1] not in level or (again and len(path) < level[path[-1]])

    return set(run([("S",)], {}, ()))


def by_priority(graph, f, updates, early=False):
    """``f`` gets a path and its cost. With ``updates``, a cheaper way replaces or reopens."""

    def run(frontier, best, order):
        if not frontier:
            yield order, ()
        for vertex in frontier:
            path, g = best[vertex]
            if f(path, g) > min(f(*best[other]) for other in frontier):
                continue
            if vertex == "G":
                yield (*order, "G"), path
            elif early and "G" in graph[vertex]:
                yield (*order, vertex, "G"), (*path, "G")
            else:
                for lists in expansions(frontier - {vertex}, best, path, g):
                    yield from run(*lists, (*order, vertex))

    def expansions(frontier, best, path, g):
        outcomes = [(frontier, best)]
        for near, cost in graph[path[-1]].items():
            way = {near: ((*path, near), g + cost)}
            if near not in best or (updates and g + cost < best[near][1]):
                outcomes = [(own | {near}, ways | way) for own, ways in outcomes]
            elif updates and near in frontier and g + cost == best[near][1]:
                outcomes += [(own, ways | way) for own, ways in outcomes]  # That is a tie too.
        return outcomes

    return set(run({"S"}, {"S": (("S",), 0)}, ()))


def all_runs(graph, h, algorithm):
    if algorithm == "dfs":
        return depth_first(graph, again=False) | depth_first(graph, again=True)
    if algorithm == "breadth":
        runs = [by_priority(graph, lambda path, g: len(path), False, early) for early in (0, 1)]
        return runs[0] | runs[1]
    f = {
        "ucs": lambda path, g: g,
        "bfs": lambda path, g: h[path[-1]],
        "astar": lambda path, g: g + h[path[-1]],
    }
    return by_priority(graph, f[algorithm], updates=algorithm != "bfs")
