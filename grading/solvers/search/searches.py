"""The search under test, a function or a program, and what it promises to find."""

import re
import shlex
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..choices import ANY_PATH, CLAIMS, FEWEST_MOVES, LEAST_COST, PROMISES
from ..flags import Flags
from ..programs import Program
from ..trials import text_of
from ..worker import CannotTest, NoAnswer, Worker, in_a_copy
from .call import Call
from .calling import reply_to, traced_reply_to
from .case import SearchCase
from .printed import reply_of_program
from .replies import Reply

# The first that is a part of a function's name decides. So greedy_bfs is greedy.
_PROMISED_BY_NAME = {
    r"star(?!t)|dijk|ucs|uniform|cost|cheap": LEAST_COST,
    r"greedy|gbfs|best.?first": ANY_PATH,
    r"breadth|bfs|iddfs|deepening|(^|[_.])ids(_|$)": FEWEST_MOVES,
    r"^(?!.*(short|optimal)).*(dfs|depth.?first)": ANY_PATH,
}
# Likewise for the algorithm. Best-first is none, as it may go by g, by h or by both.
_ALGORITHM_BY_NAME = {
    r"ida.?star|(^|_)ida(_|$)|deepening.*star": "idastar",
    r"a.?star(?!t)": "astar",
    r"dijk|ucs|uniform": "ucs",
    r"dfs|depth.?first": "dfs",
    r"greedy|gbfs": "greedy",
    r"breadth|bfs": "breadth",
}
_SAYS_NO_PATH = r"(?i)\bno.?path\b.*\s*\Z"


@dataclass
class Search:
    """``typed`` is how the user named it, and ``name`` is that of its function, if it has one."""

    worker: Worker
    flags: Flags
    typed: str
    name: str = ""
    # What trial calls have shown: those that ran without an error, but solved nothing, the trials
    # of a usual call that never returned, and whether its states are cells or numbers.
    calls_that_ran: list[Call] = field(default_factory=list)
    hung: Any = None
    states: tuple[bool, bool] | None = None

    def under(self, **changes: Any) -> "Search":
        """The same search, as yet untried, with these changes to the flags."""
        return Search(self.worker, replace(self.flags, **changes), self.typed, self.name)

    @property
    def is_program(self) -> bool:
        """Whether it is a command, and no function."""
        return isinstance(self.worker, Program)

    @cached_property
    def stated_promise(self) -> str | None:
        """What the flags or its name say that it finds, if they say."""
        if self.flags.algorithm and self.flags.claims != "reachable":
            return PROMISES[self.flags.algorithm]
        return CLAIMS[self.flags.claims] if self.flags.claims else promise_of_name(self.name)

    @cached_property
    def algorithm(self) -> str | None:
        """The algorithm that the flag says, or else its name."""
        promise = None if self.flags.claims == "reachable" else self.stated_promise
        return self.flags.algorithm or algorithm_of_name(self.name, promise)

    def reply(self, call: Call, case: SearchCase, reads_output: bool) -> Reply:
        """Run it on a case. Raises NoAnswer if it dies or is too slow."""
        if isinstance(self.worker, Program):
            with self.worker.run(program_input(case, call), _SAYS_NO_PATH) as finished:
                return reply_of_program(finished.output, case)
        return self.worker.call(reply_to, call, case, reads_output)

    def trial_reply(self, call: Call, case: SearchCase) -> Reply:
        """Run it with a call that may be wrong, and so must leave no trace in its globals.

        After a hang, calls are hurried until one works, so that there is time to try them all.
        """
        try:
            if self.is_program:
                return self.reply(call, case, reads_output=True)
            reply: Reply = self.worker.call(in_a_copy, traced_reply_to, call, case, bool(self.hung))
            return reply
        except (NoAnswer, CannotTest) as failure:
            return Reply(failure.args[-1], failed=True)

    def refusal(self, reason: str, **changes: Any) -> CannotTest:
        """An error that ends in the command to try next, which has these changes to the flags."""
        flags = replace(self.flags, **changes)
        if isinstance(self.worker, Program):
            words = [*flags.as_words(), "--", *self.worker.words]
        else:
            file = re.sub(r"(?<=\.py):[\w.]+$", "", self.typed)
            words = [file if flags.call else self.typed, *flags.as_words()]
        return CannotTest(f"{reason}: boardproof test search {shlex.join(words)}")


def promise_of_name(name: str) -> str | None:
    """What a function of this name promises to find, if the name says."""
    return _first_match(_PROMISED_BY_NAME, name)


def algorithm_of_name(name: str, promise: str | None = None) -> str | None:
    """The algorithm that a name says, if that has this promise, which by default is the name's."""
    named = _first_match(_ALGORITHM_BY_NAME, name)
    promise = promise or promise_of_name(name) or LEAST_COST
    return named if named and PROMISES[named] == promise else None


def _first_match(meanings: dict[str, str], name: str) -> str | None:
    """What the first pattern that is a part of the name means."""
    return next((one for words, one in meanings.items() if re.search(words, name.lower())), None)


def program_input(case: SearchCase, call: Call) -> str:
    """The case as a program reads it."""
    return text_of(" ".join(map(str, line)) for line in case.program_input(call.wall))
