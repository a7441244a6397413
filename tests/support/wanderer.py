"""A reader who does anything in the explorer, in any order, and checks the page after each.

What the page shows is held to a board that CPython opens from the page's address.
"""

import re
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from support.workbench import BRICKS, GLIDER, R_PENTOMINO, SCENES
from tilelife.live.workbench.workbench import Workbench
from tilelife.patterns import write_rle
from tilelife.patterns.classics import classics

GUN = write_rle(next(it for it in classics().values() if "gun" in it.name.lower()))
TABLE = (
    "@RULE {}\n@TABLE\nn_states:{}\nneighborhood:Moore\nsymmetries:permute\n0,1,1,1,0,0,0,0,0,1\n"
)
LINKS = [
    *SCENES.values(),
    {"rle": GLIDER, "follow": "1", "generation": "40"},
    {"rle": R_PENTOMINO, "colour": "envelope"},
    {"rule": "LifeHistory", "rle": "A2.B2.C2.D2.E$3A!"},
    {"rule": "B03/S23", "soup": "0.3", "soup-size": "8x8"},
    {"surface": "mobius", "size": "9x9", "soup": "0.4", "soup-size": "6x6"},
    {"tiling": "hat", "level": "endless", "rule": "B2/S23", "soup": "0.4", "soup-size": "4x4"},
    {"tiling": "{7,3}", "level": "endless", "soup": "0.4", "soup-size": "4x4", "follow": "1"},
]
FILES = {
    "hat.json": BRICKS,
    "glider.rle": GLIDER,
    "Life.rule": TABLE.format("Life", 2),
    "Three.rule": TABLE.format("Three", 3),
    "lost.rle": "x = 1, y = 1, rule = Lost\nA!",
    "notes.txt": "Dear diary",
}
PASTES = [GLIDER, "x = 3, y = 1, rule = B3/S23:T8,8\n3o!", "HighLife", "B2/S/C3", "xs4_33", "Oh?"]
INTERNAL = re.compile(r"\w+Error|Traceback|undefined|NaN|\[object|\bnull\b|A window of")
LOSSES = re.compile(r"live tile|soup|board of its own|replaced your|marks? on dead")

# News fades, and on a busy machine may do so before it is looked at.
LISTEN = """root => {
  window.listener ??= new MutationObserver((changes) => {
    for (const note of changes.flatMap((it) => [...it.addedNodes])) heard += note.textContent;
  });
  listener.observe(root, { childList: true });
  window.heard = "";
}"""
SEEN = """board => {
  const text = (selector) => [...document.querySelectorAll(selector)]
    .filter((it) => !it.closest(":not(.tab)[hidden]")).map((it) => it.textContent).join(" ");
  const { frame, painter, camera, answer, look } = board;
  return {
    address: location.hash.slice(1),
    entry: history.state.entry,
    counts: ["#generation", "#population"].map((id) => document.querySelector(id).title),
    title: text("#title span"),
    said: `${window.heard ?? ""} ${text("#message .mistake, #notices .notice, .complaint")}`,
    findings: { identity: text(".identity"), census: text(".census code") },
    follows: document.querySelector("[data-command=follow]").ariaPressed === "true",
    neighbours: document.querySelector("[name=neighbours]:checked").value,
    colours: [document.querySelector("[name=colour]:checked").value, look.colour],
    windows: [frame.window, painter.window(camera)],
    isWhole: !answer.unseen && !answer.status.tracing,
    isSelecting: answer.status.selection !== null,
    viewOrigin: answer.status.viewOrigin,
    states: frame.states.length < 100000 ? [...frame.states] : null,
  };
}"""


class Shown(NamedTuple):
    setup: dict
    generation: int
    population: int
    follows: bool


class Wanderer:
    def __init__(self, explorer, errors, seed):
        self.explorer, self.page, self.errors = explorer, explorer.page, errors
        self.random, self.pick = (random := Random(seed)), random.choice
        self.trail = []
        self.behind = self.ahead = 0
        self.left = {}
        """What each entry of the browser's history showed last."""
        self.studied = {}
        """The board that each finding is about."""
        explorer.visit(**self.pick(LINKS))
        self.look()

    def wander(self, rounds):
        """Each round does everything once."""
        actions = [name for name in dir(self) if name.startswith(("keep_", "alter_", "spare_"))]
        for _ in range(rounds):
            for name in self.random.sample(actions, len(actions)):
                self.trail.append(name)
                try:
                    self.do(name)
                except Exception as error:
                    error.add_note(f"after {self.trail[-12:]}, at #{self.seen['address'][:300]}")
                    raise

    def do(self, name):
        """One that keeps leaves the board as it is. One that spares loses no tile unannounced."""
        before, entry = self.shown, self.seen["entry"]
        self.explorer.stage.focus()
        self.explorer.message.evaluate(LISTEN)
        getattr(self, name)()
        self.look()
        if name.startswith("keep_"):
            assert self.shown == before
        if name.startswith("spare_") and self.shown.population < before.population:
            assert LOSSES.search(self.seen["said"]), self.seen["said"]
        if self.seen["entry"] != entry:
            left = self.left.get(self.seen["entry"], self.shown)
            assert left == self.shown, f"left as {left[1:]}, found as {self.shown[1:]}"
        self.left[self.seen["entry"]] = self.shown

    def look(self):
        """The address and the camera may take a moment to catch up."""
        expect(self.page.locator("#task")).to_be_hidden()
        for patience in (0, 200, 400, 800, 1600, 3200, None):
            self.explorer.settle()
            self.seen = self.explorer.board.evaluate(SEEN)
            assert not INTERNAL.search(self.seen["said"]), self.seen["said"]
            assert self.errors == []
            try:
                return self.check(self.seen)
            except AssertionError:
                if patience is None:
                    raise
                self.page.wait_for_timeout(patience)
        return None

    def check(self, seen):
        fields = dict(parse_qsl(seen["address"]))
        assert "v" in fields
        assert seen["counts"][0] == f"{int(fields.get('generation', 0)):,}"
        bench = Workbench(fields)
        bench.history.seek(bench.arrival()["generation"])
        self.board, setup = bench.board, bench.history.setup.fields
        self.shown = Shown(setup, self.board.generation, self.board.population, seen["follows"])
        assert seen["counts"][1] == f"{self.board.population:,}"
        assert seen["title"].startswith(setup["rule"])
        assert seen["neighbours"] == setup["neighbours"]
        assert seen["follows"] == ("follow" in fields)
        assert set(seen["colours"]) == {fields.get("colour", "state")}
        assert seen["isSelecting"] or "selection covers" not in seen["said"]

        window, wanted = seen["windows"]
        assert seen["isWhole"]
        assert window == wanted
        if seen["states"] is not None and "colour" not in fields:
            bench.set_view_origin(*seen["viewOrigin"])
            assert sorted(bench.frame(window, "state")["states"]) == sorted(seen["states"])
        for finding, text in seen["findings"].items():
            if text and (was := self.studied[finding]):
                assert self.board.generation >= was.generation, text
                (later := was.copy()).step(self.board.generation - was.generation)
                assert (later.rule, later.population) == (self.board.rule, self.board.population)

    def note(self, choice):
        self.trail[-1] += f" {choice!s:.70}"
        return choice

    def keys(self, *choices):
        self.explorer.press(*self.note(self.pick(choices)).split())

    def drag(self, button="left", reach=60):
        box, mouse = self.explorer.stage.bounding_box(), self.page.mouse
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for press in (mouse.down, mouse.up):
            mouse.move(*(it + self.random.uniform(-reach, reach) for it in (x, y)), steps=2)
            press(button=button)
        self.explorer.settle()

    @property
    def is_vast(self):
        return self.board.population > 20_000

    def visit(self, fields):
        self.explorer.visit(**fields)
        self.behind, self.ahead = self.behind + 1, 0

    def alter_link(self):
        self.visit(self.note(self.pick(LINKS)))

    def alter_far_journey(self):
        self.visit({"rle": self.pick([GUN, GLIDER])})
        self.explorer.go_to(self.note(self.pick(["1e9", "1e9", "2^70"])))
        self.look()
        self.explorer.press("f")
        self.look()
        self.left[self.seen["entry"]] = self.shown
        self.do(self.note(self.pick(["alter_back", "alter_link", "spare_paste", "keep_zoom"])))
        if self.is_vast or self.board.generation > 10**6:
            self.alter_link()

    def alter_back(self):
        if self.behind:
            self.page.go_back()
            self.behind, self.ahead = self.behind - 1, self.ahead + 1

    def alter_forward(self):
        if self.ahead:
            self.page.go_forward()
            self.behind, self.ahead = self.behind + 1, self.ahead - 1

    def keep_reload(self):
        self.page.reload()
        self.explorer.wait_until_open()

    def keep_crash(self):
        """The runtime dies, and at times cannot be fetched again at first."""
        if is_offline := self.note(self.random.random() < 0.5):
            self.page.context.route("**/*.wasm", lambda route: route.abort())
        self.page.workers[-1].evaluate("setTimeout(() => postMessage({ failed: 'Gone.' }))")
        again = self.explorer.button("Try again")
        expect(again.or_(self.page.get_by_text("started again"))).to_be_visible()
        if is_offline:
            self.page.context.unroute("**/*.wasm")
            self.errors.clear()
        if again.is_visible():
            again.click()
        self.explorer.wait_until_open()
        self.explorer.stage.focus()
        self.explorer.press("Escape")

    def keep_zoom(self):
        self.keys("f", "] ] ]", "[ " * 6, "[ " * 45)

    def keep_colours(self):
        self.explorer.open_tab("View")
        colour = self.note(self.pick(["state", "state", "age", "shape", "envelope"]))
        self.page.locator(f"[name=colour][value={colour}]").dispatch_event("click")

    def keep_copy(self):
        self.keys("l", "Control+c")

    def keep_select(self):
        self.explorer.press("Escape", "Escape", "s")
        self.drag() if self.random.random() < 0.5 else self.explorer.press("Control+a")

    def keep_study(self):
        self.explorer.open_tab("Study")
        finding, name = self.note(self.pick([("identity", "Identify"), ("census", "Census")]))
        self.studied[finding] = self.board
        self.explorer.button(name).click()
        self.page.wait_for_timeout(500)
        self.explorer.stage.focus()
        self.explorer.press("Escape")

    def alter_follow(self):
        self.keys("t")

    def alter_pan(self):
        self.drag("right")

    def alter_step(self):
        self.keys("Space", "Space Space Space")

    def alter_step_back(self):
        self.keys("b", "b b")

    def alter_play(self):
        self.explorer.press("Enter")
        self.explorer.press("Enter")

    def alter_undo(self):
        self.keys("z", "z z", "z z Shift+z")

    def alter_draw(self):
        self.explorer.press("d")
        self.drag()

    def alter_soup(self):
        self.keys("n", "n", "Shift+Delete")

    def alter_selection(self):
        self.explorer.press("Control+a")
        self.keys("a", "a a", "Delete", "Control+x")

    def alter_work_is_replaced(self):
        self.explorer.press("Escape", "Space", "d")
        self.look()
        before = self.shown
        self.drag(reach=10)
        self.look()
        is_drawn = self.shown.population > before.population
        if self.note(self.pick(["reset", "library"])) == "reset":
            self.explorer.press("r")
        else:
            self.explorer.open_tab("Patterns")
            self.page.locator(".shelf[open] li > button:first-child").first.click()
        if is_drawn:
            expect(self.explorer.message).to_contain_text("Undo brings back")

    def spare_turn(self):
        self.keys(">", "<", "x", "y", "> x < y")

    def spare_paste(self):
        self.explorer.paste(self.note(self.pick(PASTES)))
        self.explorer.press("v")

    def spare_drop(self):
        name = self.note(self.pick(list(FILES)))
        self.explorer.drop(name, FILES[name])
        self.page.wait_for_timeout(300)
        if name == "glider.rle":
            self.explorer.press("z")

    def spare_rule(self):
        self.explorer.open_tab("Rule")
        box = self.page.get_by_role("textbox", name="Rule", exact=True)
        box.fill(
            self.note(self.pick(["Life", "B34/S234", "B2/S/C4", "LifeHistory", "B2/S34H", "?"]))
        )
        box.press("Enter")

    def spare_tiling(self):
        self.explorer.open_tab("Board")
        self.explorer.button(self.note(self.pick(["Next tiling", "Previous tiling"]))).click()

    def spare_surface(self):
        self.explorer.open_tab("Board")
        self.explorer.settle()
        if self.board.space.lattice:
            choices = self.page.locator("[name=surface]:enabled")
            choices.nth(self.note(self.random.randrange(choices.count()))).dispatch_event("click")
        else:
            self.page.get_by_role("combobox", name="Size").select_option(
                self.pick(["2", "endless"])
            )
