"""Ships as a page shows them: in the library, on the zoo's cards, and as they are found."""

from dataclasses import replace
from typing import TypedDict

from tilelife.analysis.found import Discovery
from tilelife.analysis.ships import zoo
from tilelife.analysis.ships.ship import Ship
from tilelife.analysis.ships.wording import facts, speed_in_words
from tilelife.analysis.short_names import Wish, pattern_of, recorded_pattern
from tilelife.drawing.rects import bounds_of, framed, middle_of, rect_about
from tilelife.live import offered
from tilelife.patterns import write_rle
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import Fields, fragment_of
from tilelife.tilings.geometry import Rect

CARD_ASPECT = 4 / 3
TILES_A_SECOND = 1.1


class ZooCard(TypedDict):
    facts: dict[str, str]
    fields: Fields
    fragment: str
    view: Rect
    speed: float
    stop: int | None


class ZooCards(TypedDict):
    total: int
    cards: list[ZooCard]


@offered
def cards(tiling: str, start: int, count: int, resolver: Resolver = DEFAULT) -> ZooCards:
    finds = finds_on(tiling, resolver)
    return {"total": len(finds), "cards": list(map(card, finds[start : start + count]))}


def card(find: zoo.Find) -> ZooCard:
    ship = find.ship
    fields = fields_of_ship(ship)
    return {
        "facts": facts(find) | card_facts(ship),
        "fields": fields,
        "fragment": fragment_of(fields | {"play": "1", "follow": "1"}),
        "view": room_for(ship, CARD_ASPECT),
        "speed": pace_of(ship),
        "stop": None,
    }


def card_facts(ship: Discovery) -> dict[str, str]:
    """What a card says at more length than a table."""
    name = ship.ground.name
    return {"tiling": name[0].upper() + name[1:], "speed": speed_in_words(ship)}


def fields_of_ship(ship: Discovery) -> dict[str, str]:
    pattern = pattern_of(ship)
    return pattern.fields() | {"rle": write_rle(pattern)}


def room_for(ship: Ship, aspect: float) -> Rect:
    """A view with room for every phase, and for the lag of a camera that follows."""
    home = ship.ground
    rects = [
        bounds_of(corner for tile in cells for corner in home.polygon(tile))
        for cells in ship.world.phases(ship.form.states, ship.form.period)
    ]
    width, height = (max(rect[axis + 2] - rect[axis] for rect in rects) for axis in (0, 1))
    return framed(rect_about(middle_of(rects[0]), width, height), aspect, 3.2 * home.tile_size)


def pace_of(ship: Ship) -> float:
    """Generations a second at which the eye can follow."""
    return round(min(max(TILES_A_SECOND / ship.speed, 1.5), 8), 1)


def spelled_out(text: str, wish: Wish, resolver: Resolver = DEFAULT) -> str:
    """A short name from the zoo as RLE. Any other text is left as it is."""
    recorded = recorded_pattern(text, wish, resolver)
    return write_rle(recorded) if recorded else text


def finds_on(tiling: str, resolver: Resolver) -> list[zoo.Find]:
    return [
        find._replace(ship=replace(find.ship, home=resolver.tiling(tiling)))
        for find in zoo.finds_on(tiling, resolver.read_site)
    ]
