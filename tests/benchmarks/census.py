"""The rows for the census and the SAT solver. Run alone, it checks Life's published frequencies.

It then takes the number of soups, and a results file to resume from.
"""

import sys
import tempfile
from math import sqrt
from pathlib import Path
from time import process_time

from tilelab.census.plans import CensusPlan
from tilelab.census.report import SoupBatch
from tilelab.finding.formula import Target
from tilelab.finding.plans import Question
from tilelab.search.runner import Runner
from tilelife import Board
from tilelife.analysis.census.soups import soup_size_for

# Of Catagolue's still lifes, one in so many is this one, by LifeWiki's list of the commonest.
PUBLISHED = {
    "xs4_33": 2.0141,
    "xs6_696": 3.8007,
    "xs7_2596": 12.883,
    "xs5_253": 13.963,
    "xs6_356": 20.223,
    "xs4_252": 63.991,
    "xs8_6996": 65.793,
    "xs7_25ac": 198.66,
    "xs12_g8o653z11": 391.58,
    "xs6_25a4": 945.81,
    "xs14_g88m952z121": 1156.2,
    "xs8_69ic": 2567.6,
    "xs7_178c": 3986.2,
    "xs8_25ak8": 7075.9,
    "xs6_39c": 8189.3,
    "xs14_69bqic": 14104,
    "xs8_35ac": 20723,
    "xs9_31ego": 22515,
    "xs8_3pm": 26104,
    "xs10_g8o652z01": 26648,
    "xs6_bd": 29798,
    "xs14_g88b96z123": 29826,
    "xs16_g88m996z1221": 34255,
    "xs9_178ko": 62327,
    "xs11_g8o652z11": 75372,
}
# Each with its soups, the soups a second of release 98073a1, and how many times that is wanted.
CENSUSES = {
    "16×16 Life soups": ("square", "B3/S23", 5000, 84, 30),
    "B346/S23 on Cairo": ("cairo", "B346/S23", 5000, 120, 20),
    "Life on 3.6.3.6": ("3.6.3.6", "B3/S23", 1000, 1.8, 60),
}
QUESTIONS = {
    "Bays's hexagonal glider, 7×7": ("hexagonal", "B2/S35", Target(5, (0, 1), (7, 7), False)),
    "no period 3 in Life, 5×5": ("square", "B3/S23", Target(3, (0, 0), (5, 5), False)),
}


def census_of(board, soups, runner):
    return CensusPlan(board, SoupBatch(soups, 1, 0.5, soup_size_for(board)), None).run(runner)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder, "results"), workers=1)
        for work, (tiling, rule, soups, before, times) in CENSUSES.items():
            start = process_time()
            unsettled = census_of(Board(tiling, rule), soups, runner).tally.unsettled
            rate, least = soups / (process_time() - start), before * times
            note = f"on one core; {unsettled / soups:.1%} unsettled"
            yield (
                f"census of {work}",
                f"{rate:,.0f} soups/s",
                None,
                note,
                f"{least:,.0f}",
                rate >= least,
            )
        for work, (tiling, rule, wish) in QUESTIONS.items():
            start = process_time()
            verdict = Question(Board(tiling, rule), wish).answer(runner, 120).verdict
            took = f"{process_time() - start:.1f} s"
            yield f"find: {work}", took, None, verdict, None, verdict != "timeout"


if __name__ == "__main__":
    soups, results = (*sys.argv[1:], None, None)[:2]
    report = census_of(Board("square"), int(soups or 50_000), Runner(results and Path(results)))
    counts = {code: count for code, count in report.tally.numbers.items() if code.startswith("xs")}
    total, worst = sum(counts.values()), 0
    print(report.tally.sentences(), f"{total:,} are still lifes.")
    for code, one_in in PUBLISHED.items():
        found, expected = counts.get(code, 0), total / one_in
        worst = max(worst, abs(sigmas := (found - expected) / sqrt(expected)))
        print(f"{code:20}{found:12,}{expected:14,.0f}{sigmas:+7.1f}")
    # Objects come in groups, such as four beehives, so counts vary more than Poisson's do.
    sys.exit(worst > 6)
