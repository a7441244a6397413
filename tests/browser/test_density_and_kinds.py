from playwright.sync_api import expect

from support.browsers import axe_violations
from support.sources import figure

# 144 tiles. Under this rule they all die at once.
FULL = {"tiling": "3.3.3.3.6", "surface": "torus", "size": "4x4", "soup": 1, "rule": "B/S"}
PAINTS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const counts = new Map();
  for (const pixel of new Uint32Array(data.buffer)) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  return [...counts.values()].filter((count) => count > data.length / 4 / 20).length;
}"""


def test_a_board_shows_its_density_and_kinds_beside_a_chart(page, mini_site):
    board = figure("b", **FULL, colour="kind", show="density", stop=4)
    bars = figure("c", kind="plot", data="a.csv", marks="bars")
    page.goto(mini_site({"index.md": board + bars, "a.csv": "x,y,z\na,1,2\nb,3,4\n"}))
    readout = page.locator(".readout")
    expect(readout).to_have_text("generation 0 · 100.0% alive")
    expect(page.locator(".curve")).to_contain_text("density, up to 100.0%")
    canvas = page.locator(".stage canvas").first.element_handle()
    page.wait_for_function(f"canvas => ({PAINTS})(canvas) === 3", arg=canvas)
    page.get_by_role("button", name="Step").click()
    expect(readout).to_have_text("generation 1 · 0.0% alive")

    page.get_by_text("Table").click()
    expect(page.get_by_role("cell")).to_have_text(["1", "2", "3", "4"])
    assert axe_violations(page) == []
