"""In the worker: call a search function on a case, and take its reply apart."""

import dis
import io
import sys
from contextlib import redirect_stdout, suppress
from time import perf_counter
from types import FrameType
from typing import Any

from ....solve.usercode.loading import describe, is_ours
from ..expressions import raising_frame
from ..loading import Loaded
from ..worker import CannotTest
from .call import Call, CaseNames
from .case import SearchCase
from .printed import add_printed
from .replies import Reply, reply_of

_MOST_PRINTED = 16 << 20
_MOST_TRACED = 10_000  # Tracing is slow.


def reply_to(search: Loaded, call: Call, case: SearchCase, reads_output: bool) -> Reply:
    """Set the globals, make the call, and list what its value and its output could mean."""
    names, output, returned = CaseNames(case, call), _Output(), None
    for name in call.uses:  # Making the graph is no part of the search's time.
        getattr(names, name)
    started = perf_counter()
    try:
        with search.excusing(), redirect_stdout(output):
            for name, expression in call.assignments():
                owner, _, last = name.rpartition(".")
                value = names.evaluate(expression, search.names())
                setattr(search.member(owner) if owner else search.module, last, value)
            with suppress(SystemExit):  # Some print their path, and then quit.
                returned = names.evaluate(call.expression, search.names())
            seconds = perf_counter() - started
            order = {**names.expansions.counts}  # To take the answer apart may read the graph too.
            reply = reply_of(returned, case, names.problem.walk_of)
            reply.seconds = seconds
    except CannotTest:
        raise
    except Exception as error:
        reply, order = _reply_of_error(error), names.expansions.counts
    if reads_output:
        add_printed(reply, output.getvalue(), case)
    reply.order, reply.asked_h = order, names.expansions.asked_h
    return reply


def traced_reply_to(search: Loaded, call: Call, case: SearchCase, is_hurried: bool) -> Reply:
    """The reply, with a count of the lines that ran. A wrong call does not get far.

    If it ``is_hurried``, the search is stopped where the count ends, so that a loop costs no time.
    """
    lines: list[tuple[object, int]] = []

    def trace(frame: FrameType, *_: object) -> Any:
        """Note a line of the search's own file."""
        if frame.f_globals is not vars(search.module):
            return None
        if len(lines) > _MOST_TRACED:
            if is_hurried:
                lines.clear()  # It ranks as a hang does, below any call that ends.
                raise TimeoutError
            return None
        lines.append((frame.f_code, frame.f_lineno))
        return trace

    sys.settrace(trace)
    reply = reply_to(search, call, case, reads_output=True)
    reply.lines_run = len(set(lines))
    return reply


def _reply_of_error(error: Exception) -> Reply:
    """A crash, or a ``raise`` in the search, which may be its way to say that there is no path."""
    frame = raising_frame(error)
    code, message = frame.f_code, f"it raised {describe(error)}"
    is_raise = dis.opname[code.co_code[frame.f_lasti]] == "RAISE_VARARGS"
    is_pythons = frame.f_globals.get("__name__", "").partition(".")[0] in sys.stdlib_module_names
    is_deliberate = is_raise and not is_pythons and not is_ours(code.co_filename)
    return Reply(message, failed=True, raised=type(error).__name__ if is_deliberate else None)


class _Output(io.StringIO):
    """The last of what a function prints."""

    def write(self, text: str) -> int:
        """Add the text, after forgetting all before it if that has grown too long."""
        if self.tell() > _MOST_PRINTED:
            self.truncate(self.seek(0))
        return super().write(text)
