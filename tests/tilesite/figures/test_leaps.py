"""The figures and numbers about HashLife and about arrangements."""

import json
from math import dist

import pytest

from support.markup import Html
from support.sources import figure
from tilelife.live.session import Session
from tilesite.mistakes import BuildError


def test_numbers_equal_the_published_ones(build):
    numbers = {
        "leap pattern=gosper-gun": "178,957,021",
        "leap pattern=glider power=20 fact=distance unit=1000": "371",
        "leap pattern=glider power=10 fact=generation": "1,024",
        "flown pattern=lwss generation=400": "200",
        "classes tiling=square": "51",
        "classes tiling=square count=4": "13",
        "classes tiling=hexagonal": "13",
        "classes tiling=triangular": "752",
    }
    page = Html(build("\n\n".join(f"{{{{ {it} }}}}" for it in numbers))["index.html"])
    assert [it.text for it in page.all(class_="computed")] == list(numbers.values())


def test_each_view_holds_the_pattern_and_the_close_up_a_ship(build):
    options = {"tiling": "kagome", "soup": 0.4, "soup-size": "6x6", "power": 9}
    page = Html(build(figure(kind="leap", **options))["index.html"])
    settings = json.loads(page.one("life-board")["data-settings"])
    board = Session(settings["fields"]).board
    assert [stop["generation"] for stop in settings["stops"]] == [0, *(2**n for n in range(10))]
    for stop in settings["stops"]:
        board.step(stop["generation"] - board.generation)
        places = list(map(board.tiling.centre, board.cells()))
        left, bottom, right, top = stop["view"]
        assert places and all(left < x < right and bottom < y < top for x, y in places)
        assert min(dist(stop["front"], place) for place in places) < 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (figure(kind="leap", pattern="glider", surface="torus"), "on the plane can leap"),
        (figure(kind="leap", pattern="hat-glider"), "needs a periodic tiling"),
        (figure(kind="leap", pattern="glider", generation=100, power=5), "8 to 40"),
        (figure(kind="cone", rule="Bosco", side=8), "5 cells a generation"),
        ("{{ leap pattern=glider generation=100 power=5 }}", "starts at generation 100"),
        ("{{ classes tiling=3.4.6.4 }}", "Choose a shape"),
        ("{{ classes tiling=square sides=5 }}", "no tile with 5 sides"),
        ("{{ flown rle=o! generation=2 }}", "Nothing is alive"),
    ],
)
def test_mistakes(build, text, message):
    with pytest.raises(BuildError, match=message):
        build(text)
