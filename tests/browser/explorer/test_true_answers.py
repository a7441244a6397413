"""Nothing on the page outlives the board that it is about, and no message hides another."""

from playwright.sync_api import expect

from support.wanderer import GUN, TABLE
from support.workbench import GLIDER, SCENES
from tilelife.live.patches import examples

# When the painter was handed a frame that is mostly alive after one that was not, or the reverse.
FLASHES = """({ painter }) => new Promise((done) => {
  const times = [];
  let wasLit;
  painter.draw = (frame, ...rest) => {
    const isLit = frame.population > 24;
    if (wasLit === !isLit) times.push(performance.now());
    wasLit = isLit;
    Object.getPrototypeOf(painter).draw.call(painter, frame, ...rest);
    if (times.length === 4) done(delete painter.draw && times);
  };
})"""

# The answer that says where a link leads comes late, as it may on a busy machine.
SLOW_ARRIVAL = """board => {
  const ask = board.ask.bind(board);
  board.ask = async (name, ...given) => {
    const answer = await ask(name, ...given);
    if (name !== "arrival") return answer;
    delete board.ask;
    await new Promise((done) => setTimeout(done, 600));
    window.addressAtArrival = location.hash;
    return answer;
  };
}"""


def test_the_address_keeps_its_generation_while_the_board_sets_out(explorer):
    explorer.board.evaluate(SLOW_ARRIVAL)
    explorer.visit(rle=GUN, generation=str(2**70))
    address = explorer.page.wait_for_function("window.addressAtArrival").json_value()
    assert f"generation={2**70}" in address
    explorer.expect(generation=2**70)


def test_back_from_a_far_zoom_finds_a_torus_and_forward_the_gun(explorer):
    explorer.visit(**SCENES["fading"])
    camera = explorer.camera()
    explorer.visit(rle=GUN, generation=str(10**9))
    explorer.expect(generation=10**9)
    explorer.press("f")
    population = explorer.number("population")
    explorer.page.go_back()
    explorer.expect(generation=0)
    explorer.settle()
    assert round(explorer.camera()[2] / camera[2], 2) == 1
    explorer.page.go_forward()
    explorer.expect(generation=10**9, population=population)
    explorer.paste("x = 3, y = 1, rule = B3/S23:T8,8\n3o!")
    expect(explorer.message).to_contain_text("board of its own")
    assert "window" not in explorer.message.text_content()
    assert explorer.camera()[2] > 10


def test_a_dropped_table_says_both_what_it_is_and_what_it_cleared(explorer):
    explorer.visit(tiling="3.4.6.4", rule="B2/S/C3", rle="A2B!")
    explorer.drop("Pair.rule", TABLE.format("Pair", 2))
    expect(explorer.message).to_contain_text("Pair, with 2 states")
    assert "tiling is now square" in explorer.message.text_content()
    assert "lost 2 live tiles" in explorer.message.text_content()
    explorer.page.evaluate("localStorage.clear()")


def test_findings_go_when_the_board_is_no_longer_theirs(explorer):
    explorer.visit(rle="2o$o!", generation="1")
    explorer.open_tab("Study")
    identity, rows = explorer.page.locator(".identity"), explorer.page.locator(".census li")
    explorer.button("Identify").click()
    expect(identity).to_contain_text("still life")
    explorer.button("Census").click()
    expect(rows).to_have_count(1)
    explorer.stage.focus()
    explorer.press("Space")
    assert "still life" in identity.text_content()
    explorer.press("b", "b")
    assert (identity.text_content(), rows.count()) == ("", 0)


def test_the_camera_waits_while_one_draws_on_a_followed_pattern(explorer):
    explorer.visit(rle=GLIDER, follow="1", view="1.5,-0.5,30")
    mouse, ((x, y),) = explorer.page.mouse, explorer.on_screen((10.5, 5.5))
    mouse.move(x, y)
    mouse.down()
    for step in range(4):
        explorer.settle()
        mouse.move(x + step, y)
    mouse.up()
    explorer.settle()
    assert explorer.number("population") == 6
    expect(explorer.button("Follow the pattern")).to_have_attribute("aria-pressed", "true")


def test_a_far_glider_is_in_the_disc_after_a_change_of_size_is_undone(explorer):
    (glider,) = [it for it in examples() if it["caption"][0] == "A glider on heptagons"]
    explorer.visit(**glider["fields"] | {"level": "endless", "generation": "60", "follow": "1"})
    explorer.expect(generation=60)
    explorer.drag((0, 0), (0.1, 0), button="right")
    explorer.open_tab("Board")
    explorer.page.get_by_role("combobox", name="Size").select_option("3")
    explorer.wait_for_address("level=3")
    explorer.stage.focus()
    explorer.press("z")
    explorer.page.wait_for_function("board.frame.visible?.live.length")


def test_a_rule_is_pasted_by_name_and_a_cut_needs_no_clipboard_item(explorer):
    explorer.visit(rle=GLIDER)
    explorer.paste("HighLife")
    expect(explorer.message).to_contain_text("The rule is now B36/S23")
    explorer.page.evaluate("window.Kept = ClipboardItem, delete window.ClipboardItem")
    explorer.press("Control+a", "Control+x")
    expect(explorer.message).to_contain_text("Cut the selection as RLE")
    explorer.page.evaluate("void (window.ClipboardItem = Kept)")
    assert "bo$2bo$3o!" in explorer.page.evaluate("navigator.clipboard.readText()")


def test_a_selection_is_advanced_and_the_envelope_is_tinted(explorer):
    explorer.visit(rle="3o!", colour="envelope", view="1.5,0.5,12")
    (row,) = {j for _, j, _ in explorer.cells()}
    explorer.press("Control+a", "a", "Escape")
    assert {i for i, _, _ in explorer.cells()} == {1}
    explorer.press("Space")
    explorer.expect(generation=1)
    assert len(set(explorer.colours_at(*((1.5, row + up + 0.5) for up in range(3))))) == 3


def test_tabbing_to_the_board_shows_the_cursor_and_b0_does_not_flash(explorer):
    explorer.visit(rule="B0/S", surface="torus", size="8x6", rle="o!", speed="60")
    explorer.page.mouse.move(0, 0)
    explorer.press("Tab", "Shift+Tab")
    expect(explorer.page.locator("#pointed")).to_contain_text("P paints")
    expect(explorer.page.locator(".spoken")).to_contain_text("neighbours")
    explorer.press("Enter")
    times = explorer.board.evaluate(FLASHES)
    assert times[3] - times[0] > 900
