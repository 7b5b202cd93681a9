"""The readers, on bytes in place of a file."""

from boardproof.formats import files
from boardproof.formats.graphs import formats
from boardproof.formats.reading import Document
from boardproof.formats.text import to_text
from boardproof.puzzles.board import DEFAULT_STRIDES

parse_flip_puzzles, parse_lights = files.parse_flip_puzzles, files.parse_lights


def decode(data, source, suffix=""):
    return Document(source, to_text(data, source), suffix)


def parse_board(document):
    return files.parse_board(document, DEFAULT_STRIDES)


def parse_graph(data, source, suffix, with_costs=False):
    return formats.parse_graph(decode(data, source, suffix), directed=False, with_costs=with_costs)
