"""Sorting records into groups."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from .arguments import Item


def grouped(records: Iterable[Item], *fields: str) -> dict[Any, list[Item]]:
    """The records that agree in these fields, in the order of their first appearance.

    A key that no record has gives an empty list.
    """
    groups, key = defaultdict(list), attrgetter(*fields)
    for record in records:
        groups[key(record)].append(record)
    return groups
