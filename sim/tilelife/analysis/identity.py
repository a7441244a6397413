"""What Identify answers."""

from dataclasses import dataclass, field

from tilelife.tilings.geometry import Cell


@dataclass(frozen=True)
class Stream:
    """Ships, of which a grower makes `count` in a `source_period`."""

    name: str
    full_name: str
    nickname: str | None
    period: int
    shift: Cell
    heading: str
    count: int


@dataclass(frozen=True)
class Identity:
    """`kind` is "empty", "still life", "oscillator", "spaceship", "gun", "puffer", "rake" or,
    past the limit, "unknown".

    The cycle begins at generation `start`, and `period` generations later the pattern is back,
    moved by `shift` lattice cells. `speed` is in tile widths a generation.
    Of a grower it is the source that is back, and the population has risen by `gain`. The source
    may be back sooner, after `source_period`. Where the gain depends on the phase, it is counted
    from `start`.
    `rim_reached` is whether a patch's rim may have changed the answer.
    It runs just the same in every rule from `least_rule` to `greatest_rule`.
    """

    kind: str
    description: str
    period: int | None = None
    start: int | None = None
    shift: Cell = (0, 0)
    speed: float = 0.0
    gain: int = field(default=0, repr=False)
    rim_reached: bool = field(default=False, repr=False)
    source_period: int | None = field(default=None, repr=False)
    ships: tuple[Stream, ...] = field(default=(), repr=False)
    name: str | None = field(default=None, repr=False)
    full_name: str | None = field(default=None, repr=False)
    nickname: str | None = field(default=None, repr=False)
    least_rule: str | None = field(default=None, repr=False)
    greatest_rule: str | None = field(default=None, repr=False)

    @property
    def details(self) -> list[tuple[str, str]]:
        """What the description leaves out, each under a label."""
        rows = [("Name", _called(self))] if self.name else []
        back = self.source_period or 1
        each = f"every {back:,} generations" if back > 1 else "every generation"
        for it in self.ships:
            rows.append(("Makes", f"{it.count:,} × {_called(it)} {each}, heading {it.heading}"))
        if self.least_rule != self.greatest_rule:
            rows.append(("Rules", f"{self.least_rule} to {self.greatest_rule}"))
        return rows


def _called(it: Identity | Stream) -> str:
    return f"{it.nickname} ({it.name})" if it.nickname else f"{it.name}"
