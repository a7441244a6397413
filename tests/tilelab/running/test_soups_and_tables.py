"""Soups and CSV on the command line, and what a long command does on a terminal."""

import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tilelab.spreadsheets import Table
from tilelife import Board
from tilelife.scene import Scene


@pytest.fixture(autouse=True)
def apart(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    "fields",
    [
        {"soup": "0.38"},
        {"soup": "38%", "seed": "0", "soup-size": "9x5", "tiling": "cairo"},
        {"soup": "0,5", "seed": "3", "tiling": "kagome", "surface": "klein", "size": "8x6"},
        {"soup": "0.5", "rule": "B2/S34H:T12,10"},
        {"soup": "0.5", "tiling": "hat", "level": "2", "rule": "Edmond-hat"},
        {"soup": "0"},
    ],
)
def test_a_soup_is_the_one_that_a_link_gives(cli, fields):
    result = cli("run", *(f"--{key}={value}" for key, value in fields.items()), "--json")
    cells = Scene.from_fields(fields).board().cells()
    flat = [[*(t if isinstance(t, tuple) else [t]), state] for t, state in sorted(cells.items())]
    assert json.loads(result.out)["cells"] == flat


def test_a_soup_fills_a_graph(cli, tmp_path):
    (tmp_path / "path.txt").write_text("a b\nb c\n")
    result = cli("run", "--graph", "path.txt", "--soup", 1, "--rule", "B/S2", "-n", 2, "--csv")
    assert result.out.split() == ["generation,population", "0,3", "1,1", "2,0"]


@pytest.mark.parametrize("more", [[], ["-o", "a.gif", "--pixels", 32, "--every", 7]])
def test_csv_has_the_population_of_every_generation(cli, tmp_path, more):
    result = cli("run", "--soup", 0.38, "--seed", 5, "-n", 40, "--csv", "-o", "a.csv", *more)
    board, expected = Board("square", engine="bigint"), []
    board.fill_soup(0.38, 5, 64)
    for generation in range(41):
        expected.append({"generation": str(generation), "population": str(board.population)})
        board.step()
    assert rows(result.out) == rows((tmp_path / "a.csv").read_text()) == expected
    assert "generation 40" in result.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run", "--soup 0.38"),
        ("run glider --soup 0.3", "Keep one"),
        ("run glider --seed 0", "need --soup"),
        ("run --soup 38", "from 0 to 1"),
        ("run --soup 0.3 --seed -1", "seed"),
        ("run --soup 0.3 --soup-size 99999", "limit"),
        ("run glider --csv --json", "both print"),
        ("run glider --csv -o -", "both print"),
        ("run glider --csv -n 10000000", "limit"),
        ("zoo --csv --json", "both print"),
        ("search --csv --json", "both print"),
    ],
)
def test_a_mistake_is_named(cli, command, words):
    result = cli(*command.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    "command",
    [
        "zoo --tiling cairo",
        "search --rule B3/S23 --soups 100 --census 0 --workers 1",
        "search --tiling {7,3} --level 6 --rule B2/S34 --soups 3000 --workers 1",
    ],
)
def test_csv_has_the_ships_that_json_has(cli, command):
    command = command.split() + ["--results", "jobs"] * command.startswith("search")
    ships = json.loads(cli(*command, "--json").out)["ships"]
    table = rows(cli(*command, "--csv").out)
    assert ships
    for ship, row in zip(ships, table, strict=True):
        assert (row["rule"], int(row["period"])) == (ship["rule"], ship["period"])
        assert json.loads(row["cells"]) == ship["cells"]
        assert "shift" not in ship or [int(row["shift_i"]), int(row["shift_j"])] == ship["shift"]


def test_a_sweep_has_a_row_for_every_rule(cli):
    options = ["--rules", "5", "--soups", "4", "--workers", "1", "--results", "jobs", "--csv"]
    assert len(rows(cli("search", *options, "--every-rule").out)) == 5
    assert cli("search", *options).out.startswith("name,tiling,")


def test_a_formula_stays_text_and_a_number_a_number():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1"]
    text = Table(["cell"], [[cell] for cell in [*formulas, -2, 'a,"=b"\n']]).csv().decode()
    cells = [row["cell"] for row in rows(text)]
    assert cells == [*(f"'{formula}" for formula in formulas), "-2", 'a,"=b"\n']


@pytest.mark.parametrize(
    ("options", "label"), [("-n 1000000000 -o a.rle", b"Stepping"), ("--identify", b"Identifying")]
)
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly(tmp_path, options, label):
    ours, theirs = pty.openpty()
    boiling = "run --soup 0.4 --rule B34/S34 --surface torus --size 2048"
    with subprocess.Popen(
        [sys.executable, "-m", "tilesite", *f"{boiling} {options}".split()],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "PYTHONPATH": os.pathsep.join(sys.path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        screen = b""
        while label not in screen:
            screen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while more := os.read(ours, 4096):
                screen += more
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    os.close(ours)
    assert b"Traceback" not in screen
    assert screen.rfind(b"\x1b[?25h") > screen.rfind(b"\x1b[?25l"), "the cursor is still hidden"
    assert list(tmp_path.iterdir()) == []
