"""Find the answer in what a search printed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from ....formats.text import plain, quoted
from .case import SearchCase, Steps
from .replies import AT_GOAL, PRINTED, REFUSAL, WORD, Reply, Where

_WHOLE = re.compile(r"(?<![\w)\]<-])-\d{1,9}|\d{1,9}")
_LAST_NUMBER = re.compile(r"(.*?)(?<![\w.])(\d{1,15}(?:\.\d+)?|inf)\W*(?:[a-z]+\W*)?")
_NUMPY_TYPE = re.compile(r"np\.\w+")
_MOST_LINES = 2000

Said = TypeVar("Said")


def reply_of_program(output: str, case: SearchCase) -> Reply:
    """The last line is the path, as whole numbers with any punctuation, or says "no path"."""
    line = plain(output).strip().rpartition("\n")[2].strip()
    reply, numbers = Reply(quoted(line) if line else "no output"), _WHOLE.findall(line)
    if REFUSAL.search(line) or numbers == ["-1"] or re.fullmatch(r"[\[({]\s*[\])}]", line):
        reply.blanks.add(())
    elif path := case.states_in(numbers):
        reply.paths[()] = path
    return reply


def add_printed(reply: Reply, output: str, case: SearchCase) -> None:
    """Add the paths and numbers that a function printed, each known by the words before it.

    Words that stand on several lines are a trace of the search, and no answer.
    """
    lines = _NUMPY_TYPE.sub("", output).splitlines()[-_MOST_LINES:]
    said = [line for line in reversed(lines) if not REFUSAL.search(line)]
    paths = [found for line in said for found in _path_in(line, case)]
    numbers = [found for line in said for found in _number_in(line, case)]
    reply.paths |= _said_once(paths)
    reply.paths |= {(PRINTED, name): path for name, path in case.drawn_paths(output).items()}
    reply.numbers |= _said_once(numbers)
    if len(said) < len(lines):
        reply.blanks.add((PRINTED,))


def _said_once(found: list[tuple[Where, Said]]) -> dict[Where, Said]:
    """What followed those words that stood on only one line."""
    counts = Counter(where for where, _ in found)
    return {where: value for where, value in found if counts[where] == 1}


def _path_in(line: str, case: SearchCase) -> Iterator[tuple[Where, Steps]]:
    """The line's longest run of states, and of equal ones the last."""
    runs: list[tuple[Where, Steps]] = []
    caption: list[str] = []
    for piece in re.split("[:=]", line):
        for is_state, group in groupby(WORD.findall(piece), lambda word: _is_state(word, case)):
            words = list(group)
            if not is_state:
                caption += words
            elif path := case.states_in(words):
                runs.append(((PRINTED, _caption(caption, case)), path))
    if runs:
        yield max(runs[::-1], key=lambda run: len(run[1]))


def _number_in(line: str, case: SearchCase) -> Iterator[tuple[Where, float]]:
    """The number that ends the line. One that follows the goal is the goal's own."""
    if len(line) < 1000 and (found := _LAST_NUMBER.fullmatch(line)):
        before = WORD.findall(found[1])
        named = [word for word in before if _is_state(word, case)]
        last = case.states_in(named[-2:] if isinstance(case.start, tuple) else named[-1:])
        where = PRINTED, _caption(before, case)
        yield (*where, AT_GOAL) if last == case.goals else where, float(found[2])


def _is_state(word: str, case: SearchCase) -> bool:
    """Whether the word is a state, or half of a cell."""
    return bool(case.states_in([word, word]))


def _caption(words: Sequence[str], case: SearchCase) -> str:
    """The words that are the same for every case. The word "A" may be a vertex in some."""
    lasting = [word for word in words if word.isalpha() and (len(word) > 1 or word.islower())]
    return " ".join(word for word in lasting if not _is_state(word, case))
