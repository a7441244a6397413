"""Computations that pause often, so that a page can stay responsive."""

from collections.abc import Generator
from time import monotonic
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def within(seconds: float, work: Work[Result]) -> Result | None:
    """Works for about this long, and at least up to one pause. None means not yet."""
    deadline = monotonic() + seconds
    try:
        next(work)
        while monotonic() < deadline:
            next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
    return None


def finished(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Result = done.value
            return result
