"""Machines are run on an engine, and checked only through what their JSON promises."""

import json
import shlex
from itertools import product
from math import dist
from random import Random

import pytest

from support.logic import adder, answers, by_python, random_expression, started
from tilelab.logic import machine as machines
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


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_give_their_truth_tables(laid_out, seed):
    random = Random(seed)
    expressions = [random_expression(random, "abc", gates) for gates in (4, 2)]
    check_truth_table(laid_out(expressions), expressions)


@pytest.mark.parametrize(
    "expressions",
    [["0"], ["1", "a & ~a", "a", "~a", "a"], ["a | b & ~b"], ["a", "~a", "b", "~b", "a & b"]],
    ids=" , ".join,
)
def test_constants_bare_inputs_and_repeats(laid_out, expressions):
    check_truth_table(laid_out(expressions), expressions)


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
        has_ship = any(dist(centroid(board.polygon(tile)), place) < 2 for tile in board.cells())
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
