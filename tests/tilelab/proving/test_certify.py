"""`tilelife certify`. The kept certificates have their own test, with the checker's."""

import json
from pathlib import Path
from random import Random

import pytest

import tilelab
import tilelife
from tilelab.proving.atlas import Atlas
from tilelab.proving.closure import Succession, escape
from tilelab.proving.prover import certify
from tilelife.patterns import Pattern
from tilelife.patterns.writing import write_rle

KEPT = Path(tilelab.__file__).parent / "certificates"


@pytest.fixture(autouse=True)
def apart(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def saved(board):
    Path("start.rle").write_text(write_rle(Pattern.from_board(board)))
    return "start.rle"


def test_it_remakes_a_kept_certificate_and_checks_it(cli):
    made = cli("certify", "rhomb-glider", "--json", "-o", "proof.json")
    assert (made.code, json.loads(made.out)["immortal"]) == (0, True)
    text = Path("proof.json").read_text()
    assert text == (KEPT / "rhomb-glider.json").read_text()
    Path("proof.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    checked = cli("certify", "--check", "proof.json")
    assert checked.code == 0 and "flies for ever" in checked.out


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\x00", b'{"format": "tilelife-cert', b"[]"])
def test_a_damaged_certificate_is_refused(cli, damage):
    Path("proof.json").write_bytes(damage)
    ran = cli("certify", "--check", "proof.json", "--json")
    assert (ran.code, json.loads(ran.out)["immortal"]) == (1, False)


@pytest.mark.parametrize(("name", "period"), [("goucher-loop", 160), ("rhomb-oscillator-7", 7)])
def test_a_loop_is_refused_and_nothing_is_written(cli, name, period):
    ran = cli("certify", name, "--json", "-o", "proof.json")
    found = json.loads(ran.out)
    assert (ran.code, found["immortal"], found["outcome"]) == (1, False, "repeats")
    assert found["period"] == period
    assert not Path("proof.json").exists()


@pytest.mark.parametrize(
    ("rule", "tiles", "code", "says"),
    [
        ("B3/S23", 0, 1, "No tile is alive"),
        ("B3/S23", 1, 1, "dies at generation 1"),
        ("B/S0", 1, 1, "still life"),
        ("B123456/S123456", 1, 3, "limit for a glider is 500"),
    ],
)
def test_what_is_no_glider_is_told_apart(cli, rule, tiles, code, says):
    board = tilelife.Board(tilelife.patch("hat", "endless"), rule)
    board.set_cells({board.tile_at(0, 0): 1} if tiles else {})
    ran = cli("certify", saved(board))
    assert ran.code == code and says in ran.out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["glider"], "--identify"),
        (["heptagrid-glider"], "not {7,3}"),
        (["rhomb-glider", "--level", "6"], "finite patch"),
        (["rhomb-glider", "--rule", "B0/S"], "empty ground"),
        (["rhomb-glider", "-n", "1e9"], "at most 100,000"),
        (["rhomb-glider", "-o", "proof.rle"], "must end in .json"),
        (["goucher-glider", "--part", "2"], "no part 2"),
        (["rhomb-glider", "--check", "proof.json"], "--check takes only"),
        (["--check", "missing.json"], "missing.json"),
        ([], "Give a PATTERN"),
    ],
)
def test_a_mistake_is_named(cli, arguments, says):
    ran = cli("certify", *arguments)
    assert ran.code == 2 and says in ran.err


def test_two_gliders_are_not_taken_for_one(cli):
    ran = cli("certify", "spectre-gliders", "--json")
    found = json.loads(ran.out)
    assert (ran.code, found["immortal"], found["parts"]) == (3, False, 2)


def test_too_few_rings_give_a_place_where_it_really_dies(cli):
    ran = cli("certify", "kite-glider", "--rings", 1, "-n", 1, "--counterexample", "fatal.rle")
    assert ran.code == 3 and "limit of 1 ring " in ran.out
    fatal = tilelife.read_pattern(Path("fatal.rle").read_text())
    lifetime = int(fatal.comments[0].split()[-1].rstrip("."))
    board = fatal.board()
    board.step(lifetime - 1)
    assert board.population
    board.step()
    assert not board.population


def test_a_launch_is_covered_and_the_board_is_left_alone(cli):
    board, draw = tilelife.library_pattern("rhomb-glider").board(), Random(12)
    board.clear()
    soup = board.tiling.around(board.tile_at(0.3, 0.1), reach=3)
    board.set_cells({tile: 1 for tile in soup if draw.random() < 0.35})
    before = board.cells()
    verdict = certify(board)
    assert (board.cells(), board.generation) == (before, 0)
    first = json.loads(verdict.certificate)["situations"][0]
    assert verdict.generation > 0 and len(first["live"]) == len(before)
    Path("proof.json").write_text(verdict.certificate)
    assert cli("certify", "--check", "proof.json").code == 0


def test_a_cycle_that_comes_home_has_no_escape():
    geometry = Atlas("penrose-rhomb", 1).geometry
    east = geometry.tile((0, 0, 1))
    assert escape(geometry, [Succession(0, 1, 2 * east), Succession(1, 0, -east)], 1)
    assert not escape(
        geometry,
        [Succession(0, 1, 2 * east), Succession(1, 0, -east), Succession(1, 0, -2 * east)],
        1,
    )
