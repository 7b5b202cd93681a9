"""The cases of ``--on``, from whatever ``boardproof search`` takes."""

from collections.abc import Iterator
from random import Random

import networkx as nx

from ....formats.files import read_problem
from ....graph.options import DEFAULT_MAX_STATES, SearchOptions
from ....puzzles.errors import InputError, flag
from ....puzzles.progress import silent
from ....puzzles.terrain import Trip
from ....solve.instances.choose import instances_of
from ....solve.instances.grid import GridInstance
from ....solve.instances.instance import Budget, Details, Instance
from ....solve.instances.network import GraphInstance
from ....solve.instances.tiles import TilesInstance
from ....solve.run import Setup
from ....solve.usercode.loading import names_code
from ..flags import Flags
from .case import SearchCase
from .grids.case import GridCase
from .grids.files import RANDOM_TRIPS, grid_case, grid_cases
from .problems.case import ProblemCase
from .tiles.case import TileCase

_DETAILS = ("start", "goal", "tiles", "wall", "directed", "undirected")
Named = Iterator[tuple[SearchCase, str]]


def own_cases(flags: Flags, rng: Random) -> dict[SearchCase, str]:
    """Each case, with words for where it is from."""
    cases: dict[SearchCase, str] = {}
    for source in flags.on:
        for case, name in _cases_in(source, flags, rng):
            cases.setdefault(case, name)
    if len({isinstance(case, GridCase) for case in cases}) > 1:
        raise InputError(f"{flag('on')}: expected grids or other problems, found both")
    return cases


def _cases_in(source: str, flags: Flags, rng: Random) -> Named:
    """The cases of one source. A grid or a graph without a start and a goal gets them by lot."""
    stated = {name: value for name, value in flags.given().items() if name in _DETAILS}
    read = None
    if not (names_code(source) or flags.tiles or flags.start or flags.goal):
        read = read_problem(source, Details(**stated).reading(), wall=flags.wall)
    if isinstance(read, nx.Graph):
        for _ in range(RANDOM_TRIPS):
            start, goal = rng.choices([*read], k=2)
            instance: Instance = GraphInstance(read, start, goal)
            instance.name = f"{source} --start {start} --goal {goal}"
            yield from _cases_of(instance, flags, rng)
    elif isinstance(read, Trip):
        yield from grid_cases(read, source, rng)
    elif isinstance(read, list) and isinstance(read[0], Trip):
        for at, trip in enumerate(read):
            name = f"{source} --index {at}"
            yield grid_case(trip, name), name
    else:
        for instance in instances_of(source, Details(**stated)):
            yield from _cases_of(instance, flags, rng)


def _cases_of(instance: Instance, flags: Flags, rng: Random) -> Named:
    """A problem as a case of the kind that shows most: a small one is a graph, and can shrink."""
    if isinstance(instance, GridInstance):
        yield from grid_cases(instance.trip, instance.name, rng)
    elif isinstance(instance, TilesInstance) and flags.tiles:
        yield TileCase(instance.problem), instance.name
    else:
        budget = Budget(DEFAULT_MAX_STATES, silent)
        heuristic = instance.prepared(flags.heuristic or instance.default_heuristic, budget)
        case = ProblemCase(Setup.proved(instance, SearchOptions(), budget), heuristic)
        yield case.as_graph() or case, instance.name
