"""What a page needs to know about patches."""

from typing import TypedDict

from tilelife.live import offered
from tilelife.scene import Fields
from tilelife.spaces.patches import kinds
from tilelife.spaces.space import ENDLESS


class PatchChoice(TypedDict):
    id: str
    name: str


class Example(TypedDict):
    caption: list[str]
    fields: Fields


@offered
def search(query: str) -> list[PatchChoice]:
    return [{"id": kind.id, "name": kind.name} for kind in kinds.search(query)]


@offered
def levels(tiling: str, level: str) -> list[tuple[str, int | None]]:
    """Each level on offer, and this one, with its number of tiles if it has an end."""
    kind = kinds.kind_of(tiling)
    finite = {*kind.offered_levels, *([] if level == ENDLESS else [kind.level(level)])}
    endless: list[tuple[str, int | None]] = [(ENDLESS, None)] * kind.can_be_endless
    return endless + [(str(each), kind.counts[each]) for each in sorted(finite)]


@offered
def examples() -> list[Example]:
    from tilelife.patterns import write_rle
    from tilelife.patterns.examples import EXAMPLES, roomiest_level

    return [
        {
            "caption": [pattern.name or "", *pattern.comments],
            "fields": pattern.fields()
            | {"rle": write_rle(pattern), "level": str(roomiest_level(pattern))},
        }
        for pattern in EXAMPLES.values()
    ]
