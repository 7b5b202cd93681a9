"""Testing a flip program."""
