"""Proving and refuting heuristics with CP-SAT."""

import runpy
from functools import partial
from pathlib import Path
from time import perf_counter

from harness import heading, measure, row

from boardproof import audit_heuristic, audit_tiles
from boardproof.models.deadline import Deadline
from boardproof.models.heuristics.spaces import FlipBoards
from boardproof.models.heuristics.terms import Untranslatable
from boardproof.models.heuristics.translate import Call, translate
from boardproof.puzzles.progress import silent

CASES = Path(__file__).parents[1] / "tests" / "solve" / "audit" / "heuristics" / "cases.py"
COUNTING = {"fifths": "proved", "fifths_loop": "proved", "quarters": "refuted"}
COUNTING |= dict.fromkeys(["rows_in_thirds", "max_of_three", "lattice"], "proved")
ON_BOARDS = COUNTING | dict.fromkeys(["isolated", "needle", "alias", "rare_alias"], "refuted")
MANHATTAN = dict.fromkeys(["manhattan", "manhattan_index", "manhattan_table"], "proved")
ON_TILES = MANHATTAN | {"misplaced": "proved", "euclid": "sampled"}
ON_TILES |= dict.fromkeys(
    ["manhattan_blank", "manhattan_index_blank", "misplaced_blank", "conflict_pairs"], "refuted"
)


def audit(name: str, on_tiles: bool, side: int) -> tuple[float, str]:
    h = runpy.run_path(str(CASES))[name]
    started = perf_counter()
    found = audit_tiles(h, side) if on_tiles else audit_heuristic(h, side)
    verdict = {True: "proved", False: "refuted", None: "sampled"}[found.consistent]
    return perf_counter() - started, verdict


def group(what: str, verdicts: dict[str, str], on_tiles: bool, side: int, seconds: float) -> None:
    """Each audit is whole, with its sample and the loading of OR-Tools."""
    runs = {name: measure(partial(audit, name, on_tiles, side)) for name in verdicts}
    right = sum(runs[name].detail == verdict for name, verdict in verdicts.items())
    slowest = max(runs, key=lambda name: runs[name].seconds)
    took = runs[slowest].seconds
    row(
        what,
        "the right verdicts" + (f", in {seconds} s each" if seconds else ""),
        f"{right} of {len(runs)}; at most {took:.1f} s (`{slowest}`)",
        right == len(runs) and (not seconds or took < seconds),
    )


def endless(rows: tuple[tuple[int, ...], ...]) -> int:
    while all(map(all, rows[1:])) and rows[0][0] and not rows[0][1]:
        pass
    return 0


def refusal() -> tuple[float, str]:
    started, reason = perf_counter(), ""
    try:
        translate(Call(endless, "rows"), FlipBoards(8), Deadline(), silent)
    except Untranslatable as error:
        reason = str(error)
    return perf_counter() - started, reason


def main() -> None:
    heading("Proving heuristics")
    group("flip heuristics, 10 x 10", ON_BOARDS, False, 10, 0)
    group("tile heuristics, 15-puzzle", ON_TILES, True, 4, 0)
    group("counting heuristics, 16 x 16", COUNTING, False, 16, 5)
    group("Manhattan distance, 24-puzzle", MANHATTAN, True, 5, 3)
    group("the right linear conflict, 15-puzzle", {"conflict_lis": "proved"}, True, 4, 60)
    run = measure(refusal)
    is_met = "no sign of ending" in run.detail and run.seconds < 5
    row("an endless loop on 58 tokens", "refused in 5 s", f"{run.seconds:.1f} s", is_met)
