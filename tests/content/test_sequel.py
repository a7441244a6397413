"""What the second essay says is true of the very boards that its figures show.

Each test quotes the words that it checks.
"""

import json
import re
from cmath import phase
from collections import Counter
from itertools import pairwise
from math import degrees, dist

import pytest

from support.captions import Shown, figures_of, middle, run
from support.markup import Html
from tilelab.glider_findings import glider_findings
from tilelab.grower_search import records
from tilelife import library_pattern
from tilelife.analysis.growers.zoo import all_growers, growers_on
from tilelife.analysis.ships.zoo import finds_on
from tilelife.analysis.short_names import pattern_of
from tilelife.analysis.walks import components
from tilelife.drawing.rects import tiles_of
from tilelife.rules.arrangements.classes import class_of
from tilelife.rules.arrangements.letters import letter_of
from tilelife.tilings.geometry import to_world
from tilesite.computing.situations import kept_certificate

PROVED = "rhomb-glider", "kite-glider", "hardy-hat-glider"


@pytest.fixture
def sequel(site_folder):
    return lambda name: Shown(figures_of(site_folder / "sequel/index.html")[name])


@pytest.fixture
def prose(site_folder):
    return " ".join(Html((site_folder / "sequel/index.html").read_bytes()).one("main").text.split())


def test_one_exception_tames_a_rule(sequel, prose):
    figure = sequel("one-exception")
    wild, tame = figure.says("After 60 generations")
    assert wild.cells() == tame.cells()
    figure.says(f"the same {wild.population} squares")
    wild.step(60)
    tame.step(60)
    figure.says(f"{wild.population:,} under the first rule, and {tame.population} under")
    assert wild.population > 50 * tame.population
    assert "an edge neighbour and the corner beside it" in prose and "Side by side is 2a" in prose
    assert letter_of("ecececec", 2, class_of("ecececec", 0b11)) == "a"


@pytest.mark.parametrize(
    ("name", "claims", "switched"),
    [
        ("letters", ("thins to a few scraps", "whole board boiling"), "B2/S12"),
        ("rings", ("only twinkles", "by edge and one by corner, and it boils"), "B2(0e,1e)/S12"),
    ],
)
def test_one_switch_sets_a_quiet_board_boiling(sequel, name, claims, switched):
    (board,) = sequel(name).says(*claims)
    tiles = len(board.tiles())
    for _ in range(3):
        board.step(100)
        assert 0 < sum(board.changes()) < 0.06 * tiles
    board.set_rule(switched)
    for _ in range(3):
        board.step(100)
        assert sum(board.changes()) > 0.2 * tiles


def test_two_soups_agree_in_a_shrinking_square(sequel):
    figure = sequel("cone")
    one, other = figure.says("only in a square 16 tiles wide", "after 4 there is still a square 8")
    assert figure.settings[0]["stop"] == 4

    def agree(side):
        tiles = tiles_of(one.tiling, -side // 2, -side // 2, side, side)
        return all(one.state(tile) == other.state(tile) for tile in tiles)

    assert not agree(18)
    for side in 16, 14, 12, 10, 8:
        assert agree(side)
        one.step()
        other.step()
    assert not agree(14)


def test_the_leap_agrees_with_the_guns_steady_gain(sequel, prose, wasmtime):
    figure = sequel("billion")
    (board,) = figure.says("Each notch doubles", "its first ship")
    stops = figure.settings[0]["stops"]
    assert {b["generation"] / a["generation"] for a, b in pairwise(stops)} == {2}
    assert f"it is generation {2**30:,}," in prose and stops[-1]["generation"] == 2**30

    period, home, laps = 210, figure.settings[0]["home"], 32
    assert dist(home, stops[0]["front"]) > 100, "the first ship is already under way"
    periods, rest = divmod(2**30 - board.generation, period)
    board.step(rest)

    def measure():
        places = [complex(*board.tiling.centre(tile)) - complex(*home) for tile in board.cells()]
        return board.population, max(places, key=abs), places

    (count, first, _), _, (later, further, places) = measure(), board.step(laps * period), measure()
    assert f"{count + periods * (later - count) // laps:,} tiles are alive" in prose
    front = complex(*stops[-1]["front"]) - complex(*home)
    assert abs(front - first - periods * (further - first) / laps) < 10
    assert f"{round(abs(front) / 1e5):,} kilometres from home, or halfway round" in prose
    assert abs(front) / 1e5 == pytest.approx(40_075 / 2, rel=0.01)
    headings = {round(degrees(phase(it)) / 10) % 36 for it in places if abs(it) > 1000}
    assert "in six directions" in prose and len(headings) == 6


def test_a_glider_meets_the_rim(sequel):
    figure = sequel("rim")
    (board,) = figure.says("when the last of it is gone", "turns red")
    figure.says(f"{len(board.tiles()):,} hats")
    assert not board.field.rim_reached
    while board.population:
        board.step()
    figure.says(f"until generation {board.generation},")
    assert board.field.rim_reached and board.generation <= figure.settings[0]["stop"]


def test_gliders_hold_their_course_with_no_rim(sequel, prose):
    figure = sequel("hat-flight")
    (hats,) = figure.says("keeps changing shape, but it holds its course")
    (rhombs,) = sequel("imai").says("Its live tiles lead", "stop the fire from spreading backwards")
    assert str(rhombs.rule) == "B2/S/C4" and hats.rule.states == 4
    histories = [run(board, 1000) for board in (hats, rhombs)]
    for board, history in zip((hats, rhombs), histories, strict=True):
        places = [complex(*middle(board, cells)) for cells in history[::200]]
        legs = [b - a for a, b in pairwise(places)]
        assert all(abs(phase(leg / sum(legs))) < 0.1 for leg in legs)
        assert max(map(len, history)) < 20 and len(set(map(len, history[100:]))) > 2

    blocked = []
    for cells in histories[1][::50]:
        live, resting = (
            complex(*middle(rhombs, [t for t in cells if (cells[t] == 1) == is_live]))
            for is_live in (True, False)
        )
        assert ((live - resting) / sum(legs)).real > 0
        rhombs.clear()
        rhombs.set_cells(tile for tile in cells if cells[tile] == 1)
        rhombs.step()
        blocked.append(any(cells.get(tile, 0) > 1 for tile in rhombs.cells()))
    # Most of the time, a resting tile would be born again if it were empty.
    assert sum(blocked) > len(blocked) / 2

    assert "two hundred million edges from home" in prose and "over six months away" in prose
    pace = dist(*(middle(hats, histories[0][n]) for n in (0, -1))) / 1000
    assert 184 < 2e8 / (pace * figure.settings[0]["speed"]) / 86_400 < 365


def test_two_states_are_enough(sequel, prose, site_folder):
    figure = sequel("two-state-gliders")
    boards = figure.says("Each glider has a rule of its own")
    assert len({str(board.rule) for board in boards}) == len(boards)
    proofs, largest = list(map(kept_certificate, PROVED)), 0
    for board, proof, settings in zip(boards, proofs, figure.settings, strict=True):
        assert (board.tiling.id, str(board.rule)) == (proof.tiling, proof.rule)
        assert board.rule.states == 2 and board.space.endless
        largest = max(largest, *(len(situation.live) for situation in proof.situations))
        route = json.loads((site_folder / "sequel" / settings["itinerary"]).read_text())["route"]
        cards = [card for card, _, _ in route]
        assert "run out of new ones" in prose and set(cards[400:]) <= set(cards[:400])
    figure.says("have {}, {} and {} cards".format(*(len(it.situations) for it in proofs)))
    figure.says(f"never more than {largest} tiles")

    assert "On spectres we have a glider" in prose
    spectres = library_pattern("plain-spectre-glider").on_level("endless").board()
    history = run(spectres, 1000)
    assert spectres.rule.states == 2 and max(map(len, history)) < 10
    assert dist(middle(spectres, history[0]), middle(spectres, history[-1])) > 100

    found = glider_findings()["random_rules"]
    assert f"nor did soups under {sum(it['rules'] for it in found):,} random rules" in prose
    assert not any(each["crossed"] for each in found)


def test_the_opening_gun_fires_both_ways(sequel):
    (board,) = sequel("opening").says("triangles and squares", "fire both ways")
    assert set(board.tiling.sides) == {3, 4}
    home = middle(board, board.cells())[0]
    board.step(500)
    across = [board.tiling.centre(tile)[0] - home for tile in board.cells()]
    assert min(across) < -80 and max(across) > 80


def test_three_kinds_of_grower(sequel):
    figure = sequel("three-kinds")
    boards = figure.says("Each has a rule of its own, which only counts")
    assert len({str(board.rule) for board in boards}) == 3
    claims = re.findall(
        r"(gun|puffer|rake)(?: gains)? (\d+)(?: tiles)? every (\d+)", figure.caption
    )
    for board, (kind, gain, period) in zip(boards, claims, strict=True):
        recorded = {(it.kind, it.rule) for it in growers_on(board.tiling.id)}
        assert board.rule.counting and (kind, str(board.rule)) in recorded
        counts = list(map(len, run(board, 3 * int(period))))
        assert {b - a for a, b in zip(counts, counts[int(period) :], strict=False)} == {int(gain)}


def test_the_guns_that_others_found_are_not_claimed(prose):
    guns = Counter((it.rule, it.species) for it in all_growers() if it.kind == "gun")
    assert "some share the same one" in prose and max(guns.values()) > 1
    assert "No soup gave us either" in prose
    assert "B3/S27" not in {it.rule for it in growers_on("3.3.3.3.3.3")}
    assert 276 not in {it.form.period for it in growers_on("3.6.3.6")}


def test_the_guns_on_their_floors(sequel):
    figure = sequel("other-guns")
    triangles, kagome = figure.says("fires six ways", "fires a ship every 13")
    home = complex(*middle(triangles, triangles.cells()))
    triangles.step(300)
    ships = [complex(*triangles.tiling.centre(tile)) - home for tile in triangles.cells()]
    assert len({round(degrees(phase(it)) / 30) % 12 for it in ships if abs(it) > 30}) == 6

    assert (kagome.tiling.id, str(kagome.rule)) == ("3.6.3.6", "B3/S23")
    counts = [len(clusters(kagome, cells)) for cells in run(kagome, 52)[::13]]
    assert [later - earlier for earlier, later in pairwise(counts)] == [1, 1, 1, 1]


def clusters(board, cells):
    centres = list(map(board.tiling.centre, cells))
    return components(centres, lambda at: [other for other in centres if dist(at, other) < 3])


def test_the_rake_under_bayss_rule(sequel, prose):
    [board] = sequel("bays-rake").says("Every 80 generations, the pair sends one small ship back")
    rake = next(
        it for it in growers_on(board.tiling.id) if (it.rule, it.kind) == ("B3/S278", "rake")
    )
    small, large = sorted(
        (it.ship for it in finds_on(rake.tiling) if it.ship.rule == rake.rule),
        key=lambda ship: len(ship.form.cells),
    )
    assert (rake.source_period, rake.speed) == (large.form.period, pytest.approx(large.speed))
    board.step(160)
    before, *_, after = run(board, 80)
    ahead = complex(*to_world(board.tiling.basis, *rake.form.shift))

    def trail(cells):
        """The ships that are clear of the pair, the oldest first."""
        places = [complex(*board.tiling.centre(tile)) / ahead * abs(ahead) for tile in cells]
        front = max(at.real for at in places)
        behind = [at for at in places if at.real < front - 24]
        groups = components(behind, lambda at: [it for it in behind if abs(it - at) < 4])
        return sorted(min(at.real for at in group) for group in groups)

    assert len(trail(after)) == len(trail(before)) + 1 > 3
    speed = (trail(before)[0] - trail(after)[0]) / 80 / board.tiling.tile_size
    assert speed == pytest.approx(small.speed, rel=0.4)

    assert "nothing grew from soups or collisions" in prose
    rows = [row for row in records.searches() if row["rule"] == rake.rule]
    assert {row["starts"] for row in rows if row["steady"]} == {"flotillas"}
    assert "throws off sparks that fade" in prose
    sizes = list(map(len, run(pattern_of(large).board(), 80)))
    assert max(sizes) > 1.5 * sizes[0] and sizes[-1] == sizes[0]


def test_where_those_guns_came_from(prose):
    assert "came out of a symmetric soup. The second came out of a collision" in prose

    def starts_with(tiling, period):
        rows = (row for row in records.searches() if row["tiling"] == tiling)
        return {row["starts"] for row in rows if str(period) in row["periods"].split()}

    assert starts_with("3.3.3.3.3.3", 51) == {"symmetric"}
    # Beside the puffer, whose population has period 10, a gun of period 13 shows as 130.
    assert starts_with("3.6.3.6", 130) == {"collisions"}
