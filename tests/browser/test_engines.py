"""Both back ends in the site's own Pyodide, and the figure that races them."""

from random import Random

import pytest
from playwright.sync_api import expect

from support import engine_trials, graph_trials
from support.browsers import axe_violations, static_host
from support.runtime_page import RuntimePage, write_runtime
from tilelife.sizes import NAMES
from tilelife.tilings import catalogue_ids, uniform_tilings

RACE = "---\ntitle: Race\n---\n\n:::figure race\nkind: race\nsize: 70x40\n\nFour engines.\n:::\n"


@pytest.fixture(scope="module")
def python(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    write_runtime(folder)
    with static_host(folder) as url, browser.new_page() as page:
        python = RuntimePage(page, url)
        python.load(engine_trials)
        python.serve(*uniform_tilings())
        python.run("from tilelife import Board, LimitError, tiling")
        yield python


@pytest.mark.parametrize("engine", ["bigint", "wasm"])
def test_random_rules_follow_the_reference(python, engine):
    names = [it.id for it in uniform_tilings()] + Random(engine).sample(catalogue_ids(), 4)
    python.serve(*names)
    assert python.call("engine_trials.trials", names, engine, 7) == len(names)


@pytest.mark.parametrize("surface", NAMES)
def test_every_surface_with_generations_and_a_longer_range(python, surface):
    python.run(f"engine_trials.trial(tiling('square'), 'wasm', 3, {surface!r}, states=4, reach=3)")


def test_webassembly_is_the_default_and_its_memory_can_grow(python):
    python.run("""
board = Board("square", "B2/S", memory=2**20)
board.fill_soup(0.3, 1, 8)
before = board.field.memory
try:
    board.step(10**6)
except LimitError:
    states = board.view(*board.bounds())
""")
    assert python.run("board.engine") == "wasm"
    assert python.run("board.field.memory > before and 100 < board.generation < 10**6")
    assert python.run("states.count(1)") == python.run("board.population") > 0


def test_boards_that_are_let_go_give_their_memory_back(python):
    """A browser has address space for only about a hundred modules' memories at once."""
    assert python.run("{Board('square').engine for _ in range(600)} == {'wasm'}")


def test_the_race_runs_every_lane_and_finds_that_they_agree(mini_site, page):
    page.goto(mini_site(RACE))
    page.get_by_role("button", name="Race").click()
    expect(page.locator(".verdict")).to_contain_text("The engines agree on every tile.")
    rates = page.locator("[data-lane]").evaluate_all("all => all.map(it => +it.dataset.rate)")
    assert len(rates) == 4
    assert min(rates) > 0
    assert axe_violations(page) == []


def test_the_kernel_for_graphs_follows_the_reference(python):
    python.load(graph_trials)
    python.run("for number in range(len(graph_trials.SETTINGS)): graph_trials.trial(number)")
