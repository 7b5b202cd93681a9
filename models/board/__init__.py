"""Exact methods for the board puzzle."""
