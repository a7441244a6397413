"""No action loses a live tile, or changes the rule or the board, without saying so."""

import json
import re
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

import tilelife
from support.workbench import BRICKS, GLIDER, R_PENTOMINO, SCENES, enter, news, shown, through_link
from tilelife.errors import TileLifeError
from tilelife.live import patches, rule_editor
from tilelife.live.workbench.workbench import Workbench

TWO_SQUARES = json.dumps(
    {
        "basis": [[2, 0], [0, 1]],
        "polygons": [[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]] for x in (0, 1)],
    }
)
BOARDS = SCENES | {
    "endless": {"tiling": "penrose-rhomb", "level": "endless", "soup": "0.4", "soup-size": "5x5"},
}
MOVES = ["clockwise", "anticlockwise", "left-right", "up-down"]
CODE = [
    "board.step(2)",
    "board.set_cells(dict.fromkeys(list(board.cells())[:2], 0))",
    "board.generation //= 2",
    "board.set_rule('B36/S23')",
    "board = tilelife.library_pattern('glider')",
]
WORDS = {
    "tiling": "tiling is now",
    "level": "at level",
    "surface": "board is now",
    "size": "board is now",
    "rule": "rule is now",
    "neighbours": "Neighbours are now",
    "reading": "reading is now",
}


class Action(NamedTuple):
    """`asks` is the parts of the setup that it names. One that `clears` is meant to take tiles."""

    name: str
    run: object
    asks: tuple = ()
    clears: bool = False


def actions(bench, random):
    editor, history, pick = bench.editor, bench.history, random.choice

    def change(key, *values):
        value = pick(values)
        return Action(f"{key} {value}", lambda: bench.change({key: value}), (key,))

    def point():
        return random.uniform(-6, 8), random.uniform(-6, 8)

    def step():
        history.new_stretch()
        bench.advance(random.randint(1, 3))

    def back():
        history.new_stretch()
        history.back()

    def draw():
        tile = bench.board.space.cover.tile_at((random.uniform(-0.5, 0.5), random.uniform(0, 0.5)))
        editor.stroke([tile or 0], 1, begins=True)

    pasted = pick([GLIDER, "bo$2bo$3o!", "x = 2, y = 1, rule = B2/S013V\n2o!", editor.copied])
    surface = change("surface", "plane", "cylinder", "mobius", "torus", "klein")
    turn = Action("turn", lambda: editor.move(pick(MOVES)))
    return [
        *[surface, turn] * 3,
        *[Action("step", step, clears=True), Action("back", back, clears=True)] * 2,
        change("rule", "B3/S23", "B2/S/C3", "B2/S013V", "B2/S34H", "B3/S23:T9,7", "4:B2/S1;3:B3/S"),
        change("rule", "B3/S23", "B34/S234", "B2/S345/C4", "B2-a/S12", "LifeHistory"),
        change("neighbours", "edge", "corner"),
        change("reading", "absolute", "normalized", "per-shape"),
        change("size", "4x3", "7x9", "6.5x4"),
        change("seam", "", "1,0", "1,1"),
        change("tiling", "square", "cairo", "6.6.6", "3.3.4.3.4", "3.3.3.3.6"),
        change("level", "2", "3", "4", "endless"),
        Action("adopt", lambda: bench.adopt(pick([BRICKS, TWO_SQUARES]), "mine.json"), ("tiling",)),
        Action("draw", draw, clears=True),
        Action("select", lambda: editor.select([point(), point()])),
        Action("select all", editor.select_all),
        Action("advance the selection", editor.advance, clears=True),
        Action("copy", editor.copy),
        Action("cut", editor.cut, clears=True),
        Action("fill", lambda: editor.fill("0.5", random.randrange(9)), clears=True),
        Action("paste", lambda: bench.paste(pasted)),
        Action("place", lambda: editor.place(point())),
        Action("pour", lambda: bench.pour({"soup": "0.4", "soup-size": "4x4"}), clears=True),
        Action("open", lambda: bench.open(pick(list(BOARDS.values()))), clears=True),
        Action("console", lambda: enter(bench, pick(CODE)), clears=True),
        Action("reset", history.reset, clears=True),
        Action("undo", history.undo, clears=True),
        Action("redo", history.redo, clears=True),
    ]


def untold(old, new, action, said):
    """The parts of the setup that changed, and were neither asked for nor spoken of."""
    changed = {key for key in WORDS if old.get(key) != new.get(key)}
    if old["rule"].rstrip("V") == new["rule"].rstrip("V"):
        changed -= {"rule"}
    if "tiling" in changed or "now endless" in said:
        changed -= {"level"}
    sides = zip(*(fields.get("size", "").split("x") for fields in (old, new)), strict=False)
    if "surface" in changed and all(a == b for a, b in sides if a and b):
        changed -= {"size"}
    return {key for key in changed - set(action.asks) if WORDS[key] not in said}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scene", BOARDS)
def test_every_action_says_what_it_costs_and_can_be_undone(scene, seed):
    random, bench = Random(f"{scene}{seed}"), Workbench(BOARDS[scene])
    done = Counter()
    for _ in range(50):
        action, before = random.choice(actions(bench, random)), shown(bench)
        try:
            action.run()
        except TileLifeError:
            assert (shown(bench), bench.history.news) == (before, []), action.name
            continue
        after, said = shown(bench), news(bench)
        assert not untold(before[0], after[0], action, said), (action.name, said)
        marks = sum(map(int, re.findall(r"clears ([0-9]+) mark", said.replace(",", ""))))
        if (lost := len(before[2]) - len(after[2]) - marks) > 0 and not action.clears:
            told = f" {lost:,} live tile", "soup", "board of its own", "selection covers"
            assert any(words in said for words in told), (action.name, lost, said)
        assert shown(through_link(bench)) == after, action.name
        if after != before and action.name not in ("undo", "redo"):
            done["changes"] += 1
            bench.history.undo()
            assert shown(bench) == before, action.name
            bench.history.redo()
            assert shown(bench) == after, action.name
            news(bench)
    assert done["changes"] >= 10


def test_a_rule_with_other_states_leaves_the_link_and_the_start_true():
    bench = Workbench(SCENES["fading"])
    bench.change({"rule": "WireWorld"})
    assert shown(through_link(bench)) == shown(bench)

    bench = Workbench({"rule": "B2/S/C3", "rle": "AB!"})
    bench.change({"rule": "B3/S23"})
    assert "clears 1 live tile." in news(bench)
    bench.change({"rule": "B2/S/C3"})
    bench.advance(1)
    bench.history.reset()
    assert bench.board.population == 1


def test_a_selection_floats_until_it_is_put_down():
    bench = Workbench({"rle": "2bo2$5o2$2bo!"})
    before, editor = shown(bench), bench.editor
    row = [p for tile in before[2] if tile[1] == -2 for p in bench.board.polygon(tile)]
    editor.select(row)
    populations = []
    for _ in range(4):
        editor.move("clockwise")
        populations.append(bench.board.population)
    assert (populations, shown(bench)) == ([5, 7, 5, 7], before)
    assert news(bench) == ""

    editor.move("clockwise")
    assert "covers 2 live tiles" in news(bench)
    assert "o$o$o$o$o!" in editor.cut()
    assert bench.board.population == 2
    bench.history.undo()
    editor.toggle((9, 9, 0))
    editor.move("clockwise")
    assert bench.board.population == 6


@pytest.mark.parametrize("surface", ["torus", "klein", "mobius"])
@pytest.mark.parametrize("tiling", ["square", "cairo"])
def test_turns_and_flips_come_full_circle_on_a_glued_board(tiling, surface):
    fields = {"tiling": tiling, "surface": surface, "size": "12x8", "soup-size": "12x8"}
    bench = Workbench(fields | {"soup": "0.4"})
    before = shown(bench)
    bench.editor.select_all()
    for moves in (["clockwise"] * 4, ["left-right"] * 2, ["up-down"] * 2):
        for move in moves:
            bench.editor.move(move)
        assert shown(bench) == before


@pytest.mark.parametrize("tiling", ["cairo", "3.4.6.4", "V4.6.12"])
def test_select_all_takes_all_of_a_large_pattern(tiling):
    bench = Workbench({"tiling": tiling, "soup": "0.9", "soup-size": "26x26"})
    bench.editor.select_all()
    bench.editor.delete()
    assert bench.board.population == 0


def test_stepping_back_over_a_change_of_rule_says_so_and_after_a_reload_is_refused():
    bench = Workbench({"rle": R_PENTOMINO, "generation": "10"})
    bench.change({"rule": "B2/S"})
    with pytest.raises(TileLifeError, match="no longer known"):
        through_link(bench).history.back()
    bench.history.back()
    assert "The rule is now B3/S23." in news(bench)
    assert shown(bench) == shown(Workbench({"rle": R_PENTOMINO, "generation": "9"}))


@pytest.mark.parametrize("way", ["typed", "reloaded", "toggled", "in a file"])
def test_neighbours_that_came_with_a_rule_go_with_it(way):
    bench = Workbench({"rle": GLIDER})
    bench.change({"rule": "B2/S013V"})
    if way == "reloaded":
        bench = through_link(bench)
    elif way == "toggled":
        bench.change({"rule": rule_editor.toggled(bench.board, None, "birth", 3)})
    elif way == "in a file":
        bench = Workbench({"rle": bench.editor.copy()})
    assert bench.board.neighbours == "edge"
    bench.change({"rule": "B3/S23"})
    assert bench.board.neighbours == "corner"
    assert "counted by corner" in news(bench)


def test_neighbours_that_were_chosen_stay_and_the_rule_is_not_passed_off_as_conways():
    bench = Workbench({"rle": GLIDER, "rule": "B2/S013V"})
    bench.change({"neighbours": "edge"})
    bench = through_link(bench)
    bench.change({"rule": "B3/S23"})
    assert bench.board.neighbours == "edge"
    assert rule_editor.describe(bench.board)["named"][0]["description"].startswith("Counted by")


def test_a_pattern_that_names_nothing_is_held_on_the_board_as_it_is():
    bench = Workbench({"tiling": "6.6.6", "rule": "B2/S34", "soup": "0.3"})
    before = shown(bench)
    assert bench.paste("bo$2bo$3o!") is False
    assert (shown(bench), len(bench.editor.held.cells)) == (before, 5)
    bench.change({"rule": "B2/S35"})
    assert bench.editor.held


@pytest.mark.parametrize("tilings", [("square", "cairo"), ("cairo", "square"), ("square", "hat")])
def test_what_was_copied_on_one_tiling_is_refused_on_another(tilings):
    bench = Workbench({"tiling": tilings[0], "rle": "5o!"})
    text = bench.editor.copy()
    bench.change({"tiling": tilings[1], "level": "2"})
    for pick_up in (bench.paste, bench.editor.hold):
        with pytest.raises(TileLifeError, match="mean nothing on"):
            pick_up(text)


@pytest.mark.parametrize("tiling", ["6.6.6", "3.3.4.3.4", "square", "3.3.3.4.4"])
def test_a_full_board_goes_round_the_surfaces_whole_and_stops_growing(tiling):
    bench = Workbench({"tiling": tiling, "surface": "torus", "size": "16x16", "soup": "0.55"})
    population, sizes = bench.board.population, []
    for _ in range(3):
        for surface in ("klein", "torus", "mobius", "torus"):
            bench.change({"surface": surface})
            assert (bench.board.surface, bench.board.population) == (surface, population)
        sizes.append(bench.board.size)
    assert sizes[1] == sizes[2]


def test_a_size_that_is_asked_for_is_given_and_its_cost_is_told():
    bench = Workbench({"surface": "torus", "size": "8x8", "soup": "1"})
    bench.change({"size": "8x6"})
    assert "no place for 16 live tiles" in news(bench)


@pytest.mark.parametrize(
    ("name", "level", "generations"),
    [
        ("Edmond's glider on hats", "3", 12),
        ("Edmond's gliders on spectres", "3", 8),
        ("Goucher's glider", "7", 30),
        ("Goucher's loop", "7", 30),
        ("Conway's glider on rhombs", "7", 8),
        ("Oscillator of period 12", "5", 24),
        ("A glider on heptagons", "6", 4),
        ("A glider on heptagons", "7", 8),
    ],
)
def test_a_pattern_runs_the_same_at_another_level_of_its_patch(name, level, generations):
    (fields,) = [it["fields"] for it in patches.examples() if it["caption"][0] == name]
    bench, stayed = Workbench(fields), Workbench(fields).board
    bench.change({"level": level})
    assert news(bench) == ""
    for _ in range(generations):
        assert Counter(bench.board.cells().values()) == Counter(stayed.cells().values())
        bench.advance(1)
        stayed.step()


def test_a_corrected_tiling_is_a_new_edition_and_undo_brings_back_the_old_one_whole():
    bench = Workbench({"rle": GLIDER})
    bench.adopt(TWO_SQUARES, "mine.json")
    bench.editor.toggle((4, 4, 1))
    before, edition = shown(bench), bench.status()["edition"]
    bench.adopt(BRICKS, "mine.json")
    assert bench.status()["edition"] != edition
    bench.history.undo()
    assert shown(through_link(bench)) == before


@pytest.mark.parametrize("padding", [0, 3_000_000])
def test_a_patch_is_not_taken_for_a_broken_tiling(padding):
    text = json.dumps(tilelife.patch("hat", 1).to_json()) + " " * padding
    with pytest.raises(TileLifeError, match="this is a patch"):
        Workbench({}).adopt(text.encode(), "hat.json")
