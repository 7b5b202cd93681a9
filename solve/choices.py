"""Turn the arguments of ``search_problem`` and ``compare_problems`` into the runs to make."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import fields
from itertools import chain
from typing import Any, TypeVar

from ..graph.algorithms import ALGORITHMS, chosen_algorithms, refuse_bfs
from ..graph.options import COURSE_ALGORITHMS, SearchOptions
from ..puzzles.arguments import as_list
from ..puzzles.errors import InputError, flag
from .instances.flip import FlipInstance
from .instances.instance import Details, Instance
from .instances.tiles import TilesInstance
from .usercode.heuristic import ZERO, Heuristic, HeuristicChoice

Loaded = TypeVar("Loaded")

UNINFORMED_ALGORITHMS = ("dfs", "breadth", "ucs")


def split_keywords(keywords: dict[str, Any]) -> tuple[SearchOptions, Details]:
    """Sort keyword arguments into the rules of the search and the details of the problem."""
    names = keywords.keys() & {one.name for one in fields(Details)}
    details = Details(**{name: keywords.pop(name) for name in names})
    return SearchOptions(**keywords), details


def algorithms_for(
    instance: Instance, names: Iterable[str] | None, heuristics: object, own: Collection[str] = ()
) -> list[str]:
    """The searches to run on a problem. By default, none is informed unless there is an h.

    ``own`` has the names of the user's own searches.
    """
    if names is None:
        if isinstance(instance, TilesInstance) and instance.problem.side > 3:
            return ["bfs", "astar"]  # DFS would wander until its limit.
        has_heuristic = heuristics is not None or instance.default_heuristic != "zero"
        return list(COURSE_ALGORITHMS if has_heuristic else UNINFORMED_ALGORITHMS)
    names = as_list("algorithm", names)
    if not isinstance(instance, FlipInstance):
        refuse_bfs(names)
    spelled_out = (ALGORITHMS if name == "all" else [name] for name in names)
    return chosen_algorithms(chain(*spelled_out), own)


def named_heuristics(choices: Any, load: Callable[[HeuristicChoice], Loaded]) -> dict[str, Loaded]:
    """Load each choice once, under a name of its own: two lambdas must not look like one."""
    is_list = isinstance(choices, Iterable) and not isinstance(choices, str | Mapping)
    given = list(choices) if is_list and not callable(choices) else [choices]
    if not given:
        raise InputError("heuristic: expected at least one, found none")
    named, uses = {}, Counter[str]()
    for at, choice in enumerate(given):
        if choice not in given[:at]:
            loaded = load(choice)
            name = getattr(loaded, "name", str(loaded))
            uses[name] += 1
            named[name if uses[name] == 1 else f"{name} {uses[name]}"] = loaded
    return named


def pairings(
    algorithms: Iterable[str], heuristics: Mapping[str, Loaded], informed: Collection[str] = ()
) -> Iterator[tuple[str, str | None, Loaded | Heuristic]]:
    """The runs to make: each informed search with each named heuristic, and any other once.

    ``informed`` has those of the user's own searches that take a heuristic.
    """
    for algorithm in algorithms:
        if algorithm in informed or (algorithm in ALGORITHMS and ALGORITHMS[algorithm].informed):
            for name, heuristic in heuristics.items():
                yield algorithm, name, heuristic
        else:
            yield algorithm, None, ZERO


def unused_rules(rules: SearchOptions, algorithms: Collection[str]) -> Iterator[str]:
    """A warning for each rule that was set for a search that is not run."""
    for rule, algorithm in ("weight", "wastar"), ("max_depth", "dfs"), ("dfs_rule", "dfs"):
        if getattr(rules, rule) != getattr(SearchOptions, rule) and algorithm not in algorithms:
            yield f"{flag(rule)} has no effect, as it is only for {algorithm}"
