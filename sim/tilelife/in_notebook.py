"""How Jupyter gets from a board, a tiling or a pattern to its picture.

Pictures are desktop work, so `tilelab` makes them. It is reached by name, when one is asked for.
"""

from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["ANIMATOR", "Pictured", "animate"]

ANIMATOR: ContextVar[Callable[..., object]] = ContextVar("animator")
"""While a page's cell runs, an animation is a live board."""

if TYPE_CHECKING:
    from tilelab.notebook import animate, picture
else:

    def animate(*arguments: object) -> object:
        return (ANIMATOR.get(None) or import_module("tilelab.notebook").animate)(*arguments)

    def picture(subject: object) -> object:
        return import_module("tilelab.notebook").picture(subject)


class Pictured:
    def _repr_png_(self) -> bytes | None:
        """None leaves Jupyter to show the text, as where there is nothing to draw with."""
        try:
            return picture(self)
        except ImportError:
            return None
