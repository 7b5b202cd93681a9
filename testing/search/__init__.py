"""Testing a search function."""
