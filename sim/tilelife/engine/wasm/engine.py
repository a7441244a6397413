"""The engine whose blocks live in a WebAssembly module. Python only passes on requests."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from struct import Struct

from tilelife.engine.emitter.assembler import Module
from tilelife.engine.emitter.hosts import Host, Program
from tilelife.engine.interface import Window
from tilelife.engine.lattice.bitmap import Bytes
from tilelife.engine.lattice.blocks import BlockEngine
from tilelife.engine.lattice.circuit import Circuit, Periods
from tilelife.engine.lattice.layout import Key, Storage
from tilelife.engine.lattice.soup import Glide
from tilelife.engine.wasm.block_io import add_block_io
from tilelife.engine.wasm.counting import add_census
from tilelife.engine.wasm.halo import evolve
from tilelife.engine.wasm.kernel import kernel
from tilelife.engine.wasm.memory_map import ANSWERS, MemoryMap
from tilelife.engine.wasm.stepping import SETTLED, add_stepping
from tilelife.engine.wasm.table import BlockTable
from tilelife.engine.wasm.walk import walker
from tilelife.engine.wasm.windows import add_density, add_view
from tilelife.errors import LimitError

_KEY, _ROLL, _CHANGES, _BOUNDS = Struct("<2i"), Struct("<3i"), Struct("<2q"), Struct("<4q")
# Blocks and their packed copies must stay below 2 GB, where addresses would turn negative.
_MOST_MEMORY = 768 * 2**20


def emit(circuit: Circuit, memory: MemoryMap) -> bytes:
    """The module, in WebAssembly's binary format."""
    module = Module(memory.heap + memory.block_size)
    table = BlockTable(module, memory)
    if circuit.walk:
        stepper = walker(module, circuit, memory.buffer_plane, memory.heap - memory.workspace)
    else:
        stepper = kernel(module, circuit, memory)
    evolved = evolve(module, memory, stepper)
    add_stepping(module, memory, table, evolved)
    add_block_io(module, memory, table, add_census(module, memory, evolved))
    add_view(module, memory, table)
    add_density(module, memory, table)
    return module.encode()


@lru_cache(maxsize=8)
def _program(host: Host, circuit: Circuit, memory: MemoryMap) -> Program:
    return host(emit(circuit, memory))


class WasmEngine(BlockEngine):
    name = "wasm"

    def __init__(
        self, circuit: Circuit, periods: Periods, glide: Glide | None, storage: Storage, host: Host
    ) -> None:
        self._map = memory = MemoryMap.of(circuit, periods, storage.block)
        capacity = max(1, min(storage.memory, _MOST_MEMORY) // memory.block_size)
        super().__init__(memory.layout, capacity, glide)
        self._instance = _program(host, circuit, memory)()
        self._call = self._instance.call
        self.clear()

    @property
    def memory(self) -> int:
        return self._instance.size()

    def clear(self) -> None:
        self._call("clear", self.capacity)
        if self._map.spontaneous:
            self._write(dict.fromkeys(self.layout.every_key(), bytes(self.layout.block_bytes)))

    def step(self, generations: int) -> int:
        done = 0
        while done < generations:
            leap = min(self._map.leap, generations - done)
            wanted = (generations - done) // leap
            leaps = self._call("run", leap, min(wanted, 2**30))
            if not leaps:
                break
            done += leap * (wanted if leaps == SETTLED else leaps)
        return done

    @property
    def population(self) -> int:
        return self._call("population")

    def changes(self) -> tuple[int, int]:
        self._call("changes")
        births, deaths = _CHANGES.unpack(self._instance.read(ANSWERS[0].offset, _CHANGES.size))
        return births, deaths

    def bounds(self) -> Window | None:
        self._call("bounds")
        west, south, east, north = _BOUNDS.unpack(
            self._instance.read(ANSWERS[0].offset, _BOUNDS.size)
        )
        return Window(west, south, east - west, north - south) if west < east else None

    def _listing(self, name: str, bytes_per_block: int) -> bytes:
        start = _granted(self._call("reserve", self._call("held") * bytes_per_block))
        return self._instance.read(start, self._call(name, start) - start)

    def _activity(self) -> dict[Key, bool]:
        roll = _ROLL.iter_unpack(self._listing("roll", _ROLL.size))
        return {(column, row): bool(awake) for column, row, awake in roll}

    def _read(self, key: Key) -> bytes | None:
        # A column past 32 bits would wrap round to another.
        address = max(map(abs, key)) < 2**31 and self._call("locate", *key)
        return self._instance.read(address, self.layout.block_bytes) if address else None

    def _filled(self) -> Iterator[tuple[Key, bytes]]:
        size = self._map.packed_size
        packed = self._listing("pack", size)
        for start in range(0, len(packed), size):
            yield _KEY.unpack_from(packed, start), packed[start + _KEY.size : start + size]

    def _write(self, blocks: Mapping[Key, Bytes]) -> None:
        packed = b"".join(_KEY.pack(*key) + data for key, data in blocks.items())
        room = len(blocks) * self._map.block_size
        start = len(blocks) <= self.capacity and self._call("reserve", room + len(packed))
        if start:
            self._instance.write(start + room, packed)
        if not (start and self._call("unpack", start + room, start + room + len(packed))):
            raise self._no_room()

    def _window(self, window: Window) -> list[float]:
        i, j, width, height = window
        across, up = self.layout.across.period, self.layout.up.period
        return [
            float(it) for it in (i % across if across else i, j % up if up else j, width, height)
        ]

    def _view(self, window: Window) -> bytes:
        address = _granted(self._call("view", *self._window(window)))
        return self._instance.read(address, window.width * window.height * self.layout.slots)

    def _density(self, window: Window, shrink: int) -> bytes:
        address = _granted(self._call("density", *self._window(window), shrink.bit_length() - 1))
        return self._instance.read(address, window.width * window.height // shrink**2)


def _granted(address: int) -> int:
    if not address:
        raise LimitError("there is not enough memory left to read the pattern out")
    return address
