"""A user's states: made hashable where they hold lists, and written as text."""

from copy import deepcopy
from typing import Any, NoReturn


class _Frozen:
    """A list, a set or a dict that can be hashed, as it cannot be changed. A copy of it can."""

    plain: type

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        """Stand in for each method that would change it."""
        raise TypeError("a state may not be changed in place; change a copy instead")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    add = discard = update = popitem = setdefault = __setitem__ = __delitem__ = _refuse
    difference_update = intersection_update = symmetric_difference_update = _refuse
    __iadd__ = __imul__ = __ior__ = __iand__ = __isub__ = __ixor__ = _refuse

    def __copy__(self) -> Any:
        return self.plain(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return deepcopy(self.plain(self), memo)

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return type(self), (self.plain(self),)

    def __repr__(self) -> str:
        return repr(self.plain(self))


class _List(_Frozen, list[Any]):
    plain = list

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class _Set(_Frozen, set[Any]):
    plain = set

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


class _Dict(_Frozen, dict[Any, Any]):
    plain = dict

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def frozen(state: Any) -> Any:
    """An equal state, whose lists, sets and dicts can be hashed.

    >>> {frozen((0, [1, {2}]))}
    {(0, [1, {2}])}
    """
    if type(state) is list:
        return _List(map(frozen, state))
    if type(state) is set:
        return _Set(state)
    if type(state) is dict:
        return _Dict({key: frozen(value) for key, value in state.items()})
    if isinstance(state, tuple):  # It may be a named one.
        return tuple.__new__(type(state), map(frozen, state))
    return state


def state_text(state: Any) -> str:
    """The state's ``str``, unless that would give the address of an object."""
    text = str(state)
    return part_text(state) if " at 0x" in text else text


def part_text(part: Any) -> str:
    """Like ``repr``, but a set is sorted, and an object without one gives its ``str`` or fields."""
    text = repr(part)
    if " at 0x" not in text and "{" not in text:
        return text
    if isinstance(part, tuple | list):
        inside = ", ".join(map(part_text, part))
        return f"({inside})" if isinstance(part, tuple) else f"[{inside}]"
    if isinstance(part, set | frozenset):
        return "{" + ", ".join(sorted(map(part_text, part))) + "}"
    if isinstance(part, dict):
        entries = (f"{part_text(key)}: {part_text(value)}" for key, value in part.items())
        return "{" + ", ".join(sorted(entries)) + "}"
    if " at 0x" not in str(part):
        return str(part)
    # One level only, as the fields may lead to a parent, or back to the object.
    return f"{type(part).__name__}({', '.join(map(str, getattr(part, '__dict__', {}).values()))})"
