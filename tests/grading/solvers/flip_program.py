"""A flip program as a student might write it. Its argument names a habit or a flaw."""

import heapq
import sys

mode = sys.argv[1]
kept = [{}, {}]


def children(board):
    for token in range(n * n - (mode == "skips-last")):
        row, column = divmod(token, n)
        near = {t for t in range(n * n) if abs(t // n - row) + abs(t % n - column) <= 1}
        if mode == "wraps":
            near |= {token - 1, token + 1}
        child = "".join("10"[int(bit)] if t in near else bit for t, bit in enumerate(board))
        if mode == "transposed" and row != column:
            column = (column + 1) % n
        yield child, f"{chr(65 + row)}{column + 1}"


def is_goal(board):
    return board.count("1") <= (3 if mode == "near-enough" else 0)


def dfs(lines):
    def visit(path):
        lines.append(f"0 0 0 {path[-1][0]}")
        if is_goal(path[-1][0]):
            return path
        for step in sorted(children(path[-1][0])) if len(path) < max_d else ():
            if found := visit([*path, step]):
                return found
        return None

    return visit([(start, "0")])


def informed(lines, with_g):
    def h(board):
        return {"zero": 0, "ones": board.count("1")}.get(mode, -(-board.count("1") // 5))

    heap = [(h(start), start, 0, [(start, "0")])]
    best = kept[with_g] if mode == "keeps-closed" else {}
    best[start] = 0
    while heap and len(lines) < (2 if mode == "impatient" and max_l > 2 else max_l):
        f, board, g, path = heapq.heappop(heap)
        if g == best[board]:
            lines.append(f"{f + (mode == 'bad-f') * g} {g} {h(board)} {board}")
            if is_goal(board):
                return path
            for child, label in children(board):
                if g + with_g < best.get(child, 99):
                    best[child] = g + with_g
                    entry = (best[child] + h(child), child, best[child], [*path, (child, label)])
                    heapq.heappush(heap, entry)
    return None


for index, line in enumerate(sys.stdin.readlines()[: 1 if mode == "first-line" else None]):
    n, max_d, max_l, start = (line[:-1] if mode == "cuts-line" else line).split()
    n, max_d, max_l = int(n), int(max_d) + (mode == "deep"), int(max_l) + (mode == "long")
    max_d -= mode == "shallow"
    number = 0 if mode == "one-number" else index + (mode == "from-1")
    for name in ["dfs"] if mode == "dfs-only" else ["dfs", "bfs", "astar"]:
        lines = []
        path = dfs(lines) if name == "dfs" else informed(lines, with_g=int(name == "astar"))
        if mode == "crashes":
            len(path)
        solution = [f"{label} {board}" for board, label in path] if path else ["no solution"]
        for kind, text in (("search", lines), ("solution", solution)):
            with open(f"{number}_{name}_{kind}.txt", "w") as file:  # noqa: PTH123
                print(*text, sep="\n", file=file)
