"""Quantities that the build computes for the prose: `{{ name option=value }}`.

Each module here holds a topic's quantities, as functions marked with `@quantity`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from tilesite.computing.context import Context
from tilesite.toolchain import plugins

Compute = Callable[[Context], int | str]


@dataclass(frozen=True)
class Quantity:
    compute: Compute
    options: tuple[str, ...]


def quantity(*options: str) -> Callable[[Compute], Quantity]:
    """Offer a function to authors under its own name, hyphenated, with these options.

    An int is printed with thousands separators, and a str as it is.
    """
    return lambda compute: Quantity(compute, options)


@cache
def quantities() -> dict[str, Quantity]:
    return {
        name.replace("_", "-"): value
        for topic in plugins.names("numbers")
        for name, value in vars(plugins.load("numbers", topic)).items()
        if isinstance(value, Quantity)
    }
