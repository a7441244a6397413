"""When WebAssembly is worth its start. On the desktop, that takes longer than many whole runs.

So work is done in Python until it has cost as much, which at worst doubles the time.
"""

import sys
from collections.abc import Hashable
from functools import lru_cache

START_SECONDS = 0.0 if sys.platform == "emscripten" else 0.1
"""About how long it takes to load wasmtime and to compile a rule."""


class Rent:
    """The time that Python has spent on work that one module would have done."""

    seconds = 0.0

    def is_due(self, still_to_come: float = 0) -> bool:
        return self.seconds + still_to_come >= START_SECONDS


@lru_cache(maxsize=16)
def rent_for(module: Hashable) -> Rent:
    """Boards that would share a module share its rent, so that many short runs add up."""
    return Rent()
