"""The readers, on bytes in place of a file."""

from boardproof.formats.files import read_problem
from boardproof.formats.flip.lights import parse_lights
from boardproof.formats.graphs import formats
from boardproof.formats.reading import Document, Reading
from boardproof.formats.text import to_text

__all__ = ["decode", "parse_graph", "parse_lights", "read_graph"]


def decode(data, source, suffix=""):
    return Document(source, to_text(data, source), suffix)


def parse_graph(data, source, suffix):
    return formats.parse_graph(decode(data, source, suffix), with_costs=False)


def read_graph(path, **stated):
    """A graph file as ``search`` reads it."""
    return read_problem(path, Reading(**stated), ends=["a start"])
