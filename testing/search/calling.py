"""In the worker: load a search function, and call it on a case."""

import builtins
import dis
import io
import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial
from types import TracebackType
from typing import Any, NamedTuple

from ...puzzles.errors import InputError
from ...usercode.loading import describe, is_ours, names_code
from ..functions import Function, Loaded, load_function
from ..source import likely_search, load_source, names_called
from ..worker import CannotTest, Handler, in_a_copy
from .case import SearchCase
from .flags import SearchFlags
from .guesses import guess
from .posing import CaseNames, Posing, compiled, parse
from .printed import add_printed
from .replies import Reply, reply_of

_MOST_PRINTED = 16 << 20
_CALL_FAILED = (
    "the call {} raised {}, outside the search; give --call the search's whole answer, which may "
    "be None where there is no path"
)


class Request(NamedTuple):
    """A ``trial`` leaves no trace in the code. If it ``listens``, what is printed is read too."""

    posing: Posing
    case: SearchCase
    trial: bool
    listens: bool


def load_search(subject: Function | str, flags: SearchFlags) -> Handler:
    """Load the search. The handler answers None with Guesses, and a Request with a Reply."""
    search = _load(subject, flags.call)
    for name, _ in flags.sets:
        _owner_of(name, search)

    def handler(request: Request | None) -> object:
        if request is None:
            return guess(search, flags)
        call = partial(_reply, search)
        return in_a_copy(call, request) if request.trial else call(request)

    return handler


def _load(subject: Function | str, call: str | None) -> Loaded:
    """The function that is named, or the whole file for a call to use."""
    file = subject.rpartition(":")[0] or subject if isinstance(subject, str) else ""
    try:
        if not isinstance(subject, str) or names_code(subject):
            return load_function(subject)
        if call is None:
            raise InputError(f"expected FILE.py:NAME, or FILE.py with --call, found {subject!r}")
    except InputError as error:
        name = likely_search(file)
        is_another = name and subject != f"{file}:{name}"
        advice = f"; try: boardproof test search {file}:{name}" if is_another else ""
        raise InputError(f"{error}{advice}") from None
    # A demo is known by its call of the search, which is not that of a class or a built-in.
    called = names_called(parse(call)) - {*dir(builtins), *dir(dict), *dir(list)}
    searches = [name for name in called if not name.istitle() and not name.startswith("add")]
    return Loaded(load_source(subject, searches))


def _reply(search: Loaded, request: Request) -> Reply:
    """Set the globals, make the call, and take its value apart."""
    posing, case = request.posing, request.case
    names, output = CaseNames(case, posing), _Output()
    with search.source.taking_the_blame():
        for name, expression in posing.sets:
            value = names.evaluate(expression, search.names())
            setattr(_owner_of(name, search), name.rpartition(".")[2], value)
        try:
            with redirect_stdout(output) if request.listens else nullcontext():
                returned = names.evaluate(posing.call, search.names())
                reply = reply_of(returned, case, names.problem.walk_of, posing.columns_first)
        except Exception as error:
            last = _where_raised(error)
            if last.tb_frame.f_code in compiled(posing.call) and not request.trial:
                raise CannotTest(_CALL_FAILED.format(posing.call, describe(error))) from None
            if not _is_on_purpose(last):
                raise
            reply = Reply(describe(error), raised=type(error).__name__)
    add_printed(reply, output.getvalue(), case)
    reply.expanded = len(names.problem.expanded_states) if "problem" in posing.uses else None
    reply.asked_h = names.asked_h
    return reply


def _owner_of(name: str, search: Loaded) -> Any:
    """The module, class or object whose attribute ``--set`` replaces. A mistyped name has none."""
    source, (path, _, last) = search.source, name.rpartition(".")
    try:
        if last not in source.mentioned:
            source.member(name)
        return source.member(path) if path else source.module
    except InputError as error:
        raise InputError(f"--set {name}: {error}") from None


class _Output(io.StringIO):
    """The last of what a function prints."""

    def write(self, text: str) -> int:
        if self.tell() > _MOST_PRINTED:
            self.truncate(self.seek(0))
        return super().write(text)


def _where_raised(error: Exception) -> TracebackType:
    last = error.__traceback__
    assert last is not None
    while last.tb_next:
        last = last.tb_next
    return last


def _is_on_purpose(last: TracebackType) -> bool:
    """Whether an error comes from a ``raise`` in the search or its library, and is no slip."""
    code, package = last.tb_frame.f_code, last.tb_frame.f_globals.get("__name__", "")
    is_raise = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    is_pythons = package.partition(".")[0] in sys.stdlib_module_names
    return is_raise and not is_pythons and not is_ours(code.co_filename)
