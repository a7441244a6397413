import json

import pytest

from support.ships import flies
from tilelab.lattice_search.tally import Tally
from tilelife import Tiling, register


@pytest.fixture
def search(cli, tmp_path):
    return lambda *words: cli("search", *words, "--workers", 1, "--results", tmp_path / "results")


@pytest.fixture
def found(search):
    def run(*words):
        done = search(*words, "--json")
        assert done.code == 0, done.err
        report = json.loads(done.out)
        assert all(map(flies, report["ships"]))
        return report

    return run


@pytest.mark.parametrize(
    ("name", "rule", "soups", "period"),
    [
        ("square", "B3/S23", 60, 4),
        ("triangular", "B4/S456", 2000, 3),
        ("triangular", "B45/S34", 4000, 7),
        ("triangular", "B456/S45", 3000, 8),
        ("triangular", "B3/S27", 200, 18),
        ("cairo", "2,3/3,4,6", 5000, 48),
        ("3.6.3.6", "B3/S23", 60, 4),
        ("3.3.4.3.4", "B3/S23", 60, 8),
    ],
)
def test_published_gliders_come_out_of_plain_soup(found, name, rule, soups, period):
    ships = found("--tiling", name, "--rule", rule, "--soups", soups, "--census", 0)["ships"]
    assert any(ship["period"] == period and ship["plain_soups_with_it"] for ship in ships)


def test_life_passes_and_leaves_its_usual_ash(found):
    report = found("--tiling", "square", "--rule", "Life", "--soups", 120)
    assert report["rules"][0]["passes_1994"]
    commonest = {(len(entry["cells"]), entry["period"]) for entry in report["census"][:3]}
    assert commonest == {(4, 1), (3, 2), (6, 1)}  # block, blinker, beehive


def test_ships_that_escape_an_explosion_exist_but_do_not_pass(found):
    [seeds] = found("--tiling", "square", "--rule", "B2/S", "--soups", 200)["rules"]
    assert (seeds["growth"], seeds["glider_exists"]) == ("unbounded", True)
    assert not seeds["passes_2005"]


def test_a_sweep_finds_life_among_its_rules(found, search):
    words = "--tiling", "square", "--rules", 100
    report = found(*words, "--every-rule")
    assert len(report["rules"]) == 100
    assert "B3/S23" in [rule["rule"] for rule in report["rules"] if rule["passes_1994"]]
    assert "B3/S23" in search(*words).out


@pytest.mark.parametrize(
    "words",
    [
        ("--tiling", "4.8.8", "--rules", 300, "--reading", "Normalised"),
        ("--tiling", "4.8.8", "--rule", "4:B2/S2;8:B2/S2", "--soups", 100),
        ("--tiling", "4.8.8", "--rule", "B2/S2", "--neighbours", "edge", "--soups", 100),
        ("--rule", "B4/S456L", "--soups", 2000),
    ],
)
def test_other_readings_and_neighbourhoods_give_ships_that_fly(found, words):
    assert found(*words, "--census", 0)["ships"]


def test_an_own_tiling_is_searched_from_its_file(found, tmp_path):
    own = tmp_path / "oblongs.json"
    polygons = [[[0, 0], [2, 0], [2, 1], [0, 1]]]
    own.write_text(json.dumps({"basis": [[2, 0], [0, 1]], "polygons": polygons}))
    # The command leaves nothing behind, and `found` flies each ship by its tiling's id.
    register(Tiling.from_json(own.read_text(), name=own.stem))
    ships = found("--tiling", own, "--rule", "B3/S23", "--soups", 60, "--census", 0)["ships"]
    assert (ships[0]["tiling"], ships[0]["period"], len(ships[0]["cells"])) == ("oblongs", 4, 5)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--tiling", "squre"), "square"),
        (("--tiling", "missing.json"), "missing.json"),
        (("--rule", "B0/S8"), "fills empty space"),
        (("--rule", "B2/S/C3"), "two-state"),
        (("--rule", "B3/S23:T20,20"), "on the plane"),
        (("--rule", "B2/S34H", "--tiling", "cairo"), "6.6.6"),
        (("--rule", "R5,C2,S33-57,B34-45"), "31 neighbours"),
        (("--rule", "B3/S23", "--rules", 5), "not both"),
        (("--rule", "B3/S23", "--soups", 10**15), "jobs"),
        (("--reading", "relative"), "absolute"),
        (("--neighbours", "vertex"), "corner"),
        (("--level", 3), "patch"),
    ],
)
def test_mistakes_are_named(search, words, cause):
    done = search(*words)
    assert (done.code, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize(
    ("large", "grew", "undecided", "growth"),
    [
        ("ssssssss", 0, 10, "bounded"),
        ("ssssssss", 0, 11, "undecided"),
        ("ssssssss", 1, 0, "unbounded"),
        ("ssssuuuu", 0, 0, "bounded"),
        ("sssususu", 0, 0, "undecided"),
        ("g", 0, 0, "unbounded"),
    ],
)
def test_the_documented_thresholds(large, grew, undecided, growth):
    assert Tally("B3/S23", large, 100, 50, grew, undecided, 1, 1).growth == growth
