"""The zoo, the explorer's finder and curves, and the essay's curves, on the real Pyodide."""

import re

from playwright.sync_api import expect

from support.browsers import axe_violations
from support.explorer import ExplorerPage
from tilelife.analysis.growers.zoo import growers_on
from tilelife.analysis.ships.zoo import finds_on
from tilelife.live.curves import of_fields


def names(page):
    return page.locator(".zoo").first.locator(".cards > li:visible [data-fact=name]")


def test_the_zoo_deals_a_tilings_ships_and_opens_one_in_the_explorer(page, site):
    page.goto(f"{site}zoo/")
    first = page.locator(".cards life-board").first
    first.scroll_into_view_if_needed()
    expect(first).to_have_attribute("data-generation", re.compile(r"[1-9]"))
    page.get_by_role("button", name="Stop all figures").click()
    page.locator("summary").first.click()
    assert axe_violations(page) == []

    finds = finds_on("3.3.3.3.3.3")
    search, menu = page.get_by_role("searchbox").first, page.get_by_label("Tiling").first
    search.fill("cairo")
    expect(menu.locator("option")).to_have_text(["1 match", re.compile("Cairo")])
    search.press("Enter")
    expect(names(page).first).to_have_text(finds_on("V3.3.4.3.4")[0].ship.form.name)
    search.fill("")
    menu.select_option("3.3.3.3.3.3")
    expect(names(page)).to_have_text([find.ship.form.name for find in finds[:12]])
    page.get_by_role("button", name="Next ships").click()
    expect(names(page)).to_have_text([find.ship.form.name for find in finds[12:24]])
    population = str(len(finds[12].ship.form.cells))
    expect(first).to_have_attribute("data-population", population)

    page.locator(".cards a.open").first.click()
    expect(page.locator("#board")).to_have_attribute("data-state", "running")
    assert page.locator("#board").evaluate("board => board.geometry.rule") == finds[12].ship.rule


def test_the_zoo_deals_growers_and_the_explorer_plays_and_identifies_a_gun(page, site):
    growers = growers_on("3.3.3.4.4")[:12]
    page.goto(f"{site}zoo/#growers=3.3.3.4.4")
    shelf = page.locator(".zoo").last
    expect(shelf.locator("li:visible [data-fact=name]")).to_have_text([it.name for it in growers])
    shelf.locator("a.open").first.click()
    expect(page.locator("#board")).to_have_attribute("data-state", "running")
    page.click("[data-tab=study]")
    page.get_by_role("button", name="Identify").click()
    # Identify shares the worker with a board that is playing, and the cores with other tests.
    expect(page.locator(".identity")).to_contain_text(
        f"A gun of period {growers[0].source_period}.", timeout=180_000
    )


def test_the_zoo_reads_without_scripts_on_a_phone(new_page, site):
    page = new_page(java_script_enabled=False, viewport={"width": 360, "height": 700})
    page.goto(f"{site}zoo/")
    assert names(page).first.inner_text() == finds_on("4.4.4.4")[0].ship.form.name
    page.locator("summary").nth(2).click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_explorer_finds_a_glider_stops_when_asked_and_draws_curves(page, site):
    explorer = ExplorerPage(page, f"{site}explorer/", {"tiling": "cairo", "rule": "B346/S23"})
    page.click("[data-tab=study]")
    explorer.button("Find a glider here").click()
    explorer.button("Open: period 48, 9 tiles").click()
    expect(explorer.board).to_have_attribute("data-state", "running")
    expect(explorer.button("Find another")).to_be_visible()

    explorer.visit(tiling="square", rule="B/S")
    explorer.button("Find a glider here").click()
    expect(page.locator("#task")).to_contain_text("soups")
    explorer.button("Stop").click()
    expect(page.get_by_text(re.compile(r"No ship in [\d,]+ soups"))).to_be_visible()

    explorer.visit(tiling="square", rule="B2/S/C3")
    explorer.button("Find a glider here").click()
    expect(explorer.message).to_contain_text("two-state")

    explorer.visit(tiling="square", rule="B3/S23")
    page.click("[data-tab=rule]")
    expect(page.locator(".curves .key b")).to_have_text([f"{140 / 512:.3f}", f"{1624 / 512:.2f}"])
    assert axe_violations(page) == []


def test_the_curves_follow_what_is_typed(page, mini_site):
    page.goto(mini_site(":::figure typed\nkind: curves\n\nCurves.\n:::\n"))
    page.get_by_label("Tiling").select_option("3.4.6.4")
    page.get_by_role("textbox", name="Rule").fill("B34/S2")
    curves = of_fields({"tiling": "3.4.6.4", "rule": "B34/S2"})
    expect(page.locator(".key b")).to_have_text([curves["weight"], curves["sensitivity"]])
    page.get_by_role("textbox", name="Rule").fill("B3/Q")
    expect(page.locator(".refusal")).not_to_be_empty()
