"""The reader works a machine's switches, and looks into it."""

import pytest
from playwright.sync_api import expect

from support.boards import has
from support.sources import figure

ADDER = {
    "kind": "logic",
    "logic": "\n  s0 = a0 ^ b0\n  s1 = a0 & b0",
    "numbers": "a + b = s",
    "set": "a=1",
    "speed": 3000,
}
SCALE = "document.querySelector('life-board').camera.scale"
# Whether the page is kept from scrolling.
WHEEL = """(stage, ctrlKey) => !stage.dispatchEvent(
  new WheelEvent("wheel", { deltaY: -50, ctrlKey, cancelable: true }))"""


@pytest.fixture(scope="module")
def adder(mini_site):
    return mini_site(figure(**ADDER))


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def settles_on(page, total):
    expect(page.locator("[data-settled] span.total")).to_have_text(str(total))


def test_the_sum_follows_the_switches_and_comes_from_the_board(page, adder):
    page.goto(adder)
    board = page.locator("life-board")
    # Before Python has arrived, and then while a change is on its way.
    press(page, "b0", "a0", "a0")
    settles_on(page, 2)
    expect(page.locator(".spoken")).to_have_text("a: 1, b: 1, s: 2")
    press(page, "a0", "b0", "a0")
    page.get_by_role("spinbutton", name="a").fill("0")
    settles_on(page, 0)
    page.get_by_role("spinbutton", name="b").fill("7")
    press(page, "Pause")
    expect(page.get_by_role("spinbutton", name="b")).to_have_value("0")

    has(board, state="paused")
    generation = board.get_attribute("data-generation")
    page.reload()
    has(board, generation=generation)
    settles_on(page, 0)
    expect(page.get_by_role("button", name="a0")).to_have_attribute("aria-pressed", "false")
    press(page, "Reset")
    settles_on(page, 1)

    board.evaluate("board => board.act('clear')")
    settles_on(page, 0)


def test_a_still_reader_gets_the_answer_and_zooms(new_page, adder):
    page = new_page(reduced_motion="reduce")
    page.goto(adder)
    press(page, "b0")
    settles_on(page, 2)
    has(page.locator("life-board"), state="paused")

    stage, whole = page.locator(".stage"), page.evaluate(SCALE)
    assert not stage.evaluate(WHEEL, False) and page.evaluate(SCALE) == whole
    assert stage.evaluate(WHEEL, True) and page.evaluate(SCALE) > whole
    press(page, "Zoom in", "Zoom in")
    assert page.evaluate(SCALE) > 3 * whole
    stage.press("0")
    assert page.evaluate(SCALE) == pytest.approx(whole)
