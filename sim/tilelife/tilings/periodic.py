"""A periodic tiling as programs hold it: its geometry, its JSON, and its larger cells."""

from collections.abc import Sequence
from functools import cached_property
from operator import index

from tilelife.errors import TilingError
from tilelife.in_notebook import Pictured
from tilelife.tilings.geometry import Cell, Tile, to_world
from tilelife.tilings.json_format import FORMAT, TilingJson
from tilelife.tilings.loading import ReadSite
from tilelife.tilings.mesh import Adjacency
from tilelife.tilings.unit_cell import UnitCell


class Tiling(UnitCell, Pictured):
    @staticmethod
    def of(cell: UnitCell) -> "Tiling":
        """It keeps whatever the cell has already worked out."""
        tiling = Tiling.__new__(Tiling)
        vars(tiling).update(vars(cell))
        return tiling

    def on_sublattice(self, u: Cell, v: Cell) -> "Sublattice":
        """The same tiles in a larger cell, whose basis is the lattice vectors u and v."""
        return Sublattice(self, (index(u[0]), index(u[1])), (index(v[0]), index(v[1])))

    @staticmethod
    def from_json(
        data: object, *, name: str | None = None, read_site: ReadSite | None = None
    ) -> "Tiling":
        """A user's own tiling, from a dictionary with `basis` and `polygons` or from its JSON text.

        Gaps and overlaps are refused, and neighbours are derived afresh. `name`, such as the
        file's, serves when the data gives no `id` or `name`.
        """
        from tilelife.tilings.reading import read_tiling

        return Tiling.of(read_tiling(data, name, read_site))

    @cached_property
    def fingerprint(self) -> str:
        """Of what gives a pattern's tiles their meaning: each slot's sides and neighbours.

        Files hold it, so it must never change. Names, scale and rounding have no part in it.
        """
        from zlib import crc32

        slots = zip(self.sides, map(sorted, self.edge), map(sorted, self.corner), strict=True)
        return f"{crc32(repr(list(slots)).encode()):08x}"

    @cached_property
    def orbits(self) -> Sequence[int]:
        """Each slot's kind under the tiling's symmetries."""
        if self.served_orbits:
            return self.served_orbits
        from tilelife.tilings.symmetry import orbits

        return orbits(self)

    def to_json(self) -> TilingJson:
        """The dictionary that the site serves."""
        from tilelife.tilings.facts import facts
        from tilelife.tilings.symmetry import allowed_surfaces

        return {
            "format": FORMAT,
            "id": self.id,
            "name": self.name,
            "k": self.k,
            "basis": [list(vector) for vector in self.basis],
            "polygons": [list(map(list, polygon)) for polygon in self.polygons],
            "edge": [list(map(list, tiles)) for tiles in self.edge],
            "corner": [list(map(list, tiles)) for tiles in self.corner],
            "surfaces": list(allowed_surfaces(self)),
            "facts": facts(self),
        }


class Sublattice(Tiling):
    """A tiling regrouped into larger cells. Every tile keeps its place in the world."""

    def __init__(self, base: Tiling, u: Cell, v: Cell) -> None:
        self.base = base
        self.u, self.v = u, v
        self._signed_index = u[0] * v[1] - u[1] * v[0]
        if self._signed_index == 0:
            raise TilingError(f"{u} and {v} are parallel, so they span no lattice")
        span_i, span_j = abs(u[0]) + abs(v[0]), abs(u[1]) + abs(v[1])
        self._base_tiles = [
            (i, j, slot)
            for j in range(-span_j, span_j + 1)
            for i in range(-span_i, span_i + 1)
            if self._cell_of(i, j) == (0, 0)
            for slot in range(len(base.polygons))
        ]
        self._slots = {tile: slot for slot, tile in enumerate(self._base_tiles)}
        super().__init__(
            f"{base.id}@{u[0]},{u[1]},{v[0]},{v[1]}",
            (to_world(base.basis, *u), to_world(base.basis, *v)),
            [base.polygon(tile) for tile in self._base_tiles],
            name=base.name,
            k=base.k,
        )

    @cached_property
    def edge(self) -> Adjacency:
        return self._regrouped(self.base.edge)

    @cached_property
    def corner(self) -> Adjacency:
        return self._regrouped(self.base.corner)

    @cached_property
    def orbits(self) -> Sequence[int]:
        return [self.base.orbits[slot] for _, _, slot in self._base_tiles]

    def from_base(self, tile: Tile) -> Tile:
        i, j, slot = tile
        a, b = self._cell_of(i, j)
        (ui, uj), (vi, vj) = self.u, self.v
        return a, b, self._slots[i - a * ui - b * vi, j - a * uj - b * vj, slot]

    def to_base(self, tile: Tile) -> Tile:
        a, b, own_slot = tile
        i, j, slot = self._base_tiles[own_slot]
        (ui, uj), (vi, vj) = self.u, self.v
        return i + a * ui + b * vi, j + a * uj + b * vj, slot

    def _cell_of(self, i: int, j: int) -> Cell:
        (ui, uj), (vi, vj) = self.u, self.v
        return (i * vj - j * vi) // self._signed_index, (ui * j - uj * i) // self._signed_index

    def _regrouped(self, adjacency: Adjacency) -> Adjacency:
        return tuple(
            tuple(sorted(self.from_base((i + di, j + dj, to)) for di, dj, to in adjacency[slot]))
            for i, j, slot in self._base_tiles
        )
