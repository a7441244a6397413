"""The searches and measurements on patches whose results the site publishes."""

import json
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from tilelab.patch_findings import FORMAT, PATH
from tilelab.patch_results import AshJob
from tilelab.patch_search import ash, still_lifes
from tilelab.patch_search.plans import checked_plan
from tilelab.patch_search.report import PatchReport
from tilelab.search.plan import OneJob, Parts
from tilelab.storage import write_files

APERIODIC = ("penrose-rhomb", "penrose-kite-dart", "hat", "spectre")
KNOWN_GLIDERS = (
    ("penrose-rhomb", "Goucher", 200),
    ("hat", "Edmond-hat", 200),
    ("spectre", "Edmond-spectre", 200),
    ("{7,3}", "B2/S34", 20_000),
    ("{5,4}", "B2/S3", 2_000),
    ("{3,9}", "B3/S27", 2_000),
)


def parts() -> Parts[object]:
    return {
        "gliders": [checked_plan(name, rule, soups=soups) for name, rule, soups in KNOWN_GLIDERS],
        "ash": [
            OneJob(ash.measure, AshJob(tiling=name, tiles=10_000, density=tenths / 10, soups=200))
            for name, tenths in product(("square", *APERIODIC[:2]), range(1, 8))
        ],
        "still-lifes": [
            OneJob(still_lifes.listed, still_lifes.StillLifeJob(tiling="robinson", level=level))
            for level in (5, 6)
        ],
        "life": [checked_plan(name, "B3/S23", soups=2_000_000) for name in APERIODIC],
        "sweeps": [checked_plan(name, rules=16_384, soups=200) for name in reversed(APERIODIC)],
    }


def publish(
    reports: Mapping[str, Sequence[object]],
    packages: Path,
    name: str = PATH.name,
    version: int = FORMAT,
) -> None:
    """A line to each record, so that a change shows in a diff."""
    tables = [f'"format": {version}']
    for part, its in reports.items():
        records = (
            {"command": it.command, **it.found} if isinstance(it, PatchReport) else it for it in its
        )
        lines = ",\n".join(json.dumps(record, separators=(",", ":")) for record in records)
        tables.append(f'"{part.replace("-", "_")}": [\n{lines}\n]')
    write_files({packages / "tilelab" / name: ("{\n" + ",\n".join(tables) + "\n}\n").encode()})
