"""How the lattice is cut into blocks, and where each tile's bits lie in its block."""

from collections.abc import Iterator
from typing import NamedTuple

from tilelife.circuits.wiring import layers_for

Key = tuple[int, int]
"""A block's column and row among the blocks."""


class Storage(NamedTuple):
    """The most bytes of blocks, and their longest side if the back end is not to choose it."""

    memory: int
    block: int | None


class Axis(NamedTuple):
    """One direction of the lattice, with `blocks` nearly equal blocks to every `length` cells."""

    length: int
    blocks: int
    wraps: bool

    @classmethod
    def of(cls, period: int | None, span: int) -> "Axis":
        """An axis whose blocks are at most `span` cells long."""
        return cls(span, 1, False) if period is None else cls(period, -(-period // span), True)

    @property
    def period(self) -> int | None:
        return self.length if self.wraps else None

    @property
    def longest(self) -> int:
        return -(-self.length // self.blocks)

    @property
    def shortest(self) -> int:
        return self.length // self.blocks

    def start(self, block: int) -> int:
        return block * self.length // self.blocks

    def size(self, block: int) -> int:
        return self.start(block + 1) - self.start(block)

    def wrap(self, block: int) -> int:
        return block % self.blocks if self.wraps else block

    def locate(self, cell: int) -> tuple[int, int]:
        """The block that holds a cell, and the cell's offset in it."""
        block = ((cell + 1) * self.blocks - 1) // self.length
        return self.wrap(block), cell - self.start(block)

    def cut(self, start: int, length: int) -> Iterator[tuple[int, int, int, int]]:
        """A run of cells, piece by piece: block, offset in it, offset in the run, and length."""
        done = 0
        while done < length:
            block, offset = self.locate(start + done)
            piece = min(self.size(block) - offset, length - done)
            yield block, offset, done, piece
            done += piece

    def copies(self, block: int, start: int, length: int) -> range:
        """Each offset from `start` at which a block overlaps a run of cells."""
        offset, size = self.start(block) - start, self.size(block)
        if self.wraps:
            return range((offset + size - 1) % self.length - size + 1, length, self.length)
        return range(offset, offset + 1) if -size < offset < length else range(0)


class BlockLayout(NamedTuple):
    """A block is its planes in order; a plane is `rows` rows of `stride` bytes, low bit first.

    The cells start `margin` bits and rows in. Every bit outside them is 0.
    """

    across: Axis
    up: Axis
    slots: int
    states: int
    margin: tuple[int, int]
    stride: int
    rows: int

    @property
    def layers(self) -> int:
        return layers_for(self.states)

    @property
    def planes(self) -> int:
        return self.layers * self.slots

    @property
    def plane_bytes(self) -> int:
        return self.rows * self.stride

    @property
    def block_bytes(self) -> int:
        return self.planes * self.plane_bytes

    def locate(self, i: int, j: int, slot: int) -> tuple[Key, int, int]:
        """The block that holds a tile, and its byte and bit in the lowest layer."""
        (column, x), (row, y) = self.across.locate(i), self.up.locate(j)
        byte, bit = divmod(x + self.margin[0], 8)
        return (column, row), (slot * self.rows + y + self.margin[1]) * self.stride + byte, bit

    def every_key(self) -> list[Key]:
        """All the blocks of a closed board."""
        return [(i, j) for j in range(self.up.blocks) for i in range(self.across.blocks)]
