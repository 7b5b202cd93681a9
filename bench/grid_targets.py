"""Grids: our A* against networkx's, and the whole command against a script with ``pathfinding``."""

import json
import math
import os
import random
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import networkx as nx
from harness import heading, peak_megabytes, row, side_by_side

SIDE = 512
LARGER = round(SIDE * math.sqrt(10))
PEER_SCRIPT = """
import sys
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

rows = open(sys.argv[1]).read().split("\\n")[4:-1]
grid = Grid(matrix=[[int(letter == ".") for letter in row] for row in rows])
finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
path, _ = finder.find_path(grid.node(0, 0), grid.node(len(rows) - 1, len(rows) - 1), grid)
print(path[-1].g)
"""


def map_rows(side: int, walls: bool) -> list[str]:
    """A fifth of the cells is rubble, and two long walls may force a detour."""
    rng = random.Random(0)

    def is_wall(x: int, y: int) -> bool:
        if max(x, y) < 5 or min(x, y) >= side - 5:
            return False
        in_wall = (x == side // 3 and y < side - 20) or (x == 2 * side // 3 and y >= 20)
        return rng.random() < 0.2 or (walls and in_wall)

    return ["".join(".@"[is_wall(x, y)] for x in range(side)) for y in range(side)]


def saved_map(folder: str, side: int, walls: bool) -> Path:
    path = Path(folder, f"{side}-{walls}.map")
    lines = ["type octile", f"height {side}", f"width {side}", "map", *map_rows(side, walls)]
    path.write_text("\n".join(lines) + "\n")
    return path


def our_search(path: Path) -> tuple[float, object]:
    from boardproof import search_problem

    (run,) = search_problem(path, start=(0, 0), goal=(SIDE - 1,) * 2, algorithms="astar").runs
    return run.seconds, (run.cost, run.searched)


def networkx_search(walls: bool) -> tuple[float, object]:
    rows = map_rows(SIDE, walls)
    free = {(x, y) for y, line in enumerate(rows) for x, mark in enumerate(line) if mark == "."}
    graph: nx.Graph = nx.Graph()
    for x, y in sorted(free):
        for right, down in (1, 0), (0, 1), (1, 1), (1, -1):
            if {(x + right, y + down), (x + right, y), (x, y + down)} <= free:
                graph.add_edge((x, y), (x + right, y + down), weight=math.hypot(right, down))
    extra = math.sqrt(2) - 1

    def octile(cell: tuple[int, int], goal: tuple[int, int]) -> float:
        across, down = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return across + extra * down if across > down else down + extra * across

    started = perf_counter()
    path = nx.astar_path(graph, (0, 0), (SIDE - 1, SIDE - 1), octile)
    return perf_counter() - started, nx.path_weight(graph, path, "weight")


def process(*arguments: object) -> tuple[float, object]:
    """A whole Python process, imports included, with its output and its peak in megabytes."""
    started = perf_counter()
    printed = subprocess.check_output([sys.executable, *map(str, arguments)], text=True)
    return perf_counter() - started, (printed, peak_megabytes(resource.RUSAGE_CHILDREN))


def our_command(path: Path, side: int) -> tuple[float, object]:
    flags = f"--start 0,0 --goal {side - 1},{side - 1} --algorithm astar --max-nodes 9999999"
    return process("-m", "boardproof", "search", path, *flags.split(), "--json")


def search_row(path: Path, walls: bool, name: str) -> None:
    we, peer = side_by_side(partial(our_search, path), partial(networkx_search, walls), rounds=5)
    cost, searched = we.detail
    assert math.isclose(cost, peer.detail)
    ratio = peer.seconds / we.seconds
    figure = f"{ratio:.2f} x ({we.seconds:.2f} s against {peer.seconds:.2f} s)"
    row(f"A*, {name}, {searched:,} nodes", "1.3 x as fast as astar_path", figure, ratio >= 1.3)


def command_rows(path: Path, larger: Path, name: str) -> None:
    jobs = partial(our_command, path, SIDE), partial(process, "-c", PEER_SCRIPT, path)
    we, peer = side_by_side(*jobs, rounds=5)
    (printed, megabytes), ratio = we.detail, we.seconds / peer.seconds
    assert math.isclose(json.loads(printed)["optimum"], float(peer.detail[0]))
    figure = f"{ratio:.2f} x ({we.seconds:.2f} s against {peer.seconds:.2f} s), {megabytes:.0f} MB"
    met = ratio <= 1.5 and megabytes < 400
    row(f"the command, {name}", "at most 1.5 x pathfinding, 400 MB", figure, met)

    small, large = side_by_side(jobs[0], partial(our_command, larger, LARGER))
    ratio = large.seconds / small.seconds
    figure = f"{ratio:.1f} x ({large.seconds:.1f} s), {large.detail[1]:.0f} MB"
    row(f"the same on {LARGER:,} x {LARGER:,}", "at most 13 x", figure, ratio <= 13)


def arena_row() -> None:
    from boardproof import compare_problems

    what, target = "the arena's scenarios", "all equal their published lengths"
    if "BOARDPROOF_CASES" not in os.environ:
        return row(what, target, "BOARDPROOF_CASES is not set", "")
    scenarios = Path(os.environ["BOARDPROOF_CASES"], "problems", "arena.map.scen")
    runs = compare_problems(scenarios, algorithms="astar").runs
    equal = sum(math.isclose(run.cost, run.published, rel_tol=1e-5) for run in runs)
    return row(what, target, f"{equal} of {len(runs)}", equal == len(runs))


def main() -> None:
    heading(f"Grids of {SIDE} x {SIDE}")
    with tempfile.TemporaryDirectory() as folder:
        for walls, name in (False, "rubble"), (True, "rubble and two walls"):
            path = saved_map(folder, SIDE, walls)
            search_row(path, walls, name)
            command_rows(path, saved_map(folder, LARGER, walls), name)
    arena_row()
