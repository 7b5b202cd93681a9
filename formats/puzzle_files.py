"""The readers, under their earlier name."""

from .files import read_board as read_board
from .files import read_either as read_either
from .files import read_flip_puzzles as read_flip_puzzles
