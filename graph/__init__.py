"""Heuristic search on the state graph of the flip puzzle."""
