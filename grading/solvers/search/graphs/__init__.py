"""Graphs for a search: the cases, simpler cases, and the mistakes that they show."""
