"""Moved to puzzles/."""

from ..puzzles.collector import collector_paused as collector_paused  # TEMPORARY
