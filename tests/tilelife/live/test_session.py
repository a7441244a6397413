import json

import pytest

from tilelife import Board
from tilelife.live.bridge import Bridge
from tilelife.live.neighbourhood import neighbourhood
from tilelife.live.planes import planes
from tilelife.live.readings import table
from tilelife.live.session import Session
from tilesite.toolchain.language import english

SOUP = {"surface": "torus", "size": "12x10", "soup": "0.4"}
bridge = Bridge(lambda path: 404, '{"parts": {}, "tables": {}}')
bridge.resolver.read_site = None


def send(**order):
    text, blobs = bridge.dispatch(
        json.dumps({"handle": None, "name": None, "arguments": {}} | order), []
    )
    return json.loads(text), blobs


def test_reset_returns_to_the_latest_soup():
    session = Session(SOUP)
    first = session.board.cells()
    session.new_soup()
    second = session.board.cells()
    session.advance(7)
    session.reset()
    assert (session.board.generation, session.board.cells()) == (0, second)
    assert second != first


def test_a_slice_never_passes_the_generations_asked_for():
    session = Session(SOUP)
    session.advance(37, seconds=60)
    assert session.board.generation == 37


def test_a_tap_beyond_a_flipped_seam_flips_one_tile_of_the_surface():
    session = Session({"surface": "klein", "size": "6x4"})
    session.toggle([7, 1, 0])
    assert session.board.population == 1
    session.toggle([7 + 12, 1 - 4, 0])
    assert session.board.population == 0


def test_the_bridge_sends_bytes_beside_the_json():
    opened, _ = send(name="session.Session", arguments={"fields": {"rle": "obo!"}})
    window = {"i": 0, "j": 0, "width": 4, "height": 1, "shrink": 1}
    asked = {"window": window, "colour": "state"}
    answer, blobs = send(handle=opened["value"], name="frame", arguments=asked)
    send(handle=opened["value"])
    assert blobs[answer["value"]["states"]["$bytes"]] == bytes([1, 0, 1, 0])


def test_the_bridge_tells_a_readers_mistake_from_a_fault():
    mistake, _ = send(name="session.Session", arguments={"fields": {"rule": "B?"}})
    fault, _ = send(name="session.Session")
    assert (mistake["mistake"], fault["mistake"]) == (True, False)


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("square", "This square has 8 neighbours: 4 by edge, 4 by corner."),
        ("hexagonal", "This hexagon has 6 neighbours."),
        ("triangular", "This triangle has 12 neighbours: 3 by edge, 9 by corner."),
        ("rhombille", "This quadrilateral has 10 neighbours: 4 by edge, 6 by corner."),
    ],
)
def test_a_neighbourhood_in_words(name, summary):
    assert english(neighbourhood(Board(name), (3, -2, 0))["summary"]) == summary


def test_normalized_life_on_3464_by_hand():
    rows = table("3.4.6.4", "corner", "B3/S23", "normalized")
    assert [(row["shape"], row["rule"]) for row in rows] == [
        ("triangle", "B/S1"),
        ("square", "B2/S12"),
        ("hexagon", "B3/S23"),
    ]


def test_shifted_planes_add_up_to_each_tiles_count():
    board = Board("triangular", "B1/S2", "torus", (5, 4), "edge")
    board.fill_soup(0.4, 2)
    before = board.cells()
    *_, counts, after = planes(board, 1)["planes"]
    tiles = [(i, j, 1) for j in (3, 2, 1, 0) for i in range(5)]
    assert counts == [sum(other in before for other in board.neighbours_of(t)) for t in tiles]
    assert after == [n == (2 if t in before else 1) for t, n in zip(tiles, counts, strict=True)]
    assert (board.generation, board.cells()) == (0, before)
