"""The search under test, a function or a program, as something that replies to cases."""

import re
import shlex
from abc import ABC, abstractmethod
from functools import partial

from ..functions import Function
from ..programs import Program
from ..trials import text_of
from ..worker import LOADING_SECONDS, Worker
from .calling import Request, load_search
from .case import SearchCase
from .flags import SearchFlags, joined
from .guesses import Guesses
from .posing import Posing
from .printed import reply_of_program
from .replies import Reply

_SAYS_NO_PATH = re.compile(r"(?i)\bno.?path\b.*\s*\Z")


class Search(ABC):
    worker: Worker
    expected: str  # What an answer is, for a message about one that is none.

    @abstractmethod
    def guesses(self, seconds: float) -> Guesses:
        """The ways in which it might take a case."""

    @abstractmethod
    def reply(self, request: Request, seconds: float) -> Reply:
        """Run it on a case. Raises NoAnswer if it crashes or is too slow."""

    @abstractmethod
    def command(self, posing: Posing, with_call: bool = False) -> str:
        """A command for the user to try next."""


class FunctionSearch(Search):
    expected = "a path, a cost or a map of parents, or None for no path"

    def __init__(self, subject: Function | str, flags: SearchFlags) -> None:
        self._subject = subject if isinstance(subject, str) else "FILE.py:NAME"
        self._flags = flags
        self.worker = Worker(partial(load_search, subject, flags))

    def guesses(self, seconds: float) -> Guesses:
        self.worker.start(seconds)
        guesses: Guesses = self.worker.call(None, max(seconds, LOADING_SECONDS))
        return guesses

    def reply(self, request: Request, seconds: float) -> Reply:
        reply: Reply = self.worker.call(request, seconds)
        return reply

    def command(self, posing: Posing, with_call: bool = False) -> str:
        words = [self._subject]
        if with_call or self._flags.call is not None:
            words = [self._subject.rpartition(":")[0] or self._subject, "--call", posing.call]
        words += [word for name, value in posing.sets for word in ("--set", f"{name}={value}")]
        return joined([*words, *self._flags.others()])


class ProgramSearch(Search):
    expected = "a last line with the path as whole numbers, or with 'no path'"

    def __init__(self, program: Program, flags: SearchFlags) -> None:
        self._program, self._flags, self.worker = program, flags, program.worker

    def guesses(self, seconds: float) -> Guesses:
        wall = 1 if self._flags.wall is None else self._flags.wall
        call = shlex.join(self._program.words)
        posing = Posing(call, (), None, self._flags.grid, wall, True, is_program=True)
        return Guesses([posing], on_grid=posing.on_grid)

    def reply(self, request: Request, seconds: float) -> Reply:
        text = program_input(request.case, request.posing)
        with self._program.run(text, seconds, _SAYS_NO_PATH) as finished:
            return reply_of_program(finished.output, request.case)

    def command(self, posing: Posing, with_call: bool = False) -> str:
        """With the other kind of case, which is the likeliest cause of a misunderstanding."""
        return joined([*["--grid"] * (not posing.on_grid), "--", *self._program.words])


def program_input(case: SearchCase, posing: Posing) -> str:
    """The case as a program reads it."""
    return text_of(" ".join(map(str, line)) for line in case.program_input(posing.wall))
