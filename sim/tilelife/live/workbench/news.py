"""Sentences for what an action did beyond what it was asked to do."""

from collections.abc import Collection

from tilelife.live.workbench.setup import Setup
from tilelife.sizes import TITLES, parse_size

UNDO = "Undo brings back the board as it was."
UNDRAWN = "What you drew after the start has gone."


def live_tiles(count: int) -> str:
    return f"{count:,} live tile{'s' * (count != 1)}"


def differences(old: Setup, new: Setup, asked: Collection[str] = ()) -> list[str]:
    """A sentence for each part of the setup that has changed, but for the keys that were asked."""
    if old == new:
        return []
    was, now = {"surface": "plane"} | old.fields, {"surface": "plane"} | new.fields
    changed = {key for key in was.keys() | now.keys() if was.get(key) != now.get(key)}
    if old.tiling != new.tiling and "level" not in changed:
        changed.add("tiling")
    if old.rule.bare() == new.rule.bare():
        changed.discard("rule")
    # A level is part of its patch, and a seam of its surface. So is a length that was open.
    if "tiling" in changed:
        changed -= {"level", "seam"}
    if "surface" in changed:
        changed.discard("seam")
        if not _is_resized(was.get("size"), now.get("size")):
            changed.discard("size")
    changed -= set(asked)
    reading = now["reading"].replace("-", " ")
    level = f"The patch is now at level {now.get('level')}."
    if now.get("level") == "endless":
        level = "The tiling is now endless."
    sentences = [
        ({"tiling"}, f"The tiling is now {new.tiling.name}."),
        ({"level"}, level),
        ({"surface", "size", "seam"}, f"The board is now {_surface(now)}."),
        ({"rule"}, f"The rule is now {_short(str(new.rule.bare()))}."),
        ({"neighbours"}, f"Neighbours are now counted by {now['neighbours']}."),
        ({"reading"}, f"The reading is now {reading}."),
    ]
    return [sentence for keys, sentence in sentences if keys & changed]


def _is_resized(old: str | None, new: str | None) -> bool:
    if not old or not new:
        return False
    sides = 2 if "x" in old and "x" in new else 1
    return parse_size(old)[:sides] != parse_size(new)[:sides]


def _surface(fields: dict[str, str]) -> str:
    if not (size := fields.get("size")):
        return "flat, with no seams"
    cells = f"of {size.replace('x', ' by ')} cells" if "x" in size else f"{size} cells round"
    return f"a {TITLES[fields['surface']]} {cells}"


def _short(rule: str) -> str:
    return rule if len(rule) <= 60 else rule[:59] + "…"
