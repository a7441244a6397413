"""What every kind of rule can say. Callers ask these questions, and never which kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from tilelife.circuits.gates import Wire
from tilelife.circuits.wiring import Wiring
from tilelife.errors import RuleError
from tilelife.rules.grids import Grid
from tilelife.tilings.geometry import Cell, Point
from tilelife.tilings.names import SQUARE, TRIANGULAR, usual_id

if TYPE_CHECKING:
    from tilelife.rules.arrangements.rule import ArrangementRule
    from tilelife.rules.counting.rule import CountingRule
    from tilelife.rules.tables.rule import TableRule
    from tilelife.rules.tables.tree import DecisionTree
    from tilelife.spaces.space import Space, TileName

READINGS = ("absolute", "normalized", "per-shape")

TileKind = tuple[int, int]
"""A tile's number of sides, and its number of neighbours."""


class NamedRule(NamedTuple):
    name: str
    rule: str
    description: str
    tiling: str | None = SQUARE
    """The tiling on which the description holds, unless it holds on any."""


class Transition(ABC):
    """A rule as one kind of tile obeys it. Equal transitions must hash alike."""

    @abstractmethod
    def next_state(self, own: int, around: Sequence[int]) -> int:
        """From a tile's state and its neighbours': the one statement of a rule's meaning."""

    @abstractmethod
    def wire(self, tile: Wiring) -> list[Wire]:
        """`next_state` as a circuit, which gives the bits of the next state."""

    @property
    def counted(self) -> Mapping[int, int] | None:
        """If only counts matter: each state counted, and the count past which all are alike."""
        return None

    @property
    def walked(self) -> "tuple[DecisionTree, list[int]] | None":
        """If it is a tree: that, and which neighbour each level reads. The tile itself is last."""
        return None

    def explain(self, shape: str, own: int, around: Sequence[int]) -> str:
        """What becomes of a tile, for a reader."""
        now = f"{shape.capitalize()} in state {own}, with {len(around)} neighbours"
        return f"{now}: next in state {self.next_state(own, around)}"


class AnyRule(ABC):
    """`str` gives its canonical spelling, which is safe in a link and in an RLE header.

    `tiling` and `neighbours` are set where the spelling implies them, and `grid` where it ends
    in Golly's `:T` or `:K`.
    """

    states: int
    reach: int = 1
    tiling: str | None = None
    neighbours: str | None = None
    grid: Grid | None = None
    needs_rings = False
    """If so, its kinds are `RingKind`s, and its transitions get neighbours in the ring's order."""
    offsets: tuple[Cell, ...] = ()
    """If it has any, its transitions get the tiles at these, whichever tiles touch."""
    is_isotropic = False
    """Whether it is known to treat all directions alike, so that a turned object still runs."""
    is_spelled_with_range: bool = False
    may_hide_background = True
    """Under B0. Golly never hides a table's."""

    @abstractmethod
    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        """What it means to each kind of tile on a board. Raises RuleError if it cannot run."""

    @abstractmethod
    def bare(self) -> Self:
        """The same rule, implying nothing about the board that it runs on."""

    @property
    def readings(self) -> tuple[str, ...]:
        """Those that it can be given, with the usual one first."""
        return READINGS[:1]

    @property
    def soup_states(self) -> int:
        """A soup's live tiles take the states from 1 to this."""
        return self.states - 1

    @property
    def counting(self) -> "CountingRule | None":
        """Its counts for birth and survival, if that is what it is made of."""
        return None

    @property
    def state_names(self) -> list[str]:
        """From state 0 on, as far as it has any."""
        return []

    @property
    def state_colours(self) -> dict[int, tuple[str, str]]:
        """On a light page and on a dark one, for states that the palette would not tell apart."""
        return {}

    @property
    def table(self) -> "TableRule | None":
        """Its file, tree and colours, if it is one of Golly's rule tables."""
        return None

    @property
    def arranged(self) -> "ArrangementRule | None":
        """Its counts and exceptions, if that is what it is made of."""
        return None

    @property
    def unmarked(self) -> "AnyRule":
        """The rule that its odd states follow, if it ends in History. Otherwise itself."""
        return self

    def need_counts(self, refusal: str, most_states: int = 256) -> "CountingRule":
        raise RuleError(refusal)

    @property
    def rows(self) -> str | None:
        """Its text over several lines, if it is written so."""
        return None

    def warnings(self, kinds: Collection[TileKind]) -> list[str]:
        """Why it may not be what was meant, on a board with these tiles."""
        return []

    def adapted(self, sides: Collection[int], reading: str) -> Self:
        """The nearest rule that runs on tiles with these sides, under this reading."""
        return self

    def fitted(self, tiling: str, kinds: Collection[TileKind]) -> "AnyRule":
        """For a rule that needs rings: the nearest that runs on this tiling, with these."""
        return self

    def check_board(self, space: "Space[TileName]", neighbours: str) -> None:
        """Raises RuleError unless it can run there."""
        bare, id = self.bare(), space.tiling.id
        if bare.tiling not in (None, usual_id(id)):
            raise RuleError(
                "This rule is for the tiling {own!s} alone, not {tiling!s}.", self.tiling, id
            )
        if bare.neighbours not in (None, neighbours):
            raise RuleError(f"This rule needs neighbours by {self.neighbours}.")
        lattice = space.lattice
        if (self.tiling or self.grid) and not lattice:
            raise RuleError(
                "This rule names a grid of its own: on {tiling!s} use {bare}.", id, bare
            )
        if self.tiling not in (None, usual_id(id)):
            raise RuleError(
                "{rule} is a rule for the tiling {own!s}, not {tiling!s}. To run its counts here, "
                "write {bare}",
                self,
                self.tiling,
                id,
                bare,
            )
        if self.neighbours not in (None, neighbours):
            raise RuleError(
                f"{self} counts neighbours by {self.neighbours}, not by {neighbours}. "
                f"To run its counts that way, write {bare}"
            )
        if (
            lattice
            and space.sheets > 1
            and not self.is_its_mirror_image(lattice.frame.vector(1, 0))
        ):
            raise RuleError(
                "This rule is not its own mirror image, so it cannot run across a flipped seam: "
                "whatever crossed would come back under another rule. Use a torus or a cylinder."
            )

    def is_its_mirror_image(self, axis: Point) -> bool:
        """Whether it can cross a seam that reflects the board in a line with this direction."""
        return True

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        """Its spelling on a regular tiling, if Golly or LifeViewer has one that runs alike."""
        return None

    @property
    def is_larger_than_life(self) -> bool:
        """Whether Golly runs it with that algorithm, which has its own grids and shows B0."""
        return self.reach > 1 or self.is_spelled_with_range

    @property
    def home_tiling(self) -> str | None:
        """The one that its letters were made for, if it has any."""
        return None

    @property
    def surface(self) -> str | None:
        return self.grid.surface if self.grid else None

    @property
    def size(self) -> tuple[int, int | None] | None:
        return self.grid.size_and_seam(self.tiling == TRIANGULAR)[0] if self.grid else None

    @property
    def seam(self) -> str | None:
        return self.grid.size_and_seam(self.tiling == TRIANGULAR)[1] if self.grid else None
