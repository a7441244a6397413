"""What the build proves of knobs, links that drive a figure, and exercises."""

import json

import pytest

from support.markup import Html, broken_links
from support.sources import figure
from tilelife import Board, patch
from tilelife.patterns import Pattern, write_rle
from tilelife.scene import Scene
from tilesite.mistakes import BuildError


def exercise(**options):
    return figure("task", "Make it.", **options).replace(":::figure", ":::exercise")


def drives(files):
    return json.loads(Html(files["index.html"]).one(id="link:drives").text)


def test_a_link_brings_what_its_scene_needs(build):
    links = "[a](#glider?tiling=cairo) [b](#glider?pattern=mine) [c](#fig:glider?density=20%)\n\n"
    files = build({"index.md": links + figure(), "patterns/mine.rle": "3o!"})
    cairo, mine, soup = (
        Scene.from_fields(drive["changes"][0]["proven"]["fields"]) for drive in drives(files)
    )
    assert (cairo.tiling.id, cairo.soup) == ("V3.3.4.3.4", 0.38)
    assert (len(mine.cells), soup.soup, soup.cells) == (3, 0.2, {})
    assert "tilings/V3.3.4.3.4.json" in files
    assert list(broken_links(files)) == []


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("#glidr?rule=B3/S2", "no figure 'glidr'. Did you mean 'glider'"),
        ("#glider?rule=B3/X", "Rule 'B3/X', character 4"),
        ("#glider?rule=B0/S2/C3", "has B0"),
        ("#glider?rul=B3/S2", "no option 'rul'. Did you mean 'rule'"),
        ("#glider?rule=", "not an option with a value"),
        ("#glider?pattern=acron", "Did you mean 'acorn'"),
        ("#glider?tiling=nope", "nope"),
        ("#glider?generation=1e9", "0 to 100,000"),
        ("#glider?seed=2", "Only a soup has a seed"),
        ("#late?generation=2", "starts at generation 8"),
        ("#still?rule=B3/S2", "cannot drive a frames figure"),
    ],
)
def test_a_bad_link_is_reported_at_its_line(build, target, message):
    figures = figure() + figure("late", pattern="glider", generation=8)
    figures += figure("still", kind="frames", pattern="glider")
    with pytest.raises(BuildError, match=f"1 mistake.*\n.*index.md:2: .*{message}"):
        build(f"Text\n[try]({target})\n\n{figures}")


def test_the_usual_tilings_are_those_that_suit_the_surface(build):
    klein = {"surface": "klein", "size": "6x6", "soup": 0.3, "controls": "tiling"}
    offered = [
        option["value"] for option in Html(build(figure(**klein))["index.html"]).all("option")
    ]
    assert "4.4.4.4" in offered and "6.6.6" in offered and "3.3.3.3.6" not in offered
    with pytest.raises(BuildError, match=r"index\.md:6: "):
        build(figure(**klein, tilings="square, 3.3.3.3.6"))
    with pytest.raises(BuildError, match="drawn for one tiling"):
        build(figure(**klein, kind="cover"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": "ship", "solution": "block"}, "3: This solution .* It is a still life"),
        ({"goal": "ship", "solution": "lwss", "tiles": 5}, "3: .* too many tiles: 9"),
        ({"goal": "ship", "solution": "glider", "rule": "B2/S"}, "3: This solution does not"),
        ({"goal": "ship", "solution": "glidr"}, "3: .*Did you mean 'glider'"),
        ({"goal": "ship"}, "'solution' is required"),
        ({"goal": "Still life", "solution": "block", "rle": "2o$2o!"}, "before the reader"),
        ({"goal": "oscillator", "solution": "pulsar"}, "does not fit in the view"),
        ({"goal": "lasts", "solution": "acorn"}, "'generations' is required"),
        ({"goal": "still-life", "period": 2}, "3: Only an oscillator or a ship"),
        ({"goal": "ship", "tiles": "6 to 5"}, "3: tiles is the most allowed"),
    ],
)
def test_the_build_proves_an_exercise(build, options, message):
    with pytest.raises(BuildError, match=message):
        build(exercise(**options))


def test_an_exercise_has_its_own_numbers_and_can_keep_its_solution_back(build):
    task = exercise(goal="ship", solution="glider", reveal="no", tiles="5-6", period=4)
    files = build("[@ex:task]\n\n" + figure() + task)
    page = Html(files["index.html"])
    assert page.one(class_="figure-reference").text == "Exercise\xa01"
    assert page.one(class_="goal").text == "Goal a ship · period 4 · tiles: 5 to 6"
    assert page.all("details") == [] and not any("solution" in name for name in files)
    assert list(broken_links(files)) == []


def test_a_plain_article_carries_none_of_it(build):
    served = b"".join(data for name, data in build(figure()).items() if name.startswith("assets/"))
    signs = [b".knobs", b"data-drive", b".attempt", b".details", b"captioned-", b"site-words"]
    assert [sign for sign in signs if sign in served] == []


def test_an_exercise_on_a_patch(build):
    board = Board(patch("hat", 1), "B/S0")
    board.set_cells([3])
    solution = write_rle(Pattern.from_board(board)).strip().replace("\n", "\n  ")
    task = exercise(goal="still-life", tiling="hat", level=1, rule="B/S0", solution=solution)
    assert Html(build(task)["index.html"]).one("summary").text == "A solution"
