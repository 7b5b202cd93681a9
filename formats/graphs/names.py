"""The graph formats that have a name, and how to tell them by a suffix or a first line."""

import re

from ..reading import Document

# Each format's suffixes, and a pattern for how its files begin, after any comments.
_FORMATS = {
    "GEXF": (".gexf", r"<[\s\S]{0,500}?<?gexf"),
    "GraphML": (".graphml", r"<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)"),
    "GML": (".gml", r"[^{]{0,500}?\bgraph\s*\[[\s,;]*(\w+[\s\[]|[#\]])"),
    "JSON": (".json", r"""\{\s*("[^"]*"|'[^']*'|\d+)\s*:(?!\s*\d)"""),
    "Pajek": (".net .paj", r"\*(vertices|network)"),
    "graph6": (".g6 .s6 .graph6 .sparse6", r">>(graph|sparse)6<<"),
    "adjacency list": (".adjlist", r"(?!)"),
    # Known only so that they are refused by name, and never taken for a list of edges.
    "multiline adjacency list": (".multiline_adjlist", r"(\S+ 0\n)*\S+ \d+\n\S+ \{"),
    "DOT": (".dot .gv", r"(strict\s+)?(di)?graph\b[^\n{]*\s*\{(?!['}])"),
    "DIMACS": (".col .clq .dimacs .gr", r"(c\b.*\s+)*p \w+ \d+ \d+"),
    "Matrix Market": (".mtx .mm", r"%%MatrixMarket"),
    "Trivial Graph Format": (".tgf", r"(\d+( .*)?\n)+#\n\d+ \d"),
    "LEDA": (".gw .lgr .leda", r"LEDA\.GRAPH"),
    "UCINET DL": (".dl", r"dl\s+n\s*="),
    "GDF": (".gdf", r"nodedef>"),
    "LGL": (".lgl", r"(?!)"),
    "METIS": (".metis", r"(?!)"),
    "digraph6": (".d6", r">>digraph6<<"),
    "TSPLIB": (".tsp .hcp", r"name\s*:.*\n(comment|type)\s*:"),
    "Mermaid": (".mmd", r"(graph|flowchart) (TD|TB|LR|RL|BT)\b"),
    "YAML": (".yaml .yml", r"(?!)"),
}
COMMENTS = re.compile(r"(\s*+(#|//|%(?!%Matrix)|```).*\n)*+\s*")


def format_of(document: Document) -> str | None:
    """The format that the suffix shows, or else the first line. None is a list or a table."""
    start = COMMENTS.sub("", document.text[:100_000], count=1)[:5000]
    by_suffix = (name for name, (own, _) in _FORMATS.items() if document.suffix in own.split())
    by_content = (name for name, (_, pattern) in _FORMATS.items() if re.match(pattern, start, re.I))
    return next(by_suffix, None) or next(by_content, None)
