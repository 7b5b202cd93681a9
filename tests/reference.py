"""Slow, plain statements of the rules, which share no code with the product."""

import heapq
from functools import cache
from itertools import product


def touched(tokens, move):
    size = round(len(tokens) ** 0.5)
    row, column = divmod(move, size)
    return "".join(
        "10"[int(token)] if abs(at // size - row) + abs(at % size - column) <= 1 else token
        for at, token in enumerate(tokens)
    )


@cache
def children(tokens):
    return [touched(tokens, move) for move in range(len(tokens))]


def scrambled(size, moves):
    tokens = "0" * size * size
    for move in moves:
        tokens = touched(tokens, move)
    return tokens


def move_of(label, size):
    return (ord(label[0]) - ord("A")) * size + int(label[1:]) - 1


@cache
def all_distances(size):
    """Breadth-first search from the goal."""
    distances = {"0" * size * size: 0}
    queue = list(distances)
    for tokens in queue:
        for child in children(tokens):
            if child not in distances:
                distances[child] = distances[tokens] + 1
                queue.append(child)
    return distances


def plain_best_first(start, h, limit, move_cost=1, ties_by_h=False):
    """The (f, g, h, tokens) lines and the path of a search with an ordinary heap."""
    best, parents, searched_parent, lines = {start: 0}, {start: None}, {}, []
    heap = [(h(start), 0, start, 0)]
    while heap and len(lines) < limit:
        f, _, tokens, g = heapq.heappop(heap)
        if g > best[tokens]:
            continue
        lines.append((f, g, h(tokens), tokens))
        searched_parent[tokens] = parents[tokens]
        if "1" not in tokens:
            path = [tokens]
            while searched_parent[path[-1]]:
                path.append(searched_parent[path[-1]])
            return lines, path[::-1]
        for child in children(tokens):
            cost = g + move_cost
            if cost < best.get(child, float("inf")):
                best[child], parents[child] = cost, tokens
                heapq.heappush(heap, (cost + h(child), h(child) if ties_by_h else 0, child, cost))
    return lines, None


def best_board_value(board):
    """Try every path and every choice of items on it."""

    def paths(cell):
        if cell < 0:
            return {()}
        return {(cell, *rest) for stride in board.strides for rest in paths(cell - stride)}

    choices = {
        tuple(cell for cell, takes in zip(path, picks, strict=True) if takes)
        for path in paths(len(board.values) - 1)
        for picks in product((0, 1), repeat=len(path))
    }
    fitting = [c for c in choices if sum(board.weights[cell] for cell in c) <= board.capacity]
    return max((sum(board.values[cell] for cell in c) for c in fitting), default=None)
