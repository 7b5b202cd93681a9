"""What the tuned loops are given, and what they yield for each board that they search."""

from collections.abc import Callable
from typing import TypeAlias

Node: TypeAlias = tuple[int, float, int, float, int | None]
"""The board, f, g, h and the parent's board. A plain tuple, because searches make millions."""

MoveRule = Callable[[int], bytes]
"""Given a board, the moves to try from it, in rising order."""

Trace = Callable[[list[Node], list[str]], None]
"""Called with the next searched nodes and their tokens, while the search runs."""
