"""Ints as sets of bits."""

from collections.abc import Callable, Iterator, Sequence
from operator import xor


def set_bits(number: int) -> Iterator[int]:
    """The positions of the ones, lowest first.

    >>> list(set_bits(0b1010))
    [1, 3]
    """
    digits = bin(number)[:1:-1]
    position = digits.find("1")
    while position >= 0:
        yield position
        position = digits.find("1", position + 1)


def is_bits(text: str) -> bool:
    """Whether the text has nothing but 0 and 1."""
    return text.isascii() and not text.encode().translate(None, b"01")


def span(numbers: Sequence[int], combine: Callable[[int, int], int] = xor) -> list[int]:
    """Every subset combined: entry k takes the numbers that the bits of k choose.

    >>> span([1, 3])
    [0, 1, 3, 2]
    """
    combined = [0]
    for number in numbers:
        combined += [combine(earlier, number) for earlier in combined]
    return combined


def byte_tables(images: Sequence[int], combine: Callable[[int, int], int] = xor) -> list[list[int]]:
    """Tabulate a linear map, given the image of each bit, for each byte of its argument."""
    return [span(images[at : at + 8], combine) for at in range(0, len(images), 8)]


def apply_tables(tables: list[list[int]], number: int) -> int:
    """Apply a map that is linear under XOR."""
    image = 0
    for table in tables:
        image ^= table[number & 255]
        number >>= 8
    return image
