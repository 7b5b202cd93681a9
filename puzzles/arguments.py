"""Checks of the arguments that the searches, the audits and the comparisons share."""

from collections.abc import Iterable
from typing import TypeVar, cast

from .errors import InputError, require_type

Item = TypeVar("Item")


def as_list(what: str, items: Iterable[Item]) -> list[Item]:
    """The items as a list. A lone name counts as a list of one, and not as its letters."""
    if isinstance(items, str):
        return [cast(Item, items)]
    if not isinstance(items, Iterable):
        raise InputError(f"{what}: expected a list, found {type(items).__name__}")
    return list(items)


def require_progress(progress: object) -> None:
    """Refuse a ``progress`` that is no function now, and not in the middle of a long run."""
    if not callable(progress):
        raise InputError(f"progress: expected a function, found {type(progress).__name__}")


def require_seed(seed: object) -> None:
    """Refuse what ``random.Random`` cannot be seeded with."""
    if seed is not None:
        require_type("seed", seed, int, float, str, bytes)
