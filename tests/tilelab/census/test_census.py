import csv
import io
import json
import random
import re
from collections import Counter

import pytest

from tilelab.census.plans import of_pattern
from tilelife import Board, patch, read_pattern
from tilelife.analysis.growers.zoo import all_growers
from tilelife.analysis.identify import identify
from tilelife.analysis.objects import full_name_of
from tilelife.analysis.ships.zoo import finds_on
from tilelife.editing import transformed, translated
from tilelife.errors import TileLifeError
from tilelife.live.census import Count
from tilelife.patterns import library_pattern
from tilelife.patterns.object_names import full_name, lattice_body
from tilelife.tilings import tiling
from tilelife.tilings.symmetry import symmetries

# As Catagolue spells them.
APGCODES = {
    "block": "xs4_33",
    "loaf": "xs7_2596",
    "eater": "xs7_178c",
    "toad": "xp2_7e",
    "beacon": "xp2_318c",
    "pulsar": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
    "pentadecathlon": "xp15_4r4z4r4",
    "figure-eight": "xp8_gk2gb3z11",
    "glider": "xq4_153",
    "lwss": "xq4_6frc",
    "hwss": "xq4_27deee6",
}


@pytest.fixture(autouse=True)
def own_process(monkeypatch, tmp_path):
    monkeypatch.setenv("TILELIFE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def census(cli):
    def census(*words):
        said = cli("census", *words, "--workers", 1, "--json")
        assert said.code == 0, said.err
        return json.loads(said.out)

    return census


def counts(board, generations=None):
    found = of_pattern(board, generations).to_json()
    return {each["name"]: each["count"] for each in found["objects"]}


def laid(*placed, **options):
    board = Board("square", **options)
    for name, at in placed:
        board.set_cells(translated(library_pattern(name).cells, at))
    return board


@pytest.mark.parametrize("name", APGCODES)
def test_a_name_on_squares_is_the_apgcode_in_any_phase_and_orientation(name):
    chance = random.Random(name)
    for symmetry in chance.sample(symmetries(tiling("square")), 2):
        board = Board("square")
        board.set_cells(transformed(library_pattern(name).cells, symmetry))
        board.step(chance.randrange(15))
        assert counts(board) == {APGCODES[name]: 1}


def test_the_r_pentomino_leaves_its_known_ash(census):
    found = census("r-pentomino")
    assert {each["nickname"]: each["count"] for each in found["objects"]} == {
        "block": 8,
        "glider": 6,
        "blinker": 4,
        "beehive": 4,
        "boat": 1,
        "loaf": 1,
        "ship": 1,
    }
    assert found["generation"] >= 1103


def test_lifes_commonest_objects_come_in_their_published_order(census):
    found = census("--soups", 200)
    names = [each["nickname"] for each in found["objects"]]
    # Block and blinker, and loaf and boat, are too close for so few soups: see the benchmark.
    assert [set(names[:2]), *names[2:4], set(names[4:6]), names[6]] == [
        *({"block", "blinker"}, "beehive", "glider", {"loaf", "boat"}, "ship")
    ]
    assert (found["unsettled"], found["left_over"]) == (0, 0)


@pytest.mark.parametrize(
    "options",
    [
        "--rule B36/S23",
        "--tiling cairo --rule B346/S23",
        "--tiling triangular --rule B4/S456",
        "--tiling 3.4.6.4 --rule B4/S345 --reading normalized",
        "--tiling 4.8.8 --rule B3/S12 --neighbours edge",
        "--rule B2-a/S12",
        "--rule B3/S23/C3",
        "--rule B3/S23 --surface klein --size 24x24",
        "--tiling hat --level 2 --rule B3/S23",
        "--tiling {5,4} --level 3 --rule B4/S23",
        "--tiling penrose-rhomb --level endless --rule B3/S23",
        "--tiling {7,3} --level endless --rule B4/S234 --soup-size 6x6",
    ],
)
def test_every_name_opens_as_the_object_that_it_names(census, cli, options):
    objects = census("--soups", 6, *options.split())["objects"]
    assert objects
    for each in objects[:3] + objects[-3:]:
        board = read_pattern(each["full_name"]).board()
        identity = identify(board)
        assert (identity.start, identity.period) == (0, each["period"])
        assert list(identity.shift) == each["shift"]
        if board.space.lattice:
            assert counts(board) == {each["name"]: 1}
    said = cli("run", each["full_name"])
    assert f"population {board.population}\n" in said.out


def test_the_objects_add_up_to_the_soup_that_their_seed_names(census, cli):
    found = census("--soups", 1, "--seed", 7, "--tiling", "cairo", "--rule", "B346/S23")
    board = Board("cairo", "B346/S23")
    board.fill_soup(0.5, found["objects"][0]["seed"], tuple(found["soup_size"]))
    board.step(5000)
    populations = Counter()
    for each in found["objects"]:
        alone = read_pattern(each["name"]).board()
        for _ in range(240):
            populations["parts"] += each["count"] * alone.population
            alone.step()
    for _ in range(240):
        populations["whole"] += board.population
        board.step()
    assert populations["parts"] == populations["whole"] > 0


def test_run_replays_a_symmetric_soup(census, cli, tmp_path):
    soup = "--soup", 0.5, "--soup-size", "10x10", "--symmetry", "C4"
    found = census("--soups", 1, "--seed", 1, *soup)
    cli("run", *soup, "--seed", found["objects"][0]["seed"], "-o", tmp_path / "soup.rle")
    replayed = census(tmp_path / "soup.rle")
    assert [(it["name"], it["count"]) for it in replayed["objects"]] == [
        (it["name"], it["count"]) for it in found["objects"]
    ]


def test_objects_that_only_touch_are_counted_apart():
    assert counts(laid(("block", (0, 0)), ("block", (3, 0)))) == {"xs4_33": 2}


def test_a_glider_is_followed_to_a_block_far_away():
    board = laid(("glider", (0, 0)), ("block", (500, -500)))
    ahead = board.copy()
    ahead.step(4000)
    assert counts(board) == counts(ahead) != {"xs4_33": 1, "xq4_153": 1}


def test_an_object_is_whole_across_a_seam_and_one_that_goes_round_is_left_over():
    board = laid(("pulsar", (-6, 6)), surface="klein", size=(30, 30))
    assert counts(board) == {APGCODES["pulsar"]: 1}
    board = Board("square", "B/S2", "torus", (12, 12))
    board.set_cells((i, 0, 0) for i in range(12))
    found = of_pattern(board, 1000).to_json()
    assert (found["total"], found["left_over"], found["unsettled"]) == (0, 12, 0)


def test_congruent_objects_on_a_patch_are_one_sort():
    ground = patch("{7,3}", 4)
    board = Board(ground, "B/S1")
    far = next(tile for tile in range(29, 85) if 0 not in board.neighbours_of(tile))
    board.set_cells([0, 1, far + 25, board.neighbours_of(far + 25)[0]])
    assert list(counts(board).values()) == [2]


def test_a_gun_is_counted_with_the_ash_but_not_what_it_fires():
    board = laid(("gosper-gun", (0, 0)), ("block", (-20, 30)), ("toad", (-40, 0)))
    objects = {each["kind"]: each for each in of_pattern(board, 3000).to_json()["objects"]}
    assert {kind: each["count"] for kind, each in objects.items()} == dict.fromkeys(
        ["gun", "still life", "oscillator"], 1
    )
    gun = read_pattern(objects["gun"]["name"]).board()
    before = gun.population
    gun.step(300)
    assert (objects["gun"]["period"], objects["gun"]["gain"], gun.population - before) == (
        30,
        5,
        50,
    )


def test_what_does_not_settle_is_said_to_be_so(census):
    found = census("acorn", "-n", 300)
    assert (found["unsettled"], found["generation"]) == (1, 300)
    assert found["left_over"] > 0
    found = census("--soups", 2, "--rule", "B2/S")
    assert (found["unsettled"], found["objects"]) == (2, [])


def test_a_stopped_census_resumes_and_workers_change_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tilelab.census.plans.SOUPS_A_JOB", 4)
    words = "census", "--soups", 12, "--json", "--results", tmp_path / "results"
    whole = cli(*words, "--workers", 1).out
    lines = (tmp_path / "results").read_text().splitlines(keepends=True)
    (tmp_path / "results").write_text("".join(lines[:2]) + lines[2][:40])
    again = cli(*words, "--workers", 2)
    assert again.out == whole
    assert "ran 2 of 3 jobs" in again.err


def test_text_csv_and_pictures_list_the_same_objects(cli, tmp_path):
    text = cli("census", "r-pentomino", "-o", "ash.html").out
    rows = list(csv.DictReader(io.StringIO(cli("census", "r-pentomino", "--csv").out)))
    page = (tmp_path / "ash.html").read_text("utf-8")
    names = [row["name"] for row in rows]
    assert re.findall(r"(?m)x[spq]\w+$", text) == re.findall("<code>(.*?)<", page) == names
    assert page.count("<img") == 7


def test_the_explorers_count_leaves_the_board_alone():
    board = laid(("r-pentomino", (0, 0)))
    count = Count(board, 0)
    while not count.advance(0.01)["done"]:
        pass
    page = count.page(0, 2)
    assert [(row["nickname"], row["count"]) for row in page["rows"]] == [
        ("block", 8),
        ("glider", 6),
    ]
    assert (page["sorts"], board.generation, board.population) == (7, 0, 5)


@pytest.mark.parametrize("name", ["square", "triangular", "k7-064"])
def test_any_cells_come_back_from_their_name(name):
    chance, home = random.Random(name), tiling(name)
    for states in (2, 3, 200):
        spots = range(-30, 30), range(-9, 9), range(len(home.polygons))
        cells = {tuple(map(chance.choice, spots)): chance.randrange(1, states) for _ in range(9)}
        setting = read_pattern("!", tiling=name, rule=f"B3/S23/C{states}")
        read = read_pattern(full_name(f"xp2_{lattice_body(home, cells)}", setting)).cells
        (i, j, _), (a, b, _) = min(cells), min(read)
        assert translated(read, (i - a, j - b)) == cells


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("xp2_at:1.2", "lists tiles"),
        ("xp2_at:1..2/B3/S23@hat+level=2", "is not a tile"),
        ("xp2_7-7/B3/S23", "only 2 states"),
        ("xp2_7/B3/S23@cairo+colour=red", "unknown key"),
        ("xp2_" + "7-" * 9, "up to 8 parts"),
    ],
)
def test_a_damaged_name_is_refused(name, cause):
    with pytest.raises(TileLifeError, match=cause):
        read_pattern(name)


def test_the_zoos_short_names_open_too(cli):
    assert "4.4.4.4: generation 0, population 5" in cli("run", "p4-5-6306887b").out
    assert "Nothing in the zoo" in cli("run", "p4-5-00000000").err
    grower = all_growers()[0]
    said = cli("run", grower.name, "--tiling", grower.tiling).out
    assert said.endswith(f"{grower.tiling}: generation 0, population {len(grower.form.cells)}\n")


@pytest.mark.parametrize("name", ["cairo", "3.4.6.4", "triangular"])
def test_a_search_and_the_census_give_a_ship_one_name(name):
    ship = finds_on(tiling(name).id)[0].ship
    named = full_name_of(ship.world, ship.form)
    assert counts(read_pattern(named).board()) == {named: 1}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("glider --soups 3", "of FILE or of soups"),
        ("glider -o ash.txt", "must end in .html"),
        ("--soup 3", "share from 0 to 1"),
        ("--soups 99999999999", "up to 10,000,000"),
        ("--rule B03/S23 --surface torus --size 8x8", "fills empty space"),
    ],
)
def test_mistakes_are_named(cli, words, cause):
    said = cli("census", *words.split())
    assert (said.code, cause in said.err) == (2, True), said.err
