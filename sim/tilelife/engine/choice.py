"""The engines, what each can take, and the one choice among them. A new engine is entered here.

Each is imported when it is needed, since every import delays a page's first step.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from tilelife.engine.automaton import Automaton
from tilelife.engine.emitter import rent
from tilelife.engine.emitter.hosts import Host, current_host, may_have_host
from tilelife.engine.interface import Engine
from tilelife.engine.lattice.circuit import Circuit, Periods, compile_circuit
from tilelife.engine.lattice.layout import Storage
from tilelife.engine.lattice.soup import Glide
from tilelife.engine.limits import MAX_NEIGHBOURS, MAX_TILES, MAX_WASM_REACH
from tilelife.engine.offsets import adjacency_for
from tilelife.errors import LimitError, RuleError, TileLifeError
from tilelife.spaces.space import TileName
from tilelife.tilings import Tile

if TYPE_CHECKING:
    from tilelife.engine.lattice.blocks import BlockEngine

# Below this, big integers step a board in less time than it takes to draw.
_FEWEST_WASM_TILES = 4096


class Offer(NamedTuple):
    """`start` may still refuse, with a TileLifeError. `auto` passes over one that is not `best`."""

    takes: Callable[[Automaton], object]
    start: Callable[[Automaton, Storage], Engine[Tile] | Engine[int] | Engine[TileName]]
    is_best: Callable[[Automaton], bool] = lambda _: True


def choose_engine(automaton: Automaton, wish: str, storage: Storage) -> Engine[TileName]:
    """The engine that was asked for. A lattice's back ends give way to the best elsewhere."""
    if wish not in ENGINES:
        raise TileLifeError(f"unknown engine {wish!r}: choose from {', '.join(ENGINES)}")
    if automaton.space.lattice:
        _check_size(automaton)
    if automaton.background:
        return _relative(automaton, partial(choose_engine, wish=wish, storage=storage))
    able = {name: offer for name, offer in ENGINES.items() if offer.takes(automaton)}
    if wish in able and wish != "auto":
        return cast(Engine[TileName], able[wish].start(automaton, storage))
    if wish in ("graph", "endless"):
        choices = ", ".join(dict.fromkeys(["auto", *able]))
        raise TileLifeError(f"the engine {wish!r} cannot run this board: choose from {choices}")
    with suppress(TileLifeError):
        if engine := _unhurried(automaton, storage):
            return cast(Engine[TileName], engine)
    *others, last = able.values()
    for offer in others:
        with suppress(TileLifeError):
            if offer.is_best(automaton):
                return cast(Engine[TileName], offer.start(automaton, storage))
    return cast(Engine[TileName], last.start(automaton, storage))


def _unhurried(automaton: Automaton, storage: Storage) -> Engine[Tile] | None:
    """One that puts off starting WebAssembly, where that is slow and may never be repaid."""
    lattice = automaton.space.lattice
    if not (rent.START_SECONDS and lattice and may_have_host()) or automaton.rule.table:
        return None
    from tilelife.engine.relays.warming import MANY_TILES, Borrowing, Warming

    circuit, periods, glide = _compiled(automaton)
    fast = partial(_switching if _is_plane(automaton) else _wasm, automaton, storage)
    tiles = lattice.tile_count or 0
    if 0 < tiles < _FEWEST_WASM_TILES:
        return Borrowing(circuit, periods, glide, storage, fast)
    if tiles >= MANY_TILES or rent.rent_for((circuit, periods)).is_due():
        return None
    return Warming(circuit, periods, glide, storage, fast)


def _relative(
    automaton: Automaton, start: Callable[[Automaton], Engine[TileName]]
) -> Engine[TileName]:
    if len(automaton.background) == 1:
        return start(automaton.seen_at(0))
    from tilelife.engine.relays.flashing import Flashing

    flashing = Flashing(automaton, lambda each: cast(Engine[Tile], start(each)))
    return cast(Engine[TileName], flashing)


def _wasm(automaton: Automaton, storage: Storage) -> "BlockEngine":
    circuit, periods, glide = _compiled(automaton, may_walk=True)
    from tilelife.engine.wasm.engine import WasmEngine

    return WasmEngine(circuit, periods, glide, storage, _host_for(circuit))


def _hashlife(automaton: Automaton, storage: Storage) -> "BlockEngine":
    circuit, _, _ = _compiled(automaton, may_walk=True)
    from tilelife.engine.hashlife.engine import HashLife

    return HashLife(circuit, storage.memory, _host_for(circuit))


def _switching(automaton: Automaton, storage: Storage) -> Engine[Tile]:
    from tilelife.engine.relays.switching import Switching

    return Switching(lambda: _wasm(automaton, storage), lambda: _hashlife(automaton, storage))


def _is_plane(automaton: Automaton) -> bool:
    lattice = automaton.space.lattice
    return bool(lattice and not any(lattice.periods))


def _host_for(circuit: Circuit) -> Host:
    host = current_host()
    if host is None:
        raise TileLifeError(
            "nothing here can run WebAssembly SIMD. Use the engine 'bigint', or on the desktop "
            "install wasmtime"
        )
    if max(circuit.reach) > MAX_WASM_REACH:
        raise LimitError(
            f"this rule has neighbours {max(circuit.reach)} cells away, and WebAssembly "
            f"reaches {MAX_WASM_REACH}. Use the engine 'bigint'"
        )
    return host


def _wasm_pays(automaton: Automaton) -> bool:
    tiles = automaton.space.need_lattice().tile_count
    fewest = 0 if automaton.rule.table else _FEWEST_WASM_TILES
    return (tiles is None or tiles >= fewest) and current_host() is not None


def _bigint(automaton: Automaton, storage: Storage) -> Engine[Tile]:
    from tilelife.engine.bigint.engine import BigIntEngine

    return BigIntEngine(*_compiled(automaton), storage)


def _graph(automaton: Automaton, storage: Storage) -> Engine[int]:
    from tilelife.engine.graph.engine import GraphEngine

    assert automaton.space.graph
    return GraphEngine(automaton.space.graph, automaton)


def _endless(automaton: Automaton, storage: Storage) -> Engine[TileName]:
    from tilelife.engine.endless.engine import EndlessEngine

    assert automaton.space.endless
    return EndlessEngine(automaton.space.endless, automaton, storage)


ENGINES = {
    "auto": Offer(_is_plane, _switching, _wasm_pays),
    "hashlife": Offer(_is_plane, _hashlife, lambda _: False),
    "wasm": Offer(lambda automaton: automaton.space.lattice, _wasm, _wasm_pays),
    "bigint": Offer(lambda automaton: automaton.space.lattice, _bigint),
    "graph": Offer(lambda automaton: automaton.space.graph, _graph),
    "endless": Offer(lambda automaton: automaton.space.endless, _endless),
}


def circuit_for(automaton: Automaton) -> Circuit:
    return _compiled(automaton.seen_at(0))[0]


def _check_size(automaton: Automaton) -> None:
    space, rule, neighbours = automaton.space.need_lattice(), automaton.rule, automaton.neighbours
    cover, (width, height) = space.cover, space.periods
    tiles = (width or 1) * (height or 1) * len(cover.polygons) // space.sheets
    if tiles > MAX_TILES:
        raise LimitError(f"a board of that size has {tiles:,} tiles; the limit is {MAX_TILES:,}")
    # The nth ring about a tile is near n times the first, so this need not list them.
    size = sum(map(len, cover.adjacency(neighbours))) * rule.reach * (rule.reach + 1) // 2
    if size > MAX_NEIGHBOURS:
        raise LimitError(
            f"at range {rule.reach} the tiles of one cell have about {size:,} neighbours between "
            f"them; the limit is {MAX_NEIGHBOURS:,}. Use a shorter range or a simpler tiling"
        )


def _compiled(
    automaton: Automaton, may_walk: bool = False
) -> tuple[Circuit, Periods, Glide | None]:
    space, rule, neighbours = automaton.space.need_lattice(), automaton.rule, automaton.neighbours
    cover = space.cover
    transitions = tuple(automaton.transitions[kind] for kind in automaton.kinds)
    adjacency = cover.adjacency(neighbours, rule.reach)
    if rule.table:
        adjacency = adjacency_for(rule.table, space)
    if rule.needs_rings:
        adjacency = tuple(map(tuple, space.rings(neighbours).neighbours))
    circuit = compile_circuit(adjacency, transitions, rule.states, space.periods, may_walk)
    circuit = circuit._replace(spontaneous=automaton.is_spontaneous, is_dear=rule.needs_rings)
    if circuit.spontaneous and not space.is_closed:
        raise RuleError(
            f"{rule} has B0: a tile with no live neighbour is born, which would fill an unbounded "
            "board at once. Run it on a torus or a Klein bottle"
        )
    # Where the cover's other sheet has each tile of cell (0, 0).
    firsts = [(0, 0, slot) for slot in range(len(cover.polygons)) if space.sheets > 1]
    glide = [twin for tile in firsts for twin in space.lift(space.project(tile)) if twin != tile]
    return circuit, space.periods, glide or None
