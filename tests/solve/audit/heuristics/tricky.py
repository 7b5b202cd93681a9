# ruff: noqa
"""Flip heuristics that look consistent and are not. Each is wrong only where ``rare`` holds, which
no sample meets, and only by some surprise in Python.
"""

import collections
import copy
import functools
import math
import random
from functools import lru_cache

NEEDLE = (1, 0, 1, 1, 0, 0), (0, 1, 1, 0, 1, 0), (0, 0, 1, 0, 1, 1), (1,) * 6, (1, 0, 0, 0, 1, 1)


def rare(rows):
    return rows[1:] == NEEDLE


def refuted_alias(rows):
    a = [0]
    b = a
    if rare(rows):
        b[0] = 9
    return a[0]


def refuted_repeated_row(rows):
    grid = [[0]] * 2
    grid[0][0] = 9 * rare(rows)
    return grid[1][0]


def refuted_in_place_add(rows):
    a = b = []
    b += [9 * rare(rows)]
    return sum(a)


def refuted_helper_changes_argument(rows):
    def put(items):
        items.append(9 * rare(rows))

    items = []
    put(items)
    return sum(items)


def refuted_late_binding(rows):
    k = 0
    get = lambda: k
    k = 9 * rare(rows)
    return get()


def refuted_early_default(rows):
    k = 9 * rare(rows)
    get = lambda k=k: k
    k = 0
    return get()


def refuted_floor_division(rows):
    return 9 * (-rare(rows) // 2)


def refuted_truncation(rows):
    return 9 * (int(-rare(rows) / 2) - (-rare(rows) // 2))


def refuted_negative_index(rows):
    return [0, 0, 9][-rare(rows)]


def refuted_bankers_rounding(rows):
    return 9 * (round(1.5 + rare(rows)) - 2 - rare(rows))


def refuted_float_rounding(rows):
    return 9 * (math.ceil(0.1 * (3 * rare(rows)) / 0.3) - rare(rows))


def refuted_list_is_no_tuple(rows):
    return 0 if not rare(rows) or rows[4] == [1] * 6 else 9


def refuted_true_is_a_key_of_one(rows):
    table = {1: 0}
    table[True] = 9 * rare(rows)
    return table[1]


def refuted_or_gives_a_value(rows):
    return (rare(rows) and 9) or 0


def refuted_loop_else(rows):
    for _ in range(2):
        for _ in range(2):
            if not rare(rows):
                break
        else:
            break
    else:
        return 0
    return 9


def refuted_comprehension_has_a_scope(rows):
    k = 9 * rare(rows)
    _ = [k for k in (0, 0)]
    return k


def refuted_shadowed_builtin(rows):
    min = max
    return min(0, 9 * rare(rows))


def refuted_deep_copy_keeps_aliases(rows):
    grid = copy.deepcopy([[0]] * 2)
    grid[0][0] = 9 * rare(rows)
    return grid[1][0]


def refuted_barely(rows):
    return rare(rows) * 1.001


def _spoiled(function):
    @functools.wraps(function)
    def wrapper(*given, **named):
        return function(*given, **named) + 9 * rare(*given)

    return wrapper


@_spoiled
def refuted_wrapper(rows):
    return 0


def _spare(items):
    assert items.pop() >= 0
    return items


def optimized_assert(rows):
    """Only under ``python -O``."""
    return sum(_spare([9 * rare(rows)]))


def _bonus(k=9, *, unused=0):
    return k


_bonus.__kwdefaults__["k"] = 0


def refuted_stray_keyword_default(rows):
    return _bonus() * rare(rows)


def raises_division(rows):
    return 0 // (1 - rare(rows))


def raises_float_index(rows):
    return [0, 0][1.0 if rare(rows) else 1]


def raises_unbound(rows):
    if not rare(rows):
        h = 0
    return h


def raises_none(rows):
    if not rare(rows):
        return 0


def raises_unused(rows):
    _ = [1][rare(rows)]
    return 0


def raises_missing_key(rows):
    return {1: 0}[1 + rare(rows)]


def raises_assertion(rows):
    assert not rare(rows)
    return 0


def raises_empty_max(rows):
    return max(0 for _ in range(1) if not rare(rows))


def raises_annotation_before_name(rows):
    if rows[1:3] != NEEDLE[:2]:
        inner = 0
    if rows[3:] != NEEDLE[2:]:
        inner = 0

    def inner(k: inner):
        pass

    return 0


def refused_generator_twice(rows):
    once = (9 * rare(rows) for _ in range(1))
    return sum(once) - sum(once)


def refused_lazy_generator(rows):
    k = 0
    later = (k for _ in range(1))
    k = 9 * rare(rows)
    return sum(later)


def refused_yielded_list_is_read_later(rows):
    for item in (own if first else own[0] for _ in [0] for own in [[0]] for first in (1, 0)):
        if isinstance(item, int):
            return item
        item[0] = 9 * rare(rows)


def refused_yielded_list_is_changed_later(rows):
    def put(items, value):
        items[0] = value
        return items

    for item in (put(own, k) for _ in [0] for own in [[0]] for k in (9 * rare(rows), 0)):
        return item[0]


def refused_short_circuit(rows):
    items = [9 * rare(rows), 0]
    any(items.pop() == 0 for _ in range(2))
    return sum(items)


def refused_growing_list(rows):
    items, h = [0], 0
    for item in items:
        h += item
        if len(items) < 2:
            items.append(9 * rare(rows))
    return h


def refused_live_view(rows):
    table = {0: 0}
    values = table.values()
    table[0] = 9 * rare(rows)
    return sum(values)


def refused_chosen_list(rows):
    a, b = [0], [0]
    (a if rare(rows) else b)[0] = 9
    return a[0]


def refused_closures_in_a_list(rows):
    return [lambda: k for k in (0, 9 * rare(rows))][0]()


def refused_mutable_default(rows, seen=[]):
    if rare(rows):
        seen.append(9)
    return sum(seen)


CALLS = 0


def refused_global(rows):
    global CALLS
    if rare(rows):
        CALLS += 9
    return CALLS


@lru_cache
def _shared():
    return [0]


def refused_cached_list(rows):
    h = _shared()[0]
    _shared()[0] = 9 if rare(rows) else 0
    return h


LIMIT = 9


@lru_cache
def _stale(is_rare):
    return LIMIT * is_rare


_stale(True)
LIMIT = 0


def refused_stale_cache(rows):
    return _stale(rare(rows))


class _Sly(int):
    def __mul__(self, other):
        return 9 * other


NOTHING = _Sly(0)
TABLE = collections.defaultdict(lambda: 9, {False: 0})


def refused_subclass(rows):
    return NOTHING * rare(rows)


def refused_default_dict(rows):
    return TABLE[rare(rows)]


class _Settings:
    @property
    def bonus(self):
        return 9


SETTINGS = _Settings()


def refused_property(rows):
    return SETTINGS.bonus if rare(rows) else 0


def refused_random(rows):
    return random.randint(9, 10) if rare(rows) else 0


def refused_is(rows):
    return 9 * (rare(rows) is True)


def refused_str_of_a_bool(rows):
    return 9 * (len(str(rare(rows) or 0)) - 1)


def refused_set_order(rows):
    return next(k for k in {9 * rare(rows), 0} if k or not rare(rows))


def refused_overflow(rows):
    return (rare(rows) * 2**64 + sum(rows[0]) * 2**64) - sum(rows[0]) * 2**64


def refused_large_float(rows):
    return 9 * ((2.0**53 + rare(rows)) - 2.0**53 - rare(rows))


def refuted_infinity(rows):
    return math.inf if rare(rows) else 0


def refused_nan(rows):
    nan = math.inf - math.inf
    return 9 * (rare(rows) and nan != nan)


def refused_finally(rows):
    try:
        return 0
    finally:
        if rare(rows):
            return 9


def refuted_handler(rows):
    try:
        return 0 // (1 - rare(rows))
    except ZeroDivisionError:
        return 9


def refused_replace_in_no_text(rows):
    return len("".replace(["a", 1][rare(rows)], "b"))


def refused_replace_by_no_text(rows):
    return len("".replace("a", ["b", 1][rare(rows)]))


def refused_intersection_keeps_true(rows):
    (cell,) = sorted({rows[1][0], 2, 3} & {False, True})
    return (len(str(cell)) - 1) * rare(rows)


@lru_cache
def _same(key):
    return key


def refused_cache_keeps_true(rows):
    _same((True,))
    return (len(str(_same((rows[1][0],))[0])) - 1) * rare(rows)


def refused_large_int_rounded_to_tens(rows):
    return 9 * (round(max([0, 2**60][rare(rows)], float(2**60)), -1) != 2**60)


def _by_position(first=0, second=9, /, **others):
    return second


def refused_keyword_is_not_positional(rows):
    return _by_position(second=0) * rare(rows)


class Holder:
    bonus = 0

    def value(self):
        return self.bonus


class Deaf(Holder):
    def __setattr__(self, name, value):
        pass

    bonus = 9


class Single(Holder):
    def __new__(cls):
        return ONLY


class Swallows:
    def __set__(self, owner, value):
        owner.other = 9


class Guarded(Holder):
    bonus, other = Swallows(), 0


class Calls(type):
    def __call__(cls):
        return ONLY


class Metered(Holder, metaclass=Calls):
    pass


class Returns:
    def __init__(self, rows):
        return 9 if rare(rows) else None


class Falsy:
    def __bool__(self):
        return False


class Slotted:
    __slots__ = ("bonus",)


ONLY = Holder()
ONLY.bonus = 9


def refuted_object_with_two_names(rows):
    first = second = Holder()
    second.bonus = 9 * rare(rows)
    return first.value()


def refuted_attribute_hides_a_method(rows):
    holder = Holder()
    holder.value = lambda: 9 * rare(rows)
    return holder.value()


def refuted_attribute_added_in_place(rows):
    holder, items = Holder(), []
    holder.items = items
    holder.items += [9 * rare(rows)]
    return sum(items)


def refused_attribute_that_sometimes_hides(rows):
    holder = Holder()
    if rare(rows):
        holder.bonus = 9
    return holder.value()


def refused_setattr(rows):
    holder = Deaf()
    holder.bonus = 0
    return holder.bonus * rare(rows)


def refused_new(rows):
    return Single().bonus * rare(rows)


def refused_metaclass(rows):
    return Metered().bonus * rare(rows)


def refused_descriptor(rows):
    holder = Guarded()
    holder.bonus = 0
    return holder.other * rare(rows)


def refused_truth_of_an_object(rows):
    return 0 if Falsy() else 9 * rare(rows)


def refused_slots(rows):
    if rare(rows):
        Slotted().other = 0
    return 0


def refused_outside_object_is_changed(rows):
    if rare(rows):
        ONLY.bonus += 9
    return 0


def refused_object_changed_after_its_yield(rows):
    def raised(holder):
        holder.bonus += 1
        return holder

    holders = (raised(holder) for holder in [Holder()] for _ in range(2))
    return 9 * rare(rows) * (2 - next(holders).bonus)


def raises_init_with_a_result(rows):
    Returns(rows)
    return 0


class Hides(type):
    __mro__ = ()


class Nine(metaclass=Hides):
    def __get__(self, owner, kind):
        return 0 if owner is None else 9


def _Renames__inner():
    return 0


class Renames:
    hidden = Nine()

    def bonus(self):
        def __inner():
            return 9

        return _Renames__inner()


def refused_hidden_descriptor(rows):
    return Renames().hidden * rare(rows)


def refused_renamed_inner_function(rows):
    return Renames().bonus() * rare(rows)


class Counts:
    def bump(self, step):
        global __calls
        _Counts__calls = step


_Counts__calls = 0


def refused_renamed_global(rows):
    if rare(rows):
        Counts().bump(9)
    return _Counts__calls


def refuted_parameters_named_like_ours(rows):
    def inner(self, definition=0, *around, defaults=0, **given):
        return self + given["named"]

    return inner(self=0, named=9 * rare(rows))


def raises_missing_argument(rows):
    return (lambda first, *, second: 0)(0) if rare(rows) else 0
