"""The search on patches, and the results that were recorded with it."""

import json

import pytest

from tilelab.campaigns import CAMPAIGNS
from tilelab.patch_findings import CONFIDENCE, findings
from tilelab.patch_search import ash, kernel, plans
from tilelab.patch_search.stage import Stage, cells_of, set_cells
from tilelab.patch_search.still_lifes import four_tile_still_lifes
from tilelab.search.campaign import Campaign
from tilelab.search.runner import Runner
from tilelife import Board, parse_rule, patch


@pytest.fixture
def search(tmp_path):
    runner = Runner(tmp_path / "results.jsonl", workers=1)
    return lambda name, **options: plans.checked_plan(name, **options).run(runner).found


@pytest.mark.parametrize(
    ("rule", "reading"),
    [("B3/S23", "absolute"), ("B34/S234", "normalized"), ("Edmond-hat", "absolute")],
)
def test_the_kernel_matches_the_board(rule, reading):
    board = Board(patch("penrose-rhomb", 5), rule, reading=reading)
    world = Stage(board.tiling, "corner").under(board.rule, reading)
    for seed in range(2):
        board.fill_soup(0.4, seed)
        set_cells(world, board.cells())
        for _ in range(10):
            board.step()
            kernel.step(world)
            assert cells_of(world) == board.cells()


@pytest.mark.parametrize(
    ("name", "level", "rule", "soups"),
    [
        ("penrose-rhomb", 8, "Goucher", 60),
        ("hat", 4, "Edmond-hat", 60),
        ("spectre", 5, "Edmond-spectre", 60),
        ("{7,3}", 8, "B2/S34", 1000),
    ],
)
def test_it_finds_the_known_gliders(search, name, level, rule, soups):
    ship = search(name, level=level, rule=rule, soups=soups)["ships"][0]
    board = Board(patch(name, level), rule)
    board.set_cells(dict(ship["cells"]))
    assert not board.field.rim_reached
    while not board.field.rim_reached:
        board.step()
        assert 0 < board.population < 30
        assert board.generation < 500
    assert ship["period"] == (4 if board.tiling.hyperbolic else None)


def test_what_only_spreads_is_no_glider(search):
    found = search("hat", level=4, rule="B2/S", soups=200)
    assert found["travelled"] > 0
    assert found["ships"] == []


def test_a_sweep_from_the_command_line(cli, tmp_path):
    options = "--tiling hat --level 4 --rules 30 --soups 20 --workers 1 --json --results"
    found = json.loads(cli("search", *options.split(), tmp_path / "results.jsonl").out)
    assert (found["rules"], found["possible_rules"], found["ships"]) == (30, 2**14, [])
    assert sum(found[ending] for ending in kernel.ENDINGS) == 600


def test_a_patch_too_small_to_search_is_refused(cli, tmp_path):
    result = cli("search", "--tiling", "hat", "--level", 1, "--results", tmp_path / "results.jsonl")
    assert (result.code, "too small" in result.err) == (2, True)


def test_a_measured_lifetime_is_the_boards():
    ground = ash.round_board("square", 300)
    world = Stage(ground, "corner").under(parse_rule("B3/S23"), "absolute")
    for seed in range(4):
        board, seen = Board(ground), {}
        board.fill_soup(0.4, seed)
        set_cells(world, board.cells())
        while (first := seen.setdefault(board.view(), board.generation)) == board.generation:
            board.step()
        outcome = kernel.run(world, 0j, kernel.Limits(1.0, 300, 10_000))
        assert outcome[:3] == (kernel.SETTLED, first, board.generation - first)


def test_a_recorded_measurement_is_reproduced():
    record = findings()["ash"][-1]
    assert record | ash.measure(record) == record


def test_the_ash_on_squares_is_lifes_known_density():
    record = next(r for r in findings()["ash"] if (r["tiling"], r["density"]) == ("square", 0.4))
    mean, error = record["ash"]
    assert mean == pytest.approx(0.0287, abs=CONFIDENCE * error)


def test_the_record_says_what_the_essay_says():
    assert all(record["ships"] for record in findings()["gliders"])
    searches = [*findings()["life"], *findings()["sweeps"]]
    assert [(each["soups"] >= 10**6, each["ships"]) for each in searches] == [(True, [])] * 8


def test_recorded_oscillators_have_their_periods():
    record = next(each for each in findings()["life"] if each["patch"] == "hat")
    board = Board(patch("hat", record["level"]))
    for oscillator in record["oscillators"]:
        board.clear()
        board.set_cells(start := dict(oscillator["cells"]))
        returns = [board.step() or board.cells() == start for _ in range(oscillator["period"])]
        assert returns.index(True) + 1 == oscillator["period"]


def test_recorded_still_lifes_are_still_and_a_smaller_patch_has_as_many():
    record = findings()["still_lifes"][-1]
    assert len(four_tile_still_lifes(patch("robinson", 4))) == len(record["shapes"])
    board = Board(patch("robinson", record["level"]))
    for four in record["shapes"]:
        board.clear()
        board.set_cells(four)
        board.step()
        assert sorted(board.cells()) == four


def test_part_of_the_campaign_gives_its_recorded_lines_again(tmp_path):
    parts = CAMPAIGNS["patches"].parts()
    assert {part.replace("-", "_"): len(plans) for part, plans in parts.items()} == {
        table: len(records) for table, records in findings().items()
    }
    few = {"gliders": parts["gliders"][4:5], "still-lifes": parts["still-lifes"][:1]}
    (tmp_path / "tilelab").mkdir()
    campaign = Campaign(lambda: few, CAMPAIGNS["patches"].publish)
    campaign.run(lambda part: Runner(tmp_path / part, 1), tmp_path)
    again = json.loads((tmp_path / "tilelab/patch_findings.json").read_text())
    assert again["gliders"] == findings()["gliders"][4:5]
    assert again["still_lifes"] == findings()["still_lifes"][:1]
