"""TEMPORARY: the old home of ``check_answers``."""

from .by_hand.check import check_answers as check_answers  # TEMPORARY
