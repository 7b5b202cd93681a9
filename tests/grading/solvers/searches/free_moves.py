import heapq


def dijkstra(graph, start, goal):
    heap, done = [(0, start, [start])], set()
    while heap:
        g, v, route = heapq.heappop(heap)
        if v == goal:
            return route
        if v not in done:
            done.add(v)
            for w, c in graph[v]:
                if c:
                    heapq.heappush(heap, (g + c, w, route + [w]))
