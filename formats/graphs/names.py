"""The graph formats that have a name, and how to tell them by a suffix or a first line."""

import re
from typing import NamedTuple

from ..reading import Document


class _Format(NamedTuple):
    """How to tell a format by a file's name or content."""

    name: str
    suffixes: str
    start: str  # A pattern for how its files begin, after any comments.


_FORMATS = (
    _Format("GEXF", ".gexf", r"<[\s\S]{0,500}?<?gexf"),
    _Format("GraphML", ".graphml", r"<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)"),
    _Format("GML", ".gml", r"[^{]{0,500}?\bgraph\s*\[[\s,;]*(\w+[\s\[]|[#\]])"),
    _Format("JSON", ".json", r"""\{\s*("[^"]*"|'[^']*'|\d+)\s*:(?!\s*\d)"""),
    _Format("Pajek", ".net .paj", r"\*(vertices|network)"),
    _Format("graph6", ".g6 .s6 .graph6 .sparse6", r">>(graph|sparse)6<<"),
    _Format("adjacency list", ".adjlist", r"(?!)"),
    # Known only so that they are refused by name, and never taken for a list of edges.
    _Format("multiline adjacency list", ".multiline_adjlist", r"(\S+ 0\n)*\S+ \d+\n\S+ \{"),
    _Format("DOT", ".dot .gv", r"(strict\s+)?(di)?graph\b[^\n{]*\s*\{(?!['}])"),
    _Format("DIMACS", ".col .clq .dimacs .gr", r"(c\b.*\s+)*p \w+ \d+ \d+"),
    _Format("Matrix Market", ".mtx .mm", r"%%MatrixMarket"),
    _Format("Trivial Graph Format", ".tgf", r"(\d+( .*)?\n)+#\n\d+ \d"),
    _Format("LEDA", ".gw .lgr .leda", r"LEDA\.GRAPH"),
    _Format("UCINET DL", ".dl", r"dl\s+n\s*="),
    _Format("GDF", ".gdf", r"nodedef>"),
    _Format("LGL", ".lgl", r"(?!)"),
    _Format("METIS", ".metis", r"(?!)"),
    _Format("digraph6", ".d6", r">>digraph6<<"),
    _Format("TSPLIB", ".tsp .hcp", r"name\s*:.*\n(comment|type)\s*:"),
    _Format("Mermaid", ".mmd", r"(graph|flowchart) (TD|TB|LR|RL|BT)\b"),
    _Format("YAML", ".yaml .yml", r"(?!)"),
)
COMMENTS = re.compile(r"(\s*+(#|//|%(?!%Matrix)|```).*\n)*+\s*")


def format_of(document: Document) -> str | None:
    """The format that the suffix shows, or else the first line. None is a list or a table."""
    start = COMMENTS.sub("", document.text[:100_000], count=1)[:5000]
    by_suffix = (each.name for each in _FORMATS if document.suffix in each.suffixes.split())
    by_content = (each.name for each in _FORMATS if re.match(each.start, start, re.I))
    return next(by_suffix, None) or next(by_content, None)
