"""The record of a search as files: the two of the course, and a trace for the Posthoc viewer."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from ...formats.flip.output import run_files, solution_lines, text_file
from ...formats.json_values import spell_infinity
from ...formats.safe_write import FilePath, OutputFolder, writing
from ...graph.algorithms import ALGORITHMS, PlainSearch
from ...graph.costs import cost_text
from ...graph.steps import children_of
from ...graph.tree import Node
from ...solve.instances.instance import one_line
from ...solve.run import Run
from ...solve.search import SearchResult

_POSTHOC_VERSION = "1.4.0"


def write_run_files(result: SearchResult, out: FilePath, force: bool) -> None:
    """Write a search file and a solution file for each run."""
    pairs = [run_files(stem) for stem in _stems(result.runs)]
    with OutputFolder(out, chain(*pairs), force) as folder:
        for run, pair in zip(result.runs, pairs, strict=True):
            states, moves = (own and list(map(one_line, own)) for own in (run.path, run.solution))
            with (
                folder.replacing(*pair) as (search_path, solution_path),
                text_file(search_path) as search_file,
                text_file(solution_path) as solution_file,
            ):
                search_file.writelines(_search_lines(run, result.setup.instance.show_in_line))
                solution_file.writelines(solution_lines(states, moves, run.is_undecided))


def write_trace(result: SearchResult, path: FilePath) -> None:
    """Write the first run as JSON, which Posthoc also reads under a YAML name."""
    search = result.runs[0].found if result.runs else None
    with writing(path) as temporary, text_file(temporary) as file:
        file.write(f'{{"version": "{_POSTHOC_VERSION}", "events": [\n')
        if isinstance(search, PlainSearch):
            for at, event in enumerate(_events(search, result.setup.instance.show_in_line)):
                file.write(f"{',' if at else ''}{json.dumps(event)}\n")
        file.write("]}\n")


def _stems(runs: Sequence[Run]) -> list[str]:
    """Name each run by its algorithm; and if there are several heuristics, by that too."""
    several = len({run.heuristic for run in runs if run.heuristic}) > 1
    stems: list[str] = []
    for run in runs:
        stem = run.algorithm
        if several and run.heuristic:
            stem += "_" + re.sub(r"[^\w-]+", "-", re.split(r"[:/\\]", run.heuristic)[-1])
        stems.append(stem if stem not in stems else f"{stem}-{len(stems)}")
    return stems


def _search_lines(run: Run, show: Callable[[Any], str]) -> Iterator[str]:
    """f, g, h and the state. As in the course, a number that the search ignores is written as 0."""
    assert isinstance(run.found, PlainSearch)
    f = ALGORITHMS[run.algorithm].f
    for node in run.found.tree.searched:
        numbers = node.f, {None: 0, "h": 0, "moves": node.depth}.get(f, node.g), node.h
        yield f"{' '.join(map(cost_text, numbers))} {show(node.state)}\n"


def _events(search: PlainSearch, show: Callable[[Any], str]) -> Iterator[dict[str, object]]:
    """What the search did to each node, in Posthoc's words."""
    ids: dict[Any, str] = {}
    used: set[str] = set()

    def id_of(state: Any) -> str:
        """A state's text, made unique."""
        if state not in ids:  # Two states may have one text, but not one id.
            text = show(state)
            ids[state] = f"{text} #{len(ids)}" if text in used else text
            used.add(text)
        return ids[state]

    def event(kind: str, node: Node) -> dict[str, object]:
        """One line of the trace."""
        parent = None if node.parent is None else id_of(node.parent.state)
        f, g, h = map(spell_infinity, (node.f, node.g, node.h))
        return {"type": kind, "id": id_of(node.state), "pId": parent, "f": f, "g": g, "h": h}

    children = children_of(search.tree)
    for node in search.tree.searched:
        if node.parent is None:
            yield event("source", node)
        yield event("expanding", node)
        for child in children[node]:
            yield event("generating", child)
        yield event("closing", node)
    if search.path is not None:
        yield event("end", search.tree.searched[-1])
