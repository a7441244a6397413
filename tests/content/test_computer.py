"""What the second essay says of its computer is true of the boards that its figures show."""

from collections import Counter
from itertools import product

import pytest

from support.captions import Shown, figures_of, run
from support.markup import Html
from support.sources import ARTICLE
from tilelab.logic.kit import Kit
from tilelab.logic.rule110 import Rule110Cell
from tilelife.live.session import Session


@pytest.fixture
def figures(site_folder):
    return figures_of(site_folder / "sequel/index.html")


@pytest.fixture
def prose(site_folder):
    return " ".join(Html((site_folder / "sequel/index.html").read_bytes()).one("main").text.split())


class Worked:
    """A logic figure's session, sent what its page would send."""

    def __init__(self, html):
        (self.settings,) = Shown(html).settings
        self.session = Session(self.settings["fields"])
        self.board = self.session.board
        self.on = {it["name"]: it["isOn"] for it in self.settings["switches"]}
        assert (self.board.tiling.id, str(self.board.rule)) == ("3.6.3.6", "B3/S23")

    def throw(self, **wanted):
        for switch in self.settings["switches"]:
            if wanted[switch["name"]] != self.on[switch["name"]]:
                self.session.flip(map(tuple, switch["tiles"]), self.settings["period"])
        self.on = wanted

    def lamps(self):
        live = self.board.cells()
        return {
            probe["name"]: any(tuple(tile) in live for tile in probe["tiles"])
            for probe in self.settings["probes"]
        }

    def answer(self, **wanted):
        self.throw(**wanted)
        self.board.step(self.settings["settledBy"])
        return self.lamps()


def bits(**numbers):
    return {f"{name}{k}": value >> k & 1 for name, value in numbers.items() for k in range(4)}


def total(lamps):
    return sum(lamps[f"s{k}"] << k for k in range(5))


def test_the_essay_keeps_to_its_length(figures, prose):
    sources = (ARTICLE / "sections/sequel").glob("*.md")
    assert sum(len(path.read_text("utf-8").split()) for path in sources) < 3500
    assert len(figures) < 19


def test_the_eater_heals_and_is_delicate(figures, prose):
    assert "it swallows a ship, and heals" in prose
    (board,) = Shown(figures["eater"]).says("Tap one of the eater’s tiles", "how delicate")
    start = board.snapshot()
    eater = {tile for tile in board.cells() if tile[0] < -10}
    board.step(104)
    history = run(board, 26)
    assert history[0] == history[-1]
    assert {eater <= cells.keys() for cells in history} == {False, True}
    for tile in eater:
        board.restore(start)
        board.set_cells({tile: 0})
        board.step(104)
        assert board.cells() != history[0]


def test_not_has_a_switch_that_is_an_eater(figures, prose):
    machine = Worked(figures["not"])
    assert [machine.answer(a=a) for a in (0, 1, 0)] == [{"NOT": it} for it in (1, 0, 1)]
    assert "only takes away the eater in front of the input’s gun" in prose
    (switch,) = machine.settings["switches"]
    tiles = set(map(tuple, switch["tiles"]))
    assert tiles <= machine.board.cells().keys()
    machine.board.clear()
    machine.board.set_cells(tiles)
    assert run(machine.board, 1)[1].keys() == tiles


def test_the_gates(figures):
    machine = Worked(figures["gates"])
    assert "bends at a reflector" in Shown(figures["gates"]).caption
    assert machine.settings["reflectors"]
    for a, b in product((0, 1), repeat=2):
        assert machine.answer(a=a, b=b) == {"AND": a & b, "OR": a | b, "XOR": a != b}


def test_the_adder_adds_however_it_is_interrupted(figures, prose, wasmtime):
    machine = Worked(figures["adder"])
    assert total(machine.lamps()) == 6 + 7
    assert machine.settings["settledBy"] / machine.settings["speed"] < 10
    labels = {wire["label"] for lane in machine.settings["lanes"] for wire in lane["wires"]}
    assert {it.removeprefix("NOT ") for it in labels} >= {"c1", "c2", "c3"}
    assert "15 + 0, and then 15 + 1" in prose
    for turn, (a, b) in enumerate([(15, 0), (15, 1), (0, 0), (15, 15), (10, 5), (9, 14)]):
        machine.throw(**bits(a=b, b=a ^ 5))
        machine.board.step(1 + 97 * turn)
        assert total(machine.answer(**bits(a=a, b=b))) == a + b


def test_the_cell_of_rule_110(prose):
    assert "four guns, three reflectors and an eater" in prose
    parts = Counter(fitting.make for fitting in Rule110Cell().fittings)
    assert parts == {Kit.gun: 4, Kit.reflector: 3, Kit.eater: 1}
    assert "collide in 49 different ways, and 37 of them leave nothing" in prose
