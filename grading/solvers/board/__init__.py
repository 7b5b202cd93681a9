"""Testing a board program or function."""
