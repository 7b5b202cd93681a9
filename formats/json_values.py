"""Results as strict JSON."""

import json
import math
from collections.abc import Mapping
from dataclasses import is_dataclass

from ..puzzles.results import Result, json_fields


def json_text(data: object) -> str:
    """Data as JSON on one line. It may hold results and other dataclasses, at any depth."""
    return json.dumps(_plain(data), allow_nan=False)


def spell_infinity(value: object) -> object:
    """JSON has no number for infinity or NaN, so they become text. All else stays as it is."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _plain(data: object) -> object:
    """The same data in dicts, lists and the values that JSON has."""
    if type(data) in (int, str):  # Most data is, and a walk may have millions of cells.
        return data
    if isinstance(data, Result):
        data = data.to_json()
    elif is_dataclass(data):
        data = json_fields(data)
    if isinstance(data, Mapping):
        return {key: _plain(value) for key, value in data.items()}
    return list(map(_plain, data)) if isinstance(data, list | tuple) else spell_infinity(data)
