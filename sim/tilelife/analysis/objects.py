"""One name for an object, whatever its phase, place and orientation."""

from binascii import crc32
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from tilelife.analysis.congruence import congruence_key
from tilelife.analysis.cycles import Cycle
from tilelife.analysis.sandbox import PlaneSandbox, Sandbox, States
from tilelife.editing import transformed, translated
from tilelife.patterns import Pattern
from tilelife.patterns.object_names import full_name, lattice_body, places_body
from tilelife.spaces.space import T
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell
from tilelife.tilings.symmetry import Isometry, symmetries

# What Life's commonest objects are called.
NICKNAMES = {
    "xs4_33": "block",
    "xp2_7": "blinker",
    "xs6_696": "beehive",
    "xq4_153": "glider",
    "xs7_2596": "loaf",
    "xs5_253": "boat",
    "xs6_356": "ship",
    "xs4_252": "tub",
    "xs8_6996": "pond",
    "xs7_25ac": "long boat",
    "xp2_7e": "toad",
    "xs12_g8o653z11": "ship-tie",
    "xp2_318c": "beacon",
    "xs6_25a4": "barge",
    "xs14_g88m952z121": "half-bakery",
    "xs8_69ic": "mango",
    "xs7_178c": "eater",
    "xq4_6frc": "lightweight spaceship",
}


class ObjectType(NamedTuple):
    """Objects of one sort share a `key`. On a periodic tiling, growers apart, it is their `code`.

    `tiles` is the least population, `shift` is the way that the code's own cells go, and `gain` is
    what a grower adds in a period.
    """

    key: str
    code: str
    kind: str
    period: int
    shift: Cell
    tiles: int
    gain: int = 0


class Form(NamedTuple):
    """An object of two states on a periodic tiling, as the zoo and the searches store it."""

    cells: tuple[Tile, ...]
    period: int
    shift: Cell

    @classmethod
    def least(cls, sandbox: PlaneSandbox, cycle: Cycle[Tile], period: int = 0) -> "Form":
        """A grower has only one phase to go by, and gives its `period`."""
        cells, shift = least_image(cycle, sandbox.turns)
        return cls(tuple(tile for tile, _ in cells), period or cycle.period, shift)

    @property
    def states(self) -> States:
        return dict.fromkeys(self.cells, 1)

    @property
    def kind(self) -> str:
        return kind_of(self.period, self.shift)

    @property
    def name(self) -> str:
        """Such as p4-5-0a1b2c3d: the period, the least population and a checksum of the cells."""
        spelled = " ".join(f"{i},{j},{slot}" for i, j, slot in self.cells)
        return f"p{self.period}-{len(self.cells)}-{crc32(spelled.encode()):08x}"


class TableShip(NamedTuple):
    """The same for a ship of many states. Its `cells` are i, j, slot and state."""

    cells: tuple[tuple[int, int, int, int], ...]
    period: int
    shift: Cell

    @property
    def states(self) -> States:
        return {(i, j, slot): state for i, j, slot, state in self.cells}

    @property
    def name(self) -> str:
        return f"p{self.period}-{len(self.cells)}-{crc32(repr(self.cells).encode()):08x}"


def kind_of(period: int, shift: Cell) -> str:
    return "ship" if any(shift) else "oscillator" if period > 1 else "still life"


def object_type(sandbox: Sandbox[T], cycle: Cycle[T]) -> ObjectType:
    """Of a still life, an oscillator or a ship."""
    period, shift, fewest = cycle.period, cycle.shift, min(cycle.phases, key=len)
    prefix = f"xq{period}" if any(shift) else f"xp{period}" if period > 1 else f"xs{len(fewest)}"
    if isinstance(sandbox, PlaneSandbox):
        on_plane = cast(Cycle[Tile], cycle)
        body, shift = least_body(sandbox, on_plane, _allowed(sandbox, on_plane))
        key = code = f"{prefix}_{body}"
    else:
        shape = congruence_key(sandbox.space, cycle.phases)
        key = f"{prefix} {crc32(repr(shape).encode()):08x}"
        code = f"{prefix}_{places_body(fewest)}"
    return ObjectType(key, code, kind_of(period, shift), period, shift, len(fewest))


def full_name_of(sandbox: PlaneSandbox, form: Form | TableShip, grows: bool = False) -> str:
    """Of what a search has found."""
    if grows:
        code, _ = grower_code(sandbox, form.states, form.shift, form.period)
    else:
        phases = sandbox.phases(form.states, form.period)
        code = object_type(sandbox, Cycle(tuple(phases), form.shift)).code
    return full_name(code, sandbox.setting)


def grower_code(sandbox: PlaneSandbox, cells: States, shift: Cell, period: int) -> tuple[str, Cell]:
    body, shift = least_body(sandbox, Cycle((cells,), shift), sandbox.turns)
    return f"xg{period}_{body}", shift


def nickname(code: str, setting: Pattern) -> str:
    return NICKNAMES.get(full_name(code, setting), "")


def least_body(
    sandbox: PlaneSandbox, cycle: Cycle[Tile], turns: Iterable[Isometry]
) -> tuple[str, Cell]:
    """As for an apgcode: the shortest over all phases and `turns`, and of those the first."""
    bodies = (
        (lattice_body(sandbox.tiling, cells), shift) for cells, shift in _images(cycle, turns)
    )
    return min(bodies, key=lambda it: (len(it[0]), it))


def least_image(
    cycle: Cycle[Tile], turns: Iterable[Isometry]
) -> tuple[list[tuple[Tile, int]], Cell]:
    """Of the phases with fewest cells, after each turn, the one whose cells sort first."""
    fewest = min(map(len, cycle.phases))
    leanest = cycle._replace(phases=tuple(it for it in cycle.phases if len(it) == fewest))
    return min(
        (sorted(at_origin(cells).items()), shift) for cells, shift in _images(leanest, turns)
    )


def at_origin(cells: States) -> States:
    """The cells, moved so that the first of them is in lattice cell (0, 0)."""
    i, j, _ = min(cells)
    return translated(cells, (-i, -j))


def turned(shift: Cell, symmetry: Isometry) -> Cell:
    (a, b), (c, d) = symmetry.matrix
    return a * shift[0] + b * shift[1], c * shift[0] + d * shift[1]


def _images(cycle: Cycle[Tile], turns: Iterable[Isometry]) -> Iterator[tuple[States, Cell]]:
    for turn in turns:
        for phase in cycle.phases:
            yield transformed(phase, turn), turned(cycle.shift, turn)


def _allowed(sandbox: PlaneSandbox, cycle: Cycle[Tile]) -> Iterator[Isometry]:
    """Under a rule that knows north from east, only the turns after which it still runs."""
    for turn in symmetries(sandbox.tiling):
        if turn in sandbox.turns or all(
            sandbox.step(transformed(now, turn)) == transformed(then, turn)
            for now, then in cycle.steps(sandbox)
        ):
            yield turn
