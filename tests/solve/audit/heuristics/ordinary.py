# ruff: noqa
"""Consistent heuristics of the 15-puzzle and of flip, in the many ways that people write them.

A name says what the function gets: ``flat_`` and ``rows_`` the tiles, and ``flip_FORM_`` a board.
"""

import abc
import copy
import itertools
import math
import operator
from functools import lru_cache, partial

N = 4
GOAL = [*range(1, N * N), 0]
GOAL_ROWS = [GOAL[at : at + N] for at in range(0, N * N, N)]
HOME = {tile: (r, c) for r, row in enumerate(GOAL_ROWS) for c, tile in enumerate(row)}
FAR = [[abs(i // N - HOME[t][0]) + abs(i % N - HOME[t][1]) for i in range(16)] for t in range(16)]
BY_PAIR = {(t, r, c): FAR[t][r * N + c] for t in range(1, 16) for r in range(N) for c in range(N)}


def find(board, tile):
    for r in range(len(board)):
        for c in range(len(board[r])):
            if board[r][c] == tile:
                return r, c
    return None


def find_as_list(board, tile):
    for r, row in enumerate(board):
        if tile in row:
            return [r, row.index(tile)]
    raise ValueError(f"no tile {tile}")


def rows_search_goal(board, goal):
    total = 0
    for r in range(N):
        for c in range(N):
            if board[r][c] != 0:
                y, x = find(goal, board[r][c])
                total += abs(r - y) + abs(c - x)
    return total


def rows_search_board(board):
    total = 0
    for tile in range(1, N * N):
        here, there = find(board, tile), find(GOAL_ROWS, tile)
        total += abs(here[0] - there[0]) + abs(here[1] - there[1])
    return total


def rows_search_both(board):
    total = 0
    for row in board:
        for tile in row:
            if tile:
                here, there = find_as_list(board, tile), find_as_list(GOAL_ROWS, tile)
                total += sum(abs(a - b) for a, b in zip(here, there))
    return total


def rows_four_loops(board, goal):
    total = 0
    for r, c, y, x in itertools.product(range(N), repeat=4):
        if board[r][c] == goal[y][x] and board[r][c] != 0:
            total += abs(r - y) + abs(c - x)
    return total


def rows_stale_variables(board):
    total = 0
    for tile in range(1, 16):
        for r in range(4):
            for c in range(4):
                if board[r][c] == tile:
                    y, x = r, c
                if GOAL_ROWS[r][c] == tile:
                    home_y = r
                    home_x = c
        total += abs(y - home_y) + abs(x - home_x)
    return total


def rows_flag_and_break(board):
    total = 0
    for tile in range(1, 16):
        found = False
        for r in range(4):
            for c in range(4):
                if board[r][c] == tile:
                    found = True
                    break
            if found:
                break
        total += abs(r - HOME[tile][0]) + abs(c - HOME[tile][1])
    return total


def rows_flattened(board):
    flat = sum([list(row) for row in copy.deepcopy(board)], [])
    return sum(map(operator.ne, flat[:-1], GOAL)) - (0 in flat[:-1]) + (flat[-1] != 0)


def rows_next(board):
    total = 0
    for tile in range(1, 16):
        r, c = next((r, c) for r in range(4) for c in range(4) if board[r][c] == tile)
        total += BY_PAIR[tile, r, c]
    return total


def rows_wrong_lines(board):
    wrong_row = [t for r, row in enumerate(board) for t in row if t and t not in GOAL_ROWS[r]]
    columns = list(zip(*GOAL_ROWS))
    wrong = [t for row in board for c, t in enumerate(row) if t and t not in columns[c]]
    return len(wrong_row) + len(wrong)


def flat_float_side(state):
    n = math.sqrt(len(state))
    return sum(
        abs(i // n - (t - 1) // n) + abs(i % n - (t - 1) % n) for i, t in enumerate(state) if t
    )


def flat_int_of_division(state, goal):
    total = 0
    for tile in state:
        if tile == 0:
            continue
        here, there = state.index(tile), goal.index(tile)
        total += math.fabs(int(here / 4) - int(there / 4)) + abs(here % 4 - there % 4)
    return int(total)


def flat_places_in_a_dict(state):
    places = {tile: divmod(at, N) for at, tile in enumerate(state)}
    return sum(
        abs(places[t][0] - r) + abs(places[t][1] - c) for t, (r, c) in HOME.items() if t != 0
    )


def flat_places_in_a_list(state):
    places = [0] * len(state)
    for at, tile in enumerate(state):
        places[tile] = at
    return sum(FAR[tile][places[tile]] for tile in range(1, 16))


def flat_while(state):
    total, tile = 0, 1
    while tile < len(state):
        at = 0
        while state[at] != tile:
            at += 1
        total += FAR[tile][at]
        tile += 1
    return total


@lru_cache(maxsize=None)
def homes(goal):
    return {tile: divmod(at, N) for at, tile in enumerate(goal)}


@lru_cache(maxsize=1000)
def flat_cached(state, goal):
    home = homes(goal)
    return sum(abs(i // N - home[t][0]) + abs(i % N - home[t][1]) for i, t in enumerate(state) if t)


def flat_early_return(state, goal=None):
    if goal is None:
        goal = GOAL
    if list(state) == goal:
        return 0
    assert len(state) == 16
    return max(flat_while(state), sum(1 for a, b in zip(state, goal) if a and a != b))


def flat_careful(state, **options):
    total = 0
    for tile in map(int, state):
        try:
            total += FAR[tile][[int(own) for own in state].index(tile)] if tile else 0
        except ValueError as error:
            print(error)
    return total * options.get("weight", 1)


def flat_farthest(state):
    return max(FAR[tile][at] for at, tile in enumerate(state) if tile)


def flat_inversions(state):
    pairs = itertools.combinations(state, 2)
    return math.ceil(sum(1 for a, b in pairs if a and b and a > b) / 3)


def flat_euclid(state):
    total = 0
    for at, tile in enumerate(state):
        if tile:
            total += int(math.sqrt((at // N - HOME[tile][0]) ** 2 + (at % N - HOME[tile][1]) ** 2))
    return total


class Solver:
    def __init__(self):
        self.goal, self.n = tuple(GOAL), N

    def distance(self, at, tile):
        return FAR[tile][at] if tile else 0

    def h(self, state):
        return sum(self.distance(at, state[at]) for at in range(self.n**2))


flat_method = Solver().h
flat_partial = partial(flat_early_return, goal=GOAL)
flat_lambda = lambda state: len([1 for i in range(16) if state[i] not in (0, GOAL[i])])


def flip_string_count(board):
    return -(-board.count("1") // 5)


def flip_string_rows(board, n):
    rows = [board[at : at + n] for at in range(0, n * n, n)]
    return math.ceil(len([row for row in rows if "1" in row]) / 3)


def flip_string_ints(board):
    return sum(int(token) for token in board) / 5


def flip_string_replace(board):
    return len(board.replace("0", "")) // 5


def flip_flat_while(board):
    left, presses = board.count(1), 0
    while left > 0:
        left -= 5
        presses += 1
    return presses


def flip_flat_float_steps(board):
    h = 0
    for token in board:
        if token:
            h += 0.2
    return h


def flip_flat_goal(board):
    return 0 if board == [0] * len(board) else max(1, round(sum(board) / 5))


def flip_rows_sets(rows):
    lit = [(r, c) for r, row in enumerate(rows) for c, token in enumerate(row) if token]
    return max(len({r for r, _ in lit}), len({c for _, c in lit})) / 3


def flip_rows_corners(rows):
    return rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]


def flip_rows_joined(rows):
    return "".join(str(token) for row in rows for token in row).count("1") * 0.2


def flip_rows_largest(rows):
    return max(sum(map(sum, rows)) / 5, sum(any(row) for row in rows) / 3)


def flip_rows_parity(rows):
    return sum(map(sum, rows)) % 2


class Puzzle(abc.ABC):
    side = 4

    @classmethod
    def home(cls, tile):
        return divmod(tile - 1, cls.side)


class Node(Puzzle):
    def __init__(self, tiles, parent=None):
        self.rows: list = [list(tiles[at : at + 4]) for at in range(0, 16, 4)]
        self.g = parent.g + 1 if parent else 0
        self.h = 0
        self.measure()

    def measure(self):
        for row in range(self.side):
            for column in range(self.side):
                if self.rows[row][column]:
                    home = self.home(self.rows[row][column])
                    self.h += abs(row - home[0]) + abs(column - home[1])

    @property
    def f(self):
        return self.g + self.h


def flat_node(state):
    return Node(state).f


def flat_namespace(state):
    from types import SimpleNamespace

    node = SimpleNamespace(state=state)
    return sum(tile not in (0, at + 1) for at, tile in enumerate(node.state))
