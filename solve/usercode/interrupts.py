"""Ctrl-C must get through a user's function, even one with a bare ``except:``.

Such a function would swallow the KeyboardInterrupt and return a made-up value. So the signal
handler also sets a flag, and ``call_user`` raises the interrupt again when the function returns.
"""

import sys
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType
from typing import TypeVar

Returned = TypeVar("Returned")

_interrupted: dict[FrameType, Callable[[], None]] = {}  # By the frame of ``call_user``.


def call_user(function: Callable[..., Returned], *arguments: object) -> Returned:
    """Call a user's code. If a signal came meanwhile, raise KeyboardInterrupt, whatever it did."""
    try:
        return function(*arguments)
    finally:
        if _interrupted:
            if on_arrival := _interrupted.pop(sys._getframe(), None):
                on_arrival()
            raise KeyboardInterrupt


def user_calls(frame: FrameType | None) -> list[FrameType]:
    """The frames of ``call_user`` that this frame runs inside, the innermost first."""
    callers = walk_stack(frame.f_back) if frame and frame.f_back else ()
    return [caller for caller, _ in callers if caller.f_code is call_user.__code__]


def flag_interrupt(frame: FrameType | None, on_arrival: Callable[[], None]) -> bool:
    """Set the flag if a signal found this frame in a user's code, and say whether it is new.

    ``on_arrival`` is called once the interrupt is past all of that code, which may call us back.
    """
    calls = user_calls(frame)
    if not calls or _interrupted:
        return False
    _interrupted[calls[-1]] = on_arrival
    return True
