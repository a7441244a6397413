import pytest
from playwright.sync_api import expect

import tilelife
from support.workbench import BRICKS, GLIDER, SCENES


def test_the_tile_painted_is_the_polygon_under_the_pointer(explorer):
    tiling = tilelife.tiling("3.12.12")
    tile = 0, 0, tiling.sides.index(12)
    (x, y), (cx, cy) = tiling.polygon(tile)[0], tiling.centre(tile)
    # This near its corner, a triangle's centre is closer than the dodecagon's own.
    point = x + (cx - x) * 0.06, y + (cy - y) * 0.06
    explorer.visit(tiling="3.12.12", view="0,0,12")
    explorer.drag(point)
    assert explorer.cells() == {tile: 1}
    expect(explorer.page.locator("#pointed")).to_have_text(
        "Live dodecagon, 0 of 12 neighbours alive: it dies"
    )


def test_a_quick_drag_leaves_no_gaps_and_is_undone_whole(explorer):
    centre = tilelife.tiling("square").centre
    explorer.visit(tiling="square", view="0,0,30")
    explorer.drag(centre((-9, 0, 0)), centre((9, 0, 0)))
    line = {(i, 0, 0): 1 for i in range(-9, 10)}
    assert explorer.cells() == line
    explorer.button("Erase").click()
    explorer.drag(centre((0, 3, 0)), centre((0, -3, 0)))
    explorer.expect(population=18)
    explorer.press("Control+z")
    assert explorer.cells() == line
    explorer.press("Control+z")
    explorer.expect(population=0)
    explorer.button("Redo").click()
    explorer.expect(population=19)


def test_the_wheel_zooms_about_the_pointer_and_the_right_button_pans(explorer):
    explorer.visit(rle=GLIDER, view="0,0,30")
    (place,) = explorer.on_screen((5, 5))
    explorer.page.mouse.move(*place)
    explorer.page.mouse.wheel(0, -200)
    explorer.settle()
    assert explorer.on_screen((5, 5))[0] == pytest.approx(place, abs=1)
    x, y, scale = explorer.camera()
    assert scale > explorer.stage.bounding_box()["height"] / 25
    explorer.drag((1, 1), (4, 1), button="right")
    assert explorer.camera() == pytest.approx([x - 3, y, scale], abs=0.1)
    explorer.expect(population=5)


def test_select_turn_copy_and_paste_with_a_preview(explorer):
    explorer.visit(rle="3o!", view="0,0,30")
    row = explorer.cells()
    explorer.button("Select").click()
    explorer.drag((-2, 3), (5, -4))
    explorer.button("Turn clockwise").click()
    explorer.settle()
    column = explorer.cells()
    assert len({i for i, _, _ in row}) == len({j for _, j, _ in column}) == 3

    explorer.press("Control+x")
    explorer.expect(population=0)
    expect(explorer.message).to_contain_text("Cut the selection")
    assert "o$o$o!" in explorer.page.evaluate("navigator.clipboard.readText()")
    explorer.press("Control+v")
    expect(explorer.button("Place")).to_be_visible()
    explorer.expect(population=0)
    explorer.drag((-7.5, 5.5))
    assert set(explorer.cells()) == {
        tilelife.tiling("square").tile_at((-7.5, y)) for y in (4.5, 5.5, 6.5)
    }


def test_tiles_can_be_edited_by_keyboard_alone(explorer):
    explorer.visit(tiling="square", view="0.5,0.5,30")
    explorer.press("ArrowRight", "p", "ArrowRight", "p", "ArrowRight", "p", "ArrowUp", "ArrowLeft")
    explorer.expect(population=3)
    expect(explorer.page.locator(".spoken")).to_contain_text("3 of 8 neighbours alive: it is born")
    explorer.press("Shift+ArrowDown", "Shift+ArrowLeft", "Delete")
    explorer.expect(population=1)


def test_a_pattern_from_a_forum_opens_on_its_own_tiling_and_stays_text(explorer):
    explorer.visit(**SCENES["plane"])
    explorer.paste(f"  #N <img src=x>\r\n  #C <b>bold</b>\r\n  {GLIDER}\r\nNice, isn't it?")
    explorer.expect(population=5)
    expect(explorer.page.locator("#title b")).to_have_text("<img src=x>")
    expect(explorer.page.locator("#about p")).to_contain_text("<b>bold</b>")
    explorer.paste("999999999999o!")
    expect(explorer.message).to_contain_text("limit")
    explorer.expect(population=5)
    explorer.press("Control+z")
    explorer.wait_for_address("tiling=3.4.6.4")


def test_a_dropped_tiling_takes_the_drawing(explorer):
    explorer.visit(rle=GLIDER)
    explorer.drop("bricks.json", BRICKS)
    explorer.wait_for_address("own=")
    assert explorer.number("population") > 0


@pytest.mark.parametrize("scene", ["patch", "disc"])
def test_a_patch_can_be_painted_and_undone(explorer, scene):
    fields = SCENES[scene] | {"soup": "0"}
    patch = tilelife.patch(fields["tiling"], int(fields["level"]))
    explorer.visit(**fields)
    explorer.drag(patch.centre(3))
    assert explorer.cells() == {3: 1}
    explorer.press("Control+z")
    explorer.expect(population=0)


def test_a_pasted_rule_or_catagolue_address_is_taken_and_a_refused_text_is_kept(explorer):
    explorer.visit(tiling="cairo")
    expect(explorer.page.locator("#empty")).to_be_visible()
    explorer.paste(" b36 / s23\n")
    expect(explorer.page.locator("#title")).to_contain_text("B36/S23")
    explorer.paste("https://catagolue.hatsya.com/object/xq4_153/b3s23")
    explorer.expect(population=5)
    expect(explorer.page.locator("#empty")).to_be_hidden()
    marked = "x = 2, y = 2, rule = HighLifeSuper\n2A$2A!"
    explorer.paste(marked)
    expect(explorer.message).to_contain_text("in the Patterns tab")
    expect(explorer.page.locator("#tab-patterns textarea")).to_have_value(marked)
    explorer.expect(population=5)


def test_a_rule_with_history_runs_and_its_trace_is_blue(explorer):
    explorer.visit(tiling="cairo")
    explorer.paste("x = 3, y = 3, rule = B/SHistory\n3A$3A$3A!")
    explorer.go_to("2")
    explorer.expect(generation=2, population=9)
    assert set(explorer.cells().values()) == {2}
    blue, _ = tilelife.parse_rule("B/SHistory").state_colours[2]
    assert explorer.colours_at((1.5, -0.5)) == [blue]
