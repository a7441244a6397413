"""Endless tilings: a far tile, a long flight in constant memory, and the explorer's pace.

The first two are processor time in a new process, and memory is its peak resident size.
"""

import subprocess
import sys
from pathlib import Path

from benchmarks import explorer_page
from tilelife import write_rle
from tilelife.patterns.examples import EXAMPLES
from tilelife.spaces.patches.kinds import APERIODIC

FLIGHT = 100_000
FAR_TILE = """
import sys, time, tilelife
began = time.process_time()
tilelife.Board(tilelife.patch(sys.argv[1], "endless")).tile_at(1e5, 1e5)
print(time.process_time() - began)
"""
FLY = """
import re, sys, time, tilelife
board, generations = tilelife.read_pattern(sys.argv[1]).board(), int(sys.argv[2])
began = time.process_time()
for share in (1, 4):
    board.step(generations * share // 5)
    # getrusage would give the peak of the process that started this one.
    print(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
print(time.process_time() - began, board.population)
"""


def alone(program, *arguments):
    """The numbers that a program prints, in a process that has made no tile yet."""
    command = [sys.executable, "-c", program, *map(str, arguments)]
    printed = subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2] / "sim")
    return list(map(float, printed.split()))


def launched(example):
    return write_rle(EXAMPLES[example].on_level("endless"))


def without_page():
    names = [id for id, kind in APERIODIC.items() if kind.can_be_endless]
    slowest = max(alone(FAR_TILE, name)[0] for name in names)
    work = "`tile_at(1e5, 1e5)` from nothing, on the slowest endless tiling"
    yield work, f"{1000 * slowest:.0f} ms", None, None, "1 s", slowest < 1
    early, late, seconds, population = alone(FLY, launched("goucher-glider"), FLIGHT)
    assert 2 <= population <= 12, "the glider has not survived"
    yield (
        f"Goucher's glider on endless rhombs, to generation {FLIGHT:,}",
        f"{seconds:.3g} s, {late / 1024:.0f} MB",
        f"at {FLIGHT // 5:,}, {early / 1024:.0f} MB",
        f"{late / early:.2f}× the memory",
        "1.1×",
        late <= 1.1 * early,
    )


def rows(browser, site):
    yield from without_page()
    runs = {
        "Goucher's glider, followed": {"rle": launched("goucher-glider"), "follow": "1"},
        "a glider on {7,3}, followed": {"rle": launched("heptagrid-glider"), "follow": "1"},
        "a growing soup of hats, B24/S234": {"tiling": "hat", "rule": "B24/S234", "soup": "0.38"},
    }
    for work, fields in runs.items():
        speed = explorer_page.generations_a_second(browser, site, fields | {"level": "endless"})
        target = ("60", speed >= 60) if "soup" in fields else (None, True)
        yield f"endless, {work}: explorer", f"{speed:,.0f} generations/s", None, None, *target
