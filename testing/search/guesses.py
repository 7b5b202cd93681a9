"""In the worker: the ways to pose a case that are worth a try, the likeliest first."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice, product

from ..functions import Loaded, parameters
from .flags import SearchFlags
from .own_inputs import own_inputs
from .posing import GRID_NAMES, Posing
from .roles import FOR_GRAPHS, FOR_GRIDS, role_of
from .signatures import own_calls, problem_call, takes_a_grid
from .styles import POSED

_MOST_GUESSES = 100  # For graphs, and as many for grids.


@dataclass
class Guesses:
    """``with_sets`` also replace what the search reads from its file, whose roles are ``own``."""

    plain: list[Posing]
    with_sets: list[Posing] = field(default_factory=list)
    own: dict[str, str] = field(default_factory=dict)
    takes_a_problem: bool = False  # As the manual says, so a crash is not due to a wrong guess.
    on_grid: bool = False  # The likelier kind of case.
    signature: str = ""
    notes: list[str] = field(default_factory=list)


def guess(search: Loaded, flags: SearchFlags) -> Guesses:
    """A problem comes first, then what the names of the parameters ask for."""
    guesses = _as_a_problem(search, flags) if flags.call is None else Guesses([])
    guesses.notes = search.source.notes
    if guesses.takes_a_problem:
        return guesses
    kinds = _kinds(search, flags)
    guesses.on_grid = kinds[0]
    for as_grid in kinds:
        posings = _posings(search, flags, as_grid)
        table = FOR_GRIDS if as_grid else FOR_GRAPHS
        found = own_inputs(posings[0], search, as_grid) if posings else {}
        own = {name: role for name, role in found.items() if role in table}
        values = islice(product(*(table[role] for role in own.values())), _MOST_GUESSES)
        sets = [tuple(zip(own, chosen, strict=True)) for chosen in values if chosen]
        fuller = (replace(posing, sets=posing.sets + more) for posing in posings for more in sets)
        guesses.plain += [one for one in _variants(posings, flags) if one not in guesses.plain]
        guesses.with_sets += _variants(islice(fuller, _MOST_GUESSES), flags)
        guesses.own = own | guesses.own
    return guesses


def _as_a_problem(search: Loaded, flags: SearchFlags) -> Guesses:
    """The call with a problem in each style, if the signature allows that."""
    names = [*parameters(search.function)]
    guesses = Guesses([], signature=f"{search.name}({', '.join(names)})")
    is_named_so = flags.style is not None or not names or role_of(names[0]) is None
    fits = problem_call(search.name, search.function, flags.style) is not None
    guesses.on_grid = flags.grid or _states_a_grid(flags)
    for style in [flags.style] if flags.style else POSED:
        if (is_named_so or fits) and (call := problem_call(search.name, search.function, style)):
            guesses.plain.append(Posing(call, flags.sets, style, guesses.on_grid))
    guesses.takes_a_problem = fits and is_named_so
    return guesses


def _kinds(search: Loaded, flags: SearchFlags) -> list[bool]:
    """Whether to give the search a grid, in the order to try."""
    if _states_a_grid(flags):
        return [True]
    calls = _posings(search, flags, as_grid=True)[:1]
    reads_one = any("grid" in own_inputs(call, search, on_grid=True).values() for call in calls)
    is_likely = flags.grid or reads_one or (flags.call is None and takes_a_grid(search))
    return [is_likely, not is_likely]


def _states_a_grid(flags: SearchFlags) -> bool:
    return bool(Posing(flags.call or "0", flags.sets).uses & GRID_NAMES)


def _posings(search: Loaded, flags: SearchFlags, as_grid: bool) -> list[Posing]:
    calls = own_calls(search, as_grid) if flags.call is None else [flags.call]
    return [Posing(c, flags.sets, flags.style, flags.grid) for c in islice(calls, _MOST_GUESSES)]


def _variants(posings: Iterable[Posing], flags: SearchFlags) -> list[Posing]:
    """Each posing with each wall that it may take, or with names and afterwards with numbers."""
    first, later = [], []
    for posing in posings:
        if posing.uses & GRID_NAMES:
            # With --on, the flag may be meant for a file, and the search may want the other.
            stated = () if flags.wall is None else (flags.wall,)
            walls = stated if stated and not flags.on else dict.fromkeys((*stated, 1, 0))
            first += [replace(posing, on_grid=True, wall=wall) for wall in walls]
            continue
        if "matrix" not in posing.uses:
            first.append(posing)
        if not posing.on_grid:  # A grid that is posed as a graph has cells for vertices.
            later.append(replace(posing, numbered=True))
    return first + later
