"""Ctrl-C on the desktop. It must not leave a board between two generations, or miscounted."""

import sys
from _thread import get_ident
from collections.abc import Callable
from importlib import import_module
from typing import ParamSpec

P = ParamSpec("P")

_waiting: int | None = None
"""The thread for which an interrupt is held. Boards in other threads carry on."""


def is_interrupted() -> bool:
    """Whether an interrupt is being held, so that long work should leave off."""
    return _waiting == get_ident()


def holding_interrupts(work: Callable[P, None]) -> Callable[P, None]:
    """A KeyboardInterrupt waits until the work is done. A second is let through at once."""
    if sys.platform == "emscripten":
        return work
    # `signal` wraps these in conversions that take longer than a small board's step.
    signal = import_module("_signal")
    sigint, usual = signal.SIGINT, signal.default_int_handler

    def hold(*_: object) -> None:
        global _waiting
        _waiting = get_ident()
        signal.signal(sigint, usual)

    def held(*arguments: P.args, **keywords: P.kwargs) -> None:
        global _waiting
        try:
            is_held = signal.getsignal(sigint) is usual and signal.signal(sigint, hold)
        except ValueError:  # Only the main thread gets signals.
            is_held = False
        try:
            work(*arguments, **keywords)
        finally:
            if is_held and signal.signal(sigint, usual) is not hold:
                _waiting = None
                raise KeyboardInterrupt

    return held
