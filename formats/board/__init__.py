"""The board puzzle's input file."""
