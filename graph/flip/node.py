"""What a search yields for each board that it takes from the open list."""

from collections.abc import Callable
from typing import TypeAlias

Node: TypeAlias = tuple[int, float, int, float, int | None]
"""The board, f, g, h and the parent's board. A plain tuple, because searches make millions."""

Trace = Callable[[list[Node], list[str]], None]
"""Called with the next searched nodes and their tokens, while the search runs."""
