"""The recorded results on patches. `tilelife campaign --patches` remakes them."""

from functools import cache
from pathlib import Path
from typing import TypedDict

import msgspec

from tilelab.patch_results import AshJob, AshResult, Found

FORMAT = 1
PATH = Path(__file__).with_suffix(".json")

# Standard errors on each side of a 95% confidence interval.
CONFIDENCE = 1.96


class Search(Found):
    command: str


class AshRecord(AshJob, AshResult):
    pass


class StillLifes(TypedDict):
    tiling: str
    level: int
    shapes: list[list[int]]


class Findings(TypedDict):
    gliders: list[Search]
    ash: list[AshRecord]
    still_lifes: list[StillLifes]
    life: list[Search]
    sweeps: list[Search]


@cache
def findings() -> Findings:
    return msgspec.json.decode(PATH.read_bytes(), type=Findings)
