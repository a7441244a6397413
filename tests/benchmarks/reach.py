"""How far and how fast HashLife goes, beside bgolly's.

Each run is one step on a new board: in bgolly with 512 MB, and here under `auto`, trials included.
Stop is timed from the click until the worker has answered all before it: the worst of five, 2 s
apart. Soups under `auto` are the least of three runs, in turn with `wasm`.
"""

import base64
from pathlib import Path
from statistics import median

from benchmarks import explorer_page
from support.far_ships import cells_at, ship_on
from support.golly import RULES, timed_step
from tilelife import write_rle
from tilelife.patterns import library_pattern

COLLECTION = Path(RULES).with_name("Patterns")
# Each is a file of Golly's, what kind of pattern it is, and the power of 2 to run to.
PATTERNS = [
    ("HashLife/metapixel-galaxy.mc.gz", "Life made of Life", 20),
    ("HashLife/metacatacryst.mc", "quadratic growth", 30),
    ("HashLife/linear-propagator-p237228340.mc.gz", "a self-constructor", 22),
    ("HashLife/gotts-dots.mc", "an irregular grower", 30),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", "a computer", 24),
    ("WireWorld/primes.mc", "a rule table", 20),
]
SOUPS = [("square", "B34/S34", 1024), ("3.4.6.4", "B34/S234", 256)]
GUN_AT_2_TO_THE_30 = 178_957_021


def rows(browser, site, python):
    yield from _collection(python)
    yield from _explorer(browser, site)
    yield from _ships(python)
    yield from _soups(python)


def _collection(python):
    for name, kind, power in PATTERNS:
        file = COLLECTION / name
        algorithm = "RuleLoader" if "table" in kind else "HashLife"
        theirs, population = timed_step(file, algorithm, 2**power, rounds=3)
        data = base64.b64encode(file.read_bytes()).decode()
        results = [python.call("in_pyodide.leap", data, power) for _ in range(3)]
        assert {int(count) for _, count in results} == {population}, f"{name}: bgolly disagrees"
        ours = median(seconds for seconds, _ in results)
        yield (
            f"{file.name.partition('.')[0]} ({kind}), to 2^{power}: `auto` alone",
            f"{ours:.3g} s",
            f"{algorithm}, {theirs:.3g} s",
            f"{ours / theirs:.2f}× the time",
            "2×",
            ours <= 2 * theirs,
        )


def _explorer(browser, site):
    gun = {"rle": write_rle(library_pattern("gosper-gun"))}
    ((seconds, population),) = explorer_page.runs(browser, site, gun, 2**30, 1)
    assert population == GUN_AT_2_TO_THE_30
    work = "Gosper glider gun, to 2^30: explorer"
    yield work, f"{seconds:.3g} s", None, f"{population:,} cells", "1 s", seconds <= 1
    growing = {"rle": (COLLECTION / PATTERNS[1][0]).read_text()}
    seconds = max(explorer_page.stops(browser, site, growing, "2^60", 5))
    work = "Stop, on metacatacryst's way to 2^60: explorer"
    yield work, f"{1000 * seconds:.0f} ms at worst", None, None, "200 ms", seconds <= 0.2


def _ships(python):
    for prefix in ("3.6.3.6", "k7"):
        ship = ship_on(prefix)
        python.serve(ship.tiling)
        seconds, cells = python.call("in_pyodide.flight", ship.to_json(), 10**9)
        assert {tuple(tile) for tile in cells} == cells_at(ship, 10**9).keys()
        work = f"a ship of period {ship.form.period} on {ship.tiling}, to 10⁹: `auto` alone"
        yield work, f"{seconds:.3g} s", None, "where its shift says", "1 s", seconds <= 1


def _soups(python):
    for name, rule, side in SOUPS:
        auto, blocks = python.call("in_pyodide.boiling_plane", name, rule, side, 8192)
        yield (
            f"{name}, {side}×{side} soup, {rule}, to 8,192: `auto` alone",
            f"{auto:.3g} s",
            f"`wasm`, {blocks:.3g} s",
            f"{auto / blocks:.2f}× the time",
            "1.1×",
            auto <= 1.1 * blocks,
        )
