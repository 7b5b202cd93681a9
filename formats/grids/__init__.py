"""Grids: Moving AI's maps and scenarios, mazes and layouts in letters, and tables of numbers."""
