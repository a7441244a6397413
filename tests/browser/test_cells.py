"""A reader's own Python, in the real Pyodide. Tests share a start of it where they can."""

import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from support.boards import has
from support.browsers import axe_violations
from support.sources import figure

NOISY = """\
import tilelife
board = tilelife.Board("square", "B3/S23")
board.set_cells([(0, 0, 0), (1, 0, 0), (2, 0, 0)])
def grow(board):
    print("at", board.generation)
    if board.generation == {when}:
        {trouble}
    return {{*board.cells(), (board.generation, 5, 0)}}
board.animate(step=grow)"""
KEY = "`tilelife-cells ${location.pathname}`"


def cells(*sources):
    return "".join(f"```{{python}}\n{source}\n```\n\n" for source in sources)


PAGES = {
    "index.md": cells("side = 6", "area = side * 7\narea", "print(area + 1)") + figure(),
    "plain.md": cells("a = 1", "b = 2", "c = 3"),
    "board.md": "# A board\n\n" + cells(NOISY.format(when=3, trouble="1 / 0")),
    "explorer.md": "---\nlayout: explorer\n---\n",
}


@pytest.fixture(scope="module")
def lesson(mini_site):
    return mini_site(PAGES)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def type_in(cell, source):
    cell.get_by_role("textbox").focus()
    cell.locator(".cm-content").fill(source)


def code_of(cell):
    return cell.locator("textarea")


def run(cell, source=None):
    if source is not None:
        type_in(cell, source)
    press(cell, "Run")
    has(cell, state="idle")
    return cell.locator("output")


def test_cells_share_names_and_survive_bad_code(page, lesson):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto(lesson)
    first, _, last = page.locator("python-cell:visible").all()
    type_in(first, "side = 10")
    assert not [url for url in requested if "/library-" in url]
    last.get_by_role("textbox").focus()
    expect(last.locator(".cm-content")).to_be_focused()
    page.keyboard.press("Shift+Enter")
    expect(last.locator("output")).to_have_text("71")
    page.keyboard.press("Tab")
    expect(last.get_by_role("button", name="Run")).to_be_focused()

    output = run(last, "from fractions import Fraction\nprint('<b>x</b>', Fraction(2, side))")
    expect(output).to_have_text("<b>x</b> 1/5")
    expect(run(last, "x = 1\nx / 0")).to_contain_text("line 2")
    expect(run(last, "[0] * 300_000_000")).to_contain_text("MemoryError")
    expect(run(last, "import numpy")).to_contain_text("no other packages")

    type_in(last, "while True:\n    print('again')")
    press(last, "Run")
    expect(output).to_contain_text("again")
    beside = page.locator(".figure life-board")
    beside.scroll_into_view_if_needed()
    has(beside, python="ready")
    press(last, "Stop")
    expect(output).to_contain_text("Stopped.")
    assert len(output.text_content()) < 21_000
    press(beside, "Step")
    has(beside, generation=1, python="ready")


def test_a_readers_function_drives_a_board(page, lesson):
    page.clock.install()
    page.goto(f"{lesson}board/")
    cell, board = page.locator("python-cell"), page.locator("life-board")
    expect(board.locator(".poster")).to_be_visible()
    assert axe_violations(page) == []
    press(board, "Play")
    expect(board.get_by_role("alert")).to_contain_text("line 7, in grow")
    has(board, state="paused", generation=3, population=6)
    expect(board.locator(".printed")).to_contain_text("at 2")
    # The explorer's own script is not needed to see where the link leads.
    page.evaluate("() => { window.open = (url) => { window.opened = url.hash; }; }")
    board.get_by_role("link", name="Open in the explorer").click()
    assert "Gen=3" in unquote(page.wait_for_function("window.opened").json_value())
    press(board, "Reset")
    has(board, generation=0, population=3)

    run(cell, NOISY.format(when=0, trouble="while True: pass"))
    board.scroll_into_view_if_needed()
    has(board, state="running")
    page.wait_for_function("document.querySelector('life-board').playback.slices > 0")
    page.clock.fast_forward(11_000)
    expect(board.get_by_role("alert")).to_contain_text("more than 10 seconds")


def test_a_page_without_cells_is_as_if_the_site_had_none(build):
    files = {"index.md": figure(), "site.toml": 'nav = ["index.md"]', "prose.md": "Words."}
    plain, mixed = build(files), build(files | {"more.md": cells("1")})
    for name in ("index.html", "prose/index.html"):
        assert plain[name] == mixed[name]
    assert [any("/library-" in path for path in site) for site in (plain, mixed)] == [False, True]


def test_edits_outlast_a_reload_a_reset_and_the_author(page, lesson):
    page.goto(f"{lesson}plain/")
    first, second, third = page.locator("python-cell").all()
    type_in(second, "b = 'mine'")
    page.reload()
    expect(code_of(second)).to_have_value("b = 'mine'")
    press(second, "Reset")
    press(second, "Reset")
    expect(code_of(second)).to_have_value("b = 2")
    page.reload()
    press(second, "Bring back my code")
    expect(code_of(second)).to_have_value("b = 'mine'")

    # As version 1 kept it, before the author moved one cell and rewrote another.
    moved = {"place": 0, "original": "c = 3", "text": "c = 30", "aside": []}
    rewritten = {"place": 1, "original": "b = 1", "text": "b = 10", "aside": []}
    kept = json.dumps({"version": 1, "cells": [moved, rewritten]})
    page.evaluate(f"kept => localStorage.setItem({KEY}, kept)", kept)
    page.reload()
    expect(code_of(third)).to_have_value("c = 30")
    expect(code_of(first)).to_have_value("a = 1")
    expect(code_of(second)).to_have_value("b = 2")
    expect(second).to_contain_text("The author has changed")
    press(second, "Bring back my code")
    expect(code_of(second)).to_have_value("b = 10")
