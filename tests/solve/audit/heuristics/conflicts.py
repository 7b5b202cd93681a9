"""The right linear conflict, by a recursion of unknown length."""

GOAL = (*range(1, 16), 0)


def manhattan(state):
    return sum(
        abs(at // 4 - (tile - 1) // 4) + abs(at % 4 - (tile - 1) % 4)
        for at, tile in enumerate(state)
        if tile
    )


def lines(state):
    return [state[at : at + 4] for at in range(0, 16, 4)] + [state[at::4] for at in range(4)]


def clashes(line, home):
    counts = [0] * 4
    for i, first in enumerate(line):
        for j, second in enumerate(line):
            both_here = first and second and first in home and second in home
            if both_here and i < j and home.index(first) > home.index(second):
                counts[i] += 1
                counts[j] += 1
    return counts


def removals(line, home):
    counts = clashes(line, home)
    if max(counts) == 0:
        return 0
    line[counts.index(max(counts))] = 0
    return 1 + removals(line, home)


def flat_recursive(state):
    both = zip(lines(state), lines(GOAL), strict=True)
    return manhattan(state) + 2 * sum(removals(list(line), home) for line, home in both)
