"""What a page asks for. bridge.py carries its calls to whatever is marked `offered`."""

from collections.abc import Callable
from typing import TypeVar

Target = TypeVar("Target", bound=Callable[..., object])

OFFERED: set[object] = set()


def offered(target: Target) -> Target:
    """Let a page call a function or a method, or make an instance of a class.

    An argument called `resolver` is given the page's own, and is hidden from TypeScript.
    `make declarations` writes the signature out for TypeScript.
    """
    OFFERED.add(target)
    return target
