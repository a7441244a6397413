"""Rules that end in History, held to bgolly, to the plain rule and to the reference engine."""

from itertools import product
from pathlib import Path

import pytest

import tilelife
from support.engine_trials import assert_follows_transitions
from support.golly import RULES, bgolly_population
from tilelab.patch_search.plans import checked_plan
from tilelife import (
    Board,
    RuleError,
    TileLifeError,
    parse_rule,
    read_pattern,
    read_table,
    write_rle,
)
from tilelife.live.workbench.workbench import Workbench

SPACES = {
    "klein": lambda: ("kagome", "klein", (6, 6)),
    "tiny": lambda: ("square", "torus", (2, 9)),
    "plane": lambda: ("k3-001", "plane"),
    "hat": lambda: (tilelife.patch("hat", 3),),
    "endless": lambda: (tilelife.patch("hat", "endless"),),
}
PLAIN = ["B36/S23", "B3/S23-(1e)4", "R2,C2,S4-9,B6-8", "0,n1=3->1;1,n0>=3,n1>=2->1"]


def soup(space, rule, **more):
    ground, *gluing = SPACES[space]()
    board = Board(ground, rule, *gluing, **more)
    board.fill_soup(0.4, seed=1, size={"plane": 3, "endless": 8}.get(space))
    return board


def with_every_state(board):
    board.set_cells({tile: 1 + n % 6 for n, tile in enumerate(sorted(board.cells()))})
    return board


@pytest.mark.parametrize("plain", PLAIN)
@pytest.mark.parametrize("space", SPACES)
def test_the_odd_states_follow_the_plain_rule_and_leave_a_trace(space, plain, wasmtime):
    marked, bare = soup(space, f"{plain}History"), soup(space, plain)
    visited = set()
    for _ in range(5):
        visited |= set(bare.cells())
        assert marked.cells() == dict.fromkeys(visited, 2) | bare.cells()
        marked.step()
        bare.step()
    assert 2 in marked.cells().values()


@pytest.mark.parametrize("plain", PLAIN)
@pytest.mark.parametrize(
    ("space", "engine"),
    [
        *product(["klein", "tiny", "plane"], ["bigint", "wasm"]),
        ("hat", "auto"),
        ("endless", "auto"),
    ],
)
def test_marks_and_walls_follow_the_reference(space, engine, plain, wasmtime):
    assert_follows_transitions(with_every_state(soup(space, f"{plain}History", engine=engine)))


def table_for(birth, survival, neighbourhood, degree):
    """A row for each count of live neighbours, without a wall among the others and with one."""
    sets = {"a": "1,3,5", "d": "0,2,4", "w": "0,2,4,6"}
    lines = ["@RULE Judge", "@TABLE", "n_states:7", f"neighborhood:{neighbourhood}"]
    lines += ["symmetries:permute"]
    lines += [f"var {v}{k}={{{states}}}" for v, states in sets.items() for k in range(degree)]

    def row(own, count, others, then):
        around = [f"{'a' if k < count else others}{k}" for k in range(degree)]
        return ",".join(map(str, [own, *around, then]))

    lines += [row(own, n, "w", born) for n in birth for own, born in [(0, 1), (2, 1), (4, 3)]]
    lines += [row(own, n, "d", own) for n, own in product(survival, (1, 3, 5))]
    lines += [
        row(own, n, "w", 2 if own == 1 else 4) for n, own in product(range(degree + 1), (1, 3, 5))
    ]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("engine", ["bigint", "wasm", "hashlife"])
@pytest.mark.parametrize(
    ("rule", "table"),
    [
        ("LifeHistory", None),
        ("B36/S23History", ([3, 6], [2, 3], "Moore", 8)),
        ("B2/S34HHistory", ([2], [3, 4], "hexagonal", 6)),
        ("B2/S013VHistory", ([2], [0, 1, 3], "vonNeumann", 4)),
    ],
)
def test_files_run_as_gollys_tables_do(rule, table, engine, tmp_path, wasmtime):
    board = read_pattern(f"x=0,y=0,rule={rule}\n!").board(engine)
    board.fill_soup(0.7, seed=1, size=24)
    text = write_rle(with_every_state(board))
    assert f"rule = {rule}\n" in text
    start, end, name = tmp_path / "start.rle", tmp_path / "end.rle", "Judge" if table else rule
    if table:
        (tmp_path / "Judge.rule").write_text(table_for(*table))
    start.write_text(text.replace(rule, name))
    bgolly_population(start, 6, end, ["RuleLoader"], tmp_path if table else RULES)
    board.step(6)
    theirs = read_pattern(end.read_text().replace(name, rule)).board()
    assert theirs.view(*theirs.bounds()) == board.view(*board.bounds())


def test_a_map_keeps_its_directions():
    plain = "MAPRAZlQuw4AI0zHf07JyQWMQ"
    marked, bare = (Board("6.6.6", rule) for rule in (f"{plain}History", plain))
    for board in (marked, bare):
        board.fill_soup(0.4, seed=1, size=8)
        board.step(4)
    assert {tile for tile, state in marked.cells().items() if state == 1} == set(bare.cells())


def test_a_soup_of_lifehistory_is_the_one_that_its_table_gave():
    table = read_table(Path(RULES, "LifeHistory.rule").read_text())
    ours, theirs = (Board("square", rule, "torus", 16) for rule in ("LifeHistory", table))
    for board in (ours, theirs):
        board.fill_soup(0.5, seed=3)
    assert ours.cells() == theirs.cells()


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("highlife history", "B36/S23History"),
        ("23/36HISTORY :t8", "B36/S23History:T8,8"),
        ("lifehistory:K8*,6", "LifeHistory:K8*,6"),
        ("tlifeHistory", "B3/S2-i34qHistory"),
        ("3:B2/S1;6:B3/S23History", "3:B2/S1;6:B3/S23History"),
        ("0,n1=3->1 # with no history", "0,n1=3->1"),
    ],
)
def test_spellings(typed, spelled):
    assert str(parse_rule(typed)) == spelled
    assert parse_rule(spelled) == parse_rule(typed)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("LifeSuper", "Super rules run only.* give Life as the rule.$"),
        ("B36/S23Investigator:T8,8", "Investigator rules run only"),
        ("B2/S/C3History", "two states, and B2/S/C3 has 3"),
        ("B3/S23:T8,8History", "grid goes last"),
        ("B3/S23History:P8,8", "S23History:P8,8', character 15: a plane with walls"),
        ("AncientHistory", "AncientHistory.rule was looked for"),
        ("Life" + "History" * 200, "no rule"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(rule, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(rule)


def test_a_search_is_refused_since_a_trail_would_hide_every_ship():
    with pytest.raises(TileLifeError, match="Search under B3/S23"):
        checked_plan("hat", "LifeHistory", None, None, None, None, 0, 2)


def test_a_users_table_wins(rule_folder):
    (rule_folder / "LifeHistory.rule").write_text(Path(RULES, "LifeHistory.rule").read_text())
    assert parse_rule("LifeHistory").table


@pytest.mark.parametrize("rule", ["LifeHistory", *(f"{plain}History" for plain in PLAIN)])
@pytest.mark.parametrize("space", SPACES)
def test_it_travels_in_files_and_links(space, rule):
    board = with_every_state(soup(space, rule))
    later = board.copy()
    later.step(2)
    link = Workbench({"rle": write_rle(board)}).link()["fields"]
    for twin in (read_pattern(write_rle(board)).board(), Workbench(link).board):
        twin.step(2)
        assert twin.cells() == later.cells()
        assert twin.rule.soup_states == board.rule.soup_states
