"""The gallery and the picker, on the whole catalogue, with their answers held to Python's."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from support.boards import drop
from support.browsers import axe_violations
from support.sources import write_sources
from support.tilings import BRICKS
from tilelife import Board, write_rle
from tilelife.resolver import Resolver
from tilelife.scene import FIELDS, Scene
from tilelife.spaces.patches import kinds
from tilelife.tilings import Tiling, tiling
from tilesite.computing.catalogue import summaries
from tilesite.pipeline import build_site
from tilesite.writing.output import write_site

OWN_NAME = "<b>Brick</b> wall"
SOURCES = {
    "index.md": "Words.",
    "tilings.md": "---\nlayout: tilings\ntitle: Tilings\n---\n",
    "explorer.md": "---\nlayout: explorer\ntitle: Explorer\n---\n",
    "tilings/wall.json": json.dumps(BRICKS | {"id": "wall", "name": OWN_NAME}),
}
# How many tilings match, and the first.
FOUND = """() => {
    const first = document.querySelector(".tiling-grid li");
    return first ? [Number(first.ariaSetSize), first.dataset.id] : [0, null];
}"""


@pytest.fixture(scope="module")
def gallery(origin, hosted_folder, tmp_path_factory):
    files = build_site(write_sources(tmp_path_factory.mktemp("gallery"), SOURCES))
    write_site(files, hosted_folder / "gallery")
    return f"{origin}gallery/tilings/"


def card(page, id):
    return page.locator(f'.tiling-grid li[data-id="{id}"]')


def found(page):
    return tuple(page.evaluate(FOUND))


def with_duals(test):
    """The answer for a test that a dual passes just when its tiling does."""
    ids = [each.id for each in summaries() if each.id[0] != "V" and test(each)]
    return 2 * len(ids), ids[0]


def having(*vertices):
    return with_duals(lambda t: all(t.vertices.count(v) >= vertices.count(v) for v in vertices))


def test_search_reads_what_people_type(page, gallery):
    page.goto(gallery)
    snub, pair = having("3.3.4.3.4"), having("3.3.3.3.3.3", "3.3.3.3.6")
    p4g = with_duals(lambda t: t.group == "p4g")
    answers = {
        snub: "3.3.4.3.4|3^2.4.3.4|3².4.3.4|32.4.3.4|33434|(4, 3, 4, 3, 3)| 3 3 4 3 4|3-3-4-3-4"
        "|3²·4·3·4|$3^{2}.4.3.4$|３.３.４.３.４",
        having("3.4.6.4"): "3.4.6.4|4.6.4.3|3,4,6,4",
        having("3.12.12"): "3.12²|3.12^2|12.3.12",
        having("3.3.3.3.6"): "34.6|3⁴.6",
        having("3.6.3.6"): "3.6.3.6|(3.6)^2|(3.6)²",
        having("3.3.3.3.3.3"): "3^6|3⁶|36|{3,6}",
        pair: "3^6; 3^4.6|[3⁶; 3⁴.6]|3^6 3^4.6|36/34.6|3.3.3.3.6, 3.3.3.3.3.3|3^6 and 3^4.6",
        having("4.4.4.4", "4.4.4.4"): "4^4; 4^4",
        (snub[0] // 2, "V3.3.4.3.4"): "V3.3.4.3.4|v 3².4.3.4|dual of 3.3.4.3.4",
        (1, "V3.3.4.3.4"): "cairo| Cairo Pentagonal tiling|cair",
        (1, "3.3.4.3.4"): "snub square|Snub-Square",
        (1, "3.6.3.6"): "kagome lattice",
        (2, "k3-007"): "k3-007|K3–7|k3_07|k3 7|k3-007.json",
        (1, "Vk7-1472"): "vk7-1472",
        (122, "k3-001"): "k3|k = 3|3-uniform",
        p4g: "p4g|P4GM|4*2",
        with_duals(lambda t: t.group == "pgg"): "22x|22×",
        with_duals(lambda t: t.chiral and t.k == 3): "chiral k3|3-uniform chiral tilings",
        (1, "wall"): "brick|wall",
        (3, "4.4.4.4"): "regular",
        (0, None): "penguin|5.5.5|k9|constructor|<img src=x>",
    }
    wanted = {query: [*answer] for answer, typed in answers.items() for query in typed.split("|")}
    given = page.get_by_role("searchbox").evaluate(
        f"""(box, queries) => queries.map((query) => {{
            box.value = query;
            box.dispatchEvent(new Event("input", {{ bubbles: true }}));
            return [query, ({FOUND})()];
        }})""",
        list(wanted),
    )
    assert dict(given) == wanted
    page.get_by_role("searchbox").fill("3.4.6")
    expect(page.get_by_role("status")).to_contain_text("a vertex 3.4.6.4")
    page.get_by_role("searchbox").fill("hexagon")
    assert found(page)[1] == "6.6.6"


def test_search_knows_the_semiregular_tilings_and_points_to_the_patches(page, gallery):
    page.goto(gallery)
    page.get_by_role("searchbox").fill("Semi-regular tilings")
    assert found(page)[0] == 8
    links = page.locator(".off-lattice a")
    for query in ("penrose", "the hat", "{7,3}", "4, 6", "aperiodic", "{4,4}", "{99,3}", "cairo"):
        page.get_by_role("searchbox").fill(query)
        expect(links).to_have_text([str(kind.name) for kind in kinds.search(query)])
    page.get_by_role("searchbox").fill("{7,3}")
    fields = dict(parse_qsl(urlsplit(links.get_attribute("href")).fragment))
    assert (
        Scene.from_fields({key: fields[key] for key in fields.keys() & FIELDS}).board().population
    )


def test_filters_combine_and_survive_a_reload(page, gallery):
    page.goto(gallery)
    page.get_by_label("Kinds of vertex").select_option("4")
    page.get_by_label("Chirality").select_option("no")
    page.get_by_label("Triangles").check()
    page.get_by_label("Quadrilaterals").check()
    left = [t for t in summaries() if t.k == 4 and not t.chiral and {3, 4} <= {*t.shapes}]
    assert found(page) == (len(left), left[0].id)
    page.get_by_role("checkbox", name="only").check()
    page.get_by_label("Family").select_option("regular")
    page.get_by_label("Wallpaper group").select_option("cmm")
    left = [t for t in left if t.shapes == [3, 4] and t.group == "cmm" and t.id[0] != "V"]
    assert found(page) == (len(left), left[0].id)
    expect(page).to_have_url(re.compile("group=cmm"))
    page.reload()
    expect(page.get_by_role("status")).to_have_text(f"{len(left)} tilings")
    page.get_by_role("button", name="Show all").click()
    assert found(page) == (5441, "wall")
    expect(card(page, "wall")).to_contain_text(OWN_NAME)


def test_scrolling_reaches_the_end_and_fetches_only_what_is_near(page, gallery):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(gallery)
    expect(card(page, "4.4.4.4").locator("[drawn]")).to_be_visible()
    assert axe_violations(page) == []
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last = card(page, "Vk7-1472")
    expect(last.locator("[drawn]")).to_be_in_viewport()
    assert page.locator(".tiling-grid li").count() < 60
    assert sum(url.endswith(".json") for url in asked) < 100
    assert not any("pyodide" in url for url in asked)
    painted = last.locator("canvas").evaluate(
        """canvas => {
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            return data.filter((value, n) => n % 4 === 3 && value > 128).length / (data.length / 4);
        }"""
    )
    assert painted > 0.999

    last.get_by_role("link").first.focus()
    page.keyboard.press("ArrowUp")
    expect(card(page, "k7-1470").get_by_role("link").first).to_be_focused()
    page.keyboard.press("Home")
    expect(card(page, "wall").get_by_role("link").first).to_be_focused()
    expect(card(page, "wall")).to_be_in_viewport()

    page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    expect(card(page, "wall")).to_have_count(0)
    middle = page.evaluate("document.elementFromPoint(200, 360).closest('li').dataset.id")
    page.set_viewport_size({"width": 500, "height": 900})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(card(page, middle)).to_be_in_viewport()


def test_a_tiling_s_facts_download_and_play_on_a_phone(new_page, gallery):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    page.goto(f"{gallery}#q=p4g")
    card(page, "3.3.4.3.4").get_by_role("link").first.tap()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("p4g (4*2)")
    assert dialog.locator("tbody td").all_inner_texts() == ["4", "3", "9", "2", "4", "12"]
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.go_back()
    expect(dialog).to_be_hidden()
    page.go_forward()
    dialog.get_by_role("button", name="Next").tap()
    expect(dialog.get_by_role("heading")).to_have_text("Cairo pentagonal")
    page.keyboard.press("Escape")
    expect(card(page, "V3.3.4.3.4").get_by_role("link").first).to_be_focused()
    expect(page).to_have_url(f"{gallery}#q=p4g")

    page.goto(f"{gallery}#tiling=k7-1000")
    dialog.get_by_role("button", name="Its dual").tap()
    expect(dialog).to_contain_text("Faces")
    with page.expect_download() as download:
        dialog.get_by_role("link", name="Download").tap()
    assert download.value.suggested_filename == "Vk7-1000.json"
    assert Tiling.from_json(download.value.path().read_bytes()) == tiling("Vk7-1000")
    play = dialog.get_by_role("link", name="Play")
    expect(play).to_have_attribute("href", re.compile(r"explorer/#tiling=Vk7-1000&.*play=1"))


def test_the_gallery_says_what_it_could_not_fetch(page, gallery, problems):
    page.route("**/tilings/6.6.6.json", lambda route: route.fulfill(status=503))
    page.goto(f"{gallery}#tiling=6.6.6")
    expect(page.get_by_role("alert")).to_contain_text("The server answered 503")
    page.route("**/index.json", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    problems[:] = [problem for problem in problems if "Failed to load resource" not in problem]


def test_without_scripts_the_uniform_tilings_show(new_page, gallery):
    page = new_page(java_script_enabled=False)
    page.goto(gallery)
    expect(page.locator(".tiling-grid img")).to_have_count(19)
    expect(page.get_by_role("link", name="Cairo")).to_be_visible()


def test_play_opens_the_explorer_whose_picker_steps_searches_and_draws_lots(page, gallery):
    page.goto(f"{gallery}#q=k2-020")
    page.get_by_role("link", name="Play on k2-020").click()
    expect(page.locator("life-board")).to_have_attribute("data-state", "running")
    page.get_by_role("button", name="Pause").click()
    picker = page.locator("tiling-picker")
    current = picker.locator(".current b")

    def expect_board_on(id, title=None):
        expect(current).to_have_text(title or id)
        assert page.locator("life-board").evaluate("board => board.geometry.id") == id

    for button, id in (("Next", "Vk2-020"), ("Next", "k3-001"), ("Previous", "Vk2-020")):
        picker.get_by_role("button", name=f"{button} tiling").click()
        expect_board_on(id)
    picker.get_by_role("button", name="Browse").click()
    expect(card(page, "Vk2-020").locator("[aria-current=true]")).to_be_in_viewport()
    assert axe_violations(page) == []
    page.keyboard.type("cairo\n")
    expect_board_on("V3.3.4.3.4", "Cairo pentagonal")

    picker.get_by_role("button", name="Browse").click()
    page.keyboard.type("k7-1000")
    card(page, "k7-1000").click()
    expect_board_on("k7-1000")
    expect(picker).to_contain_text("the 2 that match")
    picker.get_by_role("button", name="Random tiling").click()
    expect_board_on("Vk7-1000")

    picker.get_by_role("button", name="Browse").click()
    page.keyboard.type("{6,4}\n")
    expect_board_on("{6,4}", "Hyperbolic {6,4}")
    picker.get_by_role("button", name="Browse").click()
    page.keyboard.type("penrose")
    patches = picker.get_by_role("group", name="Off the lattice").get_by_role("button")
    expect(patches).to_have_count(3)
    patches.filter(has_text="kites").click()
    expect_board_on("penrose-kite-dart", "Penrose kites and darts")
    picker.get_by_role("button", name="Browse").click()
    page.keyboard.type("k7-1000")
    picker.get_by_role("button", name="Close").click()

    page.goto(f"{gallery}../explorer/#tiling=hat&level=1")
    expect(picker).to_contain_text("Never repeats")
    expect(picker.locator(".current tiling-picture")).to_have_css(
        "background-image", re.compile("svg")
    )
    picker.get_by_role("button", name="Next tiling").click()
    expect_board_on("k7-1000")


def test_a_pattern_finds_the_site_s_tiling_by_another_name(page, gallery):
    board = Board(Tiling.from_json(BRICKS | {"name": "Stretcher bond"}))
    board.set_cells([(0, 0, 0), (1, 0, 0), (5, 2, 0)])
    page.goto(f"{gallery}../explorer/#tiling=square&soup=0.4")
    expect(page.locator("life-board")).to_have_attribute("data-population", re.compile(r"\d{3}"))
    drop(page, "mine.rle", write_rle(board))
    expect(page.locator("life-board")).to_have_attribute("data-population", "3")
    expect(page.locator("tiling-picker .current")).to_contain_text(OWN_NAME)


def test_a_reader_s_own_tiling_runs_and_travels_in_the_link(page, new_page, gallery):
    page.goto(f"{gallery}../explorer/#tiling=wall&soup=0.4&surface=torus&size=8x8")
    current = page.locator("tiling-picker .current")
    expect(current).to_contain_text(OWN_NAME)
    drop(page, "holes.json", json.dumps(BRICKS | {"basis": [[3, 0], [1, 1]]}))
    expect(page.get_by_text("there is a gap at (1.5, 0)")).to_be_visible()
    expect(current).to_contain_text(OWN_NAME)

    squares = [[[0, 0], [2, 0], [2, 2], [0, 2]], [[2, 0], [3, 0], [3, 1], [2, 1]]]
    data = {"basis": [[2, 1], [-1, 2]], "polygons": squares}
    drop(page, "Two squares.txt", "\ufeff" + json.dumps(data))
    expect(current).to_contain_text("p4 · not in the catalogue")
    expect(page).to_have_url(re.compile("tiling=Two-squares"))

    other = new_page()
    other.goto(page.url + "&generation=5")
    fields = dict(parse_qsl(urlsplit(page.url).fragment))
    resolver = Resolver()
    resolver.register(Tiling.from_json(data, name=fields["tiling"]))
    board = Scene.from_fields(
        {key: fields[key] for key in fields.keys() & FIELDS}, resolver
    ).board()
    board.step(5)
    assert board.population
    expect(other.locator("life-board")).to_have_attribute("data-generation", "5")
    expect(other.locator("life-board")).to_have_attribute("data-population", str(board.population))
