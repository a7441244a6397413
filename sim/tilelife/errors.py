"""What bad input raises. Every message names the cause, and the fix where one is known."""

from typing import NamedTuple

from tilelife.messages import Message


class TileLifeError(ValueError):
    """A mistake in what the user gave us, as opposed to a fault of ours.

    It takes what a `Message` takes. One that lies in a text has its `position` and bare `cause`.
    """

    position: "Position | None" = None
    cause = ""

    def __init__(self, template: str, *values: object) -> None:
        self.message = Message(template, *values)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[object, ...]:
        # Without __init__, whose arguments differ from one subclass to another.
        return _unpickled, (type(self), *self.args), vars(self)


def _unpickled(kind: type[TileLifeError], *args: object) -> TileLifeError:
    return kind.__new__(kind, *args)


class TilingError(TileLifeError):
    """An unknown or malformed tiling or patch."""


class RuleError(TileLifeError):
    """A rule that cannot be read, or cannot run on this board."""


class MissingTableError(RuleError):
    """A rule that only a .rule file could give."""


class SurfaceError(TileLifeError):
    """A surface or size that this tiling does not allow."""


class PatternError(TileLifeError):
    """A pattern that cannot be read or written, or a tile that is not on the board."""


class LimitError(TileLifeError):
    """Input past one of the stated limits."""


class Position(NamedTuple):
    """Where something stands in a text, counting from 1."""

    line: int
    column: int | None = None
    file: str = ""

    def message(self, cause: str) -> str:
        line = f"{self.file}, line {self.line}" if self.file else f"Line {self.line}"
        column = f", column {self.column}" if self.column else ""
        return f"{line}{column}: {cause.removesuffix('.')}."

    def error(self, cause: str, kind: type[TileLifeError] = PatternError) -> TileLifeError:
        error = kind(self.message(cause))
        error.position, error.cause = self, cause
        return error
