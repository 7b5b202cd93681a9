"""Exact methods for the flip puzzle."""
