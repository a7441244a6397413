"""A name runs what it names, and a run that meets a rim says so."""

import json
import pickle
import random
from collections import defaultdict
from math import dist, sqrt

import pytest

from tilelab.census.plans import CensusPlan
from tilelab.census.report import SoupBatch
from tilelife import Board, library_pattern, patch, read_pattern
from tilelife.analysis.growers.zoo import all_growers
from tilelife.analysis.identify import identify
from tilelife.analysis.ships.zoo import all_finds, finds_on
from tilelife.analysis.short_names import UnclearNameError, Wish, recorded_pattern
from tilelife.errors import PatternError
from tilelife.live import files, ships
from tilelife.live.workbench.workbench import Workbench
from tilelife.patterns import Pattern
from tilelife.patterns.examples import EXAMPLES, GLIDERS
from tilelife.spaces.patches.rim import RIM_NOTE

TWICE_LISTED = "p4-4-5a9e1b83"


def result(cli, *arguments):
    done = cli(*arguments, "--json")
    assert not done.code, done.err
    return json.loads(done.out)


@pytest.mark.parametrize("name", sorted(GLIDERS - {"ribbon-glider"}))
def test_a_named_glider_outlives_its_patch(cli, name):
    far = result(cli, "run", name, "-n", 200)
    assert (far["level"], far["rim_reached"]) == ("endless", False)
    assert 2 <= far["population"] <= 20
    assert result(cli, "run", name, "-n", 200, "--level", EXAMPLES[name].level)["rim_reached"]


@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - GLIDERS))
def test_other_sights_keep_their_patch_and_never_meet_its_rim(cli, name):
    ran = result(cli, "run", name, "--identify")
    assert (ran["level"], ran["rim_reached"]) == (EXAMPLES[name].level, False)
    assert ran["identity"]["kind"] == "oscillator"


def test_a_run_that_meets_the_rim_says_so_once(cli):
    assert RIM_NOTE not in cli("run", "ribbon-glider", "-n", 20).out
    assert RIM_NOTE in cli("run", "ribbon-glider", "-n", 2000).out
    assert RIM_NOTE in cli("run", "ribbon-glider", "-n", 2000, "--csv").err
    for generations in (0, 2000):
        said = cli("run", "hat-glider", "--level", 4, "-n", generations, "--identify").out
        assert said.count(RIM_NOTE) == 1
    assert result(cli, "run", "hat-glider", "--level", 4, "--identify")["rim_reached"]
    assert result(cli, "run", "glider", "-n", 100)["rim_reached"] is False


def test_a_census_does_not_take_a_wreck_for_the_glider(cli):
    endless = result(cli, "census", "heptagrid-glider", "-n", 200)
    assert (endless["objects"], endless["unsettled"], endless["rim_reached"]) == ([], 1, False)
    assert result(cli, "census", "heptagrid-glider", "--level", 8)["rim_reached"]
    assert RIM_NOTE in cli("census", "ribbon-glider").out
    assert result(cli, "census", "rhomb-oscillator-5")["rim_reached"] is False


def test_a_census_of_soups_tells_of_the_rim():
    board = Board(patch("hat", 3))
    for size, reached in ((None, True), ((3, 3), False)):
        plan = CensusPlan(board, SoupBatch(2, 1, 0.5, size), 1000)
        done = plan.work(plan.jobs[0])
        assert plan.report([done]).to_json()["rim_reached"] is reached
        assert ("rim" in plan.report([done]).summary()) is reached


def test_an_object_that_is_found_on_the_rim_says_so(cli, tmp_path):
    for level, is_on_rim in ((0, True), (3, False)):
        where = "--tiling", "hat", "--level", level, "--results", tmp_path / f"{level}.jsonl"
        said = cli("find", "--period", 1, "--box", "2x2", "--rule", "B3/S123", *where).out
        assert said.startswith("Found") and (RIM_NOTE in said) == is_on_rim


def test_a_number_that_met_the_rim_warns_unless_its_level_was_chosen(build, capsys):
    for level, warnings in (("", 2), ("level=4", 0)):
        numbers = ("population generation=200", "cycle-start")
        text = " ".join(f"{{{{ {it} pattern=hat-glider {level} }}}}\n" for it in numbers)
        build(f"# Rim\n\n{text}")
        assert capsys.readouterr().err.count(RIM_NOTE) == warnings


@pytest.mark.parametrize("in_kernel", [False, True])
def test_the_rim_is_remembered_through_one_long_step_and_by_copies(request, in_kernel):
    if in_kernel:
        request.getfixturevalue("wasmtime")
    board = EXAMPLES["hat-glider"].board()
    before = board.snapshot()
    board.step(2000)
    assert (board.population, board.rim_reached) == (0, True)
    after = board.snapshot()
    assert board.copy().rim_reached and pickle.loads(pickle.dumps(board)).rim_reached
    board.set_rule("B3/S23")
    assert board.rim_reached
    board.restore(before)
    assert not board.rim_reached
    board.restore(after)
    assert board.rim_reached


@pytest.mark.parametrize(
    ("rule", "reading"),
    [("B2/S23", None), ("B2/S/C3", None), ("B34/S234", "normalized"), ("R2,C2,S2-6,B4-5", None),
     ("B2(1e,2e)3/S23", None)],
)  # fmt: skip
def test_a_run_clear_of_the_rim_is_the_endless_tilings(wasmtime, rule, reading):
    draw, met = random.Random(rule), 0
    for _ in range(3):
        cells = dict.fromkeys(draw.sample(list(patch("penrose-rhomb", 6).middle(120)), 45), 1)
        start = Pattern(cells, rule, "penrose-rhomb", 6, reading=reading)
        board, whole = start.board(), start.on_level("endless").board()
        while not board.rim_reached and board.generation < 40:
            board.step()
        whole.step(board.generation)
        assert Pattern.from_board(board).on_level("endless").cells == whole.cells()
        for generations in (board.generation - 1, board.generation, 60)[: 2 + board.rim_reached]:
            (again := start.board()).step(generations)
            assert again.rim_reached == (board.rim_reached and generations >= board.generation)
        met += board.rim_reached
    assert met or reading, "no soup came to the rim"


def test_no_other_board_has_a_rim():
    for board in (Board("square", "B3/S23", "torus", (4, 4)), Board(patch("hat", "endless"))):
        board.fill_soup(0.5, 1, 4)
        assert board.rim_reached is False


def test_a_name_under_two_rules_asks_for_one(cli):
    for command in ("run", "census"):
        refused = cli(command, TWICE_LISTED)
        assert refused.code == 2
        assert all(word in refused.err for word in ("B35/S23", "B3/S23", "--rule"))
    for typed, rule in (("life", "B3/S23"), ("23/35", "B35/S23"), ("B36/S23", "B36/S23")):
        assert result(cli, "run", TWICE_LISTED, "--rule", typed)["rule"] == rule
    assert "--tiling" in cli("run", "p8-5-0df725ae").err
    assert "--reading" in cli("run", "p14-5-33d34344").err
    chosen = result(cli, "run", "p2-4-5b1231a0", "--rule", "B28/S278")
    assert (chosen["tiling"], chosen["reading"]) == ("3.12.12", "normalized")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Gosper glider gun", {}),
        ("glider", {"rule": "HighLife"}),
        ("Hat-Glider", {}),
        ("railway-memory", {}),
        ("xq4_153", {}),
        ("xs4_33", {"tiling": "4.8.8"}),
        ("xs2_at:4.7/B3/S1@hat+level=3", {}),
        (all_growers()[0].name, {"tiling": all_growers()[0].tiling}),
        (TWICE_LISTED, {"rule": "B35/S23"}),
    ],
)
def test_a_name_means_in_python_what_it_means_to_run(cli, tmp_path, name, options):
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
    result(cli, "run", name, *flags, "-n", 8, "-o", tmp_path / "ran.rle")
    board = library_pattern(name, **options).board()
    board.step(8)
    ran = read_pattern((tmp_path / "ran.rle").read_bytes()).board()
    assert Pattern.from_board(board) == Pattern.from_board(ran)


def test_a_library_pattern_is_the_callers_own():
    library_pattern("glider").cells.clear()
    assert len(library_pattern("glider").cells) == 5


def test_the_explorer_chooses_by_its_own_rule_or_asks():
    with pytest.raises(PatternError, match=r"B35/S23 and B3/S23\. Choose the rule"):
        files.opened(TWICE_LISTED.encode(), "")
    assert (
        read_pattern(files.opened(TWICE_LISTED.encode(), "Life")["fields"]["rle"]).rule == "B3/S23"
    )
    with pytest.raises(PatternError, match="Choose the rule"):
        Workbench({"rule": "B2/S"}).paste(TWICE_LISTED)
    (bench := Workbench({"rule": "B3/S23"})).paste(TWICE_LISTED)
    assert (bench.board.tiling.id, str(bench.board.rule)) == ("3.6.3.6", "B3/S23")


def test_every_record_that_shares_a_name_on_its_tiling_can_be_chosen(monkeypatch):
    finds, records = all_finds(), defaultdict(list)
    monkeypatch.setattr("tilelife.analysis.ships.zoo.all_finds", lambda _: shared)
    for find in finds:
        records[find.ship.form.name, find.ship.tiling].append(find)
    assert len({(it.name, it.tiling) for it in all_growers()}) == len(all_growers())
    for (name, home), shared in records.items():
        for ship, *_ in shared if len(shared) > 1 else ():
            with pytest.raises(UnclearNameError):
                recorded_pattern(name, Wish(home))
            found = recorded_pattern(name, Wish(home, ship.rule, ship.reading))
            assert (found.rule, found.reading) == (ship.rule, ship.reading)


@pytest.mark.parametrize("home", ["3.6.3.6", "3.3.3.3.3.3", "4.8.8", "4.4.4.4"])
def test_a_ship_has_one_speed_wherever_it_is_read(cli, home):
    find = finds_on(home)[0]
    board, period = ships.pattern_of(find.ship).board(), find.ship.form.period
    identity, first = identify(board), board.tiling.centre(min(board.cells()))
    board.step(period)
    (a, b), (c, d) = board.tiling.basis
    width = sqrt(abs(a * d - b * c) / len(board.tiling.polygons))
    speed = dist(first, board.tiling.centre(min(board.cells()))) / width / period
    assert identity.speed == pytest.approx(speed) == find.ship.speed
    on_card = ships.card(find)["facts"]["speed"]
    assert on_card.startswith(f"{speed:.2g} tile width")
    assert identity.description.partition("speed ")[2].rstrip(".") in on_card
    listed = cli("zoo", "--tiling", home).out
    assert f" {speed:.2g} " in listed.splitlines()[1] and "tile widths a generation" in listed
