"""The record of a search as files: the two of the course, and a trace for the Posthoc viewer."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ...formats.flip.output import NO_SOLUTION
from ...formats.json_values import spell_infinity
from ...formats.safe_write import check_destination, replacing
from ...formats.text import FilePath
from ...graph.algorithms import ALGORITHMS, PlainSearch
from ...graph.costs import cost_text
from ...graph.tree import Node
from ...solve.run import Run
from ...solve.search import SearchResult
from ...subjects.instance import one_line

_POSTHOC_VERSION = "1.4.0"


def write_run_files(result: SearchResult, folder: FilePath, inputs: Iterable[str]) -> int:
    """Write a search file and a solution file for each run, and say how many files that makes."""
    names = [
        [Path(folder, f"{stem}_{kind}.txt") for kind in ("search", "solution")]
        for stem in _stems(result.runs)
    ]
    for source in inputs:
        for pair in names:
            for name in pair:
                check_destination(name, source)
    for run, pair in zip(result.runs, names, strict=True):
        assert isinstance(run.found, PlainSearch)
        with replacing(*pair) as (search_file, solution_file):
            _write_lines(search_file, _search_lines(run.found, result.setup.instance.show))
            _write_lines(solution_file, _solution_lines(run))
    return 2 * len(names)


def write_trace(result: SearchResult, path: FilePath) -> None:
    """Write the first run as JSON, which Posthoc also reads under a YAML name."""
    search = result.runs[0].found
    assert isinstance(search, PlainSearch)
    events = (json.dumps(event) for event in _events(search, result.setup.instance.show))
    lines = (("," if at else "") + event for at, event in enumerate(events))
    with replacing(path) as (temporary,):
        _write_lines(temporary, [f'{{"version": "{_POSTHOC_VERSION}", "events": ['], lines, ["]}"])


def _stems(runs: Iterable[Run]) -> list[str]:
    """The algorithm; and where it ran with several heuristics, the heuristic too."""
    runs = list(runs)
    several = len({run.heuristic for run in runs if run.heuristic}) > 1
    stems: list[str] = []
    for run in runs:
        stem = run.algorithm
        if several and run.heuristic:
            stem += "_" + re.sub(r"[^\w-]+", "-", re.split(r"[:/\\]", run.heuristic)[-1])
        stems.append(stem if stem not in stems else f"{stem}-{len(stems)}")
    return stems


def _search_lines(search: PlainSearch, show: Callable[[Any], str]) -> Iterator[str]:
    """f, g, h and the state. As in the course, a number that the search ignores is written as 0."""
    f = ALGORITHMS[search.algorithm].f
    for node in search.tree.searched:
        numbers = node.f, {None: 0, "h": 0, "moves": node.depth}.get(f, node.g), node.h
        yield " ".join([*map(cost_text, numbers), one_line(show(node.state))])


def _solution_lines(run: Run) -> Iterator[str]:
    """Each move with the state after it, below the start."""
    if run.path is None or run.solution is None:
        yield NO_SOLUTION
    else:
        for move, state in zip(["0", *run.solution], run.path, strict=True):
            yield f"{one_line(move)} {one_line(state)}"


def _events(search: PlainSearch, show: Callable[[Any], str]) -> Iterator[dict[str, object]]:
    """What the search did to each node, in Posthoc's words."""
    ids: dict[Any, str] = {}
    used: set[str] = set()

    def id_of(state: Any) -> str:
        """A state's text, made unique."""
        if state not in ids:  # Two states may have one text, but not one id.
            text = one_line(show(state))
            ids[state] = f"{text} #{len(ids)}" if text in used else text
            used.add(text)
        return ids[state]

    def event(kind: str, node: Node) -> dict[str, object]:
        """One line of the trace."""
        parent = None if node.parent is None else id_of(node.parent.state)
        numbers = {"f": node.f, "g": node.g, "h": node.h}
        finite = {key: spell_infinity(x) for key, x in numbers.items()}
        return {"type": kind, "id": id_of(node.state), "pId": parent, **finite}

    entering = iter(search.tree.opened)
    waiting = next(entering, None)
    for node in search.tree.searched:
        if node.parent is None:
            yield event("source", node)
            waiting = next(entering, None)
        yield event("expanding", node)
        while waiting and waiting.parent is node:
            yield event("generating", waiting)
            waiting = next(entering, None)
        yield event("closing", node)
    if search.path is not None:
        yield event("end", search.tree.searched[-1])


def _write_lines(path: Path, *parts: Iterable[str]) -> None:
    """Write lines as they come, as a search may have millions."""
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for lines in parts:
            file.writelines(f"{line}\n" for line in lines)
