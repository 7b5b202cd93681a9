"""Comparisons of many runs, and the workers that share them out."""
