"""The soup kernel as Python sees it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from struct import Struct, unpack

from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.hosts import Host, Program
from tilelife.engine.lattice.bitmap import Bitmap
from tilelife.engine.lattice.circuit import Circuit
from tilelife.engine.soups.cutting import MARK, PIECE, Links, tracing
from tilelife.engine.soups.memory_map import INPUT_BYTES, MARGIN, ORIGIN, SAMPLES, SoupMap
from tilelife.engine.soups.stepping import Sweeps
from tilelife.engine.soups.watching import Halt, add_watching
from tilelife.engine.wasm.kernel import kernel
from tilelife.errors import LimitError
from tilelife.tilings import Tile

_FIVE = Struct("<5i")  # half a Request, or a Reply
_USUAL_PIECES = 64
_MOST_PLANES = 256
_LAST_LEAP = 2**29


class NoRoomError(LimitError):
    """A board may still hold it."""


def can_run(circuit: Circuit) -> bool:
    return max(circuit.reach) <= MARGIN and len(circuit.outputs) <= _MOST_PLANES


@lru_cache(maxsize=4)
def _program(host: Host, circuit: Circuit, links: Links, leaps: bool) -> tuple[Program, SoupMap]:
    memory, module = SoupMap(circuit, leaps), Module(0)
    sweeps = Sweeps(module, memory, kernel(module, circuit, memory))
    add_watching(module, memory, sweeps, tracing(module, memory, sweeps, links))
    module.reserve(memory.size)
    return host(module.encode()), memory


class SoupKernel:
    """One soup at a time, on the plane. If it `leaps`, spans of generations are rounded up."""

    def __init__(self, host: Host, circuit: Circuit, links: Links, leaps: bool) -> None:
        program, self._memory = _program(host, circuit, links, leaps)
        self._instance, self.leap = program(), self._memory.leap
        self.generation, self._soup = 0, b""
        self.pieces: list[tuple[int, int, int, int]] | None = None
        """If the last run ended in a trace, each hash and corner, and the end of its marks."""

    def lay(self, i: int, j: int, planes: Sequence[Bitmap]) -> None:
        """The lowest planes, all of one size, with their corner at cell (i, j)."""
        first = planes[0]
        size = len(first.data) * self._memory.layout.planes
        if (
            size > INPUT_BYTES - 2 * _FIVE.size - 8
            or max(-i, -j, i + first.width, j + first.height) > ORIGIN // 2
        ):
            raise NoRoomError("the soup is too large")
        heading = _FIVE.pack(i + ORIGIN, j + ORIGIN, first.width, first.height, first.stride)
        data = b"".join([plane.data for plane in planes]).ljust(size, b"\0")
        self.generation, self._soup = 0, heading + data

    def lay_cells(self, cells: Mapping[Tile, int]) -> None:
        across, up, _ = zip(*cells, strict=True)
        left, bottom, (slots, layers, planes) = min(across), min(up), self._memory.layout
        width, height = max(across) + 1 - left, max(up) + 1 - bottom
        stride = -(-width // 8)
        if stride * height * planes > INPUT_BYTES:
            raise NoRoomError("the pattern is too wide")
        data = [bytearray(stride * height) for _ in range(planes)]
        for (i, j, slot), state in cells.items():
            for layer in range(layers):
                at = (j - bottom) * stride + (i - left >> 3)
                data[layer * slots + slot][at] |= (state >> layer & 1) << (i - left & 7)
        self.lay(left, bottom, [Bitmap(bytes(it), stride, width) for it in data])

    def populations(self, leaps: int) -> list[int]:
        """Runs on, and gives the number of bits that are set after each leap."""
        start, end = self.generation // self.leap + 1, self.generation + leaps * self.leap
        assert start + leaps <= SAMPLES
        while self.generation < end:
            self.run(2 * end, end, 2**30, 0)
        data = self._instance.read(self._memory.samples + 4 * start, 4 * leaps)
        return list(unpack(f"<{leaps}i", data))

    def run(self, deaf_until: int, limit: int, crowd: int, window: int) -> tuple[int, int, int]:
        """A Halt, and for a rhythm its lag and for how long it had held. See `add_watching`."""
        leap, instance, memory = self.leap, self._instance, self._memory
        deaf_until, limit = (
            min(-(-deaf_until // leap), _LAST_LEAP),
            min(-(-limit // leap), _LAST_LEAP),
        )
        request = _FIVE.pack(bool(self._soup), deaf_until, limit, crowd, -(-window // leap))
        instance.write(memory.input, request + self._soup)
        instance.call("run")
        reply = instance.read(memory.reply, _FIVE.size + _USUAL_PIECES * PIECE.size)
        stop, now, lag, held, count = _FIVE.unpack_from(reply)
        if stop == Halt.FULL or now >= _LAST_LEAP:
            raise NoRoomError("the soup has spread too far")
        if count > _USUAL_PIECES:
            reply = instance.read(memory.reply, _FIVE.size + count * PIECE.size)
        pieces = PIECE.iter_unpack(reply[_FIVE.size : _FIVE.size + max(0, count) * PIECE.size])
        self.generation, self._soup, self.pieces = (
            now * leap,
            b"",
            list(pieces) if count >= 0 else None,
        )
        return stop, lag * leap, held * leap

    def trace(self, generations: int) -> list[tuple[int, int, int, int]]:
        self.run(0, 0, 0, generations)
        return self.pieces or []

    def trail(self, generations: int) -> dict[Tile, tuple[int, int]]:
        """The marks of all the pieces, in their places."""
        pieces, start, trail = self.trace(generations), self._memory.marks, {}
        marks = MARK.iter_unpack(
            self._instance.read(start, pieces[-1][3] - start) if pieces else b""
        )
        for _, x, y, end in pieces:
            for i, j, slot, first, last in islice(marks, (end - start) // MARK.size):
                trail[x + i, y + j, slot] = first, last
            start = end
        return trail

    def marks(self, start: int | None, end: int) -> dict[Tile, tuple[int, int]]:
        """The first and last states of a piece's tiles. They start where those before them end."""
        start = start or self._memory.marks
        marks = MARK.iter_unpack(self._instance.read(start, end - start))
        return {(i, j, slot): (first, last) for i, j, slot, first, last in marks}
