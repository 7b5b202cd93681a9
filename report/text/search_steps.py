"""The steps of a search as text: the node taken, then the open and the closed list."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...graph.algorithms import ALGORITHMS, Algorithm, PlainSearch
from ...graph.costs import short_text
from ...graph.options import SearchOptions
from ...graph.steps import Step, steps
from ...graph.tree import Node
from ...solve.steps import SHOWN_ENTRIES, used_numbers
from .terminal import printable


def step_lines(
    search: PlainSearch, rules: SearchOptions, name: Callable[[Any], str]
) -> Iterator[str]:
    """A row for each step. A number that the search does not use is a dash."""
    early = " A goal is taken as soon as it is generated." if rules.early else ""
    algorithm = ALGORITHMS[search.algorithm]
    yield _order(algorithm, rules) + early
    yield ""
    searched = search.tree.searched
    headings = ["step".rjust(len(str(len(searched)))), "take", "f", "g", "h"]
    # Columns fit the first rows, so that a search of a million steps need not be held as text.
    first = [_cells(search, number, node, name) for number, node in enumerate(searched[:500], 1)]
    layout = "  ".join(
        f"{{:{side}{max(map(len, column))}}}"
        for side, *column in zip("><>>>", headings, *first, strict=True)
    )
    yield f"{layout.format(*headings)}  lists afterwards"
    for number, step in enumerate(steps(search, rules, SHOWN_ENTRIES), 1):
        if step.bound is not None and step.node.parent is None:
            yield f"A pass with f up to {short_text(step.bound)}:"
        row = layout.format(*_cells(search, number, step.node, name))
        yield printable(f"{row}  {' | '.join(_lists(step, name, algorithm.f is not None))}")


def _order(algorithm: Algorithm, rules: SearchOptions) -> str:
    """A sentence on how to read the open list."""
    if algorithm.f is None:
        return "Open is a stack, with its top first."
    spelled = {"moves": "the number of moves", "g + w h": f"g + {short_text(rules.weight)} h"}
    f = spelled.get(algorithm.f, algorithm.f)
    order = "a stack, with its top first, and has" if algorithm.stack else "in order of"
    return f"Open is {order} f = {f}, shown in brackets."


def _cells(search: PlainSearch, step: int, node: Node, name: Callable[[Any], str]) -> list[str]:
    """The columns of a step before its lists."""
    numbers = [
        "-" if number is None else short_text(number)
        for number in used_numbers(search.algorithm, node)
    ]
    return [str(step), printable(name(node.state)), *numbers]


def _lists(step: Step, name: Callable[[Any], str], has_f: bool) -> Iterator[str]:
    """The head of the open list, the end of the closed one, and any children that were left out."""

    def head(nodes: Sequence[Node], count: int) -> str:
        entries = [
            f"{name(node.state)} [{short_text(node.f)}]" if has_f else name(node.state)
            for node in nodes[:SHOWN_ENTRIES]
        ]
        if count > len(entries):
            entries.append(f"and {count - len(entries):,} more")
        return ", ".join(entries) or "none"

    yield f"open: {head(step.open, step.open_count)}"
    closed = list(map(name, step.closed))
    if earlier := step.closed_count - len(closed):
        closed.insert(0, f"{earlier:,} earlier")
    yield f"closed: {', '.join(closed) or 'none'}"
    if step.left_out:
        changes, children = zip(*step.left_out, strict=True)
        yield f"{changes[0]}: {head(children, len(children))}"
