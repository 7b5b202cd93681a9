"""A process for someone else's code: we send it tasks, and wait a while for each reply.

This alone is no sandbox. ``code_files/sandbox.py`` makes one, as another kind of ``Host``.
"""

import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from contextvars import ContextVar
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from threading import Thread
from typing import IO, Any, TypeVar

from ...puzzles.errors import InputError
from ...solve.compare.jobs import shipped
from ...solve.usercode.loading import describe
from .processes import Pipes, adopt_orphans, can_fork, end_with, forked, launched
from .scratch import copy_neighbours, scratch_folder

LOADING_SECONDS = 15  # Imports are slow, and no part of solving a case.
DIED = "its process died without an answer"
PACKAGE = Path(__file__).parents[2]
# A new interpreter finds this very package, but none of the files beside it.
PYTHON = (
    *(sys.executable, "-P", "-c"),
    f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r}); import boardproof; "
    f"del sys.path[0]; from {__name__} import serve; serve()",
)
_HEADER_BYTES = 8
_LONGEST_MESSAGE = 256 << 20

Reply = TypeVar("Reply")
Load = Callable[[], object]


class NoAnswer(Exception):
    """The code crashed, ran out of time or gave nonsense. ``code`` is that of the failure."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


class CannotTest(InputError):
    """We could not call the code or read its answer, which is no verdict on it."""


class CannotLoad(InputError):
    """The code is no Python, lacks the function, or hangs or dies while it is loaded."""


class Host:
    """Where workers run, and how their replies travel. This one trusts the code."""

    temporary: Path | None = None  # Where scratch folders go, if not to the usual place.

    def start(self, folder: Path, load: Load) -> AbstractContextManager[Pipes]:
        """Start a process that will ``serve``, and that can write in this folder."""
        if can_fork():
            return forked(partial(serve, load))
        return launched(PYTHON, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})

    def is_forked(self) -> bool:
        """Whether a worker has all that we have defined. If not, it is sent that."""
        return can_fork()

    def settle(self, parent: int) -> None:
        """In a new interpreter: see to it that nothing outlives the process that started it."""
        adopt_orphans()
        Thread(target=end_with, args=[parent], daemon=True).start()

    def pack(self, reply: object) -> bytes:
        """In the worker: a reply as bytes."""
        return pickle.dumps(reply)

    def unpack(self, message: bytes) -> Any:
        """The reply in these bytes."""
        return pickle.loads(message)


hosting: ContextVar[Host] = ContextVar("hosting")  # The host of new workers, if it is another.


class Worker:
    """Runs tasks on loaded code, for up to ``seconds`` each, in a scratch folder beside ``code``.

    ``load`` runs once in each new process, and what it gives is each task's first argument.
    """

    def __init__(self, load: Load, seconds: float, code: Path | None) -> None:
        self._load, self._seconds, self._code = load, seconds, code
        self._host = hosting.get(Host())
        self._send: Callable[[bytes], Any] | None = None
        self._cleanup = ExitStack()
        self.hangs = 0

    def call(self, task: Callable[..., Reply], *arguments: object, is_setup: bool = False) -> Reply:
        """Run a task in the worker. Raises NoAnswer if it crashes or is too slow."""
        if self._send is None:
            self._start()
        try:
            reply: Reply = self._ask((task, pickle.dumps(arguments)), is_setup)
            return reply
        finally:
            if task is in_a_copy and self._send and not can_fork():
                self._load_code()

    def stop(self) -> None:
        """Kill the worker and all that it started. The next call gets a new one."""
        self._send = None
        self._cleanup.close()

    def _start(self) -> None:
        """Start a process in a new scratch folder, and wait until it has loaded the code."""
        folder = self._cleanup.enter_context(scratch_folder(None, self._host.temporary))
        # Windows has no way to wait only so long for a pipe, but it has for a thread.
        thread = self._cleanup.enter_context(ThreadPoolExecutor(1))
        pipes = self._cleanup.enter_context(self._host.start(folder, self._load))
        self._send = lambda request: thread.submit(_exchange, pipes, request)
        load = None if self._host.is_forked() else shipped(self._load, "give it as FILE.py:NAME")
        try:
            self._ask((self._host, os.getpid(), folder, self._code, load), is_setup=True)
        except NoAnswer as failure:
            raise InputError(f"cannot start Python for the solver: {failure.message}") from None
        self._load_code()

    def _load_code(self) -> None:
        """Have the worker load the code afresh."""
        try:
            self._ask((None, ()), is_setup=True)
        except NoAnswer as failure:
            raise CannotLoad(f"cannot load the solver: {failure.message}") from None
        except InputError as error:
            raise CannotLoad(str(error)) from None

    def _ask(self, request: object, is_setup: bool) -> Any:
        """Wait for the reply to a request, and raise it if it is a failure."""
        assert self._send
        seconds = max(self._seconds, LOADING_SECONDS) if is_setup else self._seconds
        try:
            message = self._send(pickle.dumps(request)).result(seconds)
        except TimeoutError:
            self.stop()
            self.hangs += 1
            raise NoAnswer("timeout", f"it was still running after {seconds:.3g} s") from None
        except (EOFError, OSError):
            self.stop()
            raise NoAnswer("crash", DIED) from None
        except KeyboardInterrupt:
            self.stop()
            raise
        reply = self._host.unpack(message)
        if isinstance(reply, NoAnswer | InputError):
            raise reply
        return reply


def in_a_copy(loaded: object, task: Callable[..., object], *arguments: object) -> Any:
    """In a worker: run a task so that it leaves no trace in the loaded code.

    Where there is no fork, it runs here, and ``Worker.call`` then has the code loaded again.
    """
    if not can_fork():
        return task(loaded, *arguments)
    ours, theirs = Pipe(duplex=False)
    if (copy := os.fork()) == 0:
        try:
            theirs.send(_outcome(task, loaded, *arguments))
        finally:
            os._exit(0)
    theirs.close()
    try:
        with ours:
            return ours.recv()
    except EOFError:
        raise NoAnswer("crash", DIED) from None
    finally:
        os.waitpid(copy, 0)


def serve(load: Load | None = None) -> None:
    """Be the worker: answer each request on standard input. One without a task loads the code."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _leave_the_terminal()
    host, parent, folder, code, sent = pickle.loads(_read(requests))
    if load is None:
        host.settle(parent)
        load = partial(_load_anew, folder, code, sent)
    copy_neighbours(code, folder)
    os.chdir(folder)
    loaded = reply = None
    while True:
        _write(replies, host.pack(reply))
        task, arguments = pickle.loads(_read(requests))
        if task:
            # Unpacking a user's problem runs its code, which may fail too.
            reply = _outcome(lambda: task(loaded, *pickle.loads(arguments)))  # noqa: B023
        else:
            loaded = _outcome(load)
            reply = loaded if isinstance(loaded, Exception) else None


def _load_anew(folder: Path, code: Path | None, load: Load) -> object:
    """Forget the modules that came from beside the code or from its copy, and load it."""
    sys.settrace(None)
    os.chdir(folder)
    inside, beside = f"{folder.resolve()}{os.sep}", code and str(code.parent)
    for name, module in [*sys.modules.items()]:
        file = str(getattr(module, "__file__", ""))
        if file.startswith(inside) or file.rpartition(os.sep)[0] == beside:
            del sys.modules[name]
    return load()


def _leave_the_terminal() -> None:
    """Reading finds the end of the input at once, and whatever is printed is dropped."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", closefd=False)


def _outcome(task: Callable[..., object], *arguments: object) -> object:
    """What a task returns, or else the exception for the caller to raise."""
    try:
        return task(*arguments)
    except (NoAnswer, InputError) as failure:
        return failure
    except BaseException as error:  # Also sys.exit(), which must not end the worker.
        return NoAnswer("crash", f"it raised {describe(error)}")


def _exchange(pipes: Pipes, request: bytes) -> bytes:
    """Send a message, and wait for the one that answers it."""
    _write(pipes[0], request)
    return _read(pipes[1])


def _write(pipe: IO[bytes], message: bytes) -> None:
    """Send a message, after its length."""
    pipe.write(len(message).to_bytes(_HEADER_BYTES) + message)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError if there is no whole one."""
    length = int.from_bytes(pipe.read(_HEADER_BYTES))
    if not 0 < length <= _LONGEST_MESSAGE or len(message := pipe.read(length)) < length:
        raise EOFError
    return message
