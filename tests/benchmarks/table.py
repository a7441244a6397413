"""Measures every speed target in one run, and prints the tables of docs/performance.md.

It needs Chromium, bgolly and a quiet machine, and exits with 1 if a target is missed.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from benchmarks import (
    adder,
    arrangements,
    cells,
    census,
    endless,
    explorer_page,
    first_motion,
    graphs,
    growers,
    in_pyodide,
    leaks,
    reach,
    rule_tables,
    startup,
)
from support.browsers import launch_chromium, static_host
from support.golly import timed_step
from support.runtime_page import RuntimePage, write_runtime
from support.sources import ARTICLE
from tilelife import Pattern, tiling, write_rle
from tilelife.live.race import Race
from tilelife.patterns import library_pattern
from tilelife.scene import Scene
from tilesite.pipeline import build_site
from tilesite.writing.bundle import bundle
from tilesite.writing.output import write_site

# k6-376 has 20 slots, the median for k = 6. k7-064 has 108, the most in the catalogue.
TORI = [("3.4.6.4", "B34/S234", 512), ("square", "B34/S34", 1024), ("k6-376", "B34/S234", 256)]
LARGEST_CELL = "k7-064"
NEW_RULES = ["B34/S234", "B36/S125", "B2/S/C3", "B3678/S34678", "B2/S345/C4", "B45/S2357"]
BASELINE = """async ([module, course]) => {
  const { BytePerTile } = await import(new URL(module, location));
  course.states = Uint8Array.from(course.states, (state) => state.charCodeAt(0));
  const script = new BytePerTile(course);
  const rates = Array.from({ length: 8 }, () => {
    const before = script.generation;
    const { generation, seconds } = script.run(0.2);
    return (course.states.length * (generation - before)) / seconds;
  });
  return rates.slice(1);
}"""


class Benchmarks:
    """Each group yields rows: work, our figure, the other, result, target, and if it is met."""

    def __init__(self, browser, folder, origin, release):
        self.release = release
        self.browser, self.folder, self.origin = browser, folder, origin
        self.site = f"{origin}site/"
        write_site(build_site(ARTICLE, draft=True), folder / "site")
        for name, _, _ in TORI:
            ground = tiling(name)
            (folder / f"site/tilings/{ground.id}.json").write_text(json.dumps(ground.to_json()))
        write_runtime(folder)
        ((self.baseline_module, script),) = bundle(["race/byte-per-tile"]).files.items()
        (folder / "assets").mkdir()
        (folder / self.baseline_module).write_bytes(script)
        self.python = RuntimePage(browser.new_page(), origin)
        self.python.load(in_pyodide)
        self.python.serve(LARGEST_CELL, *(name for name, _, _ in TORI))

    def baseline(self, name, rule, side):
        """On a page of its own: beside Pyodide, the same loop runs at under half the speed."""
        course = Race(name, rule, [side, side], 0.38, 1).course()
        course["states"] = course["states"].decode()
        with self.browser.new_page() as page:
            page.goto(self.origin)
            page.wait_for_timeout(1000)
            return median(page.evaluate(BASELINE, [self.baseline_module, course]))

    def torus(self):
        for name, rule, side in TORI:
            baseline = self.baseline(name, rule, side)
            fields = {"tiling": name, "rule": rule, "surface": "torus", "size": f"{side}x{side}"}
            speed = explorer_page.generations_a_second(
                self.browser, self.site, fields | {"soup": "0.38"}
            )
            rates = [("explorer", speed * side * side * len(tiling(name).polygons), 100)]
            for engine, target in (("wasm", None), ("bigint", 5 if name == "3.4.6.4" else None)):
                rate, _ = self.python.call("in_pyodide.boiling", name, rule, side, engine)
                rates.append((f"`{engine}` alone", rate, target))
            for who, rate, target in rates:
                yield (
                    f"{name}, {side}×{side} torus, {rule}: {who}",
                    f"{rate / 1e9:.3g} G tiles/s",
                    f"JavaScript, {baseline / 1e9:.2g} G",
                    f"{rate / baseline:.0f}× as fast",
                    target and f"{target}×",
                    not target or rate >= target * baseline,
                )

    def plane(self):
        for rule in ("B34/S34", "B3/S23"):
            fields = {"tiling": "square", "rule": rule, "soup": "0.38", "soup-size": "1024x1024"}
            yield from self.against_golly(f"1024×1024 soup, {rule}", fields, 1000, explorer=1)
        for name, generations in (("acorn", 5206), ("gosper-gun", 100_000)):
            pattern = library_pattern(name)
            fields = {"rle": write_rle(pattern)}
            yield from self.against_golly(pattern.name, fields, generations, explorer=3, alone=3)

    def against_golly(self, name, fields, generations, explorer, alone=None):
        """`explorer` and `alone` are the targets, with the page and without."""
        rounds = 1 if generations > 10_000 else 7
        file = self.folder / "pattern.rle"
        file.write_text(write_rle(Pattern.from_board(Scene.from_fields(fields).board())))
        theirs, population = timed_step(file, "QuickLife", generations, rounds)
        in_page = explorer_page.runs(self.browser, self.site, fields, generations, rounds)
        trials = [("explorer", list(in_page), explorer)]
        if alone:
            results = self.python.call("in_pyodide.runs", fields["rle"], generations, rounds)
            trials.append(("`wasm` alone", results, alone))
        for who, results, target in trials:
            assert {count for _, count in results} == {population}, f"{name}: bgolly disagrees"
            ours = median(seconds for seconds, _ in results)
            yield (
                f"{name}, to generation {generations:,}: {who}",
                f"{ours:.3g} s",
                f"QuickLife, {theirs:.3g} s",
                f"{ours / theirs:.2f}× the time",
                f"{target}×",
                ours <= target * theirs,
            )

    def scale(self):
        for name, rule, side in TORI[:2]:
            larger = round(side * 10**0.5)
            (rate, size), (large_rate, large_size) = (
                self.python.call("in_pyodide.boiling", name, rule, it, "wasm")
                for it in (side, larger)
            )
            time, memory = 10 * rate / large_rate, 10 * large_size / size
            yield (
                f"{name}, ten times the tiles: {larger}×{larger}",
                f"{large_rate / 1e9:.3g} G tiles/s, {large_size:.2f} bytes a tile",
                f"{side}×{side}, {rate / 1e9:.3g} G, {size:.2f}",
                f"{time:.1f}× the time, {memory:.1f}× the memory",
                "12×; 1 byte",
                max(time, memory) <= 12 and max(size, large_size) < 1,
            )

    def rule(self):
        times = self.python.call("in_pyodide.rule_changes", LARGEST_CELL, NEW_RULES)
        yield (
            f"{LARGEST_CELL}, a new rule and its first generation",
            f"{1000 * median(times):.0f} ms",
            None,
            f"{1000 * max(times):.0f} ms at worst",
            "200 ms",
            max(times) < 0.2,
        )

    def reach(self):
        return reach.rows(self.browser, self.site, self.python)

    def graphs(self):
        return graphs.rows(self.browser, self.folder, self.origin, self.python)

    def tables(self):
        return rule_tables.rows(self)

    def hensel(self):
        return arrangements.rows(self)

    def objects(self):
        yield from census.census_rows(self.release)
        yield census.explorer_row(self.browser, self.folder, self.origin, self.release)
        yield from census.solver_rows()

    def growers(self):
        return growers.rows()

    def motion(self):
        return first_motion.rows(self.browser, self.folder / "site")

    def endless(self):
        return endless.rows(self.browser, self.site)

    def adder(self):
        return adder.rows(self.browser, self.site)

    def cells(self):
        return cells.rows(self.browser)

    def start(self):
        found = startup.measure(self.browser, self.folder / "site")
        yield (
            "opening the essay, until Python takes over",
            f"{found['seconds']:.2f} s",
            f"stock Pyodide, {found['stock_seconds']:.2f} s",
            f"{found['ratio']:.2f}× the time",
            "0.6×",
            found["ratio"] <= 0.6,
        )
        for what, limit in (("first screen", 300), ("first step", 5500)):
            size = found[f"{what.replace(' ', '_')}_bytes"] / 1000
            yield (
                f"gzipped, for the {what}",
                f"{size:,.0f} KB",
                None,
                None,
                f"{limit:,} KB",
                size < limit,
            )


def print_row(*texts):
    print("|", " | ".join(text or "" for text in texts), "|", flush=True)


def main():
    groups = [
        "torus",
        "plane",
        "reach",
        "scale",
        "rule",
        "hensel",
        "tables",
        "graphs",
        "endless",
        "objects",
        "growers",
        "motion",
        "adder",
        "cells",
        "start",
        "leaks",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    parser.add_argument("--leak-seconds", type=int, default=30, help="how long to watch for leaks")
    parser.add_argument("--release", type=Path, help="a checkout of 98073a1, for the census")
    options = parser.parse_args()
    all_met = True
    with (
        tempfile.TemporaryDirectory() as folder,
        static_host(folder) as origin,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        benchmarks = Benchmarks(browser, Path(folder), origin, options.release)
        print(f"Chromium {browser.version}\n")
        if timed_groups := [group for group in options.only if group != "leaks"]:
            print("| work | ours | against | result | target | met |\n" + "|---" * 6 + "|")
        for group in timed_groups:
            for *texts, target, met in getattr(benchmarks, group)():
                print_row(*texts, target, target and ("yes" if met else "**no**"))
                all_met &= not target or met
        if "leaks" in options.only:
            benchmarks.python.page.close()
            held = leaks.measure(browser, Path(folder) / "site", options.leak_seconds)
            print(f"\n| held | at first | {options.leak_seconds} s later |\n|---|---|---|")
            for name, figures in held.items():
                print_row(name, *(f"{figure:,}" for figure in figures))
            steady = leaks.steady(held)
            print("\nNothing leaks." if steady else "\nSomething leaks, or has stopped.")
            all_met &= steady
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
