"""Prints the figures of the logic kit, and runs a long row of Rule 110 under HashLife.

Its arguments are the row's cells and steps. It exits with 1 if the row ever differs.
"""

import sys
from collections import Counter
from random import Random
from time import process_time

from tilelab.logic.gates import GATES, KitGate
from tilelab.logic.kit import Kit
from tilelab.logic.rule110 import STEP, Rule110Cell


def reactions(fleet):
    for course in (1, 2, 3):
        meetings = fleet.meetings(0, course)
        outcomes = (fleet.outcome(it[:2], it.time) for it in meetings)
        left = Counter("ash" if it.ash else f"{len(it.ships)} ships" for it in outcomes)
        print(f"two ships at {60 * course} degrees: {dict(left)}")
        if course < 3:
            flows = Counter(tuple(fleet.outflow(it, 13).values()) for it in meetings)
            print(f"  of each 30 in streams of period 13, there come out: {dict(flows)}")


def gates(kit):
    for name in GATES:
        gate = KitGate(kit, name)
        width, height = (len({tile[axis] for tile in gate.footprint}) for axis in (0, 1))
        print(f"{name}: {width} by {height} cells, {gate.stage.end - gate.stage.start} generations")


def row(cells=100, steps=200):
    cell, random = Rule110Cell(), Random(1)
    states = [random.randrange(2) for _ in range(cells)]
    board, empty = cell.row(states).board("hashlife"), set(cell.row([0] * cells).cells)
    probes, start = [cell.probe(n) for n in range(cells)], process_time()
    for step in range(1, steps + 1):
        board.step(STEP)
        wide = [0, *states, 0]
        states = [110 >> (4 * wide[n] + 2 * wide[n + 1] + wide[n + 2]) & 1 for n in range(cells)]
        if set(board.cells()) != empty.union(*(probes[n] for n in range(cells) if states[n])):
            sys.exit(f"the row differs from Rule 110 at step {step}")
    print(f"{cells} cells agree for {steps} steps, in {process_time() - start:.0f} s")


if __name__ == "__main__":
    reactions(Kit().fleet)
    gates(Kit())
    row(*map(int, sys.argv[1:]))
