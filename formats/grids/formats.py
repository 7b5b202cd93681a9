"""TEMPORARY: the old ways in, until their callers use ``files.read_problem``."""

from typing import Any

from ..files import parse_problem
from ..kinds import grid_kind_of
from ..reading import Document


def is_surely_a_grid(document: Document, names_cells: bool) -> bool:  # TEMPORARY
    return grid_kind_of(document) is not None


def may_be_a_grid(document: Document, has_start_cell: bool) -> bool:  # TEMPORARY
    return False


def parse_grid(document: Document, wall: int | None) -> Any:  # TEMPORARY
    return parse_problem(document, None, wall, ())
