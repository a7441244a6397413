"""What the article's captions say is true of the very boards that their figures show.

Each test quotes the words that it checks, so a caption cannot be reworded out from under it.
"""

import json
import re
from cmath import phase
from itertools import pairwise
from math import degrees, dist

import pytest

from support.captions import Shown, figures_of, middle, run
from tilelab.patch_findings import findings
from tilelife.analysis.identify import identify
from tilelife.live.neighbourhood import neighbourhood
from tilelife.live.planes import planes
from tilelife.live.race import Race
from tilelife.live.readings import table
from tilelife.tilings.geometry import area, cross, minus


@pytest.fixture
def essay(site_folder):
    return lambda name: Shown(figures_of(site_folder / "index.html")[name])


@pytest.fixture
def primer(site_folder):
    return lambda name: Shown(figures_of(site_folder / "primer/index.html")[name])


def shapes(board, cells):
    return set(map(board.space.sides_of, cells))


def test_one_rule_on_three_tilings(essay):
    figure = essay("same-rule")
    squares, hexagons, triangles = boards = figure.says("leave almost nothing", "a scatter of ash")
    ends = [identify(board) for board in boards]
    words = ("squares seethe for {},", "hexagons freeze after {} ", "triangles flicker for {},")
    for board, end, claim in zip(boards, ends, words, strict=True):
        figure.says(claim.format(end.start))
        board.step(end.start)
    assert ends[1].kind == "still life"
    assert triangles.population < 10 and 30 < squares.population < hexagons.population


def test_the_three_readings(essay):
    essay("rule-table").says("Under normalized B3/S23, no triangle is ever born")
    rows = table("3.4.6.4", "corner", "B3/S23", "normalized")
    assert [list(row["birth"]) for row in rows if row["shape"] == "triangle"] == [[]]

    claims = "same start", "soon goes quiet", "busy, without its triangles", "over a thousand"
    absolute, normalized, per_shape = boards = essay("three-ways").says(*claims)
    assert len({frozenset(board.cells()) for board in boards}) == 1
    assert identify(absolute).start < 60
    for board, alive in (normalized, {4, 6}), (per_shape, {3, 4, 6}):
        for _ in range(21):
            board.step(50)
            assert shapes(board, board.cells()) == alive and sum(board.changes()) > 50


@pytest.mark.parametrize(
    "name",
    ["opening", "bays", "life-elsewhere", "holdouts", "best-finds", "life-in-the-catalogue"],
)
def test_ships_fly_with_the_periods_given(essay, name):
    figure = essay(name)
    ships = [identify(board) for board in figure.says()]
    assert {ship.kind for ship in ships} == {"spaceship"}
    given = re.findall(r"periods? (?:of |are )?(\d+(?:, \d+ and \d+)?)", figure.caption)
    periods = list(map(int, re.findall(r"\d+", " ".join(given))))
    numbered = name not in ("opening", "life-elsewhere")
    assert periods == ([ship.period for ship in ships] if numbered else [])


def test_the_plane_and_its_blocks(essay):
    plane, torus = essay("plane-and-torus").says("agree until the pattern on the torus meets")
    while plane.population == torus.population:
        plane.step()
        torus.step()
    assert plane.bounds().width >= 64 or plane.bounds().height >= 48

    (board,) = essay("blocks").says("dashed ones are resting", "smaller than usual")
    run(board, 400)
    resting = [block[:4] for block in board.blocks() if not block.active]
    before = [board.view(*block) for block in resting]
    board.step()
    assert resting and before == [board.view(*block) for block in resting]
    assert max(block.width for block in board.blocks()) == 16


def climbs(board, stop, period):
    """Whether the ship goes up, for each period in which it is clear of every seam."""
    history = run(board, stop)[::period]
    whole = [max(dist(middle(board, c), board.tiling.centre(t)) for t in c) < 4 for c in history]
    places = [middle(board, cells) for cells in history]
    moves = zip(pairwise(places), pairwise(whole), strict=True)
    return [b[1] > a[1] for (a, b), clear in moves if all(clear) and dist(a, b) < 3]


def test_a_flipped_seam_mirrors_a_ship(essay):
    figure = essay("five-surfaces")
    for board, shown in zip(figure.says("returns as its own mirror"), figure.settings, strict=True):
        headings = set(climbs(board, shown["stop"], 4))
        assert len(headings) == (2 if board.surface in ("mobius", "klein") else 1)

    figure = essay("triangles-on-klein")
    (board,) = figure.says("climbs until it crosses the flipped seam, and then it dives")
    headings = climbs(board, figure.settings[0]["stop"], 3)
    assert headings == sorted(headings, reverse=True) and len(set(headings)) == 2

    (board,) = essay("mobius-band").says("other side of the band", "only a second lap")
    lap = identify(board).period // 2

    def rows():
        frame, space = board.space.frame, board.space
        across = (frame.coordinates(board.tiling.centre(tile))[1] for tile in board.cells())
        return sorted(row - space.bottom for row in across)

    before = rows()
    board.step(lap)
    assert rows() == pytest.approx([-row for row in reversed(before)]) and rows() != before


def test_glides_and_mirrors(essay):
    figure = essay("glides")
    figure.says("Ten tracings land on their tilings. The last cannot")
    assert ["never fits" in each.text for each in figure.page.all("li")] == [False] * 10 + [True]

    figure = essay("snub-square-axes")
    board, _ = figure.says("cross triangles and miss every square", "no mirrors at all")
    ground = board.tiling
    mirrors, glides = (each["axes"] for each in figure.settings)

    def along_the_lattice(families):
        return [f for f in families for row in ground.basis if abs(cross(f["along"], row)) < 1e-6]

    assert along_the_lattice(glides) and not along_the_lattice(mirrors)
    crossed = set()
    for family in mirrors:
        for polygon in ground.polygons:
            gap = cross(family["spacing"], family["along"])
            lines = [cross(minus(p, family["point"]), family["along"]) / gap for p in polygon]
            if (min(lines) + 1e-6) // 1 != (max(lines) - 1e-6) // 1:
                crossed.add(len(polygon))
    assert crossed == {3}


def test_cells_and_covers(essay):
    figure = essay("rectangular-cell")
    boards = figure.says("rhombus holds one hexagon’s worth, and the rectangle two")
    assert [len(board.space.cover.polygons) for board in boards] == [1, 2]
    for board in boards:
        figure.says(f"Both boards have {len(board.tiles())} hexagons")

    _, cover = essay("double-cover").says("is its left half, turned over")
    cover.step(5)
    twins = {twin for tile in cover.cells() for twin in cover.space.lift(tile)}
    assert twins == set(cover.field.cells()) and len(twins) == 2 * cover.population > 0

    figure = essay("half-a-cell")
    (board,) = figure.says()
    width, height = board.size
    figure.says(f"{width} cells by {height}, with {len(board.tiles())} tiles")
    figure.says(f"{board.space.periods[0]} cells wide")
    surfaces = [essay(name).says()[0].surface for name in ("klein-bottle", "klein-bagel")]
    assert surfaces == ["klein", "klein"]


def test_the_engines_figures(essay):
    (board,) = essay("offsets").says("same slot have the same labels")
    for slot in range(len(board.tiling.sides)):
        here, there = (neighbourhood(board, (i, -i, slot), True)["neighbours"] for i in (0, 5))
        assert [each["label"] for each in here] == [each["label"] for each in there]

    (board,) = essay("planes").says("Three shifts of slot 1", "all of slot 0", "B1/S2")
    assert [slot for *_, slot in planes(board, 0)["offsets"]] == [1, 1, 1]

    figure = essay("race")
    figure.says("3.4.6.4, under B34/S234, which keeps boiling, so no block is skipped")
    board = Race(**json.loads(figure.page.one(class_="race")["data-setting"])).board("bigint")
    board.step(500)
    assert (board.tiling.id, str(board.rule)) == ("3.4.6.4", "B34/S234")
    assert all(block.active for block in board.blocks())


def test_what_was_recorded_off_the_lattice(essay):
    essay("penrose-ash").says("the mean of 200 soups")
    assert {record["soups"] for record in findings()["ash"]} == {200}
    essay("robinson-still-lifes").says("one level smaller has just as many")
    smaller, shown = findings()["still_lifes"][-2:]
    assert (smaller["level"] + 1, len(smaller["shapes"])) == (shown["level"], len(shown["shapes"]))
    essay("aperiodic-search").says("200 soups to each", "On hats and spectres the sweep is every")
    for sweep in findings()["sweeps"]:
        assert sweep["soups"] == 200 * sweep["rules"]
        assert (sweep["rules"] == sweep["possible_rules"]) == (sweep["patch"] in ("hat", "spectre"))


def test_patterns_off_the_lattice(essay):
    figure = essay("penrose-oscillators")
    labels = [each.text for each in figure.page.all(class_="label")]
    assert labels == [f"Period {identify(board).period}" for board in figure.says("plain Life")]

    (board,) = essay("goucher-glider").says("one tile every two generations")
    heads = [tile for cells in run(board, 90)[::2] for tile in cells if cells[tile] == 1]
    assert len(set(heads)) == len(heads) == 46
    assert all(b in board.space.ring(a, "edge") for a, b in pairwise(heads))

    figure = essay("goucher-loop")
    (board,) = figure.says()
    figure.says(f"closes after {identify(board).period} generations")

    (board,) = essay("ribbon-glider").says("Conway’s glider on the shaded rhombs")
    history, patch = run(board, 40), board.space.patch
    assert {len(cells) for cells in history} == {5} and not history[0].keys() & history[-1].keys()
    assert {patch.kind.shape_names[patch.shapes[t]] for c in history for t in c} == {"crossing"}

    (board,) = essay("heptagrid-glider").says("A glider of period 4 in B2/S34")
    history = run(board, 24)
    forms = [sorted(len(c.keys() & board.neighbours_of(tile)) for tile in c) for c in history]
    assert forms[4:] == forms[:-4] and forms[2:] != forms[:-2]
    assert not history[0].keys() & history[-1].keys()

    for board in essay("penrose-soups").says("none of which has an end"):
        assert not board.space.is_closed


def test_which_monotiles_are_shaded(essay):
    hats, spectres = essay("monotile-gliders").says("the mirrored ones", "odd multiple of 30°")

    def by_shade(board, measure):
        patch = board.tiling.piece(board.tiling.middle(300))
        tiles = range(patch.count)
        return [{measure(patch.corners(t)) for t in tiles if patch.shapes[t] == n} for n in (0, 1)]

    def bends(corners):
        """The turns at the corners, anticlockwise, from where they read least."""
        ring = corners if area([(z.real, z.imag) for z in corners]) > 0 else corners[::-1]
        sides = [b - a for a, b in pairwise([*ring, ring[0]])]
        turns = [round(degrees(phase(b / a))) for a, b in pairwise([*sides, sides[0]])]
        return min(tuple(turns[n:] + turns[:n]) for n in range(len(turns)))

    (plain,), (shaded,) = by_shade(hats, bends)
    assert shaded != plain and shaded in {plain[::-1][n:] + plain[::-1][:n] for n in range(14)}
    (plain,), (shaded,) = by_shade(spectres, lambda c: round(degrees(phase(c[1] - c[0])) / 30) % 2)
    assert shaded != plain


def test_the_primer(primer):
    (pair,) = primer("pair").says("both die", "none is born")
    assert list(map(len, run(pair, 1))) == [2, 0]

    figure = primer("oscillators")
    figure.says("are {}, {} and {}.".format(*(identify(board).period for board in figure.says())))

    (board,) = primer("race").says("dead heat", "two cells every 4", "twice as far to the right")
    start, *_, end = run(board, 96)
    ships = {(i + 48, j, slot) for i, j, slot in start} & set(end)
    glider = {(i + 24, j - 24, slot) for i, j, slot in start} & set(end)
    assert len(glider) == 5 and ships | glider == set(end)

    figure = primer("gun")
    (gun,) = figure.says()
    for claim, generations in ("starts with", 0), ("300 there are", 300), ("000 there are", 2700):
        gun.step(generations)
        figure.says(f"{claim} {gun.population}")

    assert primer("r-pentomino").says("Five cells")[0].population == 5
    assert primer("sandbox").says("wraps round")[0].surface == "torus"
