"""Flip boards drawn in text, with their coordinates."""

from collections.abc import Collection

from rich.text import Text

from ...puzzles.flip import label, row_name


class Drawing(Text):
    """A drawn board that still knows what it shows, so that a notebook can make a real picture."""

    tokens: str
    columns: int
    marked: Collection[str]


def draw_board(tokens: str, columns: int, marked: Collection[str], unicode: bool) -> Text:
    """Black tokens are filled, white ones are dots, and the marked labels stand in brackets."""
    black, white = "●·" if unicode else "#."
    rows = len(tokens) // columns
    margin = len(row_name(rows - 1))
    picture = Drawing()
    picture.tokens, picture.columns, picture.marked = tokens, columns, set(marked)
    header = "".join(f"{column + 1:>2} " for column in range(columns))
    picture.append(" " * (margin + 3) + header, "dim")
    for row in range(rows):
        picture.append(f"\n  {row_name(row):>{margin}} ", "dim")
        for token in range(row * columns, (row + 1) * columns):
            face = black if tokens[token] == "1" else white
            if label(token, columns) in picture.marked:
                picture.append(f"[{face}]", "bold cyan")
            else:
                picture.append(f" {face} ")
    return picture
