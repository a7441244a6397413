"""Both searches, and the explorer's, under rules that look at where neighbours are."""

import json
from itertools import islice

import pytest

import tilelife
from tilelab.patch_search import kernel
from tilelab.patch_search.stage import Stage, cells_of, set_cells
from tilelife import Board, parse_rule
from tilelife.analysis.identify import identify
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.ships.finder import Finder

# Life, except for one crowded neighbourhood that is not its own mirror image.
LOPSIDED = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ"
)


def flight(tiling, rule, cells):
    board = Board(tiling, rule)
    board.set_cells(map(tuple, cells))
    found = identify(board, 500)
    return found.kind, found.period, found.shift, found.start


@pytest.mark.parametrize(
    ("tiling", "rule", "periods"),
    [("square", "tlife", {4, 5}), ("square", LOPSIDED, {4}), ("triangular", "B4/S456-(3e)", {3})],
)
def test_ships_are_found_and_fly_throughout_their_range(cli, tmp_path, tiling, rule, periods):
    options = ["--soups", "600", "--workers", "1", "--results", str(tmp_path / "kept")]
    report = json.loads(cli("search", "--tiling", tiling, "--rule", rule, "--json", *options).out)
    assert periods <= {ship["period"] for ship in report["ships"]}
    for ship in report["ships"][:4]:
        flies = "spaceship", ship["period"], tuple(ship["shift"]), 0
        for key in ("rule", "least_rule", "greatest_rule"):
            assert flight(tiling, ship[key], ship["cells"]) == flies


def test_the_explorers_finder_takes_hensel_rules():
    finder = Finder(PlaneSandbox(tilelife.tiling("square"), parse_rule("JustFriends")))
    ship = next(filter(None, islice(finder.steps(), 5000)))
    assert flight("square", "B2-a/S12", ship.form.cells)[:2] == ("spaceship", ship.form.period)
    assert ship.flies_in(parse_rule(ship.greatest_rule))
    assert not ship.flies_in(parse_rule("B3/S23"))


def test_the_patch_kernel_steps_as_a_board_does():
    patch = tilelife.patch("penrose-kite-dart", 5)
    stage = Stage(patch, "corner")
    for rule in ("B3-(3e,ccexooxx)/S23", "B3/S23", "B2(1e)3/S2-(0e)34/C4"):
        board = Board(patch, rule)
        board.fill_soup(0.4, seed=1)
        sandbox = stage.under(board.rule, "absolute")
        set_cells(sandbox, board.cells())
        for _ in range(5):
            board.step()
            kernel.step(sandbox)
            assert cells_of(sandbox) == board.cells() != {}
