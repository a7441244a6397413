"""What the pages say of their cells' results is true, and the changes that they suggest work."""

import re

import numpy as np
import pytest

from support.captions import Shown, figures_of
from support.sources import ARTICLE
from tilelab.patch_findings import findings
from tilelife import Board
from tilelife.live.cells.notebook import Notebook


def cells_of(page):
    return re.findall(r"(?s)```\{python\}\n(.*?)```", (ARTICLE / page).read_text("utf-8"))


def names_after(*sources):
    notebook = Notebook()
    for source in sources:
        assert [it for it in notebook.run(source) if it["kind"] == "error"] == []
    return notebook.names


@pytest.fixture
def chart(site_folder):
    def columns(name, words):
        figure = Shown(figures_of(site_folder / "experiments/index.html")[name])
        figure.says(words)
        cells = [float(it.text.rstrip("%")) for it in figure.page.all("td")]
        return np.reshape(cells, (len(figure.page.all("tr")) - 1, -1)).T

    return columns


def test_the_ash_is_that_of_our_larger_survey(chart):
    ((thin, *middle, thick),) = chart("ash", "from 10% to 70% alive leaves between 2% and 4%")
    assert max(thin, thick) < 1
    assert 2 < min(middle) <= max(middle) < 4
    surveyed = [100 * it["ash"][0] for it in findings()["ash"] if it["tiling"] == "square"]
    assert middle == pytest.approx(surveyed, abs=0.7)


def test_one_flip_becomes_hundreds(chart):
    for column in chart("spread", "One tile becomes hundreds"):
        assert column[0] == 1
        assert 100 < column[-1] < 1000


def test_noise_lights_the_ash(chart):
    still, light, heavy = chart("noise", "the ash lies still")
    assert still.min() == still.max()
    assert 2 * still.mean() < light.mean() < heavy.mean()


def test_a_lone_flip_dies_and_one_beside_a_still_life_may_burn():
    board = Board("square")
    board.set_cells([(0, 0, 0)])
    board.step()
    assert board.population == 0
    board.set_cells((i, j, 0) for i, j in [(1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (2, 2), (4, 1)])
    board.step(10)
    assert board.population > 12


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("", "", "B3/S23"), ("n == 2", "n <= 4", "B3/S01234"), ('"square"', '"triangular"', "B3/S23")],
)
def test_the_primers_ten_lines_are_life(old, new, rule):
    (source,) = cells_of("primer.md")
    assert len([line for line in source.splitlines() if line]) == 10
    assert old in source
    names = names_after(source.replace(old, new))
    board = names["board"]
    board.set_rule(rule)
    for _ in range(5):
        following = names["life"](board)
        board.step()
        assert following == set(board.cells()) != set()
