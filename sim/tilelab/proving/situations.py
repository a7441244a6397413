"""A glider with the tiles about it, and all that can come of that in one generation."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from tilelab.proving.atlas import Atlas
from tilelab.proving.tiles import POSES, place_of, pose, shape_and_turn
from tilelife.engine.automaton import Automaton
from tilelife.rules.any_rule import Transition
from tilelife.tilings.geometry import Cell

Name = TypeVar("Name", bound=Hashable)

WIDEST = 24
"""The radius of the widest atlas, in the side of a square as large as an average tile."""
_NARROWEST, _WIDENING = 5, 1.2


class TooWideError(Exception):
    """The widest atlas does not hold what was asked for."""


class Situation(NamedTuple):
    """The tiling has the tiles of `ground`, and only those of `live` are not in state 0.

    The first live tile is the most central, and lies at the origin.
    """

    live: tuple[tuple[int, int], ...]
    ground: frozenset[int]


class Move(NamedTuple):
    """What follows in some surroundings, and how far its origin has moved. None is death."""

    after: Situation | None
    shift: int


class _Ring(NamedTuple):
    """The tiles that touch one, those that its transition reads, and the transition."""

    touching: tuple[int, ...]
    neighbours: tuple[int, ...]
    transition: Transition


def joined(tiles: Collection[Name], touching: Callable[[Name], Iterable[Name]]) -> set[Name]:
    """Those that can be reached from the first without leaving them."""
    reached = set(waiting := [next(iter(tiles))])
    for tile in waiting:
        new = [other for other in touching(tile) if other in tiles and other not in reached]
        reached.update(new)
        waiting += new
    return reached


def ground_about(
    tiles: Iterable[Name], rings: int, touching: Callable[[Name], Iterable[Name]]
) -> set[Name]:
    """So many rings, and more if it takes more for them all to hang together."""
    ground = outer = set(tiles)
    links: dict[Name, set[Name]] = {tile: set() for tile in ground}
    while rings > 0 or len(joined(ground, links.__getitem__)) < len(ground):
        for tile in outer:
            for other in touching(tile):
                links[tile].add(other)
                links.setdefault(other, set()).add(tile)
        if rings <= 0 and len(joined(ground, links.__getitem__)) == len(ground):
            break
        outer = links.keys() - ground
        ground, rings = ground | outer, rings - 1
    return ground


class SituationStepper:
    """It tries a situation in every legal surroundings, and widens its atlas as they need."""

    def __init__(self, automaton: Automaton, atlas: Atlas) -> None:
        """Any atlas will do that holds the tiles that touch its balls' middles."""
        self.geometry, self._atlas, self._size = atlas.geometry, atlas, atlas.plane.tile_size
        self._balls: dict[int, frozenset[int]] = {}
        self.moves = cache(self._moves)
        geometry, plane = self.geometry, atlas.plane
        self._rings: dict[int, dict[frozenset[int], _Ring]] = {}
        for cell in map(atlas.middle_of, atlas.balls):
            shape, turn, origin = geometry.placement(cell)
            near = plane.contacts(cell), map(plane.checked, automaton.neighbours_of(cell))
            lists = [
                [geometry.tile(geometry.placement(it), origin) for it in each] for each in near
            ]
            for by in range(geometry.directions):
                touching, read = (tuple(geometry.turned(it, by) for it in each) for each in lists)
                rings = self._rings.setdefault(pose(shape, (turn + by) % geometry.directions), {})
                rings[frozenset(touching)] = _Ring(touching, read, automaton.transition_of(cell))
        self._may_touch = {
            own: sorted(set[int]().union(*each)) for own, each in self._rings.items()
        }

    def situation(self, live: Mapping[int, int], ground: Iterable[int]) -> tuple[Situation, int]:
        """With the place of its origin."""
        centres = {tile: self.geometry.centre(tile) for tile in live}
        middle = sum(centres.values()) / len(centres)
        first = min(live, key=lambda tile: (round(abs(centres[tile] - middle), 5), tile))
        origin = place_of(first)
        order = [first, *sorted(live.keys() - {first})]
        states = tuple((tile - origin, live[tile]) for tile in order)
        return Situation(states, frozenset([tile - origin for tile in ground])), origin

    def situation_at(
        self, live: Mapping[Cell, int], ground: Iterable[Cell]
    ) -> tuple[Situation, int]:
        """From the endless tiling's own tiles, with its origin as that tiling's ring holds it."""
        geometry = self.geometry
        _, _, start = geometry.placement(next(iter(live)))
        tiles = {cell: geometry.tile(geometry.placement(cell), start) for cell in ground}
        found, origin = self.situation({tiles[cell]: live[cell] for cell in live}, tiles.values())
        return found, start + geometry.point(origin)

    def spread(self, situation: Situation) -> float:
        """How far its live tiles lie from the first, in tiles."""
        return self._reach(situation, [tile for tile, _ in situation.live]) / self._size

    def telling(self, situation: Situation) -> set[int]:
        """A few of its tiles that hang together, and that occur only where all of them do."""
        self._widen_for(situation)
        holding = {tile: self._holding(situation, [tile]) for tile in sorted(situation.ground)}
        kept = [tile for tile, _ in situation.live]
        wrong = self._holding(situation, kept) & ~self._holding(situation, situation.ground)
        # Breadth first from the origin, so that each tile has a short way back to it.
        way_back = {kept[0]: kept[0]}
        for tile in (waiting := [kept[0]]):
            new = [it for it in self._might_touch(tile) if it in holding and it not in way_back]
            way_back |= dict.fromkeys(new, tile)
            waiting += new
        chosen = {kept[0]}

        def left_by(tile: int) -> int:
            return (wrong & holding[tile]).bit_count()

        while kept or wrong:
            tile = kept.pop() if kept else min(waiting, key=left_by)
            while tile not in chosen:
                chosen.add(tile)
                tile, wrong = way_back[tile], wrong & holding[tile]
        return chosen

    def union(self, alike: Sequence[Situation]) -> Situation | None:
        """For some with the same live tiles: one that occurs just where any of them does."""
        for each in alike:
            self._widen_for(each)
        common = Situation(alike[0].live, alike[0].ground.intersection(*(s.ground for s in alike)))
        missed = self._holding(common, common.ground)
        for each in alike:
            missed &= ~self._holding(each, each.ground)
        if missed or joined(common.ground, self._might_touch) != common.ground:
            return None
        return common

    def places(self, situation: Situation) -> list[dict[Cell, int]]:
        """Its live tiles in the endless tiling, once in each ball of the atlas that it fits."""
        self._widen_for(situation)
        geometry, own = self.geometry, shape_and_turn(situation.live[0][0])[1]
        fitting, found = self._holding(situation, situation.ground), []
        for number, ball in enumerate(self._atlas.balls):
            if fitting >> number & 1:
                _, turn, origin = geometry.placement(self._atlas.middle_of(ball))
                by = (turn - own) % geometry.directions
                laid = (
                    (geometry.cell(geometry.turned(it, by), origin), to)
                    for it, to in situation.live
                )
                found.append({cell: state for cell, state in laid if cell})
        return found

    def fatal_place(self, situation: Situation) -> tuple[int, int]:
        """A turn and an origin at which the endless tiling has it, and it dies at once."""
        own = shape_and_turn(situation.live[0][0])[1]
        number = next(ball for ball, live, _ in self._outcomes(situation, 0) if not live)
        _, turn, origin = self.geometry.placement(self._atlas.middle_of(self._atlas.balls[number]))
        return (turn - own) % self.geometry.directions, origin

    def _moves(self, situation: Situation, rings: int) -> list[Move]:
        found = {
            Move(*self.situation(live, ground)) if live else Move(None, 0): None
            for _, live, ground in self._outcomes(situation, rings)
        }
        return list(found)

    def _outcomes(
        self, situation: Situation, rings: int
    ) -> list[tuple[int, dict[int, int], list[int]]]:
        """The next live tiles and their ground, in one ball of each class that can differ."""
        self._widen_for(situation)
        turned, (shape, turn) = self.geometry.turned, shape_and_turn(situation.live[0][0])
        before = {turned(tile, -turn): state for tile, state in situation.live}
        found, untried = [], self._holding(situation, situation.ground)
        while untried:
            number = untried.bit_length() - 1
            try:
                live, ground, read = self._step(before, number, rings)
            except TooWideError:
                self._widen(self._atlas.radius)
                return self._outcomes(situation, rings)
            untried &= ~self._atlas.holding(shape, read)
            live = {turned(tile, turn): state for tile, state in live.items()}
            found.append((number, live, [turned(tile, turn) for tile in ground]))
        return found

    def _step(
        self, before: Mapping[int, int], number: int, rings: int
    ) -> tuple[dict[int, int], set[int], set[int]]:
        """The next live tiles in one ball, their ground, and every tile that was looked at."""
        if number not in self._balls:
            self._balls[number] = frozenset(self._atlas.balls[number].tiles.tolist())
        ball, read = self._balls[number], set(before)

        @cache
        def ring_of(tile: int) -> _Ring:
            place, own = place_of(tile), tile % POSES
            present = frozenset([it for it in self._may_touch[own] if place + it in ball])
            if not (ring := self._rings[own].get(present)):
                raise TooWideError
            touching = tuple([place + it for it in ring.touching])
            read.update(touching)
            return _Ring(touching, tuple([place + it for it in ring.neighbours]), ring.transition)

        live = {}
        for tile in set(before).union(*(ring_of(tile).neighbours for tile in before)):
            _, neighbours, transition = ring_of(tile)
            around = [before.get(other, 0) for other in neighbours]
            if state := transition.next_state(before.get(tile, 0), around):
                live[tile] = state
        ground = ground_about(live, rings, lambda tile: ring_of(tile).touching) if live else set()
        return live, ground, read

    def _might_touch(self, tile: int) -> list[int]:
        place = place_of(tile)
        return [place + other for other in self._may_touch[tile % POSES]]

    def _holding(self, situation: Situation, tiles: Iterable[int]) -> int:
        shape, turn = shape_and_turn(situation.live[0][0])
        return self._atlas.holding(shape, [self.geometry.turned(tile, -turn) for tile in tiles])

    def _reach(self, situation: Situation, tiles: Iterable[int]) -> float:
        middle = self.geometry.centre(situation.live[0][0])
        return max(abs(self.geometry.centre(tile) - middle) for tile in tiles)

    def _widen_for(self, situation: Situation) -> None:
        """A ball says nothing of tiles beyond its radius."""
        if (reach := self._reach(situation, situation.ground)) >= self._atlas.radius:
            self._widen(reach)

    def _widen(self, beyond: float) -> None:
        if beyond >= WIDEST * self._size:
            raise TooWideError
        radius = min(max(beyond * _WIDENING, _NARROWEST * self._size), WIDEST * self._size)
        self._atlas, self._balls = Atlas(self.geometry.plane.id, radius), {}
