"""Flip puzzles as lines, pictures and game IDs, and the course's output files."""
