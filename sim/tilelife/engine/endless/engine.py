"""The engine of endless tilings. It numbers tiles as a pattern nears, and drops them behind."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress, count, filterfalse
from operator import itemgetter
from time import perf_counter
from typing import TYPE_CHECKING, Generic, cast

from tilelife.engine.automaton import Automaton
from tilelife.engine.emitter.hosts import current_host, may_have_host
from tilelife.engine.interface import Contents, Engine, Progress
from tilelife.engine.lattice.layout import Storage
from tilelife.errors import LimitError, PatternError, RuleError
from tilelife.rules.any_rule import Transition
from tilelife.spaces.endless.tiling import Endless
from tilelife.spaces.space import T

if TYPE_CHECKING:
    from tilelife.engine.endless.crowd import Coronas, Crowd
    from tilelife.spaces.endless.flat import EndlessPlane
    from tilelife.tilings.geometry import Cell

# What a tile that is held costs, with its share of the tiling's chunks, and each neighbour of it.
_TILE_BYTES, _NEIGHBOUR_BYTES = 800, 16
# Up to this many tiles are not worth dropping.
_FEW = 10_000
_FATES_KEPT = 1 << 16
# A crowd gathers once Python has spent as long as that will take: this many looks at a tile, and
# more for each tile held. It is left when under one tile in so many changes.
_KERNEL_LOOKS, _KERNEL_LOOKS_PER_TILE, _KERNEL_TILES_PER_CHANGE = 20_000, 3, 1000
_FEWEST_KERNEL_CHANGES = 32
# A crowd's margin adds to the tiles, so each survey counts against it. Gliders then stay in Python.
_LOOKS_PER_SURVEY = 10
# A new pattern of so many tiles, with so many to a chunk, is a crowd from the start.
_CROWDED, _CROWDED_CHUNK = 1000, 10
# A slice of time surveys at least so many tiles, and this share of all, since to resume costs a
# look at every one.
_SLICE_SURVEYS, _SLICE_SHARE = 1000, 1 / 40


class _OutOfTime(Exception):
    """Leaves a generation unfinished. The tiles that it has surveyed are kept for the next try."""


@dataclass(frozen=True)
class EndlessContents(Generic[T]):
    cells: dict[T, int]

    def __hash__(self) -> int:
        return hash(frozenset(self.cells.items()))

    @property
    def weight(self) -> int:
        names = sum(len(tile) for tile in self.cells if isinstance(tile, str))
        return 200 + 160 * len(self.cells) + names


class _Fates(dict[tuple[int, ...], int]):
    """The next state, from a tile's own and then its neighbours'."""

    def __init__(self, transition: Transition) -> None:
        self.transition = transition

    def __missing__(self, seen: tuple[int, ...]) -> int:
        if len(self) * len(seen) > 16 * _FATES_KEPT:
            self.clear()
        self[seen] = state = self.transition.next_state(seen[0], seen[1:])
        return state


Look = tuple[Callable[[bytearray], tuple[int, ...]], _Fates]


class EndlessEngine(Engine[T]):
    """A tile is *surveyed* once its neighbours are numbered. Until then it knows only of those
    neighbours that are surveyed, which the live ones all are before a step. A crowd surveys
    nothing, so the tiles that it has held cannot count on that."""

    name = "endless"
    _crowd: "Crowd | None"
    _asked: Container[T]
    _is_new: bool

    def __init__(self, tiling: Endless[T], automaton: Automaton, storage: Storage) -> None:
        self._tiling, self._automaton = tiling, automaton
        self._around = automaton.neighbours_in(tiling.space())
        transitions = automaton.transitions
        if automaton.is_spontaneous:
            raise RuleError(
                "{rule} has B0: a tile with no live neighbour is born, which would fill an "
                "endless tiling at once. Run it on a patch, by giving a level",
                automaton.rule,
            )
        self._degree = max(kind[1] for kind in transitions)
        self._affordable = storage.memory // (_TILE_BYTES + _NEIGHBOUR_BYTES * self._degree)
        self._can_skip = automaton.space.foresees_kinds(automaton.rule.reach) and all(
            each.counted is not None for each in transitions.values()
        )
        self._fates: dict[tuple[Transition, int], _Fates] = {}
        # In the hyperbolic plane a margin would hold far more tiles than the pattern.
        self._may_compile = not tiling.hyperbolic and may_have_host()
        self._coronas: Coronas | None = None
        self._stirring: dict[bytes, bool] = {}
        self._deadline, self._surveys_owed, self._is_late = math.inf, 0, False
        self.clear()

    @property
    def population(self) -> int:
        return self._population

    @property
    def limit(self) -> str:
        return self._limit

    def clear(self) -> None:
        self._replace({})

    def cells(self) -> dict[T, int]:
        return self._live_in(self._states)

    def cells_among(self, tiles: Container[T]) -> dict[T, int]:
        """A page shows the same part of a crowd again and again, so its mask is kept."""
        if not self._crowd or tiles != self._asked:
            self._asked, self._mask = tiles, bytearray()
            return self.cells()
        self._mask += bytes([255 * (tile in tiles) for tile in self._names[len(self._mask) :]])
        shown = int.from_bytes(self._states, "little") & int.from_bytes(self._mask, "little")
        return self._live_in(shown.to_bytes((shown.bit_length() + 7) // 8, "little"))

    def state(self, tile: T) -> int:
        return self._states[self._numbers[tile]] if tile in self._numbers else 0

    def set_cells(self, cells: Mapping[T, int]) -> None:
        gain = sum(bool(state) - bool(self.state(tile)) for tile, state in cells.items())
        if gain > 0:
            self._check_room(self._population + gain, self._room_for(cells))
        for tile, state in cells.items():
            if state != self.state(tile):
                number = self._numbers[tile] if tile in self._numbers else self._add(tile)
                self._states[number] = state
                self._changed.append(number)
                if self._crowd:
                    self._crowd.take_in(self._flat._names[number], number)
        self._population += gain
        self._is_fresh, self._is_new = False, self._is_new or gain > _CROWDED

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        """A size covers as many tiles as that many squares would."""
        if size is None:
            raise PatternError("a soup on an unbounded board needs a size")
        self._check_room(size[0] * size[1], self._room_for({}))
        draw = random.Random(seed).random
        chances = ((tile, draw()) for tile in self._tiling.middle(size[0] * size[1]))
        self._replace({t: 1 + int(c / density * states) for t, c in chances if c < density})

    def step(self, generations: int) -> int:
        done = 0
        while done < generations:
            if not (self._changed or self._crowd):
                self._changes = 0, 0
                break
            is_littered = len(self._names) > _FEW + 3 * self._degree * self._population
            if is_littered and not (self._is_fresh or (self._crowd and self._crowd.is_ready)):
                self._drop()
            try:
                if crowd := self._ready_crowd():
                    done += self._step_in(crowd, generations - done)
                elif self._try_step():
                    done += 1
                elif self._is_fresh:
                    return done
                else:
                    self._drop()
            except _OutOfTime:
                self._is_late = True
                return done
        return generations

    def step_until(self, generations: int, deadline: float) -> Progress:
        """Near the cap one generation takes seconds, so it may leave off having finished none."""
        self._deadline, self._is_late = deadline, False
        self._surveys_owed = max(_SLICE_SURVEYS, int(_SLICE_SHARE * len(self._names)))
        try:
            done, is_stuck = super().step_until(generations, deadline)
        finally:
            self._deadline = math.inf
        return Progress(done, is_stuck and not self._is_late)

    def changes(self) -> tuple[int, int]:
        return self._changes

    def snapshot(self) -> EndlessContents[T]:
        return EndlessContents(self.cells())

    def restore(self, snapshot: Contents) -> None:
        assert isinstance(snapshot, EndlessContents)
        states = self._automaton.rule.states
        self._replace({tile: state for tile, state in snapshot.cells.items() if state < states})

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        raise PatternError("An endless tiling has no rows and columns to view: use cells().")

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        return self.view(i, j, width, height)

    def _live_in(self, states: bytes | bytearray) -> dict[T, int]:
        return dict(zip(compress(self._names, states), states.translate(None, b"\0"), strict=True))

    def _room_for(self, cells: Iterable[T]) -> int:
        return min(self._affordable, self._tiling.room(list(cells)))

    def _check_room(self, tiles: int, room: int) -> None:
        if tiles > room:
            raise LimitError(
                "the pattern and the tiles about it would pass the cap of {count:,} tiles", room
            )

    def _replace(self, cells: Mapping[T, int]) -> None:
        self._names = list(cells)
        self._numbers = {tile: number for number, tile in enumerate(cells)}
        self._states = bytearray(cells.values())
        self._near: dict[int, list[int]] = defaultdict(list)
        self._looks: list[Look | None] = [None] * len(cells)
        self._changed = list(range(len(cells)))
        self._population, self._changes = len(cells), (0, 0)
        self._room, self._limit = 0, ""
        self._is_fresh = self._is_new = True
        self._crowd = None
        self._asked, self._mask = (), bytearray()
        self._looked = self._held_by_crowd = 0

    def _drop(self) -> None:
        """Forget all but the pattern."""
        self._disperse()
        changes = self._changes
        died = {self._names[number] for number in self._changed if not self._states[number]}
        self._replace(self.cells())
        self._changed += map(self._add, died)
        self._changes, self._is_new = changes, False
        self._tiling.forget()

    def _add(self, tile: T) -> int:
        number = self._numbers[tile] = len(self._names)
        self._names.append(tile)
        self._states.append(0)
        self._looks.append(None)
        return number

    def _numbers_of(self, tiles: list[T]) -> list[int]:
        new, held = list(filterfalse(self._numbers.__contains__, tiles)), len(self._names)
        self._check_room(held + len(new), self._room_for(()))
        self._numbers.update(zip(new, count(held)))
        self._names += new
        self._states += bytes(len(new))
        self._looks += [None] * len(new)
        return list(map(self._numbers.__getitem__, tiles))

    def _pause(self, surveys: int) -> None:
        self._surveys_owed -= surveys
        if self._surveys_owed < 0 and perf_counter() > self._deadline:
            raise _OutOfTime

    def _survey(self, number: int) -> Look:
        tile, numbers, looks = self._names[number], self._numbers, self._looks
        self._pause(1)
        around, self._looked = self._around(tile), max(0, self._looked - _LOOKS_PER_SURVEY)
        if number % 256 == 0 or not self._room:
            self._room = self._room_for([tile])
        self._check_room(len(numbers), self._room)
        near = [numbers[other] if other in numbers else self._add(other) for other in around]
        for other in near:
            if not looks[other]:
                self._near[other].append(number)
        self._near[number] = near
        kind = self._automaton.transition_for(tile, len(near)), len(near)
        if (fates := self._fates.get(kind)) is None:
            fates = self._fates[kind] = _Fates(kind[0])
        look = looks[number] = itemgetter(number, *near), fates
        return look

    def _ready_crowd(self) -> "Crowd | None":
        """One that holds the pattern and a margin, if one is due and there is room."""
        crowd = self._crowd
        if crowd and crowd.is_ready:
            return crowd
        if not ((crowd or self._is_crowd_due()) and (host := current_host())):
            self._disperse()
            return None
        crowd = self._crowd = crowd or self._gathered()
        with suppress(LimitError):
            crowd.grow(host, self._states, self._pause)
            self._may_compile = crowd.is_ready
        if not crowd.is_ready:
            self._disperse()
        return self._crowd

    def _is_crowd_due(self) -> bool:
        held, changes = len(self._names), len(self._changed)
        is_new, self._is_new = self._is_new, False
        is_busy = changes > _FEWEST_KERNEL_CHANGES + 2 * held // _KERNEL_TILES_PER_CHANGE
        if not (self._may_compile and is_busy):
            return False
        if is_new and self._population > _CROWDED:
            chunks = {chunk for chunk, _ in map(self._plane.chunk_of, self._flat.cells())}
            return self._population > _CROWDED_CHUNK * len(chunks)
        return self._looked > _KERNEL_LOOKS + _KERNEL_LOOKS_PER_TILE * held

    @property
    def _flat(self) -> "EndlessEngine[Cell]":
        """A crowd gathers only on a flat tiling."""
        return cast("EndlessEngine[Cell]", self)

    @property
    def _plane(self) -> "EndlessPlane":
        return cast("EndlessPlane", self._tiling)

    def _gathered(self) -> "Crowd":
        from tilelife.engine.endless.crowd import Coronas, Crowd

        flat = self._flat
        self._coronas = self._coronas or Coronas(self._plane, self._automaton)
        crowd, self._is_fresh = Crowd(self._coronas, flat._numbers_of), False
        for number, tile in compress(enumerate(flat._names), self._states):
            crowd.take_in(tile, number)
        return crowd

    def _step_in(self, crowd: "Crowd", generations: int) -> int:
        few = len(self._names) // _KERNEL_TILES_PER_CHANGE
        done, tally = crowd.run(self._states, generations, few)
        self._population, self._changes = tally.population, (tally.births, tally.deaths)
        self._changed = []
        if tally.changed <= few:
            self._disperse()
        return done

    def _disperse(self) -> None:
        """Hands a crowd's work back to Python."""
        if self._crowd:
            self._changed += self._crowd.changed()
            self._crowd, self._looked, self._held_by_crowd = None, 0, len(self._names)

    def _may_stir(self, known: Sequence[int]) -> bool:
        """Whether an empty tile of any kind would leave state 0, with these tiles about it."""
        live = bytes(sorted(known)).lstrip(b"\0")
        if live not in self._stirring:
            if len(self._stirring) > _FATES_KEPT:
                self._stirring.clear()
            self._stirring[live] = any(
                each.next_state(0, live.ljust(kind[1], b"\0"))
                for kind, each in self._automaton.transitions.items()
                if kind[1] >= len(live)
            )
        return self._stirring[live]

    def _try_step(self) -> bool:
        try:
            news = self._news()
        except LimitError as error:
            self._limit = error.message[:-1] if error.message.endswith(".") else error.message
            return False
        states, births, deaths = self._states, 0, 0
        for number, state in news.items():
            births += not states[number]
            deaths += not state
            states[number] = state
        self._changed, self._changes, self._is_fresh = list(news), (births, deaths), False
        self._population += births - deaths
        return True

    def _news(self) -> dict[int, int]:
        """The next state of each tile that will change."""
        states, looks, near = self._states, self._looks, self._near
        for number in filterfalse(looks.__getitem__, self._changed):
            self._survey(number)
        news = {}
        candidates = set(self._changed).union(*map(near.__getitem__, self._changed))
        self._looked += len(candidates)
        for number in candidates:
            if not (look := looks[number]):
                can_skip = self._can_skip and number >= self._held_by_crowd
                if can_skip and not self._may_stir([states[n] for n in near[number]]):
                    continue
                look = self._survey(number)
            if (state := look[1][look[0](states)]) != states[number]:
                news[number] = state
        return news
