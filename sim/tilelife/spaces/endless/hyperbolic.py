"""The whole tiling {p,q}, as a tree of layers around the tile at home.

Each layer is a ring of the tiles that touch the one before, and each tile is a child of one that it
touches. A tile's name is "h", and then a mark for each step down the tree. Anticlockwise, a tile's
sides face the one before it in its ring, the next layer, the one after it, and the last layer.

Who touches whom is settled from names alone. A float tells places apart for only some 30 tiles, so
places are reckoned from an *anchor*: any tile near enough.
"""

import cmath
import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from tilelife.errors import PatternError
from tilelife.spaces.endless.tiling import Endless, EndlessSpace
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.patches.hyperbolic import Motion, composed, crossings, moved, outline, undone
from tilelife.spaces.patches.kinds import Kind
from tilelife.spaces.space import Space, TileName
from tilelife.tilings.geometry import Point, area

HOME = "h"
STILL: Motion = 1, 0
MAX_NAME_LETTERS = 12_000_000
"""In the names of all the tiles that a board holds, which lengthen with each layer from home."""

# The cosh of half the distance past which a tile is out of sight, and far smaller than a pixel.
_HORIZON = 1e4
_SEAMS_KEPT = 4096
_CROSSED_BYTES = 4_000_000
# A picture has at most so many tiles, and none smaller than this share of the disc.
_MOST_IN_SIGHT, _SMALLEST_IN_SIGHT = 5000, 2e-4
# A pattern is seen from home while a tile of it is at least this share of the size of home.
_SEEN_FROM_HOME = 1 / 3

Likeness = tuple[str, int, int]
"""The symmetry that takes home to a tile, its side 0 to a side, and reflects if the last is -1."""


class _Sort(NamedTuple):
    """What a tile's last mark says of it. Some triangles have no children, so are not `fertile`."""

    inward: int
    outward: int
    children: list[str]
    fertile: list[str]


class HyperbolicPlane(Endless[str]):
    cap = 100_000

    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self._p, self._q = p, q = kind.sides, kind.q
        self.outlines = [outline(p, q)]
        self.radius = abs(self.outlines[0][0])
        self._width = 1 if p * (q - 2) <= 16 else 2
        self._marks = [f"{number:0{self._width}x}" for number in range(p * (q - 2))]
        self._crossings = crossings(p, q)
        self._sorts: dict[str, _Sort] = {}
        self._routes: dict[str, tuple[list[tuple[int, int]], Motion]] = {}
        self._seams: dict[tuple[str, int], str] = {}
        self._trusted = HOME
        self.forget()

    def space(self) -> EndlessSpace[str]:
        return _DiscSpace(self)

    def forget(self) -> None:
        self._crossed: dict[tuple[str, int], tuple[str, int]] = {}

    def room(self, tiles: Collection[str]) -> int:
        return min(self.cap, MAX_NAME_LETTERS // max(map(len, tiles), default=1))

    @cached_property
    def tile_size(self) -> float:
        """The side of a square with the area of the tile in the middle."""
        return math.sqrt(area(points(self.outlines[0])))

    def checked(self, tile: object) -> str:
        if isinstance(tile, str) and tile.startswith(HOME):
            # A page names a far tile in every frame, and mostly by the same path.
            start = self._trusted if tile.startswith(self._trusted) else HOME
            brief = self._brief(start)
            for mark in self._marks_of(tile[len(start) - 1 :]):
                if mark not in self._sort(brief).children:
                    break
                brief = self._brief(brief + mark)
            else:
                self._trusted = tile[: -32 * self._width] or self._trusted
                return tile
        raise PatternError(
            f"There is no tile {tile!r:.60} on the endless {self.id}, where a tile's name is its "
            f"path from {HOME!r}. tile_at and neighbours_of give names."
        )

    def meant(self, drawn: str) -> str:
        """A page writes anchor/name, for the tile that would have that name from the anchor."""
        anchor, _, seen = drawn.rpartition("/")
        tile = self.checked(seen)
        return self.carried(tile, (self.checked(anchor), 0, 1))[0] if anchor else tile

    def drawn_around(self, drawn: str, neighbours: str, reach: int) -> list[str]:
        anchor, slash, seen = drawn.rpartition("/")
        return [anchor + slash + other for other in self.around(seen, neighbours, reach)]

    def across(self, tile: str, side: int) -> tuple[str, int]:
        # Every tile at either end of a side asks what is across it.
        if not (found := self._crossed.get((tile, side))):
            if len(self._crossed) * (100 + len(tile)) > _CROSSED_BYTES:
                self.forget()
            found = self._crossed[tile, side] = self._cross(tile, side)
            self._crossed[found] = tile, side
        return found

    def _cross(self, tile: str, side: int) -> tuple[str, int]:
        p, fan, outward = self._p, self._q - 2, self._sort(tile).outward
        if tile == HOME:
            return tile + self._marks[side * fan + fan - 1], p - 1
        if side == 0:
            before = self._beside(tile, -1)
            return before, self._sort(before).outward + 1
        if side == outward + 1:
            return self._beside(tile, 1), 0
        if side == outward and fan == 1:
            # Where three meet at a corner, one tile lies across the join of two.
            return self._beside(tile, 1) + self._marks[0], p - 1
        if side <= outward:
            child = tile + self._marks[side * fan - 1]
            return child, p - self._sort(child).inward
        parent = tile[: -self._width]
        if side == outward + 2:
            return parent, int(tile[-self._width :], 16) // fan + (parent != HOME)
        before = self._beside(parent, -1)
        return before, self._sort(before).outward

    def carried(self, tile: str, likeness: Likeness) -> Likeness:
        """Where a symmetry takes a tile and its side 0."""
        image, side, hand = likeness
        for route, _ in self._descent(tile):
            for leaving, entering in route:
                image, entered = self.across(image, (side + hand * leaving) % self._p)
                side = entered - hand * entering
        return image, side % self._p, hand

    def slid_to(self, drawn: str) -> Likeness:
        """The symmetry that takes home to a drawn tile, and as the page sees it, turns least."""
        anchor, _, seen = drawn.rpartition("/")
        tile, side, _ = self.carried(self.checked(seen), (self.checked(anchor or HOME), 0, 1))
        return tile, side - round(cmath.phase(self.motion(seen)[0]) * self._p / math.pi), 1

    def seen_from(self, tiles: Iterable[str], anchor: str) -> dict[str, str]:
        """The names that those in sight would have, were the anchor home."""
        centres = {tile: moved(0, motion) for tile, motion in self.motions(tiles, anchor).items()}
        return {tile: self.tile_at((z.real, z.imag)) or HOME for tile, z in centres.items()}

    def nearest(self, tiles: Collection[str], anchor: str) -> str:
        """With none in sight, the one whose path has kept with the anchor's for longest."""
        if anchor in tiles:
            return anchor
        if seen := self.motions(tiles, anchor):
            return min(seen, key=lambda tile: (round(abs(seen[tile][0]), 6), tile))
        kin = [tile for tile in tiles if tile.startswith(anchor[: len(anchor) * 3 // 4])]
        return min(kin or tiles, key=lambda tile: (abs(len(tile) - len(anchor)), tile))

    def lookout(self, tiles: Collection[str]) -> str:
        """An anchor from which a pattern shows: home, if that will do."""
        nearest = self.nearest(tiles, HOME) if tiles else HOME
        seen = self.motions([nearest], HOME)
        return HOME if seen and abs(seen[nearest][0]) ** -2 >= _SEEN_FROM_HOME else nearest

    def hub(self, tiles: Collection[str]) -> str:
        """The tile in the middle of some."""
        sample = sorted(tiles)[:: len(tiles) // 40 + 1]

        def spread(hub: str) -> tuple[int, float, str]:
            seen = self.motions(sample, hub).values()
            return -len(seen), round(sum(abs(a) ** 2 for a, _ in seen), 6), hub

        hub = min(sample, key=spread)
        while (nearer := min([hub, *self.around(hub, "edge")], key=spread)) != hub:
            hub = nearer
        return hub

    @cached_property
    def sight(self) -> dict[str, Motion]:
        """The tiles that a picture shows about home. It shows the same about any anchor."""
        furthest = math.sqrt(self.radius / _SMALLEST_IN_SIGHT)
        near = takewhile(lambda each: abs(each[1][0]) < furthest, self.outwards())
        return dict(islice(near, _MOST_IN_SIGHT))

    def motion(self, tile: str) -> Motion:
        """What takes home to the tile. A drawn tile is seen from its anchor."""
        motion = STILL
        for _, step in self._descent(tile.rpartition("/")[2]):
            a, b = composed(motion, step)
            # Any real multiple is the same motion, and this one cannot overflow.
            motion = a / abs(a), b / abs(a)
        return motion

    def motions(self, tiles: Iterable[str], anchor: str) -> dict[str, Motion]:
        """What takes the anchor to each of those tiles that is in sight of it."""
        known, width = self._spine(anchor), self._width
        top = min(map(len, known))
        bottom = len(anchor) + 48 * width

        def reach(tile: str) -> Motion | None:
            if tile not in known:
                parent = tile[:-width]
                above = reach(parent) if top < len(tile) < bottom else None
                motion = above and composed(above, self._route(parent, tile[-width:])[1])
                known[tile] = motion if motion and abs(motion[0]) < _HORIZON**1.5 else None
            return known[tile]

        found = ((tile, reach(tile)) for tile in tiles)
        return {tile: motion for tile, motion in found if motion and abs(motion[0]) < _HORIZON}

    def centre(self, tile: str) -> Point:
        return points([moved(0, self.motion(tile))])[0]

    def polygon(self, tile: str) -> list[Point]:
        motion = self.motion(tile)
        return points(moved(corner, motion) for corner in self.outlines[0])

    def tile_at(self, point: Point) -> str | None:
        """In a regular tiling a point belongs to the nearest centre, so walk towards it."""
        tile, place = HOME, complex(*point)
        while abs(place) < 1:
            side = round(cmath.phase(place) * self._p / math.tau) % self._p
            other, entering = self.across(tile, side)
            there = moved(place, undone(self._crossing(side, entering)))
            if abs(there) >= abs(place) - 1e-15:
                return tile
            tile, place = other, there
        return None

    def middle(self, count: int) -> Sequence[str]:
        return [tile for tile, _ in islice(self.outwards(), count)]

    def outwards(self) -> Iterator[tuple[str, Motion]]:
        """Every tile, with what takes home to it, about in order of distance."""
        waiting = [(1.0, HOME, STILL)]
        while True:
            _, tile, motion = heapq.heappop(waiting)
            yield tile, motion
            for mark in self._sort(tile).children:
                below = composed(motion, self._route(tile, mark)[1])
                # Rounded, so that ties fall the same way on every machine.
                heapq.heappush(waiting, (round(abs(below[0]), 4), tile + mark, below))

    def specimens(self, reach: int) -> Iterable[str]:
        return [HOME]

    def _marks_of(self, tile: str) -> Iterator[str]:
        return (tile[at : at + self._width] for at in range(1, len(tile), self._width))

    def _brief(self, tile: str) -> str:
        """As much of a name as tells its sort: all of it up to the first layer, else its end."""
        return tile if len(tile) <= 1 + self._width else "~" + tile[-self._width :]

    def _sort(self, tile: str) -> _Sort:
        brief = self._brief(tile)
        return self._sorts.get(brief) or self._sorts.setdefault(brief, self._sort_of(brief))

    def _sort_of(self, brief: str) -> _Sort:
        """Each outward side has a fan: the tiles at its first corner, then the one across it."""
        p, fan = self._p, self._q - 2
        inward, outward, missing = 0, p, 0
        if brief != HOME:
            side, place = divmod(int(brief[1:], 16), fan)
            inward = 0 if place < fan - 1 else 1 + (fan == 1 and side == 0 and brief[0] != HOME)
            outward = p - 2 - inward
            # The first corner is shared with the tile before, or with two if that is childless.
            missing = 1 + (p == 3 and place == 0)
        numbers = [
            side * fan + place
            for side in range(outward - (fan == 1 and brief != HOME))
            for place in [*range(fan - 1 - (missing if side == 0 else 0)), fan - 1]
        ]
        children = [self._marks[number] for number in numbers]
        fertile = [self._marks[number] for number in numbers if p > 3 or number % fan < fan - 1]
        return _Sort(inward, outward, children, fertile)

    def _beside(self, tile: str, way: int) -> str:
        """The next tile in the ring, anticlockwise or with -1 clockwise."""
        width, end = self._width, len(tile)
        found = self._sibling(tile, way, False)
        while not found:
            end -= width
            found = self._seams.get((tile[:end], way)) or self._sibling(tile[:end], way, True)
        while end < len(tile):
            end += width
            sort = self._sort(found)
            found += (sort.fertile if end < len(tile) else sort.children)[min(way, 0)]
            # Along a seam between two old branches, every tile would climb back to their fork.
            if 0 < len(tile) - end <= 4 * width:
                self._seams[tile[:end], way] = found
                if len(self._seams) > min(_SEAMS_KEPT, 64 + MAX_NAME_LETTERS // 8 // len(tile)):
                    self._seams = dict(list(self._seams.items())[-32:])
        return found

    def _sibling(self, tile: str, way: int, is_fertile: bool) -> str | None:
        parent, sort = tile[: -self._width], self._sort(tile[: -self._width])
        marks = sort.fertile if is_fertile else sort.children
        place = marks.index(tile[-self._width :]) + way
        if parent == HOME or 0 <= place < len(marks):
            return parent + marks[place % len(marks)]
        return None

    def _crossing(self, leaving: int, entering: int) -> Motion:
        return composed(self._crossings[leaving], (cmath.rect(1, -math.pi * entering / self._p), 0))

    def _route(self, parent: str, mark: str) -> tuple[list[tuple[int, int]], Motion]:
        """The sides left and entered on the way to a child, and the motion that they add up to."""
        key = self._brief(parent) + mark
        if key not in self._routes:
            # Going down and along a fan asks only for sorts, so a brief name will do.
            parent = HOME + "0" * self._width + key[1 : -self._width] if key[0] != HOME else parent
            tile, leaving = parent, int(mark, 16) // (self._q - 2) + (parent != HOME)
            route, motion = [], STILL
            while tile != parent + mark:
                tile, entering = self.across(tile, leaving)
                route.append((leaving, entering))
                motion, leaving = composed(motion, self._crossing(leaving, entering)), 0
            self._routes[key] = route, motion
        return self._routes[key]

    def _descent(self, tile: str) -> Iterator[tuple[list[tuple[int, int]], Motion]]:
        parent = HOME
        for mark in self._marks_of(tile):
            yield self._route(parent, mark)
            parent = self._brief(parent + mark)

    def _spine(self, anchor: str) -> dict[str, Motion | None]:
        """The anchor's forebears and the tiles beside them. Any tile in sight descends from one."""
        spine: dict[str, Motion | None] = {}
        tile, motion = anchor, STILL
        while tile != HOME and abs(motion[0]) < _HORIZON * 10:
            for is_after in (False, True):
                other, there = tile, motion
                for _ in range(2):
                    leaving = is_after * (self._sort(other).outward + 1)
                    other, entering = self.across(other, leaving)
                    spine[other] = there = composed(there, self._crossing(leaving, entering))
            spine[tile], parent = motion, tile[: -self._width]
            motion = composed(motion, undone(self._route(parent, tile[-self._width :])[1]))
            tile = parent
        return spine | {tile: motion}


class _DiscSpace(EndlessSpace[str]):
    tiling: HyperbolicPlane

    def brought_near(self, tiles: Iterable[str], hub_of: Collection[str]) -> Mapping[str, str]:
        return self.tiling.seen_from(tiles, self.tiling.hub(hub_of))

    def counterparts(self, tiles: Collection[str], new: Space[TileName]) -> Mapping[str, TileName]:
        """Where they are, unless the middle of the patch has more room."""
        if len(kept := super().counterparts(tiles, new)) == len(tiles):
            return kept
        seen = self.brought_near(tiles, tiles)
        found = super().counterparts(seen.values(), new)
        return max(kept, {tile: found[to] for tile, to in seen.items() if to in found}, key=len)
