"""A search's graph as a file for Gephi, yEd, Cytoscape, D3 or networkx.

Those formats hold only text and numbers, with one type for each attribute. So a plain copy of
the graph is made, and networkx writes that.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError, require_choice, require_type
from ..json_values import spell_infinity
from ..safe_write import FilePath, require_path, writing

Attributes = dict[str, Any]

# XML cannot hold most of these at all, and its readers change the rest.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graph(graph: nx.Graph[Any], path: FilePath) -> None:
    """Save a graph for other programs. States and moves become their text.

    - ``graph``: a networkx graph, such as a run's. It is not changed.
    - ``path``: its suffix chooses the format: ``.graphml``, ``.gexf``, ``.gml`` or ``.json``.
    """
    require_type("graph", graph, nx.Graph)
    require_path("path", path)
    suffix = Path(path).suffix.lower()
    require_choice(f"the suffix of {path}", suffix, _WRITERS)
    plain = _plain_copy(graph, flat=suffix != ".json")
    with writing(path) as temporary:
        try:
            _WRITERS[suffix](plain, temporary)
        except nx.NetworkXError as error:
            raise InputError(f"a {suffix} file cannot hold this graph: {error}") from None


def _write_json(graph: nx.Graph[str], path: Path) -> None:
    """Write a graph as node-link data."""
    path.write_text(json.dumps(nx.node_link_data(graph, edges="edges"), allow_nan=False) + "\n")


_WRITERS: dict[str, Callable[[Any, Path], None]] = {
    ".graphml": nx.write_graphml,
    ".gexf": nx.write_gexf,
    ".gml": nx.write_gml,
    ".json": _write_json,
}


def _plain_copy(graph: nx.Graph[Any], flat: bool) -> nx.Graph[str]:
    """Copy a graph in plain types. A ``flat`` format has no null, no lists and no mixed types."""
    names = _names(graph)
    nodes = [_with_names(attributes, names) for attributes in graph.nodes.values()]
    edges = list(graph.edges(data=True))
    simple = _flat if flat else _for_json
    kind = graph.to_directed_class() if graph.is_directed() else graph.to_undirected_class()
    plain: nx.Graph[str] = kind()
    plain.graph.update(*simple([_texts_and_numbers(graph.graph)]))
    plain.add_nodes_from(zip(names.values(), simple(nodes), strict=True))
    labels = simple([_texts_and_numbers(attributes) for _, _, attributes in edges])
    plain.add_edges_from(
        (names[tail], names[head], attributes)
        for (tail, head, _), attributes in zip(edges, labels, strict=True)
    )
    return plain


def _names(states: Iterable[Hashable]) -> dict[Hashable, str]:
    """Each state's text. Different states that print alike, such as 1 and "1", are numbered."""
    texts = {state: _text(state) for state in states}
    taken = set(texts.values())
    last_number: dict[str, int] = {}
    names = {}
    for state, text in texts.items():
        name, number = text, last_number.get(text, 0) + 1
        if number > 1:
            while (name := f"{text} #{number}") in taken:
                number += 1
            taken.add(name)
        names[state], last_number[text] = name, number
    return names


def _with_names(attributes: Attributes, names: Mapping[Hashable, str]) -> Attributes:
    """A node's attributes, in which ``parent`` and ``children`` name the file's nodes."""

    def name(state: object) -> str:
        """What the file calls a state."""
        return names[state] if isinstance(state, Hashable) and state in names else _text(state)

    plain = _texts_and_numbers(attributes)
    if attributes.get("parent") is not None:
        plain["parent"] = name(attributes["parent"])
    if isinstance(attributes.get("children"), list | tuple | set | frozenset):
        plain["children"] = [name(child) for child in attributes["children"]]
    return plain


def _texts_and_numbers(attributes: Attributes) -> Attributes:
    """Attributes in the types that every format has."""
    return {_text(key): _text_or_number(value) for key, value in attributes.items()}


def _text_or_number(value: object) -> object:
    """A number as a built-in one, and any other object as its text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) else _text(value)


def _text(value: object) -> str:
    """An object's text, with the characters that XML cannot hold spelt out."""
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], str(value))


def _for_json(rows: list[Attributes]) -> list[Attributes]:
    """Attributes without infinity, which JSON lacks."""
    return [{key: spell_infinity(value) for key, value in row.items()} for row in rows]


def _flat(rows: list[Attributes]) -> list[Attributes]:
    """Leave out None, and give each attribute the narrowest type that holds all its values."""
    kinds: dict[str, set[type]] = {}
    for row in rows:
        for key, value in row.items():
            if value is not None:
                kinds.setdefault(key, set()).add(type(value))
    convert = {key: _common_type(found) for key, found in kinds.items()}
    return [
        {key: convert[key](value) for key, value in row.items() if value is not None}
        for row in rows
    ]


def _common_type(kinds: set[type]) -> Callable[[Any], object]:
    """The conversion that gives values of all these types one type."""
    if kinds == {list}:
        return lambda names: json.dumps(names, ensure_ascii=False)
    if len(kinds) == 1:
        return next(iter(kinds))
    return float if kinds == {int, float} else str
