"""Tell whether a file holds a grid, and in which format."""

import re

from ...puzzles.errors import InputError
from ...puzzles.terrain import Trip
from ..reading import Document
from .letters import legend_of, parse_drawing
from .moving_ai import is_map, is_scenario, parse_map, parse_scenarios
from .tables import is_table, parse_table


def is_surely_a_grid(document: Document, names_cells: bool) -> bool:
    """Whether no other reader could take the file.

    A drawing may be a graph's edges, unless the user ``names_cells`` or no ends at all. One with
    digits may be a puzzle under a banner of #.
    """
    if is_map(document) or is_scenario(document) or document.suffix == ".lay":
        return True
    return names_cells and bool(legend_of(document)) and not re.search("[0-9]", document.text)


def may_be_a_grid(document: Document, has_start_cell: bool) -> bool:
    """Whether a file that no other reader took was meant as a grid."""
    if is_table(document):
        return has_start_cell
    if legend := legend_of(document):  # A banner of # above a mistyped puzzle has no start.
        wordless = re.sub(r"[^\W\d_]{3,}", "", document.text)
        return has_start_cell or any(letter in wordless for letter in legend.starts)
    return document.suffix == ".map"


def parse_grid(document: Document, wall: int | None) -> Trip | list[Trip]:
    """The trip in a file, or those of a scenario. ``wall`` is the number of a table's walls."""
    document.reading.refuse("a grid", "columns", "cost", "capacity")
    legend = legend_of(document)
    if not (is_scenario(document) or is_map(document)) and (is_table(document) or not legend):
        if wall is not None:
            return Trip(parse_table(document, wall))
        if document.suffix != ".map" and not legend:
            raise InputError(
                f"{document.source}: if this table is a grid, say which number is a wall, with "
                "--wall 1 or --wall 0"
            )
    if wall is not None:
        raise InputError("--wall does not apply to a grid that is drawn in letters")
    if is_scenario(document):
        return parse_scenarios(document)
    if legend and not is_map(document):
        return parse_drawing(document, legend)
    return Trip(parse_map(document), moves="8")
