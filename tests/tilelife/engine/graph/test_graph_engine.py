"""The graph engine against the reference, and the priority rules that it also runs."""

import random
from collections import Counter

import pytest

from tilelife import Board, patch
from tilelife.engine.graph.engine import GraphEngine
from tilelife.engine.reference import step
from tilelife.errors import LimitError, RuleError
from tilelife.rules import parse_rule
from tilelife.rules.priority import NAMED_RULES

GROUNDS = [("penrose-rhomb", 4), ("robinson", 3), ("hat", 2), ("{7,3}", 4), ("{3,9}", 2)]


def counts(draw, low, high):
    return {count for count in range(low, high + 1) if draw.random() < 0.3}


@pytest.mark.parametrize(("name", "level"), GROUNDS)
@pytest.mark.parametrize("neighbours", ["corner", "edge"])
@pytest.mark.parametrize("reading", ["absolute", "normalized"])
def test_random_rules_match_the_reference(name, level, neighbours, reading):
    ground, draw = patch(name, level), random.Random(f"{name}{neighbours}{reading}")
    adjacency = getattr(ground, neighbours)
    most = max(map(len, adjacency))
    # A sparse soup is stepped around its changes, and a dense one in whole sweeps.
    for density in (0.01, 0.4):
        birth, survival = counts(draw, 1, min(most, 9)), counts(draw, 0, min(most, 9))
        rule = "B{}/S{}".format(*("".join(map(str, sorted(half))) for half in (birth, survival)))

        def rule_of(tile, halves=(birth, survival)):
            degree = len(adjacency[tile]) or most
            asked = {
                count: (2 * count * most + degree) // (2 * degree)
                if reading == "normalized"
                else count
                for count in range(degree + 1)
            }
            return [{count for count in asked if asked[count] in half} for half in halves]

        board = Board(ground, rule, neighbours=neighbours, reading=reading)
        board.fill_soup(density, seed=1)
        live = set(board.cells())
        for generation in range(8):
            if generation == 4:
                board.set_cells([0, 5])
                live |= {0, 5}
            before, live = live, step(live, adjacency.__getitem__, rule_of)
            board.step()
            assert set(board.cells()) == live
            assert board.population == len(live)
            assert board.changes() == (len(live - before), len(before - live))


def by_goucher(own, n):
    if own == 0:
        return 3 if n[1] and n[2] else int(n[1] >= 1 and n[3] >= 2)
    return {1: 2 if n[3] else 1, 2: 3, 3: 0}[own]


def by_edmond_for_spectres(own, n):
    if own == 0:
        return 3 if n[0] >= 3 and n[1] else 0
    return int(own == 3 and n[3] < 3 and n[1] >= 1)


def by_generations(own, n):
    if own == 0:
        return int(n[1] == 2)
    return 1 if own == 1 and n[1] in (3, 4) else (own + 1) % 4


@pytest.mark.parametrize(
    ("rule", "fate"),
    [
        ("Goucher", by_goucher),
        ("Edmond-spectre", by_edmond_for_spectres),
        ("B2/S34/C4", by_generations),
    ],
)
@pytest.mark.parametrize("size", [None, 3])
def test_rules_with_more_states_match_a_plain_loop(rule, fate, size):
    ground = patch("penrose-rhomb", 5)
    board = Board(ground, rule)
    board.fill_soup(0.5, seed=3, size=size)
    for _ in range(8):
        states = board.view()
        board.step()
        around = (Counter(states[other] for other in each) for each in ground.corner)
        assert list(board.view()) == list(map(fate, states, around))


def test_b0_fills_an_empty_patch():
    board = Board(patch("hat", 2), "B0/S")
    board.step()
    assert board.population == 169


def test_the_work_follows_the_changing_tiles(monkeypatch):
    board = Board(patch("penrose-rhomb", 7), "Goucher")
    (tile,) = board.tiling.middle(1)
    board.set_cells({tile: 1, board.tiling.edge[tile][0]: 2})
    looked_at, fate = [], GraphEngine.fate
    monkeypatch.setattr(GraphEngine, "fate", lambda *both: looked_at.append(1) or fate(*both))
    board.step(20)
    assert 20 < len(looked_at) < 20 * 60 < board.tiling.count


def test_the_rim_is_reported_before_a_small_patch_parts_from_a_large_one():
    """Lower levels of {p,q} are the first tiles of higher ones."""
    small, large = (Board(patch("{7,3}", level), "B2/S34") for level in (5, 7))
    for board in (small, large):
        board.set_cells([0, 1, 8, 9, 10, 20, 23, 29])
    start = small.snapshot()
    while not small.field.rim_reached:
        small.step()
        large.step()
        assert small.cells() == large.cells()
    small.step(20)
    assert small.field.rim_reached
    small.restore(start)
    assert not small.field.rim_reached


def test_a_rule_as_people_type_it():
    typed = (
        "\ufeff# Goucher's\r\n0, n1 ≥ 1, n2≥1 → 3\r\n\r\n  0,n1>=1,n3>=2->1 # the head\r\n"
        "1, N3 >= 1 –> 2;\n1 -> 1; 2 -> 3;\n"
    )
    assert str(parse_rule(typed)) == "Goucher"


@pytest.mark.parametrize(
    "text", [*(each.name for each in NAMED_RULES), "any, n1<2, n0>1 -> 2; 2, n1=1, n2<=3 -> 1"]
)
def test_a_rule_reads_back(text):
    rule = parse_rule(text)
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("0, n1 -> 1", RuleError, "one of >="),
        ("WireWorld:P60,60", RuleError, "'WireWorld:P60,60', character 11"),
        ("0, m1>=1 -> 1", RuleError, "a condition such as"),
        ("0, n1>=1 ->", RuleError, "the next state"),
        ("0 -> 1 1 -> 0", RuleError, "a new line after the row"),
        ("0 -> 16", ValueError, "15"),
        ("1 -> 1;" * 65, LimitError, "64 rows"),
        ("1 -> 1" + " " * 10_000, LimitError, "10,000 characters"),
    ],
)
def test_mistakes_in_a_rule_are_named(text, error, words):
    with pytest.raises(error, match=words):
        Board(patch("hat", 1), text)
