"""Seeded puzzles to experiment and teach with."""
