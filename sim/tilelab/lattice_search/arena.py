"""A disc of a tiling, laid out for the sieve."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, hypot, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search import ship_filter, soup_queue
from tilelab.lattice_search.lanes import LANES, planes
from tilelab.lattice_search.ship_filter import Integers, Scratch
from tilelab.lattice_search.stepping import MOST_NEIGHBOURS, ROWS_PER_KIND, Disc, Programs
from tilelab.search.kernels import kernel
from tilelab.search.programs import program
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.errors import LimitError
from tilelife.rules import AnyRule
from tilelife.tilings import Point, Tiling
from tilelife.tilings.geometry import cross, to_lattice
from tilelife.tilings.mesh import Adjacency
from tilelife.tilings.symmetry import symmetries

BLOCK_WIDTH = 4  # in tile widths


@dataclass(frozen=True)
class Terrain:
    """A tiling with one neighbourhood. Sizes on it are given in neighbourhoods, not tiles."""

    tiling: Tiling
    neighbours: str
    reach: int = 1
    ringed: PlaneSandbox | None = None
    """A rule that needs rings has no table. It is built in, as gates that every lane runs."""

    @classmethod
    def of(cls, sandbox: PlaneSandbox) -> "Terrain":
        ringed = sandbox if sandbox.rule.needs_rings else None
        return cls(sandbox.tiling, sandbox.neighbours, sandbox.rule.reach, ringed)

    @cached_property
    def adjacency(self) -> Adjacency:
        if self.ringed:
            return self.ringed.adjacency
        return self.tiling.adjacency(self.neighbours, self.reach)

    @cached_property
    def programs(self) -> Programs:
        listed = []
        if self.ringed:
            automaton = self.ringed.automaton
            listed = [program(automaton.transitions[kind], kind[1]) for kind in automaton.kinds]
        starts = np.cumsum([0, *map(len, listed)])
        return Programs(np.concatenate([np.zeros((0, 3), np.int64), *listed]), starts)

    @property
    def rows(self) -> int:
        """Of a table, which is where a program keeps its wires."""
        longest = int(np.diff(self.programs.starts).max(initial=0))
        return longest or ROWS_PER_KIND * len(self.kinds)

    @cached_property
    def degrees(self) -> list[int]:
        return [len(tiles) for tiles in self.adjacency]

    def check(self) -> None:
        if max(self.degrees) > MOST_NEIGHBOURS:
            raise LimitError(
                f"The search takes up to {MOST_NEIGHBOURS} neighbours a tile, and here one has "
                f"{max(self.degrees)}. Try a shorter range, or edge neighbours."
            )
        farthest = max(max(abs(i), abs(j)) for tiles in self.adjacency for i, j, _ in tiles)
        # A program reads the neighbours of each live tile's neighbours.
        if (
            farthest * (2 if self.ringed else 1)
            >= ship_filter.FIELD_CELLS // 2 - ship_filter.FARTHEST
        ):
            raise LimitError(
                f"A tile here has a neighbour {farthest} lattice cells away, which is too far for "
                "the search. Give the tiling a shorter basis, with its polygons close together."
            )

    @cached_property
    def offsets(self) -> Integers:
        """For each slot, (di, dj, slot) of each neighbour, padded with zeros."""
        self.check()
        most = max(self.degrees)
        offsets = np.zeros((len(self.degrees), -(-most // 4) * 4, 3), np.int64)
        for slot, tiles in enumerate(self.adjacency):
            offsets[slot, : len(tiles)] = tiles
        return offsets

    @cached_property
    def kinds(self) -> list[tuple[int, int]]:
        return sorted(set(zip(self.degrees, self.tiling.sides, strict=True)))

    @cached_property
    def neighbourhood(self) -> float:
        """Tiles in the mean neighbourhood, counting its centre, but never fewer than Life's."""
        return max(9.0, 1 + sum(self.degrees) / len(self.degrees))

    def radius(self, neighbourhoods: float) -> float:
        return self.tiling.tile_size * sqrt(neighbourhoods * self.neighbourhood / pi)

    def disc(self, centre: Point, radius: float) -> tuple[Integers, NDArray[np.float64]]:
        """The tiles whose centres lie in a disc, sorted, and those centres."""
        basis = self.tiling.basis
        centres = np.array(self.tiling.centres)
        spread = np.abs([to_lattice(basis, (x - centre[0], y - centre[1])) for x, y in centres])
        wide, high = (
            ceil(radius * hypot(*basis[1 - axis]) / abs(cross(*basis)) + spread[:, axis].max())
            for axis in range(2)
        )
        cells = np.mgrid[-wide : wide + 1, -high : high + 1].reshape(2, -1).T
        points = (cells @ np.array(basis))[:, None] + centres
        x, y = points[..., 0] - centre[0], points[..., 1] - centre[1]
        cell, slot = np.nonzero(x * x + y * y < radius * radius)
        return np.column_stack([cells[cell], slot]), points[cell, slot]

    def tables(self, rules: Sequence[AnyRule], reading: str) -> NDArray[np.uint8]:
        """For each rule, whether each kind, count and state gives life."""
        kinds = [(sides, degree) for degree, sides in self.kinds]
        tables = bytearray(len(rules) * self.rows)
        row = 0
        for rule in rules:
            for birth, survival in rule.counting.counts(kinds, reading) if rule.counting else ():
                for count in birth:
                    tables[row + 2 * count] = 1
                for count in survival:
                    tables[row + 2 * count + 1] = 1
                row += ROWS_PER_KIND
        return np.frombuffer(tables, np.uint8).reshape(len(rules), -1)

    @cached_property
    def field(self) -> Scratch:
        return self.scratch(ship_filter.FIELD_CELLS, ship_filter.LARGEST_OBJECT)

    def scratch(self, side: int, largest: int) -> Scratch:
        """A square of `side` lattice cells, for patterns of up to `largest` tiles."""
        slots = np.arange(len(self.degrees))
        bits = int(slots[-1]).bit_length()
        di, dj, other = np.moveaxis(self.offsets, 2, 0)
        steps = ((dj * side + di) << bits) + other - slots[:, None]
        images = np.array([symmetry.images for symmetry in symmetries(self.tiling)])
        kinds = map(self.kinds.index, zip(self.degrees, self.tiling.sides, strict=True))
        room = largest * (MOST_NEIGHBOURS + 2)
        return Scratch(
            slot_bits=bits,
            offsets=np.ascontiguousarray(np.column_stack([0 * slots, steps])),
            degree=np.array(self.degrees),
            kind=np.array(list(kinds)),
            orbit=images[:, :, 2].min(axis=0),
            counts=np.zeros(side**2 << bits, np.uint8),
            touched=np.zeros(room, np.int64),
            cells=np.zeros(room, np.int64),
            programs=self.programs,
            wires=np.zeros(self.rows, np.uint8),
            fates=np.zeros(room, np.uint8),
        )


class Arena:
    """The tiles within `radius` of the origin."""

    def __init__(self, ground: Terrain, radius: float) -> None:
        self.ground = ground
        tiles, centres = ground.disc((0, 0), radius)
        margin = np.abs(ground.offsets[..., :2]).max()
        self._corner = tiles.min(axis=0) - (margin, margin, 0)
        shape = tiles.max(axis=0) - self._corner + (margin + 1, margin + 1, 1)
        self._numbers = np.full(shape, len(tiles), np.uint32)
        degrees = ground.field.degree

        _, on_rim = _neighbours(self._number(tiles), self._numbers, ground.offsets, degrees)
        column, row = np.floor((centres + radius) / (BLOCK_WIDTH * ground.tiling.tile_size)).T
        place = (on_rim << 40) + (row.astype(np.int64) << 20) + column.astype(np.int64)
        order = np.argsort(place, kind="stable")
        tiles, place = tiles[order], place[order]
        neighbours, _ = _neighbours(self._number(tiles), self._numbers, ground.offsets, degrees)
        is_first = np.diff(place, prepend=-1) != 0
        block_of = (np.cumsum(is_first) - 1).astype(np.int32)
        block_start = np.append(np.flatnonzero(is_first), len(tiles)).astype(np.int32)
        self.graph = Disc(
            tiles.astype(np.int32),
            neighbours,
            degrees[tiles[:, 2]].astype(np.uint8),
            ground.field.kind[tiles[:, 2]].astype(np.uint8),
            block_of,
            block_start,
            *_nearby_blocks(neighbours, block_of, block_start),
            programs=ground.programs,
            first_rim_block=int(block_of[len(tiles) - on_rim.sum()]),
        )

    def _number(self, tiles: Integers) -> Integers:
        placed: Integers = tiles - self._corner
        self._numbers[tuple(placed.T)] = np.arange(len(tiles))
        return placed

    def numbers_of(self, tiles: Integers) -> Integers:
        return np.asarray(self._numbers[tuple((tiles - self._corner).T)], np.int64)

    def bench(self) -> soup_queue.LaneMemory:
        tiles, blocks = len(self.graph.tiles) + 1, len(self.graph.block_start) - 1
        return soup_queue.LaneMemory(
            even=planes(tiles),
            odd=planes(tiles),
            inspected=planes(tiles),
            visited=planes(tiles),
            tables=planes(self.ground.rows),
            flags=planes(soup_queue.COUNTER + soup_queue.COUNTER_BITS),
            lanes=np.zeros((soup_queue.SHIPS + 1, LANES), np.int64),
            awake_until=np.zeros(blocks, np.int64),
            in_use=np.zeros(blocks, np.bool_),
            room=np.zeros((3, ship_filter.LONGEST_LINK * tiles), np.int64),
        )


@kernel
def _neighbours(
    tiles: Integers, numbers: NDArray[np.uint32], offsets: Integers, degrees: Integers
) -> tuple[NDArray[np.uint32], Integers]:
    neighbours = np.empty((len(tiles), offsets.shape[1]), np.uint32)
    on_rim = np.empty(len(tiles), np.int64)
    for tile in range(len(tiles)):
        i, j, slot = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2]
        on_rim[tile] = 0
        for k in range(offsets.shape[1]):
            neighbours[tile, k] = len(tiles)
        for k in range(degrees[slot]):
            other = numbers[i + offsets[slot, k, 0], j + offsets[slot, k, 1], offsets[slot, k, 2]]
            neighbours[tile, k] = other
            on_rim[tile] |= other == len(tiles)
    return neighbours, on_rim


def _nearby_blocks(
    neighbours: NDArray[np.uint32], block_of: NDArray[np.int32], block_start: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    blocks = len(block_start) - 1
    touches = np.eye(blocks, blocks + 1, dtype=np.bool_)
    touches[block_of[:, None], np.append(block_of, blocks)[neighbours]] = True
    block, near = np.divmod(np.flatnonzero(touches), blocks + 1)
    block, near = block[near < blocks], near[near < blocks]
    return near.astype(np.int32), np.searchsorted(block, np.arange(blocks + 1)).astype(np.int32)
