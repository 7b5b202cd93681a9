"""Flip boards drawn in text, with their coordinates."""

from collections.abc import Collection

from rich.text import Text

from ...puzzles.flip import label, row_name


class Drawing(Text):
    """A drawn board that still knows what it shows, so that a notebook can make a real picture."""

    board: tuple[str, int, Collection[str]]  # Its tokens, columns and marked labels.


def draw_board(tokens: str, columns: int, marked: Collection[str], unicode: bool) -> Text:
    """Black tokens are filled, white ones are dots, and the marked labels stand in brackets."""
    black, white = "●·" if unicode else "#."
    margin = len(row_name(len(tokens) // columns - 1))
    marked = set(marked)
    header = "".join(f"{column + 1:>2} " for column in range(columns))
    picture = Drawing()
    picture.board = tokens, columns, marked
    picture.append(" " * (margin + 3) + header, "dim")
    for at, token in enumerate(tokens):
        if at % columns == 0:
            picture.append(f"\n  {row_name(at // columns):>{margin}} ", "dim")
        face = black if token == "1" else white
        if label(at, columns) in marked:
            picture.append(f"[{face}]", "bold cyan")
        else:
            picture.append(f" {face} ")
    return picture
