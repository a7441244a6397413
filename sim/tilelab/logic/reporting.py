"""What `tilelife logic` reads from `--set`, and what it prints and writes."""

import json
import re
import shlex
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from unicodedata import normalize

from tilelab.logic.kit import RULE, TILING
from tilelab.logic.machine import Machine
from tilelab.running.outputs import Outputs
from tilelife.errors import TileLifeError
from tilelife.tilings import Tile

FORMAT, VERSION = "tilelife-logic", 1
_VALUES = {"1": True, "true": True, "0": False, "false": False}


def true_inputs(settings: list[str], names: list[str]) -> list[str]:
    """A setting may name several inputs, as a=1,b=0."""
    text = re.sub(r"\s*=\s*", "=", normalize("NFC", " ".join(settings)))
    values: dict[str, bool] = {}
    for setting in text.replace(",", " ").split():
        name, _, typed = setting.partition("=")
        if name not in names:
            known = f"The inputs are {', '.join(names)}." if names else "There are no inputs."
            raise TileLifeError(f"--set names `{name}`, which is in no expression. {known}")
        if (value := _VALUES.get(typed.lower())) is None:
            raise TileLifeError(f"--set {setting} needs a value of 0 or 1, as in {name}=1.")
        if values.setdefault(name, value) != value:
            raise TileLifeError(f"--set makes `{name}` both 0 and 1.")
    return [name for name in names if values.get(name)]


def write(machine: Machine, true: list[str], outputs: Outputs) -> None:
    if outputs.paths:
        comments = tuple(_account(machine, true))
        pattern = replace(machine.pattern(true), name="Logic", comments=comments)
        outputs.run(pattern.board(), pattern, 0)


def described(machine: Machine, true: list[str], written: list[Path]) -> str:
    kept = next((path for path in written if path.suffix.lower() in (".rle", ".mc")), None)
    if kept:
        run = f"tilelife run {shlex.quote(str(kept))} -n {machine.settled_by} -o settled.png"
        advice = f"To watch it, open {kept} in the explorer. For a picture of the answer:\n  {run}"
    else:
        advice = "Add -o machine.rle to save it for the explorer or for `tilelife run`."
    if machine.inputs and not true:
        advice += f"\nAdd --set {next(iter(machine.inputs))}=1 to make an input true."
    guns = sum(lane.source is None for lane in machine.wiring.lanes)
    size = f"{guns:,} gun{'s' * (guns > 1)}"
    title = f"{RULE} on {TILING}: {size}, population {len(machine.pattern(true).cells):,}"
    return "\n".join([title, *_account(machine, true), advice])


def _account(machine: Machine, true: list[str]) -> list[str]:
    inputs = [
        f"  {name} = {int(name in true)}, switched by the eater at {_place(tiles)}"
        for name, tiles in machine.inputs.items()
    ]
    outputs = [
        f"  {_brief(expression)} = {int(value)}, at {_place(probe)}"
        for (expression, probe), value in zip(machine.outputs, machine.values(true), strict=True)
    ]
    return [
        *["Inputs, which are 1 when their eater is gone:"] * bool(inputs),
        *inputs,
        f"Outputs, which are 1 if ships pass there from generation {machine.settled_by}:",
        *outputs,
    ]


def _brief(expression: str) -> str:
    return shorten(re.sub(r"([&^|])", r" \1 ", expression), 60, placeholder=" ...")


def _place(tiles: Iterable[Tile]) -> str:
    ordered = sorted(tiles)
    return f"cell {ordered[len(ordered) // 2][:2]}"


def in_json(machine: Machine, true: list[str]) -> str:
    outputs = zip(machine.outputs, machine.values(true), strict=True)
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "tiling": TILING,
            "rule": RULE,
            "settled_by": machine.settled_by,
            "period": machine.period,
            "set": true,
            "inputs": {name: sorted(tiles) for name, tiles in machine.inputs.items()},
            "outputs": [
                {"expression": expression, "value": value, "probe": sorted(probe)}
                for (expression, probe), value in outputs
            ],
            "cells": sorted(machine.cells),
        }
    )
