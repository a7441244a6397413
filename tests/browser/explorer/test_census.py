from playwright.sync_api import expect


def test_the_census_lists_the_ash_and_each_object_opens(explorer):
    explorer.visit(rle="b2o$2o$bo!")
    explorer.open_tab("Study")
    explorer.button("Census").dblclick()
    rows = explorer.page.locator(".census li")
    expect(rows).to_have_count(7)
    expect(rows.first).to_contain_text("xs4_33")
    expect(rows.first.locator(".how-many strong")).to_have_text("8")
    assert rows.first.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    explorer.expect(generation=0, population=5)
    rows.filter(has_text="loaf").get_by_role("button").click()
    explorer.expect(population=7)
    expect(rows).to_have_count(7)


def test_a_thousand_soups_are_counted(explorer):
    explorer.visit(tiling="square")
    explorer.open_tab("Study")
    explorer.button("Count 1,000 soups").click()
    expect(explorer.page.get_by_text("1,000 soups left")).to_be_visible(timeout=120_000)
    expect(explorer.page.locator(".census li").first).to_contain_text("xs4_33")


def test_soups_are_counted_until_stopped_and_a_name_can_be_pasted(explorer):
    explorer.visit(tiling="3.6.3.6")
    explorer.open_tab("Study")
    explorer.button("Count 1,000 soups").click()
    expect(explorer.page.get_by_text("Counted").filter(has_not_text=" 0 ")).to_be_visible()
    explorer.press("Escape")
    name = explorer.page.locator(".census code").first.text_content()
    explorer.visit(tiling="square")
    expect(explorer.page.locator(".census li")).to_have_count(0)
    explorer.paste(name)
    explorer.wait_for_address("tiling=3.6.3.6")
    assert explorer.number("population") > 0
    explorer.paste("p4-5-6306887b")
    explorer.expect(population=5)
