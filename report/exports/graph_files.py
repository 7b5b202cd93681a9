"""A search's graph as a file for Gephi, yEd, Cytoscape, D3 or networkx.

Those formats hold only text and numbers, with one type for each attribute. So a plain copy of
the graph is made, and networkx writes that.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Hashable
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import networkx as nx

from ...formats.json_values import json_text
from ...formats.safe_write import FilePath, writing
from ...puzzles.errors import InputError, require_type
from .names import distinct, suffix_of

# XML cannot hold most of these at all, and its readers change the rest.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graph(graph: nx.Graph[Any], path: FilePath) -> None:
    """Save a graph for other programs. States and moves become their text.

    - ``graph``: a networkx graph, such as a run's. It is not changed.
    - ``path``: its suffix chooses the format: ``.graphml``, ``.gexf``, ``.gml`` or ``.json``.
    """
    require_type("graph", graph, nx.Graph)
    suffix = suffix_of(path, _WRITERS)
    # Different states may print alike, such as 1 and "1".
    names = dict(zip(graph, distinct(map(_text, graph), " #"), strict=True))
    copy = nx.relabel_nodes(graph, names)
    tables: Any = [copy.graph], copy.nodes.values(), copy.edges.values()
    for table in tables:
        for key in set().union(*table):
            _make_plain(table, key, names, is_json=suffix == ".json")
    with writing(path) as temporary:
        try:
            _WRITERS[suffix](copy, temporary)
        except nx.NetworkXError as error:
            raise InputError(f"a {suffix} file cannot hold this graph: {error}") from None


def _write_json(graph: nx.Graph[str], path: Path) -> None:
    """Write a graph as node-link data."""
    path.write_text(json_text(nx.node_link_data(graph)) + "\n")


_WRITERS: dict[str, Callable[[Any, Path], None]] = {
    ".graphml": nx.write_graphml,
    ".gexf": nx.write_gexf,
    ".gml": nx.write_gml,
    ".json": _write_json,
}


def _make_plain(
    table: Collection[dict[str, Any]], key: str, names: dict[Hashable, str], is_json: bool
) -> None:
    """Give one attribute a single type in all the nodes or edges. Only JSON has null and lists."""
    convert = _common_type([row[key] for row in table if row.get(key) is not None])
    for row in table:
        value = row.get(key)
        if value is None:
            if not is_json:
                row.pop(key, None)
        elif key == "parent":
            row[key] = names.get(value) or _text(value)
        elif key == "children" and isinstance(value, Collection):
            children = [names.get(child) or _text(child) for child in value]
            row[key] = children if is_json else json.dumps(children, ensure_ascii=False)
        else:
            row[key] = convert(value)


def _common_type(values: list[object]) -> Callable[[Any], object]:
    """The narrowest of bool, int, float and text that holds all these values."""
    for kind, convert in (bool, bool), (Integral, int), (Real, float):
        if all(isinstance(value, kind) for value in values):
            return convert
    return _text


def _text(value: object) -> str:
    """An object's text, with the characters that XML cannot hold spelt out."""
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], str(value))
