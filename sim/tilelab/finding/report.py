"""What `tilelife find` prints."""

from dataclasses import dataclass, field, replace
from typing import Literal

from tilelab.finding.formula import Target
from tilelife.analysis.census.tally import counted
from tilelife.analysis.objects import ObjectType
from tilelife.analysis.sandbox import Sandbox
from tilelife.patterns import Pattern, write_rle
from tilelife.patterns.object_names import full_name, usual_name
from tilelife.spaces.patches.rim import RIM_NOTE
from tilelife.spaces.space import Cells, TileName

FORMAT = 1


@dataclass(frozen=True)
class FindReport:
    """`none_confined` is whether it is proved that none keeps to the box's path."""

    sandbox: Sandbox[TileName]
    wish: Target
    verdict: Literal["found", "none", "timeout"]
    none_confined: bool = False
    cells: Cells = field(default_factory=dict)
    found: ObjectType | None = None

    @property
    def pattern(self) -> Pattern:
        return replace(self.sandbox.setting, cells=self.cells, name=self._name)

    def to_json(self) -> dict[str, object]:
        setting, found = self.sandbox.setting, self.found
        keys = "tiling", "level", "rule", "neighbours", "reading"
        return {
            "format": FORMAT,
            **{key: getattr(setting, key) for key in keys},
            **self.wish._asdict(),
            "verdict": self.verdict,
            "none_confined": self.none_confined,
            "name": self._name,
            "full_name": found and full_name(found.code, setting),
            "kind": found and found.kind,
            "cells": [
                [*tile, state] if isinstance(tile, tuple) else [tile, state]
                for tile, state in sorted(self.cells.items())
            ],
            "rle": found and self._rle,
        }

    def summary(self, with_cells: bool = True) -> str:
        period, shift, (width, height), confined = self.wish
        setting = self.sandbox.setting
        sought = f"oscillator of period {period:,}" if period > 1 else "still life"
        sought = f"ship of period {period:,} and shift {shift}" if any(shift) else sought
        sought += f" under {setting.rule} on {setting.tiling}"
        box = f"{width}x{height} cells"
        box = box if self.sandbox.tiling else f"the middle {counted(width * height, 'tile')}"
        if self.verdict == "found":
            article = "an" if sought.startswith("o") else "a"
            found = f"Found {article} {sought}, with {counted(len(self.cells), 'tile')}."
            found += f" {RIM_NOTE}" if self._meets_rim else ""
            return f"{found}\nIts name is {self._name}" + f"\n\n{self._rle.rstrip()}" * with_cells
        kept = f"keeps to the path of {box}" if any(shift) else f"stays within {box}"
        if self.verdict == "none":
            fits = f"fits in {box}" if period == 1 else f"has a phase that fits in {box}"
            return f"None exists in this box: no {sought} {kept if confined else fits}."
        known = f" None {kept} throughout." if self.none_confined else ""
        return (
            f"Ran out of time. There may still be a{'n' * sought.startswith('o')} {sought} "
            f"in {box}.{known}\n"
            "With more --seconds, the same command carries on."
        )

    @property
    def _meets_rim(self) -> bool:
        if not self.sandbox.space.patch:
            return False
        board = self.pattern.board()
        board.step(self.wish.period)
        return board.rim_reached

    @property
    def _rle(self) -> str:
        return write_rle(self.pattern)

    @property
    def _name(self) -> str | None:
        return usual_name(self.found.code, self.sandbox.setting) if self.found else None
