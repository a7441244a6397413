"""A decision tree, walked for one tile at a time: the kernel for rules that make poor circuits.

The planes are spread out to a byte for each tile, and gathered again after the last generation.
Only tiles beside one that has just changed are walked, which in most tables is very few.
"""

from array import array
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from tilelife.circuits.wiring import Neighbours, layers_for
from tilelife.engine.emitter.assembler import Function, Module
from tilelife.engine.emitter.opcodes import I32, I64, V128
from tilelife.engine.emitter.values import (
    IN_EVERY_BYTE,
    VECTOR,
    Assignable,
    Value,
    byte,
    low_bits,
    short,
    stored,
    top_bits,
    typed,
)
from tilelife.engine.lattice.circuit import Circuit, Walk


class Workspace(NamedTuple):
    """Addresses. `changed` and `changing` have a bit for each tile, and `news` is a list.

    `row` is the bytes in a row of bits.
    """

    tiles: int
    changed: int
    changing: int
    news: int
    tree: int
    end: int
    row: int = 8

    @classmethod
    def of(cls, circuit: Circuit, plane_bytes: int, address: int) -> "Workspace":
        assert circuit.walk
        bits, tree = circuit.slots * plane_bytes, circuit.walk.tree
        branches = tree.states * sum(map(len, tree.levels))
        sizes = 8 * bits, bits, bits, 32 * bits + VECTOR, 4 * branches
        return cls(*accumulate((size + -size % VECTOR for size in sizes), initial=address))


def workspace_bytes(circuit: Circuit, plane_bytes: int) -> int:
    """How much memory `walker` needs to itself."""
    return Workspace.of(circuit, plane_bytes, 0).end if circuit.walk else 0


def walker(
    module: Module, circuit: Circuit, plane_bytes: int, address: int, row_bytes: int = 8
) -> Function:
    """A function of the source, the destination, the bytes of each plane to make, and generations.

    Planes are `plane_bytes` apart, with rows of up to 64 cells. As with the circuit's kernel, each
    generation spoils the outermost cells, and its rows start one reach further up than the last's.
    """
    assert circuit.walk
    at = Workspace.of(circuit, plane_bytes, address)._replace(row=row_bytes)
    module.data.append((at.tree, _branches(circuit.walk, at.tree)))
    f = module.function(I32, I32, I32, I32)
    source, destination, size, generations = f.parameters
    across, spoilt = circuit.reach[0], circuit.reach[1] * at.row
    low, high = f.let(0), f.let(size + generations * (2 * spoilt))
    _spread(f, circuit, at, plane_bytes, source, high)
    inside = f.let(low_bits(typed(8 * row_bytes, I32)))
    with f.count(0, generations):
        f.set(low, low + spoilt)
        f.set(high, high - spoilt)
        f.set(inside, inside << across & inside >> across)
        news = f.let(at.news)
        for slot in range(circuit.slots):
            with f.count(low, high, at.row) as row:
                due = f.let(_stirred(circuit.walk.reads[slot], at, plane_bytes, row) & inside)
                here = f.let(row + slot * plane_bytes)
                if not circuit.walk.tree.gives_birth:
                    f.set(due, due & _occupied(circuit, plane_bytes, source + here))
                _walk_row(f, circuit.walk.reads[slot], at, plane_bytes, row, here, due, news)
        with f.count(at.news, news, 4) as item:
            f.set(byte((stored(item) >> 8) + at.tiles), stored(item))
        f.copy(typed(at.changed, I32), typed(at.changing, I32), circuit.slots * plane_bytes)
    _gather(f, circuit, at, plane_bytes, destination, low, high)
    return f


def _branches(walk: Walk, address: int) -> bytes:
    """Each is the address of a node or, on the last level, a state."""
    tree, branches = walk.tree, array("i")
    node_bytes = 4 * tree.states
    for level in tree.levels:
        address += node_bytes * len(level)
        first, stride = (0, 1) if level is tree.levels[-1] else (address, node_bytes)
        for usual, states, others in level:
            start = len(branches)
            branches += array("i", [first + stride * usual]) * tree.states
            for state, to in zip(states, others, strict=True):
                branches[start + state] = first + stride * to
    return branches.tobytes()


def _layers(circuit: Circuit, plane_bytes: int) -> range:
    layer_bytes = circuit.slots * plane_bytes
    return range(0, layers_for(circuit.states) * layer_bytes, layer_bytes)


def _occupied(circuit: Circuit, plane_bytes: int, row: Value) -> Value:
    rows: list[Value] = [stored(row, layer, I64) for layer in _layers(circuit, plane_bytes)]
    return reduce(or_, rows)


def _spread(
    f: Function, circuit: Circuit, at: Workspace, plane_bytes: int, source: Value, size: Value
) -> None:
    """To begin with, whatever differs from an empty board has changed."""
    with (
        f.count(0, circuit.slots * plane_bytes, plane_bytes) as plane,
        f.count(plane, f.let(plane + size), at.row) as row,
    ):
        planes, tiles = f.let(source + row), f.let(row * 8)
        occupied = f.let(_occupied(circuit, plane_bytes, planes))
        f.set(stored(row, at.changed, I64), -1 if circuit.spontaneous else occupied)
        for x in range(0, 8 * at.row, VECTOR):
            bits = [
                stored(planes, layer + x // 8).spread() & IN_EVERY_BYTE << n
                for n, layer in enumerate(_layers(circuit, plane_bytes))
            ]
            f.set(stored(tiles, at.tiles + x, V128), reduce(or_, bits))


def _stirred(reads: Neighbours, at: Workspace, plane_bytes: int, row: Value) -> Value:
    """The tiles of a row that read one which has changed."""
    columns: dict[int, list[Value]] = {}
    for di, dj, slot in reads:
        changed = stored(row, at.changed + slot * plane_bytes + dj * at.row, I64)
        columns.setdefault(di, []).append(changed)
    overlaid = ((di, reduce(or_, rows)) for di, rows in columns.items())
    return reduce(or_, (bits >> di if di > 0 else bits << -di for di, bits in overlaid))


def _walk_row(
    f: Function,
    reads: Neighbours,
    at: Workspace,
    plane_bytes: int,
    row: Value,
    here: Value,
    due: Assignable,
    news: Assignable,
) -> None:
    """Lists the place and next state of each tile that changes, with no branch to mispredict."""
    changing = f.let(0, I64)
    with f.repeat(due.differs(0)):
        x = f.let(due.lowest_bit())
        cell, tile = f.let(row * 8 + x), f.let(here * 8 + x)
        node = typed(at.tree, I32)
        for di, dj, slot in reads:
            state = byte(cell, at.tiles + 8 * slot * plane_bytes + dj * 8 * at.row + di)
            node = stored(node + (state << 2))
        state = f.let(node)
        differs = f.let(state.differs(byte(tile, at.tiles)))
        f.set(stored(news), tile << 8 | state)
        f.set(news, news + (differs << 2))
        f.set(changing, changing | typed(differs, I64) << x)
        f.set(due, due & due - 1)
    f.set(stored(here, at.changing, I64), changing)


def _gather(
    f: Function,
    circuit: Circuit,
    at: Workspace,
    plane_bytes: int,
    destination: Value,
    low: Value,
    high: Value,
) -> None:
    with (
        f.count(0, circuit.slots * plane_bytes, plane_bytes) as plane,
        f.count(plane + low, f.let(plane + high), at.row) as row,
    ):
        planes, tiles = f.let(destination + row - low), f.let(row * 8)
        for x in range(0, 8 * at.row, VECTOR):
            states = f.let(stored(tiles, at.tiles + x, V128))
            for n, layer in enumerate(_layers(circuit, plane_bytes)):
                f.set(short(planes, layer + x // 8), top_bits(states << 7 - n))
