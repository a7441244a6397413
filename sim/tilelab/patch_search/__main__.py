"""Remakes patch_findings.json. It can be stopped at any time, and carries on when run again."""

import argparse
import shlex
from collections.abc import Iterator
from itertools import product

from tilelab.patch_findings import write_findings
from tilelab.patch_results import AshJob
from tilelab.patch_search import ash
from tilelab.patch_search.plans import run
from tilelab.patch_search.still_lifes import four_tile_still_lifes
from tilelab.search.runner import Runner
from tilelife.spaces.named_patches import patch

APERIODIC = ("penrose-rhomb", "penrose-kite-dart", "hat", "spectre")
KNOWN_GLIDERS = (
    ("penrose-rhomb", "Goucher", 200),
    ("hat", "Edmond-hat", 200),
    ("spectre", "Edmond-spectre", 200),
    ("{7,3}", "B2/S34", 20_000),
    ("{5,4}", "B2/S3", 2_000),
    ("{3,9}", "B3/S27", 2_000),
)


def records(runner: Runner) -> Iterator[tuple[str, object]]:
    def search(name: str, soups: int, rule: str | None = None, rules: int | None = None) -> object:
        flags = ["--rule", rule] if rule else ["--rules", str(rules)]
        command = shlex.join(
            ["tilelife", "search", "--tiling", name, *flags, "--soups", str(soups)]
        )
        return {"command": command, **run(name, rule=rule, rules=rules, soups=soups, runner=runner)}

    for name, rule, soups in KNOWN_GLIDERS:
        yield "gliders", search(name, rule=rule, soups=soups)
    jobs = [
        AshJob(tiling=name, tiles=10_000, density=tenths / 10, soups=200)
        for name, tenths in product(("square", *APERIODIC[:2]), range(1, 8))
    ]
    for job, result in zip(jobs, runner.run(ash.measure, jobs, "Ash"), strict=True):
        yield "ash", {**job, **result}
    for level in (5, 6):
        shapes = four_tile_still_lifes(patch("robinson", level))
        yield "still_lifes", {"tiling": "robinson", "level": level, "shapes": shapes}
    for name in APERIODIC:
        yield "life", search(name, rule="B3/S23", soups=2_000_000)
    for name in reversed(APERIODIC):
        yield "sweeps", search(name, rules=16_384, soups=200)


def main() -> None:
    parser = argparse.ArgumentParser("python -m tilelab.patch_search", description=__doc__)
    parser.add_argument("--workers", type=int, help="how many processes; the default is one a core")
    tables: dict[str, list[object]] = {}
    for table, record in records(Runner(workers=parser.parse_args().workers)):
        tables.setdefault(table, []).append(record)
        write_findings(tables)


if __name__ == "__main__":
    main()
