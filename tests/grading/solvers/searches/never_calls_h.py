import heapq


def astar(p):
    q = [(0, [p.start])]
    done = set()
    while q:
        g, path = heapq.heappop(q)
        if p.is_goal(path[-1]):
            return path
        if path[-1] in done:
            continue
        done.add(path[-1])
        for _, t, c in p.successors(path[-1]):
            heapq.heappush(q, (g + c, [*path, t]))
    return None
