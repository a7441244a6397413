"""The rows for the census and the SAT solver. Run alone, it checks Life's published order."""

import sys
import tempfile
from pathlib import Path
from time import process_time

from tilelab.census.plans import CensusPlan
from tilelab.census.report import SoupBatch
from tilelab.finding.formula import Target
from tilelab.finding.plans import Question
from tilelab.search.runner import Runner
from tilelife import Board

# The commonest still lifes and oscillators of the Online Life-Like CA Soup Search.
PUBLISHED = ["block", "blinker", "beehive", "loaf", "boat", "ship"]
PUBLISHED += ["tub", "pond", "long boat", "toad", "ship-tie"]
QUESTIONS = {
    "Bays's hexagonal glider, 7×7": ("hexagonal", "B2/S35", Target(5, (0, 1), (7, 7), False)),
    "no period 3 in Life, 5×5": ("square", "B3/S23", Target(3, (0, 0), (5, 5), False)),
}


def census_of(soups, runner):
    return CensusPlan(Board("square"), SoupBatch(soups, 1, 0.5, (16, 16)), 30_000).run(runner)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        runner, start = Runner(Path(folder, "results"), workers=1), process_time()
        census_of(500, runner)
        rate = 500 / (process_time() - start)
        yield "census of 16×16 Life soups", f"{rate:.0f} soups/s", None, "on one core", None, True
        for work, (tiling, rule, wish) in QUESTIONS.items():
            start = process_time()
            verdict = Question(Board(tiling, rule), wish).answer(runner, 120).verdict
            took = f"{process_time() - start:.1f} s"
            yield f"find: {work}", took, None, verdict, None, verdict != "timeout"


if __name__ == "__main__":
    report = census_of(5000, Runner())
    print(report.summary())
    order = [each["nickname"] for each in report.to_json()["objects"] if each["kind"] != "ship"]
    sys.exit(order[: len(PUBLISHED)] != PUBLISHED)
