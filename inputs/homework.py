"""Two searches as a student might write them. Each has one mistake."""

import heapq

graph = {"S": [("A", 1), ("B", 4)], "A": [("B", 2), ("G", 9)], "B": [("G", 3)], "G": []}
heuristic = {"S": 5, "A": 4, "B": 3, "G": 0}


def a_star(graph, heuristic, start, goal):
    frontier = [(heuristic[start], 0, [start])]
    visited = {start}
    while frontier:
        _, cost, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path, cost
        for neighbour, weight in graph[path[-1]]:
            if neighbour not in visited:
                visited.add(neighbour)
                g = cost + weight
                heapq.heappush(frontier, (g + heuristic[neighbour], g, [*path, neighbour]))
    return None


def solve_maze(maze, start, end):
    queue, seen = [[start]], {start}
    for path in queue:
        row, col = path[-1]
        if (row, col) == end:
            return path
        for r, c in [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]:
            try:
                is_free = maze[r][c] == 0
            except IndexError:
                continue
            if is_free and (r, c) not in seen:
                seen.add((r, c))
                queue.append([*path, (r, c)])
    return None


print(a_star(graph, heuristic, "S", "G"))
