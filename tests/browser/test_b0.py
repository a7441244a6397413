"""Golly's B0 files in a figure and in the explorer. The populations are bgolly's."""

import re

import pytest
from playwright.sync_api import expect

from support.boards import drop, has
from support.sources import figure

FILE = "x = 3, y = 3, rule = {}\nb2o$2o$bo!\n"


def test_the_explorer_keeps_the_background_hidden_through_a_reload(page, mini_site):
    page.goto(mini_site("---\nlayout: explorer\ntitle: Explorer\n---\n") + "#rle=o!")
    board = page.locator("#board")
    has(board, state="paused", population=1)
    drop(page, "b0.rle", FILE.format("B03/S23:T16,16"))
    has(board, population=5)
    for generation, population in enumerate((15, 5, 20, 10, 22), 1):
        page.get_by_role("button", name="Step", exact=True).click()
        has(board, generation=generation, population=population)
        if generation == 3:
            expect(page).to_have_url(re.compile("generation=3"))
            page.reload()
            has(board, state="paused", generation=3, population=20)


@pytest.mark.parametrize("grid", ["", ":T16,16"])
def test_a_figure_runs_gollys_file(page, mini_site, grid):
    index = f"---\ntitle: B0\n---\n\n{figure(pattern='b0.rle', generation=3)}"
    page.goto(mini_site({"index.md": index, "patterns/b0.rle": FILE.format(f"B03/S23{grid}")}))
    board = page.locator("life-board")
    has(board, generation=3, population=20)
    for generation, population in (4, 10), (5, 22):
        page.get_by_role("button", name="Step", exact=True).click()
        has(board, generation=generation, population=population)
