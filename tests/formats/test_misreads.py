"""Ordinary files that are easy to misread: each gives the right puzzle, or names its fault."""

import csv
from pathlib import Path

import pytest

from boardproof import FlipPuzzle, Grid, read_flip_puzzles, read_lights

FOLDER = Path(__file__).parent / "misreads"
with (FOLDER / "expected.tsv").open() as table:
    COMMANDS = {
        row["file"]: row["command"].split() for row in csv.DictReader(table, delimiter="\t")
    }

BOARDS = ["board-captions-swapped.txt", "board-wrapped.txt"]
FLIPS = {
    "flip-first-puzzle-dropped.txt": [(2, 3, 10, "1111"), (3, 7, 100, "111001011")],
    "flip-header-order.csv": [(3, 7, 100, "111001011")],
}
PICTURES = {
    "exact-comment-between-boards.txt": ["101 010 101", "111 000 111"],
    "exact-nested-list.txt": ["101 010 101"],
    "exact-size-line.txt": ["101 010 101"],
}
# Vertices, edges, and the presses or their number.
GRAPHS = {
    "graph-names-with-spaces.csv": (3, 2, ["Boston"]),
    "graph-pandas-index.csv": (3, 2, ["b"]),
    "graph-header-uv.csv": (3, 2, ["2"]),
    "graph-arrows.txt": (3, 2, ["1", "3"]),
    "graph-petersen.s6": (10, 15, 3),
    "graph-tuple-names.adjlist": (9, 12, 5),
    "graph-lit-default.graphml": (3, 2, ["a"]),
    "graph-edge-label-only.gml": (2, 1, 1),
    "graph-pajek-empty-arcs.net": (3, 2, ["b"]),
    "graph-pajek-two-relations.net": (3, 2, ["a", "c"]),
    "graph-pajek-no-vertex-lines.net": (4, 2, ["2", "4"]),
}
REFUSED = {
    "graph-d3-index-links.json": ["no vertex's id"],
    "board-trailing-notes.txt": ["line 1", "'6 cells'"],
    "graph-dashes.txt": ["line 1", "separator"],
    "flip-picture-3x3.txt": ["line 1", "picture", "boardproof exact"],
    "flip-picture-4x4.txt": ["line 1", "picture", "boardproof exact"],
    "flip-thousands.txt": ["line 1", "found 1,000", "write 1000"],
    "exact-empty-cells.csv": ["line 1", "write 0 for white"],
    "exact-note-on-first-row.txt": ["line 1"],
    "graph-matrix.txt": ["line 1", "adjacency matrix"],
    "graph-dot.dot": ["DOT"],
    "graph-pajek-same-labels.net": ["label", "repeats"],
}


def test_every_listed_file_is_tested():
    assert sorted([*BOARDS, *FLIPS, *PICTURES, *GRAPHS, *REFUSED]) == sorted(COMMANDS)


@pytest.mark.parametrize("name", BOARDS)
def test_boards(cli, name):
    assert cli("board", FOLDER / name, "--json").data["value"] == 19


@pytest.mark.parametrize("name", FLIPS)
def test_flip_files(name):
    assert read_flip_puzzles(FOLDER / name) == [FlipPuzzle(*fields) for fields in FLIPS[name]]


@pytest.mark.parametrize("name", PICTURES)
def test_pictures(name):
    assert read_lights(FOLDER / name) == [Grid.from_picture(p.split()) for p in PICTURES[name]]


@pytest.mark.parametrize("name", GRAPHS)
def test_graphs(cli, name):
    vertices, edges, presses = GRAPHS[name]
    (puzzle,) = cli("exact", FOLDER / name, "--graph", "--json").data["puzzles"]
    found = puzzle["moves" if isinstance(presses, int) else "presses"]
    assert (puzzle["vertices"], puzzle["edges"], found) == (vertices, edges, presses)
    first_line = cli("exact", FOLDER / name, "--graph").stdout.splitlines()[0]
    assert f"graph of {vertices} vertices and {edges} edge" in first_line


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(cli, name):
    message = " ".join(cli(*COMMANDS[name], FOLDER / name, code=2).stderr.split())
    assert [words for words in REFUSED[name] if words not in message] == []
