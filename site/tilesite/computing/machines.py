"""A logic machine as a figure shows it: turned to lie across the page, named and coloured."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from math import dist
from operator import itemgetter
from typing import NamedTuple

from tilelab.logic.circuit import Truth
from tilelab.logic.fittings import Fittings
from tilelab.logic.kit import RULE, TILING
from tilelab.logic.machine import Leg, Machine
from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, middle_of, rect_about, union
from tilelife.drawing.svg import Picture
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Point, Rect, minus
from tilelife.tilings.symmetry import Isometry, symmetries
from tilesite.computing.signals import is_output, spellings, written_out

# The palette's names for lit wires.
INPUT, INNER, OUTPUT, CONSTANT = "focus", "live", "birth", "muted"
EDGES_A_GENERATION = 0.5
POSTER_WIDTH = 1040
# In pixels to an edge: below this a poster has a dot for each cell, and no tiles.
SMALLEST_EDGE = 3
# The usual picture is no taller and no flatter than these.
TALLEST, FLATTEST = 1.25, 2.2
# As shares of the machine's length, for a phone: the margin, and a tag's height and letters.
MARGIN, TAG_HEIGHT, TAG_LETTER = 0.025, 0.04, 0.017
LONGEST_TAG = 9
_EASINGS = 8


class Tag(NamedTuple):
    """A name, where it goes, and on which side of that place."""

    text: str
    place: Point
    side: tuple[int, int]

    def size(self, length: float) -> Point:
        return (len(self.text) + 2) * TAG_LETTER * length, TAG_HEIGHT * length

    def room(self, length: float) -> Rect:
        (x, y), (across, up), (width, height) = self.place, self.side, self.size(length)
        return rect_about((x + across * width / 2, y + up * height / 2), width, height)


class ShownMachine:
    """A method's `on` are the inputs that are true as the figure opens."""

    def __init__(self, lines: Sequence[str]) -> None:
        written = written_out(lines)
        names = list(filter(is_output, written))
        self.machine = machine = Machine([written[name] for name in names])
        self._tiling = machine.pattern().read_tiling()
        legs = machine.legs()
        self._turn = turn = min(symmetries(self._tiling), key=lambda it: self._misfit(it, legs))
        self._lanes = [
            [
                it._replace(start=turn.apply_point(it.start), end=turn.apply_point(it.end))
                for it in lane
            ]
            for lane in legs
        ]
        self._extent = left, bottom, right, top = self._bounds(machine.cells)
        self._length = max(right - left, TALLEST * (top - bottom))
        self.probes = {
            name: self._turned(it.probe) for name, it in zip(names, machine.outputs, strict=True)
        }
        self._labels: dict[Truth, str] = {}
        carried = {leg.truth for lane in legs for leg in lane}
        for truth, label in spellings(machine, written):
            if truth in carried:
                self._labels.setdefault(truth, label)
        fittings, lanes = Fittings(), list(enumerate(machine.wiring.lanes))
        self._guns = {n: self._bounds(fittings.gun(it)) for n, it in lanes if it.source is None}
        ends = {n: self._bounds(fittings.eater(it)) for n, it in lanes}
        self._eaters = {n: ends[n] for n, it in lanes if not it.is_bent}
        self._reflectors = {n: ends[n] for n, it in lanes if it.is_bent}

    def _misfit(self, turn: Isometry, lanes: list[list[Leg]]) -> tuple[int, int, float]:
        """The least is the flattest, runs rightwards or else down, and has bit 0 on the right."""
        wiring = self.machine.wiring
        starts, ends = zip(
            *(map(turn.apply_point, (it[0].start, it[-1].end)) for it in lanes), strict=True
        )
        _, bottom, _, top = bounds_of(starts + ends)
        inputs = middle_of(bounds_of(starts[number] for number in wiring.inputs or [0]))
        outputs = [ends[number] for number in wiring.outputs]
        across, up = _side_facing(minus(middle_of(bounds_of(outputs)), inputs))
        return round(top - bottom), up - 2 * across, sum(minus(outputs[-1], outputs[0]))

    def _turned(self, tiles: Iterable[Tile]) -> list[Tile]:
        return sorted(map(self._turn.apply, tiles))

    def _bounds(self, tiles: Iterable[Tile]) -> Rect:
        return framed(bounds_of(map(self._tiling.centre, self._turned(tiles))), margin=2)

    def settled(self, on: Collection[str]) -> Board:
        """Its streams are full, and its generation is 0."""
        board = Board(TILING, RULE)
        board.set_cells(self._turned(self.machine.cells))
        for name in on:
            board.set_cells(dict.fromkeys(self._turned(self.machine.inputs[name]), 0))
        board.step(self.machine.settled_by)
        board.generation = 0
        return board

    def tags(self) -> list[Tag]:
        """The inputs', behind their guns, and then the outputs', beyond their eaters."""
        wiring, lanes = self.machine.wiring, self._lanes
        inputs = [
            _tag(name, self._guns[n], minus((0, 0), _heading(lanes[n][0])))
            for name, n in zip(self.machine.inputs, wiring.inputs, strict=True)
        ]
        outputs = [
            _tag(name, self._eaters[n], _heading(lanes[n][-1]))
            for name, n in zip(self.probes, wiring.outputs, strict=True)
        ]
        return _spread(inputs + outputs, self._length)

    def _view(self, aspect: float | None) -> Rect:
        rooms = (tag.room(self._length) for tag in self.tags())
        rect = framed(union([self._extent, *rooms]), margin=MARGIN * self._length)
        usual = min(max((rect[2] - rect[0]) / (rect[3] - rect[1]), TALLEST), FLATTEST)
        return framed(rect, aspect or usual)

    def poster(self, board: Board, on: Collection[str], aspect: float | None) -> Picture:
        picture = Picture(self._view(aspect), POSTER_WIDTH)
        picture.background()
        legs = list(self._coloured())
        picture.lines([(leg.start, leg.end) for leg, _ in legs], "grid", 1.75)
        row = sum(1 << place for place, name in enumerate(self.machine.inputs) if name in on)
        for colour in CONSTANT, INNER, INPUT, OUTPUT:
            lit = [leg for leg, it in legs if it == colour and leg.truth >> row & 1]
            picture.lines([(leg.start, leg.end) for leg in lit], colour, 3)
        tiles = sorted(board.space.need_lattice().own(board.cells()))
        if picture.scale >= SMALLEST_EDGE:
            picture.polygons(map(self._tiling.polygon, tiles), INNER)
        else:
            dots = {tile[:2]: self._tiling.centre(tile) for tile in tiles}
            picture.lines([(it, it) for it in dots.values()], INNER, max(1, 2 * picture.scale))
        return picture

    def settings(self, on: Collection[str]) -> dict[str, object]:
        """The `MachineSettings` of web/logic/machine.ts."""
        machine, colours = self.machine, dict(self._coloured())
        truths = list(dict.fromkeys(leg.truth for leg in colours))

        def straight(legs: Sequence[Leg]) -> dict[str, object]:
            start = legs[0].start
            wires = [
                {
                    "from": round(dist(start, leg.start), 1),
                    "to": round(dist(start, leg.end), 1),
                    "label": self._labels.get(leg.truth, ""),
                    "colour": colours[leg],
                    "truth": truths.index(leg.truth),
                }
                for leg in legs
            ]
            placed = {"start": _rounded(start, 2), "heading": _heading(legs[0])}
            return {**placed, "time": legs[0].time, "wires": wires}

        return {
            "period": machine.period,
            "settledBy": machine.settled_by,
            "spacing": machine.period * EDGES_A_GENERATION,
            "switches": [
                {
                    "name": name,
                    "tiles": self._turned(tiles),
                    "isOn": name in on,
                    "place": _rounded(middle_of(self._bounds(tiles)), 1),
                }
                for name, tiles in machine.inputs.items()
            ],
            "probes": [{"name": name, "tiles": tiles} for name, tiles in self.probes.items()],
            "lanes": list(map(straight, self._lanes)),
            "truths": list(map(hex, truths)),
            "guns": [_rounded(middle_of(gun), 1) for gun in self._guns.values()],
            "eaters": _feet(self._eaters.values()),
            "reflectors": _feet(self._reflectors.values()),
        }

    def _coloured(self) -> Iterator[tuple[Leg, str]]:
        """An input or an output keeps its colour for as long as its stream carries it."""
        wiring, lanes = self.machine.wiring, self._lanes
        roles = {(n, lanes[n][0].truth): INPUT for n in wiring.inputs}
        roles |= {(self._first_lane(n), lanes[n][-1].truth): OUTPUT for n in wiring.outputs}
        for number, lane in enumerate(lanes):
            for leg in lane:
                plain = CONSTANT if leg.truth == self.machine.circuit.true else INNER
                yield leg, roles.get((self._first_lane(number), leg.truth), plain)

    def _first_lane(self, number: int) -> int:
        """Back round any reflectors, to the gun."""
        source = self.machine.wiring.lanes[number].source
        return number if source is None else self._first_lane(source)


def _feet(parts: Iterable[Rect]) -> list[Point]:
    return [_rounded((middle_of(part)[0], part[1]), 1) for part in parts]


def _tag(name: str, part: Rect, way: Point) -> Tag:
    """At the middle of the side that faces that way."""
    text = name if len(name) <= LONGEST_TAG else name[: LONGEST_TAG - 1] + "…"
    side = _side_facing(way)
    (x, y), (width, height) = middle_of(part), minus(part[2:], part[:2])
    return Tag(text, (x + side[0] * width / 2, y + side[1] * height / 2), side)


def _side_facing(way: Point) -> tuple[int, int]:
    across, up = (1 if it > 0 else -1 for it in way)
    return (across, 0) if abs(way[0]) > abs(way[1]) else (0, up)


def _spread(tags: list[Tag], length: float) -> list[Tag]:
    """Neighbours on one side that would overlap are eased apart along it."""
    places = [list(tag.place) for tag in tags]
    for _, (one, other) in product(range(_EASINGS), combinations(range(len(tags)), 2)):
        axis = abs(tags[one].side[0])
        pitch = (tags[one].size(length)[axis] + tags[other].size(length)[axis]) / 2
        low, high = sorted((places[one], places[other]), key=itemgetter(axis))
        if tags[one].side == tags[other].side and dist(low, high) < pitch:
            push = (pitch - (high[axis] - low[axis])) / 2
            low[axis], high[axis] = low[axis] - push, high[axis] + push
    return [tag._replace(place=(x, y)) for (x, y), tag in zip(places, tags, strict=True)]


def _heading(leg: Leg) -> Point:
    (across, up), length = minus(leg.end, leg.start), dist(leg.start, leg.end)
    return _rounded((across / length, up / length), 6)


def _rounded(point: Point, places: int) -> Point:
    return round(point[0], places), round(point[1], places)
