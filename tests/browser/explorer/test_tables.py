"""Rule tables in the explorer and in an author's figures."""

import pytest
from playwright.sync_api import expect

from support.boards import has
from support.explorer import ExplorerPage
from support.sources import figure
from support.tables import DRIFT

DOT = "x = 1, y = 1, rule = Drift\nA!"
DROP_ALL = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def title(explorer):
    yield explorer.page.locator("#title")
    explorer.page.evaluate("localStorage.clear()")


def test_a_table_comes_with_its_pattern_or_after_it(explorer, title):
    explorer.visit(rle="3o!", colour="shape")
    explorer.drop("dot.rle", DOT.replace("Drift", "Later"))
    expect(explorer.message).to_contain_text("Later.rule was looked for among the files dropped")
    explorer.drop("Later.rule", DRIFT.replace("Drift", "Later").replace("1,2\n", "1,7\n"))
    expect(explorer.message).to_contain_text("Later.rule, line 10: a state must be from 0 to 2")
    expect(title).to_contain_text("B3/S23")
    explorer.paste(DRIFT.replace("Drift", "Later"))
    explorer.expect(population=1)
    expect(title).to_contain_text("Later")
    explorer.page.evaluate(DROP_ALL, [["two.rle", DOT.replace("A!", "AB!")], ["Drift.rule", DRIFT]])
    explorer.expect(population=2)
    assert explorer.colours_at((0.5, 0.5), (1.5, 0.5)) == ["#c81e5a", "#14a03c"]

    explorer.page.get_by_role("radio", name="State 1: <b>tick</b>").click()
    explorer.press(".")
    expect(explorer.page.locator("#ink .name")).to_have_text("tock")
    explorer.drag((0.5, 1.5))
    assert explorer.colours_at((0.5, 1.5)) == ["#14a03c"]


def test_a_table_outlasts_a_reload_and_travels_in_a_link(new_page, explorer_url):
    explorer = ExplorerPage(new_page(), explorer_url, {"rle": "o!"})
    explorer.drop("Drift.rule", DRIFT)
    explorer.wait_for_address("table=")
    link = explorer.page.url
    explorer.visit(rle="2o!", rule="Life")
    explorer.page.reload()
    explorer.wait_until_open()
    explorer.open_tab("Rule")
    explorer.button("Drift").click()
    expect(explorer.page.locator("#title")).to_contain_text("Drift")

    friend = ExplorerPage(new_page(), link)
    friend.stage.focus()
    friend.press(" ")
    assert friend.colours_at((1.5, 0.5)) == ["#14a03c"]


def test_an_authors_table_is_fetched_when_its_figure_needs_it(page, mini_site):
    text = "# Tables\n\n" + figure("dot", pattern="dot", controls="step clear")
    url = mini_site({"index.md": text, "patterns/dot.rle": DOT, "rules/Drift.rule": DRIFT})
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    board = page.locator("life-board")
    page.get_by_role("button", name="Clear").click()
    has(board, population=0)
    assert board.evaluate("board => board.look.palette.tile(2)") == "#14a03c"
    assert [sum(part in url for url in asked) for part in ("/Drift-", "/tables-")] == [1, 1]


def test_a_table_inside_a_pattern_runs_in_a_figure_and_outlasts_a_reload(
    new_page, mini_site, explorer_url
):
    # Under the Life that we know, the dot would die.
    text = f"{DOT}\n{DRIFT}".replace("Drift", "Life")
    explorer = ExplorerPage(new_page(), explorer_url, {"rle": "3o!"})
    explorer.drop("dot.rle", text)
    explorer.wait_for_address("table=")
    explorer.page.reload()
    explorer.wait_until_open()
    explorer.stage.focus()
    explorer.press(" ")
    assert explorer.colours_at((1.5, 0.5)) == ["#14a03c"]

    page, source = new_page(), "# Tables\n\n" + figure("dot", pattern="dot", controls="step clear")
    page.goto(mini_site({"index.md": source, "patterns/dot.rle": text}))
    board = page.locator("life-board")
    page.get_by_role("button", name="Step").click()
    has(board, generation=1, population=1)
    page.get_by_role("button", name="Clear").click()
    has(board, population=0)
    assert board.evaluate("board => board.look.palette.tile(2)") == "#14a03c"
