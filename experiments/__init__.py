"""Generated puzzles, and comparisons of many runs."""
