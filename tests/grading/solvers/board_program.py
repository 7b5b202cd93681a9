"""A board program as a student might write it. Its argument names a habit or a flaw."""

import sys

mode = sys.argv[1]
with sys.stdin if mode == "stdin" else open("input.txt") as file:  # noqa: PTH123
    (cells,), (capacity,), values, weights = ([*map(int, line.split())] for line in file)
strides = {"stride-2": [2], "stride-1": [1, 2, 3]}.get(mode, [2, 3])
capacity += {"strict": -1, "no-capacity": 10**9}.get(mode, 0)


def walks(cell):
    if cell < 0:
        return [[]]
    return [
        [(cell, takes, stride), *rest]
        for stride in strides
        for rest in walks(cell - stride)
        for takes in (False, True)
    ]


def total(numbers, walk):
    return sum(numbers[cell] for cell, takes, _ in walk if takes)


legal = [walk for walk in walks(cells - 1) if total(weights, walk) <= capacity]
best = max(legal, key=lambda walk: total(values, walk))
if mode == "crashes":
    print(values[2], file=sys.stderr)
if mode == "gives-up" and not total(values, best):
    print("No solution")
elif mode != "silent":
    print("The maximum value that could be taken is", total(values, best))
    for cell, takes, stride in best[: {"value-only": 0, "stops-early": 1}.get(mode)]:
        item = f"TAKE the item here (Value: {values[cell]}, Weight: {weights[cell]}). "
        take = item if takes and mode != "hides-a-take" else ""
        print(f"Now at cell index {cell + (mode == 'from-1')}. {take}MOVE {stride} cells left.")
