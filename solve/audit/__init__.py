"""Holding a heuristic against true distances."""
