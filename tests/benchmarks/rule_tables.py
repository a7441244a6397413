"""The rows for rule tables: against Golly's RuleLoader, and the time to compile a long one.

A long table is seeded and random, and is timed from its text to its first generation.
"""

import subprocess
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import explorer_page, tables_in_pyodide
from support.browsers import find_program
from support.golly import RULES
from support.tables import random_table
from tilelife import read_table
from tilelife.live.workbench.packing import pack

RUNS = [
    ("Langton's loops", "Langtons-Loops", "Loops/Langtons-Loops.rle", 5000),
    ("WireWorld's prime computer", "WireWorld", "WireWorld/primes.mc", 5000),
]
# The neighbourhood, the symmetry, the states, and the share of entries that are variables.
LONG_TABLES = [
    ("vonNeumann", "rotate4", 32, 0.05),
    ("vonNeumann", "none", 128, 0),
    ("Moore", "rotate4", 8, 0),
]
ROUNDS = 3


def rows(benchmarks):
    python = benchmarks.python
    python.load(tables_in_pyodide)
    python.serve("square")
    for title, rule, name, generations in RUNS:
        file = Path(RULES).with_name("Patterns") / name
        table, pattern = (
            it.read_text(errors="replace") for it in (Path(RULES, f"{rule}.rule"), file)
        )
        golly = [rule_loader(file, generations) for _ in range(ROUNDS)]
        theirs = median(seconds for seconds, _ in golly)
        fields = {"rle": pattern, "table": pack(read_table(table).text.encode())}
        in_page = explorer_page.runs(
            benchmarks.browser, benchmarks.site, fields, generations, ROUNDS
        )
        alone = (python.call("tables_in_pyodide.run", table, pattern, generations) for _ in golly)
        for who, results in (("explorer", list(in_page)), ("`wasm` alone", list(alone))):
            assert {count for _, count in results} == {golly[0][1]}, f"{title}: bgolly disagrees"
            ours = median(seconds for seconds, _ in results)
            yield (
                f"{title}, to generation {generations:,}: {who}",
                f"{ours:.3g} s",
                f"RuleLoader, {theirs:.3g} s",
                f"{ours / theirs:.2f}× the time",
                "1×",
                ours <= theirs,
            )
    for neighbourhood, symmetry, states, variables in LONG_TABLES:
        text = random_table(Random(1), "Long", neighbourhood, symmetry, states, 5000, variables)
        seconds = python.call("tables_in_pyodide.first_generation", text)
        yield (
            f"a table of 5,000 random lines ({neighbourhood}, {symmetry}, {states} states)",
            f"{seconds:.2f} s",
            None,
            "to its first generation",
            "2 s",
            seconds < 2,
        )


def rule_loader(file, generations):
    """The seconds that it takes by its own clock, a generation at a time; and the population."""
    program = find_program("TILELIFE_BGOLLY", ["bgolly"], "apt install golly")
    command = [program, "-a", "RuleLoader", "-s", f"{RULES}/", "-b", "-m", str(generations)]
    # With -q it prints each generation and its time, but does not stop to count the population.
    lines = subprocess.check_output([*command, "-q", "-i", "1", file], text=True).splitlines()
    times = [float(line.split()[0]) for line in lines[-generations - 1 :]]
    counted = subprocess.check_output([*command, "-i", str(generations), file], text=True)
    return times[-1] - times[0], int(counted.split()[-1].replace(",", ""))
