"""A rule table as a rule: a name, and a tree that reads the tiles at fixed offsets."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from tilelife.circuits.gates import Wire
from tilelife.circuits.wiring import Wiring
from tilelife.errors import RuleError
from tilelife.messages import Message
from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.rules.grids import Grid
from tilelife.rules.tables.looks import Looks
from tilelife.rules.tables.neighbourhoods import VON_NEUMANN, TableNeighbourhood
from tilelife.rules.tables.tree import HERE, DecisionTree, Offset
from tilelife.tilings.names import NAMES, usual_id

if TYPE_CHECKING:
    from tilelife.spaces.space import Space, TileName


@dataclass(frozen=True)
class TableRule(AnyRule, Transition):
    """`text` is a .rule file that gives the same rule and looks, and nothing more."""

    name: str
    text: str = field(repr=False)
    neighbourhood: TableNeighbourhood = field(compare=False, repr=False)
    tree: DecisionTree = field(compare=False, repr=False)
    looks: Looks = field(compare=False, repr=False)
    grid: Grid | None = None
    is_ours: bool = field(default=False, compare=False, repr=False)
    """Whether every copy of tilelife has it, so that its name is enough."""
    is_filed: bool = field(default=False, compare=False, repr=False)
    """Whether it was found in a folder. Any other is written out with its patterns."""

    may_hide_background = False

    def __post_init__(self) -> None:
        _, tiling, neighbours, around, _ = self.neighbourhood
        # A one-dimensional table runs in each row of the squares.
        vars(self).update(offsets=around if len(around) > 2 else VON_NEUMANN.around)
        vars(self).update(states=self.tree.states, tiling=tiling, neighbours=neighbours)

    def __str__(self) -> str:
        return f"{self.name}{self.grid or ''}"

    @property
    def table(self) -> Self:
        return self

    @property
    def state_names(self) -> list[str]:
        return [self.looks.names.get(state, "") for state in range(self.states)]

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        if reading not in self.readings:
            raise RuleError(
                "A rule table reads neighbours as they are: it can't be {reading}.", reading
            )
        return dict.fromkeys(kinds, self)

    def bare(self) -> Self:
        return replace(self, grid=None)

    def warnings(self, kinds: Collection[TileKind]) -> list[str]:
        return self.looks.warnings

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        return str(replace(self, grid=grid))

    def check_board(self, space: "Space[TileName]", neighbours: str) -> None:
        what = Message("{rule!s} is a {kind!s} rule table", self.name, self.neighbourhood.name)
        lattice = space.lattice
        if not lattice or usual_id(space.tiling.id) != self.tiling:
            home = NAMES[self.neighbourhood.tiling][0].lower()
            raise RuleError(
                "{what}, so it runs only on the {own} tiling, not on {tiling!s}. "
                "Change the rule first.",
                what,
                home,
                space.tiling.id,
            )
        if self.neighbours not in (None, neighbours):
            raise RuleError(
                f"{what}, so its neighbours are by {self.neighbours}, not {neighbours}."
            )
        if space.sheets > 1:
            i, j, _ = lattice.next_copy((0, 0, 0))
            images = {offset: lattice.next_copy((*offset, 0)) for offset in self.offsets}
            if not self.is_unchanged_by({at: (a - i, b - j) for at, (a, b, _) in images.items()}):
                raise RuleError(
                    "{rule!s} is not its own mirror image, so it cannot run across a flipped "
                    "seam. Use a torus or a cylinder.",
                    self.name,
                )

    def is_unchanged_by(self, images: Mapping[Offset, Offset]) -> bool:
        return _is_unchanged(self.tree, tuple(images.get(it, HERE) for it in self.tree.reads))

    @property
    def walked(self) -> tuple[DecisionTree, list[int]]:
        return self.tree, list(map((*self.offsets, HERE).index, self.tree.reads))

    def next_state(self, own: int, around: Sequence[int]) -> int:
        tree, places = self.walked
        return tree.walk(map((*around, own).__getitem__, places))

    def wire(self, tile: Wiring) -> list[Wire]:
        tree, places = self.walked
        states = [*map(tile.state_of, tile.neighbours), tile.state()]
        return tree.wire(tile.gates, [states[place] for place in places])

    def explain(self, shape: str, own: int, around: Sequence[int]) -> str:
        def named(state: int) -> str:
            name = self.looks.names.get(state)
            return f"state {state} ({name})" if name else f"state {state}"

        states, following = (
            dict(zip(self.offsets, around, strict=True)),
            self.next_state(own, around),
        )
        listed = ", ".join(str(states[offset]) for offset in self.neighbourhood.around)
        order = "clockwise from north" if len(self.neighbourhood.around) > 2 else "west and east"
        fate = "it stays so" if following == own else f"it goes to {named(following)}"
        return f"{shape.capitalize()} in {named(own)}, with {listed} {order}: {fate}"


_is_unchanged = lru_cache(maxsize=8)(DecisionTree.is_unchanged_by)
