"""The rules of both puzzles, as small immutable data."""
