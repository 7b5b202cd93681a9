"""A piece of work that may run on another process or machine, with the user's own code in it."""

import io
import pickle
import sys
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import cloudpickle

from ...puzzles.errors import BoardproofError, InputError
from ..usercode.loading import NAMESAKES, USERS_FOLDERS, USERS_MODULES

Job = Callable[[], Any]

_CACHED_FUNCTION = type(cache(len))


def attempt(key: Any, job: Job) -> tuple[Any, Any]:
    """Do a job. Give its key, with its result or its error, which keeps no traceback alive."""
    try:
        return key, job()
    except BoardproofError as error:
        return key, type(error)(str(error))
    except Exception as error:
        return key, BoardproofError(f"{type(error).__name__}: {error}")


def shipped(job: Job, advice: str = "leave out --jobs and --scheduler") -> Job:
    """The job as bytes that any worker can run. If it cannot be packed, it fails there alone.

    No worker can import a ``FILE.py``, and running it again could make another problem, such as a
    new random maze. So its classes, functions and globals travel by value.
    """
    packed = io.BytesIO()
    for name, module in list(sys.modules.items()):
        # Of two modules with one name, a worker might import the other.
        if name.startswith(USERS_MODULES) or name.split(".")[0] in NAMESAKES:
            cloudpickle.register_pickle_by_value(module)
    try:
        _Packer(packed).dump(job)
    except Exception as error:
        return partial(InputError, f"it cannot be sent to a worker ({error}); {advice}")
    return partial(_unpack_and_run, [str(Path.cwd()), *USERS_FOLDERS], packed.getvalue())


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle, which alone would send only the name of a function that has a cache."""

    def reducer_override(self, thing: Any) -> Any:
        """A user's cached function travels as the bare one, and gets a new cache."""
        if isinstance(thing, _CACHED_FUNCTION) and thing.__module__.startswith(
            (USERS_MODULES, "__main__")
        ):
            return _with_cache, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _with_cache(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    """The function as its ``lru_cache`` made it."""
    return lru_cache(**parameters)(function)


def _unpack_and_run(folders: list[str], packed: bytes) -> Any:
    """Do the job, where it can import the files that lie beside the user's."""
    sys.path.extend(folder for folder in folders if folder not in sys.path)
    return pickle.loads(packed)()
