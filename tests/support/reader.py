"""A reader who does things to a page of figures at random, and a model of what they should see."""

import re
from time import monotonic

from playwright.sync_api import expect

from support.sources import figure
from tilelife import Board
from tilelife.live.readings import table

SIZE = 12, 8
STOP = 40
PATIENCE_SECONDS = 45
TORUS = {"surface": "torus", "size": "12x8", "aspect": 1.5, "speed": 30}
EVERYTHING = "play step reset soup clear tap count explorer rule density tiling"
FIGURES = [
    "[HighLife](#soup?rule=B36/S23), [sparse](#soup?density=0.2), [later](#pair?generation=9)\n",
    figure(
        "soup",
        **TORUS,
        soup=0.35,
        controls=EVERYTHING,
        tilings="square, hexagonal",
        stop=STOP,
        show="curve",
    ),
    figure(
        "pair", **TORUS, soup="0.3 | 0.5", controls="play step reset soup tap count explorer rule"
    ),
    figure("table", kind="readings", tiling="3.4.6.4"),
    figure("tabs", kind="surface", pattern="glider", surface="torus | klein", size="8x6", tab=1),
]
PAGES = {"index.md": "\n".join(FIGURES), "explorer.md": "---\nlayout: explorer\n---\n"}
RULES = ["B3/S23", "B36/S23", "B2/S", "B34/S234", "B03/S23"]
SLIPS = ["hello", "B3/X", "B3/S23/C999"]
INTERNAL = re.compile(r"\w+Error|Traceback|undefined|NaN|\[object|\bnull\b|not been opened")
SEEN = """board => {
  const { window: at, states, generation, population } = board.frame;
  const live = [...states.keys()].filter((n) => states[n])
    .map((n) => [at.i + n % at.width, at.j + Math.floor(n / at.width), 0]);
  const curve = [...board.querySelectorAll(".curve")].find((it) => it.checkVisibility());
  return {
    live, generation, population,
    readout: board.querySelector(".readout").textContent,
    knobs: Object.fromEntries([...board.querySelectorAll(".knobs [name]")]
      .filter((it) => it.ariaInvalid !== "true").map((it) => [it.name, it.value])),
    curve: curve?.querySelector(".so-far").getAttribute("points"),
    messages: board.querySelector(".messages").textContent,
  };
}"""


class Model:
    """One board, by the manual: it knows nothing of journals, recordings or storage."""

    def __init__(self, density):
        self.tiling, self.rule, self.density, self.seed = "4.4.4.4", "B3/S23", density, 1
        # The tiles that Reset goes back to, if not a soup, and those that were last drawn.
        self.start = None
        self.reset()

    def reset(self):
        self.board = Board(self.tiling, self.rule, "torus", SIZE)
        if self.start is None:
            self.board.fill_soup(self.density, self.seed)
        else:
            self.board.set_cells(self.start)
        self.drawing, self.counts = None, {0: self.board.population}

    def step(self, generations=1):
        for _ in range(generations):
            self.board.step()
            self.counts[self.board.generation] = self.board.population

    def flip(self, tile):
        # JavaScript's minus zero arrives as a float.
        tile = self.board.space.project(tuple(map(int, tile)))
        self.board.set_cells({tile: 1 - self.board.state(tile)})
        self.drawing = dict(self.board.cells())
        self.counts[self.board.generation] = self.board.population

    def clear(self):
        self.board.clear()
        self.drawing, self.counts = {}, {0: 0}

    def change(self, **values):
        """Gives whether a drawing was lost."""
        if self.drawing is not None:
            self.start = self.drawing
        is_lost = self.start is not None and bool(values.keys() - {"rule"})
        if is_lost:
            self.start = None
        vars(self).update(values)
        self.reset()
        return is_lost


class Reader:
    def __init__(self, page, url, random):
        self.page, self.url, self.random = page, url, random
        self.models = {"soup": [Model(0.35)], "pair": [Model(0.3), Model(0.5)]}
        self.typed, self.tab, self.is_down = None, 0, False
        # Figures with a press that waits for Python, and those that must say that a drawing went.
        self.waiting, self.replaced = set(), set()
        page.context.route("**/*.whl", self._serve)
        page.goto(url)

    def _serve(self, route):
        route.fulfill(status=503) if self.is_down else route.continue_()

    def run(self, actions):
        usual = [self.tap] * 3 + [self.step, self.play, self.rule, self.press] * 2
        usual += [self.key, self.density, self.tiling, self.link, self.type, self.choose_tab]
        rare = [self.reload, self.back, self.crash, self.outage, self.explorer, self.dismiss]
        for _ in range(actions):
            self.do(self.random.choice(2 * usual + rare))

    def do(self, action):
        self.name = self.random.choice(list(self.models))
        self.place = self.random.randrange(len(self.models[self.name]))
        print(f"{action.__name__} {self.name} {self.place}")
        self.replaced.clear()
        action()
        if not self.is_down:
            self.check()
        faults = INTERNAL.findall(self.page.locator("main").inner_text())
        assert not faults, faults

    @property
    def board(self):
        return self.page.locator(f"#{self.name} life-board").nth(self.place)

    @property
    def model(self):
        return self.models[self.name][self.place]

    def click(self, name):
        self.board.get_by_role("button", name=name, exact=True).click()

    def has_picture(self):
        self.board.scroll_into_view_if_needed()
        expect(self.board).to_have_attribute("data-python", re.compile("ready|failed"))
        return self.name not in self.waiting and self.board.evaluate("it => it.ready")

    def tap(self):
        if self.has_picture():
            point = [self.random.randrange(20, 250), self.random.randrange(100, 180)]
            tile = self.board.evaluate("(board, point) => board.tileAt(point)", point)
            # A pixel either way must not matter.
            around = "(it, [x, y]) => [-2, 2].flatMap(a => [-2, 2].map(b => it.tileAt([x+a, y+b])))"
            if self.board.evaluate(around, point) == [tile] * 4:
                self.board.locator(".stage").click(position=dict(zip("xy", point, strict=True)))
                self.model.flip(tile)
                self.wait()

    def key(self):
        """Flips a tile and flips it back, which leaves a drawing."""
        if self.has_picture():
            for key in "ArrowLeft", "Space", "Enter":
                self.board.locator(".stage").press(key)
            self.model.drawing = dict(self.model.board.cells())
            self.wait()

    def wait(self):
        if self.is_down:
            self.waiting.add(self.name)

    def step(self):
        # Without Python, a step may pass an edit that waits.
        if self.name not in self.waiting:
            for _ in range(self.random.choice([1, 1, 3])):
                self.click("Step")
                for model in self.models[self.name]:
                    model.step()

    def play(self):
        if self.is_down or self.model.board.generation >= STOP - 15:
            return
        self.click("Play")
        expect(self.board).not_to_have_attribute(
            "data-generation", str(self.model.board.generation)
        )
        interruption = self.random.choice([None, None, self.crash])
        if interruption:
            interruption()
        self.board.evaluate("board => board.playback.pause()")
        self.settle()
        gone = int(self.board.get_attribute("data-generation")) - self.model.board.generation
        assert gone > 0
        for model in self.models[self.name]:
            model.step(gone)

    def press(self):
        name = self.random.choice(["Reset", "New soup"] + ["Clear"] * (self.name == "soup"))
        print(name)
        self.click(name)
        for model in self.models[self.name]:
            if name == "New soup":
                model.change(seed=model.seed + 1)
            model.clear() if name == "Clear" else model.reset()
        self.wait()

    def changed(self, **values):
        print(values)
        for model in self.models[self.name]:
            if model.change(**values if model is self.model else {}) and not self.is_down:
                self.replaced.add(model)
        self.wait()

    def rule(self):
        box, rule = self.board.get_by_label("Rule"), self.random.choice(RULES + SLIPS)
        if rule == box.input_value() or (self.is_down and rule in SLIPS):
            return
        box.fill(rule)
        box.press("Enter")
        if rule in SLIPS:
            expect(box).to_have_attribute("aria-invalid", "true")
            expect(self.board.locator(".note")).not_to_contain_text("folder")
        else:
            self.changed(rule=rule)

    def density(self):
        self.name, self.place = "soup", 0
        percent = self.random.choice([n for n in (10, 45, 82) if n / 100 != self.model.density])
        self.board.get_by_label("Density").fill(str(percent))
        self.changed(density=percent / 100)

    def tiling(self):
        self.name, self.place = "soup", 0
        other = "6.6.6" if self.model.tiling == "4.4.4.4" else "4.4.4.4"
        self.board.get_by_label("Tiling").select_option(other)
        self.changed(tiling=other)

    def link(self):
        text = self.random.choice(["HighLife", "sparse", "later"])
        self.page.get_by_role("link", name=text).click()
        self.name, self.place = "pair" if text == "later" else "soup", 0
        self.changed(**{"HighLife": {"rule": "B36/S23"}, "sparse": {"density": 0.2}}.get(text, {}))
        for model in self.models["pair"] if text == "later" else []:
            model.step(9)

    def type(self):
        self.typed = self.random.choice([it for it in RULES[:4] if it != self.typed])
        self.page.get_by_label("One rule").fill(self.typed)

    def choose_tab(self):
        self.tab = 1 - self.tab
        self.page.locator("#tabs").get_by_role("radio").nth(self.tab).check()

    def dismiss(self):
        if not self.is_down:
            return
        self.has_picture()
        button = self.board.get_by_role("button", name="Dismiss").first
        if button.is_visible():
            button.dispatch_event("click")

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.goto(self.url + "licences.txt")
        self.page.go_back()

    def crash(self):
        if self.is_down:
            return
        self.page.workers[-1].evaluate("setTimeout(() => { throw new Error('a crash') })")
        self.page.wait_for_timeout(100)

    def outage(self):
        if self.is_down:
            self.is_down = False
            self.waiting.clear()
        else:
            is_by_crash = self.random.random() < 0.5
            self.is_down = True
            if is_by_crash:
                self.page.workers[-1].evaluate("setTimeout(() => { throw new Error('a crash') })")
                self.page.wait_for_timeout(100)
            else:
                self.page.reload()

    def explorer(self):
        link = self.board.get_by_role("link", name="Open in the explorer")
        if self.is_down:
            if self.model.drawing is not None:
                link.click()
                expect(self.board.locator(".messages")).to_contain_text("Press again later")
            return
        link.click()
        shown = self.page.locator("#board")
        expect(shown).to_have_attribute("data-state", "paused")
        expect(shown).to_have_attribute("data-population", str(self.model.board.population))
        self.page.go_back()

    def settle(self):
        """Wakes every board, and presses Try again where one asks for it."""
        for board in self.page.locator(":is(#soup, #pair) life-board").all():
            board.scroll_into_view_if_needed()
            self.until(lambda board=board: self._revive(board))

    def _revive(self, board):
        state = board.evaluate("it => [it.dataset.python, it.dataset.state, it.busy]")
        if state[0] == "failed":
            board.dispatch_event("click")
        assert state == ["ready", "paused", False], state

    def until(self, check):
        deadline = monotonic() + PATIENCE_SECONDS
        while monotonic() < deadline:
            try:
                return check()
            except AssertionError:
                self.page.wait_for_timeout(50)
        return check()

    def check(self):
        assert self.page.url.partition("#")[0] == self.url
        self.settle()
        for name, models in self.models.items():
            for board, model in zip(
                self.page.locator(f"#{name} life-board").all(), models, strict=True
            ):
                self.until(lambda board=board, model=model: self._compare(board, model))
        expect(self.page.locator("#tabs").get_by_role("radio").nth(self.tab)).to_be_checked()
        if self.typed:
            rows = table("3.4.6.4", "corner", self.typed, "normalized")
            shown = self.page.locator("[data-reading=normalized] code")
            expect(self.page.get_by_label("One rule")).to_have_value(self.typed)
            expect(shown).to_have_text([row["rule"] for row in rows])
            expect(self.page.locator("#table .refusal").first).to_be_empty()

    def _compare(self, board, model):
        seen, truth = board.evaluate(SEEN), model.board
        readout = f"generation {truth.generation} · {truth.population} alive"
        assert seen["readout"] == readout, (readout, seen)
        assert {truth.space.project(tuple(tile)) for tile in seen["live"]} == set(truth.cells())
        knobs = {
            "rule": model.rule,
            "density": f"{100 * model.density:.0f}",
            "tiling": model.tiling,
        }
        assert seen["knobs"].items() <= knobs.items(), (knobs, seen)
        if model is self.models["soup"][0]:
            points = [f"{n},{count}" for n, count in model.counts.items() if n <= STOP]
            assert seen["curve"] == " ".join(points), (points, seen)
        assert "Python" not in seen["messages"], seen
        assert model not in self.replaced or "replaced your drawing" in seen["messages"]
