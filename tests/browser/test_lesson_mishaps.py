"""A lesson on a small screen, on paper, in a frame and on a slow line."""

import threading

import pytest
from playwright.sync_api import expect

from support.boards import has
from support.browsers import QuietHandler, static_host
from support.sources import figure

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LESSON = """
:::exercise wide
goal: still-life
rle: 2o18b2o$2o18bo!
span: 24
solution: 2o18b2o$2o18b2o!

Mend it.
:::

:::details What is the question?
The answer.
:::

**[Bold](https://example.org/bold)**

| [Cell](https://example.org/cell) |
|---|
| 1 |
"""
PAGES = {
    "index.md": LESSON + "\n" + figure("rim", tiling="penrose-rhomb", level=3, soup=0.5),
    "linked.md": figure("one", "[Here](#one?generation=4), [there](#two?generation=8).")
    + figure("two"),
}


@pytest.fixture(scope="module")
def small_site(mini_site):
    return mini_site(PAGES)


def test_on_a_phone_and_on_paper(new_page, small_site):
    page = new_page(**PHONE)
    page.goto(small_site)
    task = page.locator("#wide")
    board, stage = task.locator("life-board"), task.locator(".stage")
    has(board, python="ready")
    left, _, right, _ = board.evaluate("board => board.ask('extent')")
    view = board.evaluate("board => board.camera.rect")
    assert view[0] < left and right < view[2]

    def press(*names):
        for name in names:
            task.get_by_role("button", name=name).tap()

    stage.tap(position={"x": 150, "y": 20})
    press("Step", "Step")
    stage.tap(position={"x": 150, "y": 20})
    press("Step", "Reset")
    has(board, generation=2, population=9)
    press("Reset")
    has(board, generation=0, population=8)
    press("Reset")
    has(board, generation=0, population=7)

    rim = page.locator("#rim")
    rim.get_by_role("button", name="Step").tap()
    message, picture = rim.get_by_text("reached the rim"), rim.locator(".stage")
    expect(message).to_be_visible()
    assert message.bounding_box()["y"] > sum(map(picture.bounding_box().get, ("y", "height")))
    rim.get_by_role("button", name="Dismiss").tap()
    rim.get_by_role("button", name="Step").tap()
    has(rim.locator("life-board"), generation=2)
    expect(message).to_have_count(0)

    task.locator(".solved").evaluate("badge => badge.hidden = false")
    page.set_viewport_size({"width": 660, "height": 980})
    page.emulate_media(media="print")
    expect(page.get_by_text("What is the question?")).to_be_visible()
    expect(page.get_by_text("The answer.")).to_be_hidden()
    expect(task.get_by_text("Solved")).to_be_hidden()
    assert task.bounding_box()["height"] < 980 / 3
    for name in "Bold", "Cell":
        after = page.get_by_text(name).evaluate("it => getComputedStyle(it, '::after').content")
        assert f"example.org/{name.lower()}" in after


def test_links_in_an_embedded_caption_drive_their_figures(page, small_site):
    page.goto(f"{small_site}linked/embed-one.html")
    page.get_by_role("link", name="Here", exact=True).click()
    has(page.locator("life-board"), generation=4)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="there").click()
    has(opened.value.locator("#two life-board"), generation=8)
    expect(opened.value).to_have_url(f"{small_site}linked/#two")


def test_python_is_given_up_only_when_nothing_arrives(page, small_site, origin, hosted_folder):
    allowed = threading.Semaphore(0)

    class Trickle(QuietHandler):
        def copyfile(self, source, output):
            while self.path.endswith(".wasm") and allowed.acquire(timeout=60):
                output.write(source.read(100_000))
            super().copyfile(source, output)

    page.clock.install()
    with static_host(hosted_folder, Trickle) as slow:
        page.add_init_script("""{
          const Plain = Worker;
          window.heard = 0;
          Worker = class extends Plain {
            constructor(...given) {
              super(...given);
              this.addEventListener("message", () => heard++);
            }
          };
        }""")
        page.goto(small_site.replace(origin, slow))
        board = page.locator("#wide life-board")
        has(board, python="loading")
        for _ in range(3):
            before = page.evaluate("heard")
            allowed.release()
            page.wait_for_function("before => heard > before", arg=before)
            page.clock.fast_forward(70_000)
        has(board, python="loading")
        page.wait_for_timeout(300)
        page.clock.fast_forward(121_000)
        expect(board.get_by_role("status")).to_contain_text("Nothing arrived for 120 seconds")
        allowed.release(1000)
