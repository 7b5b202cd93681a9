"""Going through many states, with a report of progress now and then."""

from collections.abc import Iterable, Iterator
from operator import length_hint

from ...puzzles.arguments import Item
from ...puzzles.progress import Progress


def reported(
    items: Iterable[Item], task: str, progress: Progress, every: int = 4096
) -> Iterator[Item]:
    """Yield the items, and tell ``progress`` how many have passed."""
    total = length_hint(items) or None
    for done, item in enumerate(items):
        if done % every == 0:
            progress(task, done, total)
        yield item
