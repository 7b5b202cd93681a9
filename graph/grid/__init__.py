"""Searching a grid: its textbook heuristics, and A* tuned for it."""
