"""Data for a page's scripts, as compressed JSON. page/packed.js unpacks it.

The text is base64, so nothing that a user wrote can end the script element that holds it.
"""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from ...puzzles.board import Board


def pack(data: object) -> str:
    """Data as JSON, compressed, in base64."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False, default=_point)
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _point(point: complex) -> list[float]:
    """A point of a drawing, which JSON has no form for, as its x and y."""
    return [round(point.real, 1), round(point.imag, 1)]


def board_data(board: Board) -> dict[str, Any]:
    """A board's fields. Its numbers are text, as JavaScript rounds large ones."""
    return {
        "values": " ".join(map(str, board.values)),
        "weights": " ".join(map(str, board.weights)),
        "capacity": str(board.capacity),
        "strides": board.strides,
    }


def columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Rows of the same keys as a list for each key, which compresses far better.

    >>> columns([{"g": 0, "h": 3}, {"g": 1, "h": 2}])
    {'g': [0, 1], 'h': [3, 2]}
    """
    return {key: [row[key] for row in rows] for key in (rows[0] if rows else ())}
