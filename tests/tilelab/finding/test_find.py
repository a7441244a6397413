import json
import sys
from itertools import product

import pytest

from tilelab.finding.formula import Target
from tilelab.finding.plans import Question
from tilelab.search.runner import Runner
from tilelife import Board, read_pattern
from tilelife.analysis.identify import identify
from tilelife.editing import translated

HEXAGONAL = "--tiling hexagonal --rule B2/S35 --period 5 --shift 0,1 --box 7x7"


@pytest.fixture(autouse=True)
def own_process(monkeypatch, tmp_path):
    monkeypatch.setenv("TILELIFE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def find(cli):
    def find(words):
        said = cli("find", *words.split(), "--workers", 1, "--json")
        assert said.code == 0, said.err
        return json.loads(said.out)

    return find


def test_it_finds_bayss_hexagonal_glider(find, cli):
    known = json.loads(cli("census", "hexagonal-glider", "--json").out)["objects"][0]["name"]
    assert find(HEXAGONAL)["name"] == known


@pytest.mark.parametrize(
    "words",
    [
        "--box 2x2",
        "--period 4 --shift 1,-1 --box 3x3",
        "--period 4 --shift -2,0 --box 5x4",
        "--tiling triangular --rule B4/S456 --period 3 --shift 1,0 --box 4x4",
        "--tiling 3.4.6.4 --rule B3/S23 --period 2 --box 2x2",
        "--rule B2/S/C3 --shift 0,1 --box 2x2",
        "--rule B2e/S --period 2 --box 3x3",
        "--rule LifeHistory --box 2x2",
        "--rule R2,C0,S3-4,B6 --box 3x3",
        "--tiling hat --level 2 --period 2 --box 4x4",
        "--tiling {5,4} --level endless --box 3x3",
    ],
)
def test_a_find_has_just_the_period_and_shift_that_were_asked_for(find, words):
    found = find(words)
    assert found["verdict"] == "found"
    identity = identify(read_pattern(found["rle"]).board())
    assert (identity.start, identity.period) == (0, found["period"])
    assert list(identity.shift) == found["shift"]
    assert identify(read_pattern(found["full_name"]).board()).period == found["period"]


def by_trying_all(board, box, longest):
    """The period and shift of whatever repeats, among all the patterns in a box."""
    tiles, kinds = list(product(*map(range, box), range(len(board.tiling.sides)))), set()
    for states in product(range(board.rule.states), repeat=len(tiles)):
        board.clear()
        board.set_cells(dict(zip(tiles, states, strict=True)))
        start = board.cells()
        for period in range(1, longest + 1 if start else 0):
            board.step()
            if board.population == len(start):
                (i, j, _), (a, b, _) = min(now := board.cells()), min(start)
                if translated(start, (i - a, j - b)) == now:
                    kinds.add((period, (i - a, j - b)))
                    break
    return kinds


@pytest.mark.parametrize(
    ("name", "rule", "box"),
    [
        ("square", "B3/S23", (3, 3)),
        ("square", "B2ce3ai/S12-a", (3, 3)),
        ("square", "B2/S/C3", (2, 3)),
        ("triangular", "B3/S12", (2, 2)),
    ],
)
def test_none_is_said_just_when_trying_every_pattern_finds_none(name, rule, box, monkeypatch):
    board = Board(name, rule)
    kinds, verdicts = by_trying_all(board.copy(), box, 4), set()
    for period, shift in product((1, 2, 3, 4), ((0, 0), (1, 0), (1, 1))):
        answer = Question(board, Target(period, shift, box, False)).answer(Runner(workers=1), 60)
        assert answer.verdict == ("found" if (period, shift) in kinds else "none")
        verdicts.add(answer.verdict)
    assert verdicts == {"found", "none"}


def test_confined_keeps_every_phase_in_the_box(find):
    assert find("--period 2 --box 3x1")["name"] == "xp2_7"
    assert find("--period 2 --box 3x1 --confined")["verdict"] == "none"


def test_running_out_of_time_is_not_a_proof_and_the_search_carries_on(cli):
    words = "find", "--period", 3, "--box", "4x4", "--workers", 1
    assert cli(*words, "--seconds", 0).out.startswith("Ran out of time")
    assert cli(*words).out.startswith("None exists in this box")
    assert cli(*words, "--seconds", 0).out.startswith("None exists in this box")


@pytest.mark.parametrize(("period", "verdict"), [(3, "none"), (4, "found")])
def test_cutting_into_cases_changes_no_verdict(period, verdict, monkeypatch, capsys):
    monkeypatch.setattr("tilelab.finding.plans.CONFLICTS", 10)
    monkeypatch.setattr("tilelab.finding.jobs._SPELL", 10)
    question = Question(Board("square"), Target(period, (1, 1), (4, 4), True))
    assert question.answer(Runner(workers=1), 60).verdict == verdict
    assert "round 2" in capsys.readouterr().err


def test_a_find_is_written_to_files(cli, tmp_path):
    cli("find", "--period", 4, "--shift", "1,1", "--box", "3x3", "-o", "a.rle", "-o", "a.gif")
    pattern = read_pattern((tmp_path / "a.rle").read_text())
    assert (pattern.name, len(pattern.cells), pattern.generation) == ("xq4_153", 5, None)
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF8")


def test_without_the_solver_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    said = cli("find", "--box", "2x2")
    assert (said.code, "pip install python-sat" in said.err) == (2, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--box 0x3", "whole number of cells"),
        ("--box 3x3 --shift 1", "two whole numbers"),
        ("--box 9999x9999", "the limit"),
        ("--box 9x9 --period 200", "--confined"),
        ("--box 3x3 --shift 1,0 --tiling hat --level 1", "never repeats"),
        ("--box 3x3 --rule B3/S23:T8,8", "on the plane"),
    ],
)
def test_mistakes_are_named(cli, words, cause):
    said = cli("find", *words.split())
    assert (said.code, cause in said.err) == (2, True), said.err
