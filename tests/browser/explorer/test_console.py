"""The Python tab and its editor, on the real Pyodide."""

import pytest
from playwright.sync_api import expect

from support.explorer import ExplorerPage

GLIDER = "bo$2bo$3o!"


class ConsoleTab:
    def __init__(self, explorer):
        self.explorer, self.page = explorer, explorer.page
        explorer.open_tab("Python")
        self.tab = self.page.locator("#tab-python")
        self.box = self.tab.get_by_role("textbox", name="Python code")
        self.output = self.tab.locator("output")
        self.status = self.tab.locator(".row [role=status]")

    def highlighted(self):
        self.box.focus()
        expect(self.tab.locator(".cm-content")).to_be_focused()
        return self

    def start(self, source):
        self.box.fill(source)
        self.box.press("Shift+Enter")

    def run(self, source):
        self.start(source)
        expect(self.output).not_to_have_attribute("aria-busy", "true")
        return self.output.text_content()


@pytest.fixture
def console(explorer):
    explorer.visit(rle=GLIDER)
    return ConsoleTab(explorer).highlighted()


def test_a_run_is_one_undo_and_looking_is_none(explorer, console):
    before = explorer.cells()
    assert console.run("print('<b>'); board.step(4); board.set_cells([(9, 9, 0)])") == "<b>\n"
    explorer.expect(generation=4, population=6)
    stamp = explorer.board.evaluate("board => board.answer.status.revision")
    assert console.run("board.generation, board.population") == "(4, 6)"
    assert "line 2" in console.run("board.clear()\n1 / 0")
    explorer.settle()
    assert explorer.board.evaluate("board => board.answer.status.revision") == stamp
    explorer.button("Undo").click()
    explorer.expect(generation=0)
    assert explorer.cells() == before


def test_another_board_comes_from_the_sites_tilings(explorer, console):
    source = "board = tilelife.Board('3.4.6.4'); board.set_cells([(0, 0, 1)])"
    assert console.run(source) == ""
    explorer.wait_for_address("tiling=3.4.6.4")
    assert "set_cells" not in explorer.page.url
    explorer.button("Undo the run").click()
    explorer.expect(population=5)
    explorer.visit(tiling="penrose-rhomb", level="endless", soup="0.4", soup_size="6x6")
    assert console.run("board.step(3); board.population") == str(explorer.number("population"))
    explorer.expect(generation=3)


def test_typing_is_no_command_and_tab_leads_on(explorer, console):
    console.box.fill("")
    explorer.page.keyboard.type("for n in b:\nr = 5")
    explorer.press("Control+a", "Control+c", "Control+v", "ArrowLeft", "Tab")
    expect(explorer.button("Run")).to_be_focused()
    expect(console.tab.locator("textarea")).to_have_value("for n in b:\n    r = 5")
    expect(console.tab.locator(".cm-line .k")).to_have_text(["for", "in"])
    explorer.expect(generation=0, population=5, state="paused")
    expect(explorer.page.locator("#selection")).to_be_hidden()


def test_a_playing_board_waits_and_stop_loses_nothing(explorer, console):
    explorer.button("Play").click()
    console.start("print(board.generation); board.clear()\nwhile True: pass")
    expect(console.output).not_to_be_empty()
    explorer.settle()
    lent = int(console.output.text_content())
    explorer.expect(generation=lent)
    explorer.button("Pause").click()
    explorer.button("Step").click()
    explorer.expect(generation=lent + 1)
    console.tab.get_by_role("button", name="Stop").click()
    expect(console.status).to_have_text("Stopped. The board is unchanged.")
    assert console.run("board.generation, board.population") == f"({lent + 1}, 5)"


def test_the_editor_comes_late_or_never_and_code_survives_a_reload(
    new_page, explorer_url, problems
):
    page, asked = new_page(), []
    page.route("**/codemirror-*", lambda route: route.abort())
    console = ConsoleTab(ExplorerPage(page, explorer_url, {"rle": GLIDER}))
    console.start("board.clear()\nwhile True: pass")
    console.tab.get_by_role("button", name="Stop").click()
    expect(console.status).to_contain_text("Stopped")
    console.box.fill("draft = 12")
    page.reload()
    console = ConsoleTab(explorer := ExplorerPage(page))
    page.unroute("**/codemirror-*")
    page.route("**/codemirror-*", lambda route: asked.append(route))
    with page.expect_request("**/codemirror-*"):
        console.box.click()
    explorer.press("End", "ArrowLeft", "3")
    asked[0].continue_()
    expect(console.tab.locator(".cm-content")).to_be_focused()
    page.keyboard.type("4")
    expect(console.box).to_have_text("draft = 1342")
    explorer.button("board.clear() while True: pass").click()
    expect(console.box).to_contain_text("while True")
    expect(explorer.button("draft = 1342")).to_be_visible()
    explorer.expect(population=5)
    problems[:] = [problem for problem in problems if "codemirror-" not in problem]
