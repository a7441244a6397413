"""The order of a MAP's bits, and any transition on one of Golly's boards written as one."""

from base64 import b64encode

from tilelife.rules.arrangements.classes import HEXAGON_RING, SQUARE_RING
from tilelife.rules.arrangements.transition import PlacesTransition
from tilelife.rules.grids import Grid

# A file's cells in reading order, each as its place on the ring from east, and * for the tile.
_READING_ORDER = {SQUARE_RING: "3214*0567", HEXAGON_RING: "213*045", "eeee": "12*03"}
# Unless a number of states follows, be it only 2, Golly reads the rows of hexagons from the bottom.
_UPTURNED = "453*021"


def map_rows(word: str, gives_states: bool) -> list[int]:
    """For each bit of a MAP, twice the live places, plus 1 if the tile is alive."""
    rows = [0]
    is_upturned = word == HEXAGON_RING and not gives_states
    for place in reversed(_UPTURNED if is_upturned else _READING_ORDER[word]):
        rows += [row | (1 if place == "*" else 2 << int(place)) for row in rows]
    return rows


def map_spelling(word: str, meaning: PlacesTransition, grid: Grid | None) -> str:
    rows, states = map_rows(word, meaning.states > 2), meaning.states
    bits = "".join("01"[meaning.lives(bool(row & 1), row >> 1)] for row in rows)
    text = b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")
    return f"MAP{text}{f'/{states}' * (states > 2)}{grid or ''}"
