"""Graphs and their heuristic tables, as files."""
