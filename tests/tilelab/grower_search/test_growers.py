import json
from random import Random

import numpy as np
import pytest

from support.growers import check_grower
from tilelab.grower_search import campaign, records
from tilelab.grower_search.collisions import collision, flights_of
from tilelab.grower_search.flotillas import flotilla
from tilelab.grower_search.jobs import work
from tilelab.grower_search.plans import GrowerPlan
from tilelab.grower_search.sandbox import KernelSandbox
from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.soups import symmetric_soups
from tilelab.search.campaign import Campaign
from tilelab.search.runner import Runner
from tilelife import Board
from tilelife.analysis.found import searchable_rule
from tilelife.analysis.growers import zoo
from tilelife.analysis.objects import at_origin
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.ships.zoo import finds_on
from tilelife.analysis.work import finished
from tilelife.tilings import tiling
from tilelife.tilings.symmetry import symmetries

KAGOME = "search", "--tiling", "kagome", "--rule", "B3/S23", "--soups", 32, "--census", 0


def each_start(soups):
    return [
        frozenset(map(tuple, tiles.tolist())) for tiles in np.split(soups.tiles, soups.start[1:-1])
    ]


def test_a_search_reports_growers_and_resumes(cli, tmp_path):
    words = *KAGOME, "--results", tmp_path / "results", "--workers", 1
    growers = json.loads(cli(*words, "--json").out)["growers"]
    # Three of these make the 18 tiles in 10 generations that soups here are known for.
    assert ("puffer", 20, 12) in [(it["kind"], it["period"], it["gain"]) for it in growers]
    for grower in growers:
        check_grower(grower)
    again = cli(*words)
    assert growers[0]["name"] in again.out
    assert "Growers on 3.6.3.6: ran 0 of 1" in again.err
    assert json.loads(cli(*words, "--json", "--growers", 0).out)["growers"] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--rule", "B3/S23", "--starts", "crashes"), "soups, symmetric, collisions, flotillas"),
        (("--rules", 3, "--starts", "flotillas"), "--rule"),
        (("--rules", 3, "--starts", "collisions"), "--rule"),
        (("--tiling", "hat", "--rule", "B3/S23", "--growers", 5), "periodic"),
        (("--rule", "B3/S23", "--soups", 8, "--growers", 10**15), "--growers"),
    ],
)
def test_what_cannot_be_searched_is_refused(cli, words, cause):
    assert cause in cli("search", *words).err


@pytest.mark.parametrize(("name", "rule"), [("3.4.6.4", "B3/S234"), ("square", "B2-a3/S12")])
def test_the_kernel_steps_as_the_reference_engine_does(name, rule):
    sandbox = PlaneSandbox(tiling(name), searchable_rule(rule))
    for start in each_start(symmetric_soups(Terrain.of(sandbox), 1, np.arange(3))):
        cells = dict.fromkeys(start, 1)
        for _ in range(8):
            cells = sandbox.step(cells)
        assert finished(KernelSandbox(sandbox).after(dict.fromkeys(start, 1), 8)) == cells


@pytest.mark.parametrize("name", ["triangular", "cairo", "3.3.3.3.6"])
def test_symmetric_soups_are_symmetric(name):
    home = tiling(name)
    for cells in filter(
        None, each_start(symmetric_soups(Terrain(home, "corner"), 1, np.arange(20)))
    ):
        images = [at_origin(dict.fromkeys(map(it.apply, cells))) for it in symmetries(home)]
        assert images.count(at_origin(dict.fromkeys(cells))) > 1


def test_most_ships_that_are_aimed_do_collide():
    ship = finds_on("4.4.4.4")[0].ship
    flights = flights_of(ship.world, [ship.form])
    sandbox = KernelSandbox(ship.world)
    starts = [collision(ship.ground, flights, Random(n)) for n in range(60)]
    later = [finished(sandbox.after(dict.fromkeys(cells, 1), 80 * 4)) for cells in starts]
    assert sum(len(a) != len(b) for a, b in zip(starts, later, strict=True)) > 30


def test_a_flotilla_is_two_ships_on_one_heading():
    ship = finds_on("4.4.4.4")[0].ship
    flights, sandbox = flights_of(ship.world, [ship.form]), KernelSandbox(ship.world)
    intact = []
    for number in range(200):
        start = dict.fromkeys(flotilla(ship.ground, flights, Random(number)), 1)
        later = finished(sandbox.after(start, 40))
        if (
            len(start) == len(later) == 10
            and later != start
            and at_origin(later) == at_origin(start)
        ):
            intact.append(frozenset(start))
    assert 100 < len(set(intact)) <= len(intact) < 200


def test_flotillas_give_a_puffer_from_the_command_line(cli, tmp_path):
    words = "--tiling", "V4.8.8", "--rule", "B4,8/S3,4,6,10", "--soups", 400, "--census", 0
    options = "--starts", "flotillas", "--results", tmp_path / "results", "--workers", 1, "--json"
    growers = json.loads(cli("search", *words, *options, "--growers", 1000).out)["growers"]
    assert ("puffer", 16) in [(it["kind"], it["period"]) for it in growers]
    check_grower(growers[0])


def test_a_recorded_gun_is_found_and_published_again(tmp_path):
    gun = zoo.growers_on("3.12.12")[0]
    parts = {"growers": [GrowerPlan(gun.tiling, (gun.rule,), "soups", 96)]}
    Campaign(lambda: parts, campaign.publish).run(lambda part: Runner(tmp_path / part, 1), tmp_path)
    table = tmp_path / "tilelife/analysis/growers" / zoo.TABLE
    assert gun.species in [grower.species for grower in zoo.read_table(table.read_bytes())]


def test_the_records_are_of_the_whole_campaign():
    planned = [
        (part, plan.tiling, plan.starts, len(plan.rules), plan.count)
        for part, plans in campaign.parts().items()
        for plan in plans
    ]
    columns = "part", "tiling", "starts", "rules", "soups"
    assert [tuple(map(row.get, columns)) for row in records.searches()] == planned


def test_no_recorded_rule_has_a_count_that_cannot_happen():
    assert [it.name for it in zoo.all_growers() if Board(it.tiling, it.world.rule).warnings] == []


def test_a_page_finds_a_grower_by_a_rule_with_such_a_count(build):
    number = "{{ grower tiling=k2-012 rule=B4,10/S0,3,4,5,6,9,10,12 fact=name }}"
    assert b"gun-p65-19-cd407609" in build({"index.md": f"# Guns\n{number}"})["index.html"]


def test_a_gun_whose_gain_depends_on_the_phase_is_not_passed_over():
    ships = tuple(find.ship.form for find in finds_on("Vk7-833"))
    [job] = GrowerPlan("Vk7-833", ("B3/S23",), "flotillas", 128, ships).jobs
    [gun] = [it for it in work(job)["growers"] if it["kind"] == "gun"]
    check_grower(gun)
    board = Board("Vk7-833")
    board.set_cells(gun["cells"])
    counts = [board.step() or board.population for _ in range(2 * gun["period"])]
    gains = {later - now for now, later in zip(counts, counts[gun["period"] :], strict=False)}
    assert (len(gun["cells"]), min(gains), max(gains)) == (3, 18, 27)
