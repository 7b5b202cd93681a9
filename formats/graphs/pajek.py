"""Pajek files. networkx's reader skips what it does not know, so each line is checked first."""

from __future__ import annotations

import re
from typing import Any

import networkx as nx

from ..numbers import is_real
from ..table import Row

_SECTIONS = ("*network", "*vertices", "*edges", "*arcs", "*matrix")
_MOST_VERTICES = 5_000_000


def parse_pajek(text: str, source: str) -> nx.Graph[Any]:
    """The vertices, edges, arcs and matrix of a Pajek file."""
    lines = [Row(source, at, raw.strip()) for at, raw in enumerate(text.split("\n"), 1)]
    sections: dict[str, list[Row]] = {name: [] for name in _SECTIONS}
    section, count = None, 0
    for line in lines:
        if not line.text or line.text.startswith(("%", "#", "```")):
            continue
        word, *rest = line.text.split()
        if word.startswith("*"):
            section = word.lower()
            if section not in _SECTIONS or (section == "*vertices" and count):
                raise line.refusal("one Pajek *Vertices, then *Edges, *Arcs or *Matrix")
            if section == "*vertices":
                if not rest or not rest[0].isdecimal() or int(rest[0]) > _MOST_VERTICES:
                    raise line.refusal(f"a number of vertices up to {_MOST_VERTICES:,}")
                count = int(rest[0])
        elif section in (None, "*network"):
            raise line.refusal("Pajek's *Vertices")
        else:
            sections[section].append(line)
    vertices = _vertex_lines(sections["*vertices"], count)
    for line in sections["*edges"] + sections["*arcs"]:
        words = line.text.split()
        if len(words) < 2 or not all(end in vertices for end in words[:2]):
            raise line.refusal("a Pajek edge between two of the numbered vertices")
        if (words[2:] and not is_real(words[2])) or "," in "".join(words[2:3]):
            raise line.refusal("a number as the weight of a Pajek edge")
    for line in sections["*matrix"]:
        if len(line.text.split()) != count or len(sections["*matrix"]) != count:
            raise line.refusal(f"a Pajek matrix of {count} x {count} numbers")

    def read(section: str) -> Any:
        body = [line.text for line in sections[section]]
        return nx.parse_pajek([f"*vertices {count}", *vertices.values(), section, *body])

    if not sections["*arcs"] and not sections["*matrix"]:
        return nx.MultiGraph(read("*edges"))
    graph: nx.Graph[Any] = nx.MultiDiGraph(read("*arcs"))
    for section in ("*edges", "*matrix"):  # Among arcs, an edge goes both ways.
        graph.add_edges_from(read(section).to_directed().edges(data=True))
    return graph


def _vertex_lines(lines: list[Row], count: int) -> dict[str, str]:
    """A labelled line for each vertex, by its number. Pajek lets a file leave them out."""
    described: dict[str, str] = {}
    labels = set()
    for line in lines:
        number, label = re.findall(r'"[^"]*"|\S+', f"{line.text} {line.text}")[:2]
        if number in described or label.strip('"') in labels:
            raise line.refusal("a new number and label for each Pajek vertex", "it repeats one")
        labels.add(label.strip('"'))
        described[number] = line.text if line.text != number else f"{number} {number}"
    first = 0 if "0" in described else 1  # networkx may count from 0.
    for number in map(str, range(first, first + count)):
        if number not in described and len(described) < count:
            if number in labels:
                raise lines[0].error(f"vertex {number} has no label, and another has that name")
            described[number] = f"{number} {number}"
    if len(described) > count:
        raise lines[count].refusal(f"only {count} Pajek vertices")
    return described
