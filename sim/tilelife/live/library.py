"""The explorer's library: patterns on shelves, each with a small picture."""

from dataclasses import replace
from typing import TypedDict

from tilelife.analysis.growers import wording as grower_wording
from tilelife.analysis.ships.wording import frequency, title
from tilelife.analysis.short_names import pattern_of
from tilelife.board import Board
from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.rects import bounds_of, framed
from tilelife.drawing.svg import Picture
from tilelife.live import offered
from tilelife.live.growers import growers_on
from tilelife.live.ships import finds_on
from tilelife.patterns import Pattern, write_rle
from tilelife.patterns.classics import classics
from tilelife.resolver import Resolver
from tilelife.spaces.grounds import space_on
from tilelife.tilings.names import usual_id

MOST_SHIPS = 12

_PICTURE_PIXELS = 56


class LibraryEntry(TypedDict):
    """`picture` is SVG. One that is `placeable` lies on this tiling, so can join the board."""

    name: str
    description: str
    rule: str
    picture: str
    rle: str
    placeable: bool


class Shelf(TypedDict):
    title: str
    entries: list[LibraryEntry]


class Library(TypedDict):
    glider: LibraryEntry | None
    shelves: list[Shelf]


@offered
def shelves(board: Board) -> Library:
    here, resolver = usual_id(board.tiling.id), board.resolver
    known = classics().values()
    own = [pattern for pattern in known if pattern.tiling == here]
    gliders = [pattern for pattern in own if (pattern.name or "").lower().endswith("glider")]
    # The zoo has them all.
    ships = [
        _captioned(pattern_of(find.ship), title(find.ship), frequency(find).capitalize())
        for find in finds_on(here, resolver)[:MOST_SHIPS]
    ]
    growers = [
        _captioned(
            pattern_of(grower),
            grower_wording.title(grower),
            f"It gains {grower.gain} tile{'s' * (grower.gain > 1)} each period",
        )
        for grower in growers_on(here, resolver)
    ]
    groups = {
        "On this tiling": own,
        "Ships from our search": ships,
        "Guns, puffers and rakes": growers,
        "On other tilings": [pattern for pattern in known if pattern.tiling != here],
    }
    return {
        "glider": next((_entry(pattern, here, resolver) for pattern in gliders + ships), None),
        "shelves": [
            {"title": shelf, "entries": [_entry(pattern, here, resolver) for pattern in patterns]}
            for shelf, patterns in groups.items()
            if patterns
        ],
    }


def _captioned(find: Pattern, name: str, remark: str) -> Pattern:
    by_edge = ", by edge" * (find.neighbours == "edge")
    normalized = ", normalized" * (find.reading == "normalized")
    return replace(find, name=name, comments=(f"{find.rule}{by_edge}{normalized}. {remark}.",))


def _entry(pattern: Pattern, here: str, resolver: Resolver) -> LibraryEntry:
    ground = space_on(resolver.ground(pattern.tiling or here)).tiling
    polygons = list(map(ground.polygon, pattern.cells))
    rect = bounds_of(corner for polygon in polygons for corner in polygon)
    picture = Picture(framed(rect, 1, margin=1), _PICTURE_PIXELS)
    picture.background("dead")
    for state in sorted(set(pattern.cells.values())):
        alike = [ground.polygon(tile) for tile, its in pattern.cells.items() if its == state]
        picture.polygons(alike, tile_colour_name(state), "dead", line=min(0.8, picture.scale / 10))
    return {
        "name": pattern.name or "",
        "description": pattern.comments[0],
        "rule": pattern.rule or "",
        "picture": picture.svg(),
        "rle": write_rle(replace(pattern, name=None, comments=(), resolver=resolver)),
        "placeable": usual_id(ground.id) == here,
    }
