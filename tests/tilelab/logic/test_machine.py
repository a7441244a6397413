"""Machines are run on an engine, and checked only through what their JSON promises."""

import json
import shlex
from collections import defaultdict
from functools import cache
from itertools import combinations, product
from math import dist
from pathlib import Path
from random import Random

import pytest

from support.logic import adder, answers, by_python, random_expression, started
from tilelab.logic import machine as machines
from tilelab.logic.circuit import LogicCircuit
from tilelab.logic.crossbar import Crossbar
from tilelab.logic.fittings import Fittings
from tilelab.logic.lanes import MEETING_ROOM
from tilelab.logic.machine import Machine
from tilelab.logic.reporting import in_json
from tilelife import read_pattern
from tilelife.tilings.geometry import centroid


@pytest.fixture(params=["weave", "crossbar"])
def laid_out(request, monkeypatch, cli):
    if request.param == "crossbar":
        monkeypatch.setattr(machines, "weave", lambda *_: None)
    return lambda expressions: json.loads(cli("logic", *expressions, "--json").out)


@pytest.fixture(scope="module")
def two_bits():
    return Machine(adder(2))


def check_truth_table(machine, expressions):
    for bits in product((0, 1), repeat=len(machine["inputs"])):
        values = dict(zip(machine["inputs"], bits, strict=True))
        assert answers(machine, started(machine, values)) == by_python(expressions, values), values


@pytest.mark.parametrize("seed", range(2))
def test_random_expressions_give_their_truth_tables(laid_out, seed):
    random = Random(seed)
    expressions = [random_expression(random, "abc", gates) for gates in (3, 2)]
    check_truth_table(laid_out(expressions), expressions)


@pytest.mark.parametrize(
    "expressions",
    [["0"], ["1", "a & ~a", "a", "~a", "a"], ["a | b & ~b"], ["a", "~a", "b", "~b", "a & b"]],
    ids=" , ".join,
)
def test_constants_bare_inputs_and_repeats(laid_out, expressions):
    check_truth_table(laid_out(expressions), expressions)


def test_the_adder_is_as_small_as_the_manual_says():
    machine = Machine(adder(4))
    guns = sum(lane.source is None for lane in machine.wiring.lanes)
    manual = (Path(__file__).parents[3] / "docs/logic.md").read_text("utf-8")
    assert f"has {guns} guns, and settles in {machine.settled_by:,} generations" in manual


def test_inputs_may_be_switched_while_it_runs(two_bits):
    machine, random = json.loads(in_json(two_bits, [])), Random(2)
    values = dict.fromkeys(machine["inputs"], 0)
    board = started(machine, values)
    for _ in range(6):
        for name in random.choices(list(values), k=8):
            values[name] ^= 1
            board.set_cells({tile: 1 - board.state(tile) for tile in two_bits.inputs[name]})
            board.step(random.randrange(3) * two_bits.period)
        assert answers(machine, board) == by_python(adder(2), values)


def test_a_leg_has_a_ship_at_its_time_just_when_its_signal_is_true(two_bits):
    true = ["a0", "b0", "b1"]
    row = sum(1 << k for k, name in enumerate(two_bits.inputs) if name in true)
    legs = [leg for lane in two_bits.legs() for leg in lane if dist(leg.start, leg.end) > 40]
    assert two_bits.truth_of("a0 & b0") in {leg.truth for leg in legs}
    board = two_bits.pattern(true).board()
    board.step(two_bits.settled_by)
    for leg in legs:
        # Ten cells along, the ship is clear of what happened at the start.
        board.step((leg.time + 40 - board.generation) % two_bits.period)
        share = 20 / dist(leg.start, leg.end)
        place = [a + share * (b - a) for a, b in zip(leg.start, leg.end, strict=True)]
        near = (tile for tile in board.cells() if abs(tile[1] * 3**0.5 - place[1]) < 4)
        has_ship = any(dist(centroid(board.polygon(tile)), place) < 2 for tile in near)
        assert has_ship == leg.truth >> row & 1


def test_the_advice_leads_to_the_answer(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = "logic", "a & ~b", "b", "--set", "a = 1,b=0"
    said = cli(*arguments, "-o", "my gate.rle").out
    assert "  a & ~b = 1, at" in said and "  b = 0, at" in said
    assert cli(*shlex.split(said.splitlines()[-1])[1:]).code == 0
    assert (tmp_path / "settled.png").exists()
    machine = json.loads(cli(*arguments, "--json").out)
    assert (machine["version"], [it["value"] for it in machine["outputs"]]) == (1, [True, False])
    saved = read_pattern((tmp_path / "my gate.rle").read_bytes())
    assert saved.cells == started(machine, {"a": 1, "b": 0}).cells()
    assert read_pattern(cli(*arguments, "-o", "-").out) == saved


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "c=1"], "The inputs are a, b."),
        (["--set", "a=2"], "0 or 1"),
        (["--set", "a"], "a=1"),
        (["--set", "a=1", "--set", "a=0"], "both 0 and 1"),
        (["a and b"], "Expression 2, column 3"),
        (["-o", "gate.doc"], ".rle"),
    ],
)
def test_a_mistake_writes_nothing(cli, tmp_path, options, cause):
    refused = cli("logic", "a & b", "-o", tmp_path / "gate.rle", *options)
    assert (refused.code, refused.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in refused.err


def test_nothing_in_a_crossbar_is_in_anything_elses_room():
    """Enough gates for each kind of junction to stand beside each other kind."""
    random, fittings = Random(4), Fittings()
    expressions = [random_expression(random, "abcde", 7) for _ in range(12)]
    lanes = Crossbar(LogicCircuit([*expressions, "0", "1"])).wiring().lanes
    gun_room, eater_room = cache(fittings.gun_room), cache(fittings.eater_room)
    meeting, owners = defaultdict(set), {}

    def take(room, cell, users):
        for i, j in room:
            assert owners.setdefault((cell[0] + i, cell[1] + j), users) is users

    for number, lane in enumerate(lanes):
        take(gun_room(lane.course, lane.gun_mirrored), lane.cell(lane.start), {number})
        take(eater_room(lane.course, lane.eater_mirrored), lane.cell(lane.end), {number})
        for place in lane.meetings:
            meeting[lane.cell(place)].add(number)
    for cell, pair in meeting.items():
        take(MEETING_ROOM, cell, pair)
    flying = defaultdict(set)
    for number, lane in enumerate(lanes):
        room = fittings.ship_room(lane.course)
        for i, j in map(lane.cell, range(lane.start - 2, lane.end + 3)):
            for di, dj in room:
                flying[i + di, j + dj].add(number)
    assert all(flying[cell] <= users for cell, users in owners.items())
    met = set(map(frozenset, meeting.values()))
    crossing = {frozenset(it) for users in flying.values() for it in combinations(users, 2)}
    assert crossing - met and all(lanes[a].passes(lanes[b]) for a, b in crossing - met)
