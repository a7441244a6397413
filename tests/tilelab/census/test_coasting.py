"""Ships that the soups' kernel lifts off its board must come down just where a board has them."""

import random

import pytest

from tilelife import Board
from tilelife.analysis.census.soup_sandbox import kernel_for
from tilelife.analysis.sandbox import plane_under
from tilelife.editing import transformed, translated
from tilelife.patterns import library_pattern
from tilelife.tilings.symmetry import symmetries


@pytest.mark.parametrize(
    ("tiling", "rule", "ship"),
    [
        ("square", "B3/S23", library_pattern("glider").cells),
        ("square", "B3/S23", library_pattern("lwss").cells),
        ("square", "B2/S/C3", {(0, 0, 0): 2, (0, 1, 0): 2, (1, 0, 0): 1, (1, 1, 0): 1}),
        ("3.6.3.6", "B3/S23", dict.fromkeys([(0, 0, 0), (0, 0, 2), (0, 1, 0), (1, 0, 2)], 1)),
    ],
)
def test_ships_that_meet_from_far_apart_do_as_on_a_board(tiling, rule, ship):
    board, chance = Board(tiling, rule), random.Random(1)
    kernel, turns = kernel_for(plane_under(board), leaps=True), symmetries(board.tiling)
    collisions = 0
    for _ in range(10):
        cells = {}
        for _ in range(30):
            at = chance.randrange(-300, 300), chance.randrange(-300, 300)
            cells |= translated(transformed(ship, chance.choice(turns)), at)
        board.clear()
        board.set_cells(cells)
        kernel.lay_cells(cells)
        for _ in range(3):
            kernel.populations(leaps := chance.randrange(20, 100))
            board.step(leaps * kernel.leap)
            assert {tile: now for tile, (now, _) in kernel.trail(0).items()} == board.cells()
        collisions += board.population != len(cells)
    assert collisions
