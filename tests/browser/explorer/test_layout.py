from playwright.sync_api import expect

from support.browsers import axe_violations
from support.explorer import ExplorerPage

TABS = ("Board", "Rule", "Patterns", "Study", "View", "Share", "Python")
OVERFLOW = """[document.documentElement, ...document.querySelectorAll('.tab, .bar')]
  .filter(element => element.scrollWidth > element.clientWidth).map(element => element.className)"""


def test_axe_finds_nothing_in_any_tab_or_in_the_help(explorer):
    explorer.visit(tiling="3.4.6.4", surface="torus", size="4x4", soup="0.3")
    explorer.press("Control+a")
    for tab in TABS:
        explorer.open_tab(tab)
        explorer.settle()
        assert axe_violations(explorer.page) == []
    explorer.button("Help").click()
    expect(explorer.page.get_by_role("dialog")).to_contain_text("Turn clockwise")
    assert axe_violations(explorer.page) == []
    explorer.button("Close").click()


def test_on_a_dark_phone_fingers_draw_and_pinch_and_everything_fits(new_page, explorer_url):
    page = new_page(viewport={"width": 360, "height": 700}, has_touch=True, color_scheme="dark")
    explorer = ExplorerPage(page, explorer_url, {"tiling": "kagome", "rule": "B3/S2x"})
    expect(explorer.message).to_contain_text("This link could not be opened")
    explorer.visit(tiling="kagome")
    session = page.context.new_cdp_session(page)

    def touch(*moments):
        for kind, fingers in zip(("Start", "Move", "End"), (*moments, []), strict=True):
            points = [{"x": x, "y": 300, "id": n} for n, x in enumerate(fingers)]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
        explorer.settle()

    _, _, scale = explorer.camera()
    touch([150, 210], [120, 240])
    assert round(explorer.camera()[2] / scale, 2) == 2
    explorer.expect(population=0)
    touch([100], [260])
    assert explorer.number("population") > 3

    for tab in TABS:
        explorer.open_tab(tab)
        explorer.settle()
        assert page.evaluate(OVERFLOW) == []
    assert axe_violations(page) == []
