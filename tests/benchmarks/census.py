"""The rows for the census and the SAT solver. Run alone, it checks Life's published frequencies.

It then takes the number of soups, and a results file to resume from.
"""

import json
import os
import subprocess
import sys
import tempfile
from math import sqrt
from pathlib import Path
from time import perf_counter, process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.explorer_page import explorer
from tilelab.census.plans import CensusPlan
from tilelab.census.report import SoupBatch
from tilelab.finding.formula import Target
from tilelab.finding.plans import Question
from tilelab.search.runner import Runner
from tilelife import Board

CHECKOUT = Path(__file__).parents[2]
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
# Each with our soups, those of release 98073a1, and how many times its speed is wanted.
CENSUSES = {
    "16×16 Life soups": ("square", "B3/S23", 20_000, 5000, 30),
    "B346/S23 on Cairo": ("cairo", "B346/S23", 20_000, 2000, 20),
    "Life on 3.6.3.6": ("3.6.3.6", "B3/S23", 5000, 100, 60),
}
QUESTIONS = {
    "Bays's hexagonal glider, 7×7": ("hexagonal", "B2/S35", Target(5, (0, 1), (7, 7), False)),
    "no period 3 in Life, 5×5": ("square", "B3/S23", Target(3, (0, 0), (5, 5), False)),
}


def command(checkout, *arguments):
    """What a checkout's command line prints, and its processor time, with its workers'."""
    path = os.pathsep.join(str(checkout / it) for it in ("sim", "site"))
    program = [sys.executable, "-c", "from tilesite.cli import main; main()", *map(str, arguments)]
    before = sum(os.times()[2:4])
    printed = subprocess.check_output(
        program, env=os.environ | {"PYTHONPATH": path}, stderr=subprocess.DEVNULL
    )
    return printed, sum(os.times()[2:4]) - before


def pace(checkout, tiling, rule, soups):
    """Soups a second, less the time of a census of one, and the share that did not settle."""
    times = []
    for count in (1, soups):
        with tempfile.TemporaryDirectory() as folder:
            options = "--soups", count, "--workers", 1, "--results", Path(folder, "results")
            board = "--tiling", tiling, "--rule", rule
            printed, seconds = command(checkout, "census", *board, *options, "--json")
            times.append(seconds)
    return (soups - 1) / (times[1] - times[0]), json.loads(printed)["unsettled"] / soups


def census_rows(release):
    for work, (tiling, rule, soups, its_soups, times) in CENSUSES.items():
        rate, unsettled = pace(CHECKOUT, tiling, rule, soups)
        ours = f"census of {work}", f"{rate:,.0f} soups/s, {unsettled:.1%} unsettled"
        if not release:
            yield *ours, None, None, None, True
            continue
        before, its_unsettled = pace(release, tiling, rule, its_soups)
        against = f"98073a1, {before:.3g}, {its_unsettled:.1%}"
        is_met = rate >= times * before and unsettled < 0.01
        yield *ours, against, f"{rate / before:.0f}× as fast", f"{times}×; 1%", is_met


def counting_seconds(browser, site):
    with explorer(browser, site, {"tiling": "square"}) as page:
        page.get_by_role("button", name="Study", exact=True).click()
        start = perf_counter()
        page.get_by_role("button", name="Count 1,000 soups").click()
        page.get_by_text("1,000 soups left").wait_for(timeout=600_000)
        return perf_counter() - start


def explorer_row(browser, folder, origin, release):
    """`origin` serves the folder, which holds our `site`."""
    seconds = counting_seconds(browser, f"{origin}site/")
    ours = "Count 1,000 soups of Life: explorer", f"{seconds:.2g} s"
    if not release:
        return *ours, None, None, None, True
    command(
        release,
        "build",
        release / "content",
        "--draft",
        "--only",
        "explorer.md",
        "--out",
        folder / "release",
    )
    before = counting_seconds(browser, f"{origin}release/")
    result = f"{before / seconds:.0f}× as fast"
    return *ours, f"98073a1, {before:.3g} s", result, "10×", before >= 10 * seconds


def solver_rows():
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder, "results"), workers=1)
        for work, (tiling, rule, wish) in QUESTIONS.items():
            start = process_time()
            verdict = Question(Board(tiling, rule), wish).answer(runner, 120).verdict
            took = f"{process_time() - start:.1f} s"
            yield f"find: {work}", took, None, verdict, None, verdict != "timeout"


if __name__ == "__main__":
    soups, results = (*sys.argv[1:], None, None)[:2]
    plan = CensusPlan(Board("square"), SoupBatch(int(soups or 50_000), 1, 0.5, (16, 16)), None)
    report = plan.run(Runner(results and Path(results)))
    counts = {code: count for code, count in report.tally.numbers.items() if code.startswith("xs")}
    total, worst = sum(counts.values()), 0
    print(report.tally.sentences(), f"{total:,} are still lifes.")
    for code, one_in in PUBLISHED.items():
        found, expected = counts.get(code, 0), total / one_in
        worst = max(worst, abs(sigmas := (found - expected) / sqrt(expected)))
        print(f"{code:20}{found:12,}{expected:14,.0f}{sigmas:+7.1f}")
    # Objects come in groups, such as four beehives, so counts vary more than Poisson's do.
    sys.exit(worst > 6)
