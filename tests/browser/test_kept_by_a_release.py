"""What release 98073a1 left in a reader's browser is still there for them."""

import json

from playwright.sync_api import expect

from support.boards import has
from support.explorer import ExplorerPage
from support.sources import CHECKOUT

SAVED = CHECKOUT / "tests/releases/98073a1"
RESTORE = """kept => {
  for (const [storage, items] of Object.entries(kept)) Object.assign(window[storage], items);
}"""


def test_drawings_successes_and_tables_come_back(page, origin, mini_site):
    url = mini_site(SAVED / "article")
    kept = (SAVED / "browser.json").read_text("utf-8")
    page.goto(url + "404.html")
    page.evaluate(RESTORE, json.loads(kept.replace("/kept/", "/" + url.removeprefix(origin))))

    page.goto(url)
    has(page.locator("#tafel life-board"), population=6)
    page.locator(".exercise").scroll_into_view_if_needed()
    has(page.locator(".exercise life-board"), population=3)
    expect(page.locator(".exercise .solved")).to_be_visible()

    explorer = ExplorerPage(page, url + "explorer/", {"rle": "A!", "rule": "Kept"})
    explorer.stage.focus()
    explorer.press(" ")
    assert explorer.colours_at((1.5, 0.5)) == ["#14a03c"]
