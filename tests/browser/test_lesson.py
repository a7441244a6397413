"""The manual's lesson, played by keyboard and on a phone, and printed."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.boards import has
from support.browsers import axe_violations
from support.sources import CHECKOUT, figure
from tilelife import Board
from tilelife.scene import Scene

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# The commonest dark colour of a canvas or an image.
LIVE_COLOUR = """async (picture) => {
  await picture.decode?.();
  const context = new OffscreenCanvas(400, 200).getContext("2d");
  context.drawImage(picture, 0, 0, 400, 200);
  const { data } = context.getImageData(0, 0, 400, 200), counts = {};
  for (let n = 0; n < data.length; n += 4) {
    const colour = data.slice(n, n + 3).join(", ");
    if (data[n + 1] < 150 && data[n + 3]) counts[colour] = (counts[colour] ?? 0) + 1;
  }
  return `rgb(${Object.keys(counts).sort((a, b) => counts[b] - counts[a])[0]})`;
}"""


@pytest.fixture(scope="module")
def lesson(mini_site):
    example = (CHECKOUT / "docs/lessons.md").read_text("utf-8").split("\n## ")[1]
    blocks = re.findall(r"(?ms)^```\w+ ?(\S*)\n(.*?)^```", example)
    return mini_site({name or "index.md": text for name, text in blocks})


def population(generation, rule="B3/S23", tiling="square", density=0.35, seed=1):
    board = Board(tiling, rule, "torus", (32, 18))
    board.fill_soup(density, seed)
    board.step(generation)
    return board.population


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_the_lesson_by_keyboard(page, lesson):
    page.goto(lesson)
    keys, board = page.keyboard, page.locator("#suppe life-board")
    rule, note = page.get_by_label("Regel"), board.locator(".note")
    for link in "HighLife", "Generation 1000":
        tab_to(page, page.get_by_role("link", name=link))
        keys.press("Enter")
    has(board, generation=1000, population=population(1000, "B36/S23"))
    expect(board.locator(".readout")).to_contain_text("Generation 1.000")
    expect(rule).to_have_value("B36/S23")

    tab_to(page, rule)
    keys.type("B3/X\n")
    expect(note).to_contain_text("Regel 'B3/X', Zeichen 4: erwartet wurde 'S' wie in B3/S23")
    expect(rule).to_have_attribute("aria-invalid", "true")
    has(board, generation=1000)
    keys.press("Control+a")
    keys.type("b2/s34\n")
    has(board, generation=0, population=population(0))
    expect(note).to_be_empty()
    for key in "Tab", "PageUp", "Tab", "ArrowDown":
        keys.press(key)
    # At once: the step must wait its turn, and fall on the new board.
    board.get_by_role("button", name="Schritt").press("Enter")
    has(board, generation=1, population=population(1, "B2/S34", "hexagonal", 0.45))

    task = page.locator("#blinken")
    verdict, check = task.locator(".verdict"), task.get_by_role("button", name="Prüfen")
    tab_to(page, task.locator(".stage"))
    has(task.locator("life-board"), python="ready")
    for key in "Space", "ArrowRight", "Space":
        keys.press(key)
    tab_to(page, check)
    keys.press("Enter")
    expect(verdict).to_have_text("Noch nicht. Das Muster stirbt in Generation 1 aus.")
    tab_to(page, task.locator(".stage"))
    for key in "ArrowRight", "Space":
        keys.press(key)
    expect(verdict).to_be_empty()
    expect(task.get_by_text("Gelöst")).to_be_hidden()
    tab_to(page, check)
    keys.press("Enter")
    expect(verdict).to_have_text("Geschafft! Das Muster ist ein Oszillator der Periode 2.")
    assert axe_violations(page) == []
    page.reload()
    expect(task.get_by_text("Gelöst")).to_be_visible()


def test_the_lesson_on_a_phone_and_on_paper(new_page, lesson):
    page = new_page(**PHONE)
    page.goto(lesson)
    soup, task = page.locator("#suppe life-board"), page.locator("#blinken")
    expect(soup.locator(".stage")).to_have_class(re.compile("drawn"))
    expect(page.get_by_role("link", name="HighLife")).to_have_css("color", "rgb(138, 28, 74)")
    for picture in ".poster", "canvas:not(.overlay)":
        assert soup.locator(picture).evaluate(LIVE_COLOUR) == "rgb(138, 28, 74)"
    soup.get_by_role("button", name="Neue Suppe").tap()
    page.get_by_role("link", name="Generation 1000").tap()
    has(soup, generation=1000, population=population(1000, seed=2))

    board, stage = task.locator("life-board"), task.locator(".stage")
    box = stage.bounding_box()
    tile = board.evaluate("board => board.camera.scale")
    assert tile > 28

    def tap(*columns):
        for column in columns:
            stage.tap(position={"x": box["width"] / 2 + column * tile, "y": box["height"] / 2})

    def press(*names):
        for name in names:
            task.get_by_role("button", name=name).tap()

    tap(0, 1)
    press("Schritt")
    has(board, generation=1, population=0)
    press("Zurücksetzen", "Zurücksetzen")
    has(board, generation=0, population=2)
    tap(-1)
    press("Schritt", "Prüfen")
    expect(task.get_by_text("Gelöst")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_text("Was geschieht").tap()
    page.emulate_media(media="print")
    expect(page.locator(":is(button, input, select, canvas, .solution):visible")).to_have_count(0)
    expect(page.locator(".poster:visible")).to_have_count(2)
    expect(page.get_by_text("acht lebende Nachbarn")).to_be_visible()


def test_a_dark_site_has_dark_posters_and_prints_light_ones(new_page, mini_site):
    page = new_page(color_scheme="light", java_script_enabled=False)
    page.goto(mini_site({"index.md": figure(), "site.toml": 'theme = "dark"'}))
    for media, dead in ("screen", (0x1B, 0x20, 0x28)), ("print", (0xF4, 0xF2, 0xEC)):
        page.emulate_media(media=media)
        poster = Image.open(io.BytesIO(page.locator(".poster").screenshot())).convert("RGB")
        assert max(poster.getcolors(1 << 24))[1] == dead


def test_a_new_rule_keeps_the_drawing_and_a_theme_overrules_the_reader(new_page, mini_site):
    text = "[acorn](#f?pattern=acorn&generation=50)\n\n"
    text += figure("f", pattern="block", controls="tap step rule tiling", tilings="cairo")
    page = new_page(color_scheme="dark")
    page.goto(mini_site({"index.md": text, "site.toml": 'theme = "light"'}))
    board, rule = page.locator("life-board"), page.get_by_label("Rule")
    board.locator(".stage").click(position={"x": 20, "y": 20})
    board.get_by_role("button", name="Step").click()
    has(board, generation=1, population=4)
    for picture in ".poster", "canvas:not(.overlay)":
        assert board.locator(picture).evaluate(LIVE_COLOUR) == "rgb(31, 79, 143)"
    for typed, note in ("B0/S/C3", "has B0"), (" ", "is empty"), ("B9/S0", "can never apply"):
        rule.fill(typed)
        rule.press("Enter")
        expect(board.locator(".note")).to_contain_text(note)
    has(board, generation=0, population=5)
    board.get_by_role("button", name="Step").click()
    has(board, generation=1, population=1)

    rule.fill("Life")
    rule.press("Enter")
    page.get_by_label("Tiling").select_option(label="Cairo pentagonal")
    page.get_by_role("link", name="acorn").click()
    acorn = Scene.from_fields({"rle": "bo$3bo$2o2b3o!"}).board()
    acorn.step(50)
    has(board, generation=50, population=acorn.population)
    expect(page.get_by_label("Tiling")).to_have_value("4.4.4.4")
