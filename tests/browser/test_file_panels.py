"""The explorer's panels for rules, patterns and files, sharing one page."""

import gzip
from io import BytesIO
from itertools import count
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from support.boards import drop, has
from support.browsers import axe_violations
from support.oversized import macrocell_bomb
from tilelife import read_pattern
from tilelife.drawing.palette import colour

GLIDER = "rle=bo$2bo$3o!"
HOSTILE = "<img src=x onerror=alert(1)>"
FOLLOW_LINK = """hash => {
  history.replaceState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange", { newURL: location.href }));
}"""
_visits = count(1)


@pytest.fixture(scope="module")
def shared_page(browser, mini_site):
    url = mini_site("---\nlayout: explorer\ntitle: Explorer\n---\n")
    context = browser.new_context(viewport={"width": 960, "height": 640})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.goto(url)
    expect(page.locator("#board")).to_have_attribute("data-state", "paused")
    yield page
    context.close()


class Explorer:
    def __init__(self, page):
        self.page, self.board = page, page.locator("#board")

    def visit(self, fragment, tab):
        """Follows a link, paused, and waits for the name that marks this visit."""
        name = f"visit-{next(_visits)}"
        self.page.evaluate(FOLLOW_LINK, f"#{fragment}&name={name}")
        expect(self.page.locator("#title")).to_contain_text(name)
        if not self.page.locator(f"#tab-{tab}").is_visible():
            self.page.click(f"[data-tab={tab}]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def expect(self, **data):
        has(self.board, **data)

    def saved(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def pick(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a file…")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


@pytest.fixture
def explorer(shared_page, problems):
    def on_console(message):
        problems.extend([message.text] * (message.type == "error"))

    def on_error(error):
        problems.append(str(error))

    shared_page.on("console", on_console)
    shared_page.on("pageerror", on_error)
    yield Explorer(shared_page)
    shared_page.remove_listener("console", on_console)
    shared_page.remove_listener("pageerror", on_error)


def live_pixels(image):
    """Allowing for a GIF's coarser colours."""
    live = ImageColor.getrgb(colour("live"))
    colours = image.convert("RGB").getcolors(2**20)
    return sum(
        n for n, rgb in colours if max(abs(a - b) for a, b in zip(rgb, live, strict=True)) < 12
    )


def test_a_rule_is_typed_named_or_toggled(explorer):
    page = explorer.page
    explorer.visit(GLIDER, "rule")
    text, names = page.get_by_role("textbox", name="Rule"), page.get_by_label("Named rules")
    page.get_by_label("Born with 6").press("Space")
    expect(text).to_have_value("B36/S23")
    expect(names).to_have_value("HighLife")
    expect(page.get_by_label("Born with 6")).to_be_focused()

    text.fill("B2y/S12")
    text.press("Enter")
    expect(page.locator("#rule-complaint")).to_contain_text("character 3: there is no 2y")
    expect(page.get_by_label("Born with 6")).to_be_checked()
    assert axe_violations(page) == []

    text.fill("345/2/4")
    text.press("Enter")
    expect(text).to_have_value("B2/S345/C4")
    expect(page.get_by_role("spinbutton", name="States")).to_have_value("4")

    names.select_option("Bosco")
    page.get_by_role("textbox", name="Born with").fill("30-45")
    page.keyboard.press("Enter")
    expect(text).to_have_value("R5,C2,S33-57,B30-45")
    explorer.expect(population=5)


def test_a_rule_that_lands_leaves_the_next_one_being_typed(explorer):
    explorer.visit(GLIDER, "rule")
    text = explorer.page.get_by_role("textbox", name="Rule")
    expect(text).to_have_value("B3/S23")
    text.fill("B36/S23")
    text.evaluate("text => { text.dispatchEvent(new Event('change')); text.value = 'B2/'; }")
    expect(explorer.page.get_by_label("Born with 6")).to_be_checked()
    assert text.input_value() == "B2/"
    text.fill("B2/S")
    text.press("Enter")
    expect(explorer.page.get_by_label("Named rules")).to_have_value("Seeds")


def test_each_shape_has_its_toggles_and_quick_ones_all_count(explorer):
    explorer.visit("tiling=kagome&reading=per-shape", "rule")
    hexagons = explorer.page.get_by_role("group", name="Hexagons, out of 12")
    hexagons.evaluate("row => [4, 5, 12].forEach(n => row.querySelectorAll('input')[n].click())")
    rule = explorer.page.get_by_role("textbox", name="Rule")
    expect(rule).to_have_value("3:B3/S23;6:B3,4,5,12/S2,3")


def test_the_library_opens_and_adds_patterns(explorer):
    page = explorer.page
    explorer.visit(GLIDER, "patterns")
    page.get_by_role("button", name="Gosper glider gun Makes").click()
    explorer.expect(population=36, generation=0)
    assert axe_violations(page) == []
    explorer.press("Add to the board: Block")
    explorer.board.locator(".stage").click(position={"x": 120, "y": 130})
    explorer.expect(population=40)


def test_a_tiling_offers_a_rule_with_a_glider(explorer):
    explorer.visit("tiling=kagome&rule=B1/S", "patterns")
    expect(explorer.page.get_by_text("Ships from our search")).to_be_visible()
    expect(explorer.page.get_by_text("On other tilings (26)")).to_be_visible()
    explorer.press("A rule with a glider")
    explorer.expect(state="running")
    explorer.page.click("[data-tab=study]")
    explorer.press("Identify")
    expect(explorer.page.locator(".identity")).to_contain_text("A spaceship of period")


def test_a_picked_file_brings_its_board_and_its_name_stays_text(explorer):
    explorer.visit(GLIDER, "patterns")
    text = f"#N {HOSTILE}\r\n  x = 3, y = 2, rule = B2 / S34H:T9,8\r\n  3o$obo2o!"
    explorer.pick("hex.rle.gz", gzip.compress(text.encode("utf-8-sig")))
    explorer.expect(population=7)
    expect(explorer.page.locator("#title")).to_contain_text(HOSTILE)
    explorer.page.wait_for_url(lambda url: "tiling=6.6.6" in url and "surface=torus" in url)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: b"x = 3, y = 3\nbo$2bz!", "bad.rle: Line 2, column 6: unexpected 'z'"),
        (lambda: b"999999999999o!", "the limit is 2,000,000"),
        (lambda: macrocell_bomb(60).encode(), "the limit is 2,000,000"),
        (lambda: b"", "The pattern is empty"),
    ],
)
def test_a_bad_file_leaves_the_board_alone(explorer, data, message):
    explorer.visit(GLIDER, "patterns")
    explorer.pick("bad.rle", data())
    expect(explorer.page.locator("#open-complaint")).to_contain_text(message)
    explorer.expect(population=5)


def test_a_dropped_file_opens(explorer):
    explorer.visit(GLIDER, "patterns")
    drop(explorer.page, "blinker.lif", "#Life 1.06\n0 0\n1 0\n2 0")
    explorer.expect(population=3)


def test_typed_text_opens_under_another_rule(explorer):
    page = explorer.page
    explorer.visit(GLIDER, "patterns")
    page.get_by_text("Type or edit a pattern").click()
    page.get_by_role("textbox", name="Pattern").fill("x=3,y=2,rule=HighLifeSuper\n2AB$2AB!")
    explorer.press("Open")
    expect(page.locator("#open-complaint")).to_contain_text("give HighLife as the rule")
    page.get_by_label("Run it under").fill("Life")
    explorer.press("Open")
    explorer.expect(population=4)
    expect(page.locator("#open-complaint")).to_be_empty()


def test_an_identity_goes_when_the_pattern_does(explorer):
    answer = explorer.page.locator(".identity")
    explorer.visit(GLIDER, "study")
    explorer.press("Identify")
    expect(answer).to_contain_text("period 4, with shift (1, -1) and speed c/4 diagonal")
    explorer.expect(generation=0)
    explorer.visit("rule=B34/S34&surface=torus&size=512x512&soup=0.4", "study")
    expect(answer).to_be_empty()
    explorer.press("Identify")
    explorer.press("Stop")
    expect(answer).to_contain_text("Stopped after")


@pytest.mark.parametrize(
    "fragment",
    [
        "tiling=cairo&rule=B346/S23&surface=klein&size=6x5&soup=0.4&view=0,0,30",
        "tiling=hat&level=2&soup=0.4&view=0,0,70",
        "tiling={7,3}&level=3&rule=B2/S34&soup=0.4&view=0,0,2",
    ],
)
def test_every_export_shows_the_board(explorer, fragment):
    page = explorer.page
    explorer.visit(fragment, "share")
    population = int(explorer.board.get_attribute("data-population"))
    saved = explorer.saved("Save RLE")
    assert read_pattern(saved).board().population == population
    explorer.press("Copy RLE")
    expect(page.get_by_text("The pattern is copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == saved.decode()

    assert live_pixels(Image.open(BytesIO(explorer.saved("Save PNG")))) > 1000
    paths = ElementTree.fromstring(explorer.saved("Save SVG")).iter()
    assert (
        sum(p.get("d").count("M") for p in paths if p.get("fill") == colour("live"))
        > population / 2
    )

    page.get_by_label("Frames").fill("3")
    gif = Image.open(BytesIO(explorer.saved("Record a GIF")))
    areas = [gif.seek(frame) or live_pixels(gif) for frame in range(gif.n_frames)]
    assert len(set(areas)) == 3
    assert min(areas) > 100
    explorer.expect(generation=0, population=population)


def test_a_cut_off_file_opens_with_a_warning_that_goes_with_it(explorer):
    explorer.visit(GLIDER, "patterns")
    warnings = explorer.page.locator("#warnings")
    explorer.pick("cut.rle", b"x = 3, y = 3\nbo$2bo$o")
    expect(warnings).to_contain_text("may be cut off")
    expect(warnings).to_be_visible()
    explorer.visit(GLIDER, "patterns")
    expect(warnings).to_be_hidden()


def test_identify_takes_the_selection_and_names_it(explorer):
    explorer.visit(GLIDER, "study")
    explorer.page.keyboard.press("Control+a")
    explorer.press("Identify")
    expect(explorer.page.locator(".identity")).to_contain_text("Selection only. A spaceship")
    expect(explorer.page.locator(".particulars")).to_contain_text("glider (xq4_153)")
