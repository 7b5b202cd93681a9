"""Choose the kernel that finds the lightest solution of a coset."""

from collections.abc import Sequence
from itertools import count

from ....puzzles.bits import set_bits
from .class_pairs import MOST_RANK, pair_classes, search_class_pairs
from .coset import Coset
from .descent import descend
from .walsh import lightest_in_span

PAIRS_FROM = 21
WALSH_UP_TO = 36
CPSAT_UP_TO_PRESSES = 600
_QUICK_RANK = 28  # Beyond this the time may run out, so a good answer is sought first.
_FIRST_ROUNDS = 60
_PAIRS_UP_TO_TOKENS = 1 << 18


def minimise(coset: Coset, class_masks: Sequence[int] = ()) -> None:
    """Find the coset's lightest solution and prove it, or raise OutOfTime."""
    nullity = len(coset.basis)
    if coset.proved:
        return
    classes = None
    small = coset.support.bit_length() <= _PAIRS_UP_TO_TOKENS
    if coset.whole_basis and class_masks and small and PAIRS_FROM <= nullity <= 2 * MOST_RANK:
        classes = pair_classes(coset, class_masks)
    if (max(map(len, classes.values())) if classes else nullity) > _QUICK_RANK:
        descend(coset, range(_FIRST_ROUNDS))
    if classes and not coset.proved:
        search_class_pairs(coset, classes)
    if coset.proved:
        return
    if coset.whole_basis and nullity <= WALSH_UP_TO:
        lightest_in_span(coset, coset.best, coset.basis)
        coset.raise_bound(coset.weight)
    elif coset.whole_basis and coset.support.bit_count() <= CPSAT_UP_TO_PRESSES:
        _minimise_with_cpsat(coset)
    else:
        descend(coset, count())


def _minimise_with_cpsat(coset: Coset) -> None:
    """Let CP-SAT choose the null vectors, over the presses that any of them changes."""
    from ...cpsat import CpSatRun
    from ..xor_model import PressModel

    forced = coset.best & ~coset.support
    presses = PressModel(set_bits(coset.support))
    presses.presses_differ_by_null_vectors(coset.best, coset.basis)
    run = CpSatRun(presses.model)
    try:
        run.solve()
    finally:
        if run.has_solution:
            coset.offer(forced | sum(1 << move for move in run.chosen(presses.press)))
            coset.raise_bound(forced.bit_count() + run.bounds()[0])
