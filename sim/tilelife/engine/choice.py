"""The engines, what each can take, and the one choice among them. A new engine is entered here.

Each is imported when it is needed, since every import delays a page's first step.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from tilelife.engine.automaton import Automaton
from tilelife.engine.emitter import rent
from tilelife.engine.emitter.hosts import Host, current_host, may_have_host
from tilelife.engine.interface import Engine
from tilelife.engine.lattice.circuit import Circuit, Periods, compile_circuit
from tilelife.engine.lattice.layout import Storage
from tilelife.engine.lattice.soup import Glide
from tilelife.engine.limits import MAX_NEIGHBOURS, MAX_TILES, MAX_WASM_REACH
from tilelife.errors import LimitError, RuleError, TileLifeError
from tilelife.spaces.space import TileName
from tilelife.spaces.surfaces.gluing import Surface
from tilelife.tilings import Tile

if TYPE_CHECKING:
    from tilelife.engine.lattice.blocks import BlockEngine

ENGINES = ("auto", "hashlife", "wasm", "bigint", "graph", "endless")

# Below this, big integers step a board in less time than it takes to draw.
_FEWEST_WASM_TILES = 4096

Start = Callable[[], Engine[Tile] | Engine[int] | Engine[TileName]]
"""It may still refuse, with a TileLifeError."""


def choose_engine(automaton: Automaton, wish: str, storage: Storage) -> Engine[TileName]:
    """The engine that was asked for. A lattice's back ends give way to the best elsewhere."""
    if wish not in ENGINES:
        raise TileLifeError(f"unknown engine {wish!r}: choose from {', '.join(ENGINES)}")
    able = _offers(automaton, storage)
    if wish in ("graph", "endless") and wish not in able:
        raise TileLifeError(
            f"the engine {wish!r} cannot run this board: choose from {', '.join(able)}"
        )
    if len(automaton.background) == 1:
        return choose_engine(automaton.seen_at(0), wish, storage)
    start = able.get(wish, able["auto"])
    if automaton.background:
        from tilelife.engine.relays.flashing import Flashing

        start = partial(
            Flashing, automaton, lambda it: cast(Engine[Tile], choose_engine(it, wish, storage))
        )
    return cast(Engine[TileName], start())


def _offers(automaton: Automaton, storage: Storage) -> dict[str, Start]:
    """The engines that can take it, by name."""
    if lattice := automaton.space.lattice:
        _check_size(automaton, lattice)
        on = _OnLattice(automaton, lattice, storage)
        leaping = {"hashlife": on.hashlife} if lattice.is_periodic_plane else {}
        return {"auto": on.best, **leaping, "wasm": on.wasm, "bigint": on.bigint}
    if graph := automaton.space.graph:
        from tilelife.engine.graph.engine import GraphEngine

        return dict.fromkeys(("auto", "graph"), lambda: GraphEngine(graph, automaton))
    from tilelife.engine.endless.engine import EndlessEngine

    endless = automaton.space.endless
    assert endless
    return dict.fromkeys(("auto", "endless"), lambda: EndlessEngine(endless, automaton, storage))


@dataclass(frozen=True)
class _OnLattice:
    automaton: Automaton
    surface: Surface
    storage: Storage

    def best(self) -> Engine[Tile]:
        tiles = self.surface.tile_count or 0
        # A table's gates are many, so big integers are slow with it at any size.
        is_walked = any(each.walked for each in self.automaton.transitions.values())
        is_small = 0 < tiles < _FEWEST_WASM_TILES and not is_walked
        fast = [self._switching, self.wasm] if self.surface.is_periodic_plane else [self.wasm]
        if rent.START_SECONDS and may_have_host() and not is_walked:
            with suppress(TileLifeError):
                if engine := self._unhurried(tiles, fast[0]):
                    return engine
        for start in () if is_small else fast:
            with suppress(TileLifeError):
                if current_host():
                    return start()
        return self.bigint()

    def bigint(self) -> Engine[Tile]:
        from tilelife.engine.bigint.engine import BigIntEngine

        return BigIntEngine(*_compiled(self.automaton, self.surface), self.storage)

    def wasm(self) -> "BlockEngine":
        circuit, periods, glide = _compiled(self.automaton, self.surface, may_walk=True)
        from tilelife.engine.wasm.engine import WasmEngine

        return WasmEngine(circuit, periods, glide, self.storage, _host_for(circuit))

    def hashlife(self) -> "BlockEngine":
        circuit, _, _ = _compiled(self.automaton, self.surface, may_walk=True)
        from tilelife.engine.hashlife.engine import HashLife

        return HashLife(circuit, self.storage.memory, _host_for(circuit))

    def _switching(self) -> Engine[Tile]:
        from tilelife.engine.relays.switching import Switching

        return Switching(self.wasm, self.hashlife)

    def _unhurried(self, tiles: int, fast: Callable[[], Engine[Tile]]) -> Engine[Tile] | None:
        """One that puts off starting WebAssembly, where that is slow and may never be repaid."""
        from tilelife.engine.relays.warming import MANY_TILES, Borrowing, Warming

        circuit, periods, glide = _compiled(self.automaton, self.surface)
        if 0 < tiles < _FEWEST_WASM_TILES:
            return Borrowing(circuit, periods, glide, self.storage, fast)
        if tiles >= MANY_TILES or rent.rent_for((circuit, periods)).is_due():
            return None
        return Warming(circuit, periods, glide, self.storage, fast)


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


def circuit_for(automaton: Automaton) -> Circuit:
    return _compiled(automaton.seen_at(0), automaton.space.need_lattice())[0]


def _check_size(automaton: Automaton, space: Surface) -> None:
    rule, neighbours = automaton.rule, automaton.neighbours
    cover, (width, height) = space.cover, space.periods
    tiles = (width or 1) * (height or 1) * len(cover.polygons) // space.sheets
    if tiles > MAX_TILES:
        raise LimitError(f"a board of that size has {tiles:,} tiles; the limit is {MAX_TILES:,}")
    # The nth ring about a tile is near n times the first, so this need not list them.
    size = sum(map(len, cover.adjacency(neighbours))) * rule.reach * (rule.reach + 1) // 2
    if size > MAX_NEIGHBOURS:
        raise LimitError(
            "at range {range} the tiles of one cell have about {count:,} neighbours between them; "
            "the limit is {most:,}. Use a shorter range or a simpler tiling",
            rule.reach,
            size,
            MAX_NEIGHBOURS,
        )


def _compiled(
    automaton: Automaton, space: Surface, may_walk: bool = False
) -> tuple[Circuit, Periods, Glide | None]:
    rule, cover = automaton.rule, space.cover
    transitions = tuple(automaton.transitions[kind] for kind in automaton.kinds)
    adjacency = tuple(map(tuple, automaton.adjacency(space)))
    circuit = compile_circuit(adjacency, transitions, rule.states, space.periods, may_walk)
    circuit = circuit._replace(spontaneous=automaton.is_spontaneous, is_dear=rule.needs_rings)
    if circuit.spontaneous and not space.is_closed:
        raise RuleError(
            "{rule} has B0: a tile with no live neighbour is born, which would fill an unbounded "
            "board at once. Run it on a torus or a Klein bottle",
            rule,
        )
    # Where the cover's other sheet has each tile of cell (0, 0).
    firsts = [(0, 0, slot) for slot in range(len(cover.polygons)) if space.sheets > 1]
    glide = [twin for tile in firsts for twin in space.lift(space.project(tile)) if twin != tile]
    return circuit, space.periods, glide or None
