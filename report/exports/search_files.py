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
from .names import distinct

_POSTHOC_VERSION = "1.4.0"


def write_run_files(result: SearchResult, out: FilePath, force: bool) -> None:
    """Write a search file and a solution file for each run."""
    pairs = list(map(run_files, distinct(_stems(result.runs), "-", str.casefold)))
    with OutputFolder(out, chain(*pairs), force) as folder:
        for run, pair in zip(result.runs, pairs, strict=True):
            states, moves = run.path and map(one_line, run.path), map(one_line, run.solution or ())
            with (
                folder.replacing(*pair) as (search_path, solution_path),
                text_file(search_path) as search_file,
                text_file(solution_path) as solution_file,
            ):
                search_file.writelines(_search_lines(run, result.setup.instance.show_in_line))
                solution_file.writelines(solution_lines(states, moves, run.is_undecided))


def write_trace(result: SearchResult, path: FilePath) -> None:
    """Write the first run as JSON, which Posthoc also reads under a YAML name."""
    with writing(path) as temporary, text_file(temporary) as file:
        file.write(f'{{"version": "{_POSTHOC_VERSION}", "events": [\n')
        for run in result.runs[:1]:  # After Ctrl-C, there may be none.
            for at, event in enumerate(_events(run, result.setup.instance.show_in_line)):
                file.write(f"{',' if at else ''}{json.dumps(event)}\n")
        file.write("]}\n")


def _stems(runs: Sequence[Run]) -> Iterator[str]:
    """Name each run by its algorithm; and if there are several heuristics, by that too."""
    several = len({run.heuristic for run in runs if run.heuristic}) > 1
    for run in runs:
        if several and run.heuristic:
            name = re.sub(r"[^\w-]+", "-", re.split(r"[:/\\]", run.heuristic)[-1])
            yield f"{run.algorithm}_{name}"
        else:
            yield run.algorithm


def _search_lines(run: Run, show: Callable[[Any], str]) -> Iterator[str]:
    """f, g, h and the state. As in the course, a number that the search ignores is written as 0."""
    assert isinstance(run.found, PlainSearch)
    f = ALGORITHMS[run.algorithm].f
    for node in run.found.tree.searched:
        numbers = node.f, {None: 0, "h": 0, "moves": node.depth}.get(f, node.g), node.h
        yield f"{' '.join(map(cost_text, numbers))} {show(node.state)}\n"


def _events(run: Run, show: Callable[[Any], str]) -> Iterator[dict[str, object]]:
    """What the search did to each node, in Posthoc's words."""
    assert isinstance(run.found, PlainSearch)
    tree = run.found.tree
    states = dict.fromkeys(node.state for node in chain(tree.searched, tree.opened))
    ids = dict(zip(states, distinct(map(show, states), " #"), strict=True))

    def event(kind: str, node: Node) -> dict[str, object]:
        """One line of the trace."""
        parent = node.parent and ids[node.parent.state]
        f, g, h = map(spell_infinity, (node.f, node.g, node.h))
        return {"type": kind, "id": ids[node.state], "pId": parent, "f": f, "g": g, "h": h}

    children = children_of(tree)
    for node in tree.searched:
        if node.parent is None:
            yield event("source", node)
        yield event("expanding", node)
        for child in children[node]:
            yield event("generating", child)
        yield event("closing", node)
    if run.path:
        yield event("end", tree.searched[-1])
