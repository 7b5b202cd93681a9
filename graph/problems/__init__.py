"""Graphs, boards and flip puzzles, each as a Problem."""
