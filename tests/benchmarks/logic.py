"""Lays out the four-bit adder and two circuits at the limits, and runs them on an engine.

The adder is run on all 256 inputs, and the others on one at random. It exits with 1 if the adder
takes 10 s of processor time to lay out.

PYTHONPATH=sim:tests python tests/benchmarks/logic.py
"""

import json
import sys
from itertools import product
from random import Random
from time import process_time

from support.logic import adder, answers, by_python, started
from tilelab.logic.machine import Machine
from tilelab.logic.reporting import in_json

NAMES = [f"x{k}" for k in range(16)]


def tree(random, gates):
    if not gates:
        return random.choice(("", "~")) + random.choice(NAMES)
    left = random.randrange(gates)
    return f"({tree(random, left)} {random.choice('&^^|')} {tree(random, gates - 1 - left)})"


def chain(random):
    """Each gate waits for the one before, which is the slowest that a circuit can be."""
    text = NAMES[0]
    for k in range(1, 201):
        text = f"({text} {'^' if k % 4 else random.choice('&|')} {NAMES[k % 16]})"
    return text[1:-1]


def measure(title, expressions, rows):
    began = process_time()
    machine = json.loads(in_json(Machine(expressions), []))
    laying = process_time() - began
    for row in rows:
        values = dict(zip(machine["inputs"], row, strict=True))
        assert answers(machine, started(machine, values)) == by_python(expressions, values)
    running = (process_time() - began - laying) / len(rows)
    print(
        f"{title}: {len(machine['cells']):,} tiles, laid out in {laying:.1f} s; "
        f"{machine['settled_by']:,} generations to settle, run in {running:.1f} s",
        flush=True,
    )
    return laying


if __name__ == "__main__":
    random = Random(1)
    seconds = measure("the adder", adder(4), list(product((0, 1), repeat=8)))
    for title, texts in ("a tree", [tree(random, 200)]), ("a chain", [chain(random)]):
        measure(f"{title} of 200 gates", texts, [random.choices((0, 1), k=16)])
    sys.exit(seconds >= 10)
