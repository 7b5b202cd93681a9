# ruff: noqa
"""Heuristics as students write them. Flip ones take rows, and tile ones a flat tuple."""

import math


def fifths(rows):
    return math.ceil(sum(sum(r) for r in rows) / 5)


def fifths_loop(rows):
    n = 0
    for row in rows:
        for cell in row:
            if cell == 1:
                n += 1
    return (n + 4) // 5


def quarters(rows):
    return sum(r.count(1) for r in rows) // 4


def rows_in_thirds(rows):
    return math.ceil(sum(map(any, rows)) / 3)


def max_of_three(rows):
    a = math.ceil(sum(map(sum, rows)) / 5)
    b = max(math.ceil(sum(r) / 3) for r in rows)
    c = math.ceil(sum(any(col) for col in zip(*rows)) / 3)
    return max(a, b, c)


def lattice(rows):
    n = len(rows)
    return sum(rows[r][c] for r in range(n) for c in range(n) if (r + 2 * c) % 5 == 0)


def isolated(rows):
    n, total = len(rows), 0
    for r in range(n):
        for c in range(n):
            if rows[r][c] and not any(
                rows[y][x]
                for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
                if 0 <= y < n and 0 <= x < n
            ):
                total += 1
    return math.ceil(total / 5)


def needle(rows):  # wrong only when one row is 1010...: sampling should miss it
    n = len(rows)
    h = math.ceil(sum(map(sum, rows)) / 5)
    if all(rows[2][c] == (c + 1) % 2 for c in range(n)) and all(
        rows[4][c] == c % 2 for c in range(n)
    ):
        h += 1
    return h


def alias(rows):  # aliasing, which the translator gets wrong: the guard must notice
    a = [0]
    b = a
    b[0] = sum(map(sum, rows))
    return a[0]


def rare_alias(rows):  # the same, on a rare branch
    a = [0]
    b = a
    if all(map(all, rows[2:5])) and not any(rows[0]):
        b[0] = 100
    return a[0]


def manhattan(state):
    n, d = math.isqrt(len(state)), 0
    for i, tile in enumerate(state):
        if tile != 0:
            r, c = divmod(i, n)
            gr, gc = divmod(tile - 1, n)
            d += abs(r - gr) + abs(c - gc)
    return d


def manhattan_index(state):
    n = math.isqrt(len(state))
    return sum(
        abs(state.index(t) // n - (t - 1) // n) + abs(state.index(t) % n - (t - 1) % n)
        for t in range(1, n * n)
    )


def manhattan_table(state):
    n = math.isqrt(len(state))
    where = {t: divmod(t - 1, n) for t in range(1, n * n)}
    d = 0
    for i in range(n * n):
        if state[i] == 0:
            continue
        gr, gc = where[state[i]]
        d += abs(i // n - gr) + abs(i % n - gc)
    return d


def manhattan_blank(state):
    n = math.isqrt(len(state))
    goal = list(range(1, n * n)) + [0]
    return sum(
        abs(i // n - goal.index(t) // n) + abs(i % n - goal.index(t) % n)
        for i, t in enumerate(state)
    )


def misplaced(state):
    return sum(1 for i, t in enumerate(state) if t != 0 and t != i + 1)


def misplaced_blank(state):
    goal = list(range(1, len(state))) + [0]
    return sum(a != b for a, b in zip(state, goal))


def conflict_pairs(state):  # the usual mistake: 2 for every reversed pair
    n, extra = math.isqrt(len(state)), 0
    for line in range(n):
        for i in range(n):
            for j in range(i + 1, n):
                a, b = state[line * n + i], state[line * n + j]
                if a and b and (a - 1) // n == line and (b - 1) // n == line and a > b:
                    extra += 2
                a, b = state[i * n + line], state[j * n + line]
                if a and b and (a - 1) % n == line and (b - 1) % n == line and a > b:
                    extra += 2
    return manhattan(state) + extra


def removed(tiles):
    best = [1] * 5
    for i in range(len(tiles)):
        for j in range(i):
            if tiles[j] < tiles[i]:
                best[i] = max(best[i], best[j] + 1)
    return len(tiles) - max(best) if tiles else 0


def conflict_lis(state):  # the right one: tiles outside the longest increasing run
    n, extra = math.isqrt(len(state)), 0
    for k in range(n):
        extra += removed([t for t in state[k * n : k * n + n] if t and (t - 1) // n == k])
        extra += removed([t for t in state[k::n] if t and (t - 1) % n == k])
    return manhattan(state) + 2 * extra


def euclid(state):
    n = math.isqrt(len(state))
    return sum(
        math.sqrt((i // n - (t - 1) // n) ** 2 + (i % n - (t - 1) % n) ** 2)
        for i, t in enumerate(state)
        if t
    )


def manhattan_index_blank(state):
    n = math.isqrt(len(state))
    return sum(
        abs(state.index(t) // n - (t - 1) % (n * n) // n) + abs(state.index(t) % n - (t - 1) % n)
        for t in range(n * n)
    )
