"""In the worker: the calls of a search that are worth a try, the likeliest first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product

from ....puzzles.errors import InputError
from ....puzzles.tiles import SlidingPuzzle
from ....puzzles.words import listed
from ....solve.usercode.forms import TileForms
from ..flags import Flags
from ..loading import Loaded
from .call import GRID_NAMES, TILE_NAMES, Call
from .literals import boards_in
from .own_inputs import own_inputs
from .roles import FOR_GRAPHS, FOR_GRIDS, FOR_TILES, Filling
from .signatures import calls_by_names, problem_call, takes_a_grid
from .styles import PROBLEMS
from .tiles.forms import in_the_form_of
from .unusual import unusual_calls

_MOST_GUESSES = 100  # For graphs, and as many for grids.
_OTHER_CELLS = (
    FOR_GRIDS.changed(start=("start[::-1]",), goal=("goal[::-1]",)),
    FOR_GRIDS.changed(start=("list(start)",), goal=("list(goal)",)),
)


@dataclass
class Guesses:
    """``calls_with_sets`` also replace the search's own inputs, whose roles are ``own_roles``."""

    calls: list[Call]
    calls_with_sets: list[Call]
    own_roles: set[str]


def name_and_notes(search: Loaded) -> tuple[str, list[str]]:
    """The name of the function, if one was named, and what there is to say of its file."""
    return search.name, search.notes


def guess_calls(search: Loaded, flags: Flags, are_unusual: bool) -> Guesses:
    """The stated call in each form. Or else the usual calls, or those that are only suggested."""
    stated, forms = _stated_call(search, flags), _tile_forms(search, flags)
    guesses = Guesses([], [], set())
    for filling in _fillings(search, flags, stated):
        expressions = [flags.call] if flags.call else _usual_calls(search, filling)
        if are_unusual:
            expressions = [one for one in unusual_calls(search, filling) if one not in expressions]
        calls = [replace(stated, expression=one, is_unusual=are_unusual) for one in expressions]
        # A problem may hold a grid too, but is given one only if a flag asks for grids.
        if not are_unusual and (filling is FOR_GRIDS) == flags.asks_for_grids:
            calls = _with_problems(search, flags, stated) + calls
        guesses.calls += _variants(calls, flags, forms)
        if calls and (own := own_inputs(calls[0], search, filling)):
            guesses.own_roles.update(own.values())
            with_sets = islice(_with_sets(calls, own, filling), _MOST_GUESSES)
            guesses.calls_with_sets += _variants(with_sets, flags, forms)
    return guesses


def _stated_call(search: Loaded, flags: Flags) -> Call:
    """What the flags say of the call. Refuses a name that the file or the case does not have."""
    stated = Call(flags.call or "0", flags.set, flags.style, flags.asks_for_grids)
    for name, _ in stated.assignments():
        if name.rpartition(".")[2] not in search.mentioned:
            search.member(name)
    if flags.tiles and (others := stated.uses - TILE_NAMES):
        raise InputError(f"a sliding puzzle has no {listed(sorted(others))}")
    return stated


def _fillings(search: Loaded, flags: Flags, stated: Call) -> list[Filling]:
    """The kinds of case that the search may take, the likelier first."""
    if flags.tiles:
        return [FOR_TILES]
    if stated.uses & GRID_NAMES:
        return [FOR_GRIDS]
    is_for_grids = stated.on_grid or takes_a_grid(search)
    return [FOR_GRIDS, FOR_GRAPHS] if is_for_grids else [FOR_GRAPHS, FOR_GRIDS]


def _usual_calls(search: Loaded, filling: Filling) -> list[str]:
    """The calls that the parameters' names ask for."""
    fillings = [filling, *_OTHER_CELLS] if filling is FOR_GRIDS else [filling]
    calls = chain.from_iterable(calls_by_names(search, one) for one in fillings)
    return [*islice(calls, _MOST_GUESSES)]


def _with_problems(search: Loaded, flags: Flags, stated: Call) -> list[Call]:
    """The calls with a problem, in each style."""
    calls = (
        replace(stated, expression=flags.call or problem_call(search, style), style=style)
        for style in ([flags.style] if flags.style else PROBLEMS)
    )
    return [call for call in calls if "problem" in call.uses]


def _with_sets(calls: list[Call], own: dict[str, str], filling: Filling) -> Iterator[Call]:
    """Each call with each way to replace these globals. An empty value leaves one as it is."""
    choices = [[f"{name}={value}" for value in filling.values[role]] for name, role in own.items()]
    for call in calls:
        for words in product(*choices):
            yield replace(call, sets=(*call.sets, *(one for one in words if not one.endswith("="))))


def _tile_forms(search: Loaded, flags: Flags) -> list[str]:
    """The goal as the file writes its own boards, and then as a tuple, a list or rows."""
    if not flags.tiles:
        return []
    goal = SlidingPuzzle.of(flags.tiles, flags.goal).goal
    own = (board for tiles, board, _ in boards_in(search) if len(tiles) == len(goal))
    forms = [in_the_form_of(board, goal) for board in own]
    forms += [form.make(goal, flags.tiles) for form in TileForms.forms.values()]
    return [*dict.fromkeys(map(repr, forms))]


def _variants(calls: Iterable[Call], flags: Flags, tile_forms: list[str]) -> Iterator[Call]:
    """Each call with each form of tiles, each wall, or with names and afterwards with numbers."""
    numbered = []
    for call in calls:
        if tile_forms:
            forms = tile_forms[:1] if "problem" in call.uses else tile_forms
            yield from (replace(call, tiles=form) for form in forms)
        elif call.uses & GRID_NAMES:
            # With --on, the flag may be meant for a file, and the search may want the other.
            walls = (1, 0) if flags.wall is None or flags.on else (flags.wall,)
            yield from (replace(call, on_grid=True, wall=wall) for wall in walls)
        else:
            if "matrix" not in call.uses:
                yield call
            if not call.on_grid:  # A grid that is given as a graph has cells for vertices.
                numbered.append(replace(call, numbered=True))
    yield from numbered
