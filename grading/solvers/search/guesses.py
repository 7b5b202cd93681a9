"""In the worker: the calls of a search that are worth a try, the likeliest first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product

from ..flags import Flags
from ..loading import Loaded
from .call import GRID_NAMES, Call
from .own_inputs import own_inputs
from .roles import FOR_GRAPHS, FOR_GRIDS
from .signatures import calls_by_names, example_call, problem_call, takes_a_grid
from .styles import PROBLEMS

_MOST_GUESSES = 100  # For graphs, and as many for grids.


@dataclass
class Guesses:
    """``calls_with_sets`` also replace the search's own inputs, whose roles are ``own_roles``."""

    calls: list[Call]
    calls_with_sets: list[Call] = field(default_factory=list)
    own_roles: list[str] = field(default_factory=list)
    name: str = ""
    example: str = ""  # A call for the user to edit, if none of ours fits.
    notes: list[str] = field(default_factory=list)


def guess_calls(search: Loaded, flags: Flags) -> Guesses:
    """The stated call in each form. Or else a problem, and then what the parameters ask for."""
    stated = Call(flags.call or "0", flags.set, flags.style, flags.asks_for_grids)
    for name, _ in stated.assignments():
        if name.rpartition(".")[2] not in search.mentioned:
            search.member(name)  # This refuses a mistyped name.
    name = search.name or " ".join(flags.searches_called())
    guesses = Guesses([], name=name, example=example_call(search), notes=search.notes)
    is_likely = stated.on_grid or takes_a_grid(search)
    for on_grid in [True] if stated.uses & GRID_NAMES else [is_likely, not is_likely]:
        plain = [*islice(_calls(search, flags, stated, on_grid), _MOST_GUESSES)]
        guesses.calls += _variants(plain, flags)
        table = FOR_GRIDS if on_grid else FOR_GRAPHS
        found = own_inputs(plain[0], search, on_grid) if plain else {}
        own = {name: role for name, role in found.items() if role in table}
        guesses.own_roles += own.values()
        choices = [[f"{name}={value}" for value in table[role]] for name, role in own.items()]
        fuller = (
            replace(call, sets=(*call.sets, *(word for word in words if not word.endswith("="))))
            for call in plain
            for words in islice(product(*choices), _MOST_GUESSES)
            if words
        )
        guesses.calls_with_sets += _variants(islice(fuller, _MOST_GUESSES), flags)
    return guesses


def _calls(search: Loaded, flags: Flags, stated: Call, on_grid: bool) -> Iterator[Call]:
    """The calls with a problem in each style, and then those with a grid, or with a graph."""
    for style in [flags.style] if flags.style else PROBLEMS:
        call = replace(stated, expression=flags.call or problem_call(search, style), style=style)
        if "problem" in call.uses and on_grid == stated.on_grid:
            yield call
    for expression in [flags.call] if flags.call else calls_by_names(search, on_grid):
        yield replace(stated, expression=expression)


def _variants(calls: Iterable[Call], flags: Flags) -> Iterator[Call]:
    """Each call with each wall that it may take, or with names and afterwards with numbers."""
    numbered = []
    for call in calls:
        if call.uses & GRID_NAMES:
            # With --on, the flag may be meant for a file, and the search may want the other.
            walls = (1, 0) if flags.wall is None or flags.on else (flags.wall,)
            yield from (replace(call, on_grid=True, wall=wall) for wall in walls)
            continue
        if "matrix" not in call.uses:
            yield call
        if not call.on_grid:  # A grid that is given as a graph has cells for vertices.
            numbered.append(replace(call, numbered=True))
    yield from numbered
