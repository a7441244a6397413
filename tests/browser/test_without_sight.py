"""Figures by keyboard and accessibility tree alone, and pictures that must not flash."""

import re

import pytest
from playwright.sync_api import expect

from support.boards import has
from support.browsers import axe_violations
from support.sources import ARTICLE, figure

PRIMER = (ARTICLE / "primer.md").read_text("utf-8")
EXERCISES = re.findall(
    r"(?ms)^:::exercise .*?^:::\n(?::::\n)?", (ARTICLE / "primer.md").read_text()
)
FLASHING = {"rule": "B0/S", "surface": "torus", "size": "8x6", "rle": "o!", "speed": 30}
PAGES = {
    "index.md": "\n".join(EXERCISES),
    "flash.md": figure(**FLASHING),
    "solid.md": figure(kind="solid", **FLASHING) + "\nText.\n" * 40,
    "rings.md": figure(kind="arrangements", tiling="3.4.6.4", rule="B3/S23"),
}
# When each frame that the screen showed had the middle of the picture in another colour.
FLASHES = """board => new Promise((done) => {
  const canvas = board.querySelector("canvas"), context = canvas.getContext("2d"), times = [];
  let last;
  const look = (now) => {
    const colour = `${context.getImageData(canvas.width / 16, canvas.height / 12, 1, 1).data}`;
    if (last && colour !== last) times.push(now);
    last = colour;
    times.length < 5 ? requestAnimationFrame(look) : done(times);
  };
  look();
})"""


@pytest.fixture(scope="module")
def small_site(mini_site):
    return mini_site(PAGES)


def heard(region, pattern):
    """Waits until the accessibility tree has this, and gives what it matches."""
    session = region.page.context.new_cdp_session(region.page)
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    asked = {"nodeId": root, "selector": f"#{region.get_attribute('id')}"}
    for _ in range(1200):
        nodes = session.send("Accessibility.queryAXTree", session.send("DOM.querySelector", asked))
        said = [it["name"]["value"] for it in nodes["nodes"] if not it["ignored"] and "name" in it]
        if found := re.search(pattern, "\n".join(said)):
            return found
        region.page.wait_for_timeout(50)
    pytest.fail(f"{pattern} is not among {said}")


def tiles_in(listing):
    rows = re.findall(r"Row (\d+): ([\d, ]+)\.", listing)
    return {(int(row), int(column)) for row, columns in rows for column in columns.split(",")}


def test_the_primers_exercises_are_solved_by_ear(page, small_site):
    page.goto(small_site)
    keys, tasks = page.keyboard, page.get_by_role("region", name="Exercise").all()
    assert len(tasks) == 4
    listed = r"The columns of the live tiles\..*|No tile is alive"

    def tab_to(target):
        while not target.evaluate("element => element === document.activeElement"):
            keys.press("Tab")

    for task in tasks:
        tab_to(task.get_by_role("application"))
        row, column = map(int, heard(task, r"(?:Dead|Alive)\. Row (\d+), column (\d+)").groups())
        given = tiles_in(heard(task, listed)[0])
        tab_to(task.get_by_text("A solution"))
        keys.press("Enter")
        answer = tiles_in(task.get_by_role("img", name="The columns").get_attribute("alt"))
        keys.press("Enter")
        # Laid over the tiles that are there, or else at the cursor.
        top, left = min(given) if given else (row, column)
        placings = ({(r - a + top, c - b + left) for r, c in answer} for a, b in sorted(answer))
        wanted = next(tiles for tiles in placings if given <= tiles)
        task.get_by_role("application").focus()
        for down, across in sorted(wanted - given):
            for key in ["ArrowDown"] * (down - row) + ["ArrowUp"] * (row - down):
                keys.press(key)
            for key in ["ArrowRight"] * (across - column) + ["ArrowLeft"] * (column - across):
                keys.press(key)
            row, column = down, across
            heard(task, rf"Dead\. Row {row}, column {column}\.")
            keys.press("Space")
            heard(task, rf"Alive\. Row {row}, column {column}\. Live neighbours: \d")
        assert tiles_in(heard(task, listed)[0]) == wanted
        tab_to(task.get_by_role("button", name="Step"))
        keys.press("Enter")
        heard(task, r"generation 1, \d+ alive")
        tab_to(task.get_by_role("button", name="Check"))
        keys.press("Enter")
        heard(task, "Well done!")
    # The picture's description is still there, under the live board.
    expect(tasks[0].get_by_role("img", name="There are smaller still lifes")).to_have_count(1)
    assert axe_violations(page) == []


def test_a_rule_with_b0_flashes_under_three_times_a_second(page, small_site):
    page.goto(f"{small_site}flash/")
    board = page.locator("life-board")
    board.get_by_role("button", name="Play").click()
    times = board.evaluate(FLASHES)
    assert min(later - earlier for earlier, later in zip(times, times[3:], strict=False)) > 900


def test_space_flips_a_tile_in_3d_and_arrangements_have_words(page, small_site):
    page.goto(f"{small_site}solid/")
    board = page.locator("life-board")
    has(board, view="solid", python="ready", population=1)
    board.get_by_role("application", name="3D").press("Space")
    expect(board).not_to_have_attribute("data-population", "1")
    heard(page.locator("#glider"), r"(Alive|Dead)\. +Live neighbours")
    assert page.evaluate("scrollY") == 0

    page.goto(f"{small_site}rings/")
    labels = page.locator(".classes button").evaluate_all("all => all.map(it => it.ariaLabel)")
    assert len(set(labels)) == len(labels) > 3
    assert all(len(re.findall(r"neighbour \d+ by (edge|corner)", it)) == 3 for it in labels)
