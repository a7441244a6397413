"""The parts of tilelife that a page fetches only when it first imports them."""

from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter

# Modules and packages, by the part that holds them. A board on a lattice runs without any.
PARTS = {
    "tables": ("rules.tables", "analysis.ships.table_finder"),
    "growers": ("analysis.growers", "live.growers"),
    "cells": (
        "drawing.films",
        "drawing.outlook",
        "drawing.samples",
        "live.cells",
    ),
    "extras": (
        "analysis",
        "drawing.patches",
        "drawing.seams",
        "drawing.svg",
        "drawing.swatch",
        "drawing.views.endless",
        "drawing.views.endless_disc",
        "drawing.views.endless_plane",
        "drawing.views.patch",
        "editing",
        "engine.endless",
        "engine.graph",
        "engine.relays.flashing",
        "engine.soups",
        "live.arrangements",
        "live.census",
        "live.curves",
        "live.files",
        "live.finder",
        "live.identify",
        "live.lesson",
        "live.library",
        "live.race",
        "live.rule_editor",
        "live.workbench",
        "patterns.designed_rules",
        "patterns.mcell",
        "patterns.object_names",
        "rules.arrangements.classes",
        "rules.arrangements.half",
        "rules.arrangements.maps",
        "rules.arrangements.rule",
        "rules.arrangements.spellings",
        "rules.arrangements.square_wiring",
        "rules.arrangements.transition",
        "rules.arrangements.wiring",
        "rules.history",
        "rules.relative",
        "spaces.edge_list",
        "spaces.endless.flat",
        "spaces.endless.hyperbolic",
        "spaces.endless.likeness",
        "spaces.name_table",
        "spaces.patches.carrying",
        "spaces.patches.hyperbolic",
        "spaces.patches.model",
        "spaces.patches.monotiles",
        "spaces.patches.nests",
        "spaces.patches.penrose",
        "spaces.patches.ribbons",
        "spaces.patches.tables",
        "spaces.rings",
        "tilings.checks",
        "tilings.reading",
    ),
}


def part_of(module: str) -> str | None:
    """None stands for the wheel."""
    for part, names in PARTS.items():
        if any(f"{module}.".startswith(f"tilelife.{name}.") for name in names):
            return part
    return None


class PartFinder:
    """For `sys.meta_path`. `read_part` gives a part's archive by its name."""

    def __init__(self, read_part: Callable[[str], bytes]) -> None:
        self._read_part = read_part

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not (part := part_of(name)):
            return None
        archive = Path(f"/{part}.zip")
        if not archive.exists():
            archive.write_bytes(self._read_part(part))
        return zipimporter(str(archive.joinpath(*name.split(".")[:-1]))).find_spec(name)
