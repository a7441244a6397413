"""The `name: value` options of a figure, a number or a page, each remembering its line."""

import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from tilelife.errors import PatternError, RuleError, SurfaceError, TileLifeError, TilingError
from tilelife.user_input import keyword, whole_number
from tilesite.mistakes import Mistakes, Place, SourceError, suggestion

FLAGS = {"yes": True, "true": True, "on": True, "1": True}
FLAGS |= {"no": False, "false": False, "off": False, "0": False}

# The options that are likely at fault when the simulator raises each kind of error.
SUSPECTS: dict[type[TileLifeError], tuple[str, ...]] = {
    TilingError: ("tiling",),
    RuleError: ("rule",),
    SurfaceError: ("surface", "size"),
    PatternError: ("pattern", "rle"),
}


class Options(dict[str, str]):
    """Values as the author typed them. The readers raise at the option's own line."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self._places: dict[str, Place] = {}

    def add(self, name: str, value: str, place: Place) -> None:
        if name in self:
            raise SourceError(place, f"{name!r} is given twice. Keep one.")
        self[name] = value
        self._places[name] = place

    def with_values(self, values: Mapping[str, str]) -> "Options":
        """A copy in which some values differ. Each option keeps the line where it was written."""
        changed = Options(self.place)
        for name, value in {**self, **values}.items():
            if value:
                changed.add(name, value, self.error(name, "").place)
        return changed

    def keep_known(self, known: Collection[str], owner: str, mistakes: Mistakes) -> None:
        """Report and drop every option that `owner` does not declare."""
        for name in [name for name in self if name not in known]:
            message = f"{owner} has no option {name!r}. {suggestion(name, known)}"
            mistakes.add(self._places[name], message)
            del self[name]

    def error(self, name: str, message: str) -> SourceError:
        return SourceError(self._places.get(name, self.place), message)

    @contextmanager
    def at(self, name: str | None = None) -> Iterator[None]:
        """Report a TileLifeError at this option's line, or at the likeliest option's."""
        try:
            yield
        except SourceError:
            raise
        except TileLifeError as error:
            raise self.error(name or self._suspect(error), str(error)) from error

    def _suspect(self, error: TileLifeError) -> str:
        said = error.message.wording
        shown = () if isinstance(said, str) else said["values"].values()
        quoted = [name for name, value in self.items() if repr(value) in shown]
        usual = [name for kind in type(error).mro() for name in SUSPECTS.get(kind, ())]
        return next((name for name in quoted + usual if name in self), "")

    def text(self, name: str, default: str | None = None) -> str:
        """The value as typed. Here and below, an option with no default is required."""
        value = self.get(name, default)
        if value is None:
            raise self.error(name, f"The option {name!r} is required.")
        return value

    def integer(
        self, name: str, default: int | None = None, *, low: int = 0, high: int = 1_000_000
    ) -> int:
        if name not in self and default is not None:
            return default
        text = self.text(name)
        if (value := whole_number(text)) is not None and low <= value <= high:
            return value
        raise self.error(name, f"{name} must be a whole number, {low:,} to {high:,}, not {text!r}.")

    def decimal(self, name: str, default: float, low: float, high: float) -> float:
        try:
            value = float(self.get(name, default))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            message = f"{name} must be a number from {low:g} to {high:g}, not {self[name]!r}."
            raise self.error(name, message)
        return value

    def flag(self, name: str, default: bool = False) -> bool:
        if name not in self:
            return default
        if self[name].lower() not in FLAGS:
            raise self.error(name, f"{name} must be yes or no, not {self[name]!r}.")
        return FLAGS[self[name].lower()]

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(name, default).lower()
        if value not in choices and (value := keyword(value)) not in choices:
            raise self.error(name, f"Unknown {name} {value!r}. {suggestion(value, choices)}")
        return value

    def words(self, name: str, default: str | None = None) -> list[str]:
        """A list, with commas or spaces between its items."""
        return self.text(name, default).replace(",", " ").split()

    def some_of(self, name: str, known: tuple[str, ...], default: str) -> list[str]:
        words = [word.lower() for word in self.words(name, default)]
        for word in words:
            if word not in known:
                raise self.error(name, f"{name} has no {word!r}. Choose from {', '.join(known)}.")
        return words

    def lines(self, name: str, default: str | None = None) -> list[str]:
        """A list, with an item on each line."""
        return [line.strip() for line in self.text(name, default).splitlines() if line.strip()]
