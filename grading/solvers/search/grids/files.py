"""Cases from the user's own scenario and grid files."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from .....puzzles.errors import InputError
from .....puzzles.lights import cut_rows
from .....puzzles.terrain import LAND, Terrain, Trip
from .case import BLOCKED, FREE, GridCase

RANDOM_TRIPS = 20  # On a map that does not mark its start and goal.


def grid_cases(trip: Trip, source: str, rng: Random) -> Iterator[tuple[GridCase, str]]:
    """The trip to each of a grid's goals, with words for it. An unmarked end is drawn by lot."""
    terrain = trip.terrain
    free = [place for place, region in enumerate(terrain.regions) if region == LAND]
    if not free:
        raise InputError(f"{source}: expected a grid with a free cell, found only walls")
    for goal in trip.goals or [terrain.cell(rng.choice(free)) for _ in range(RANDOM_TRIPS)]:
        start = trip.start or terrain.cell(rng.choice(free))
        name = f"{source} --start {start} --goal {goal}"
        yield grid_case(Trip(terrain, start, (goal,)), name), name


def grid_case(trip: Trip, name: str) -> GridCase:
    """A trip to one goal as a case. ``name`` is for a message."""
    assert trip.start is not None
    if trip.terrain.costs:
        raise InputError(f"{name}: expected walls and free cells, found cells with costs")
    rows = _rows(trip.terrain, trip.terrain.region(*trip.start))
    return GridCase(rows, trip.start[::-1], trip.goals[0][::-1])


@lru_cache(maxsize=2)  # A scenario has many trips on one map.
def _rows(terrain: Terrain, region: int) -> tuple[str, ...]:
    """No move leaves the start's region, so any other is as good as a wall."""
    letters = "".join(FREE if other == region else BLOCKED for other in terrain.regions)
    return tuple(cut_rows(letters, terrain.width))
