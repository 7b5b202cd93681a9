"""Testing a search on sliding puzzles."""
