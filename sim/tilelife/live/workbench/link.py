"""Share links, version 1: a Scene's fields and more. See docs/explorer.md and docs/formats.md."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tilelife.board import Board
from tilelife.errors import PatternError
from tilelife.live.workbench.history import Origin
from tilelife.live.workbench.packing import pack, read_tiles, unpack
from tilelife.live.workbench.run import Moment
from tilelife.resolver import Resolver
from tilelife.rules import AnyRule
from tilelife.rules.named_tables import read_table
from tilelife.scene import DEFAULT_SIZE, FIELDS, Fields
from tilelife.sizes import format_size
from tilelife.tilings import Tiling

VERSION = 1
MAX_NOTES = 4000
"""Characters of a pattern's comments that are shown, and that a link carries."""

SOUP_KEYS = ("soup", "seed", "soup-size")
KEYS = (*FIELDS, "v", "own", "table", "packed", "now", "edited", "name", "notes")
_OWN_KEYS = ("format", "id", "name", "basis", "polygons")


class Link(NamedTuple):
    """`packed` stands in for the scene's pattern. `now` is a later one, from which to run on."""

    scene: Fields
    packed: bytes | None
    now: bytes | None
    edited: bool
    """Whether `now` was changed on the way from the start, and so cannot be run to."""
    caption: tuple[str, ...]

    @classmethod
    def read(cls, given: Mapping[str, str], resolver: Resolver) -> "Link":
        fields = {key: text for key, text in given.items() if text.strip()}
        version = fields.get("v", "1")
        if version != str(VERSION):
            raise PatternError(
                f"This link is of version {version[:20]}, and this site reads version {VERSION}. "
                "It may have been made by a newer tilelife."
            )
        scene = {key: text for key, text in fields.items() if key in FIELDS}
        if "own" in fields:
            scene["tiling"] = adopt(unpack(fields["own"]), fields.get("tiling", "own"), resolver).id
        if "table" in fields:
            resolver.add_table(table := read_table(unpack(fields["table"]), "This link's table"))
            scene.setdefault("rule", table.name)
        packed, now, notes = (
            unpack(fields[key]) if key in fields else None for key in ("packed", "now", "notes")
        )
        comments = notes.decode(errors="replace").split("\n") if notes else []
        named = "name" in fields or comments
        caption = (fields.get("name", ""), *comments) if named else ()
        return cls(scene, packed, now, "edited" in fields, caption)

    def lay(self, board: Board) -> Origin:
        """Finish the board that the scene made, and give the origin of its run."""
        soup = {key: self.scene[key] for key in SOUP_KEYS if key in self.scene}
        if not board.space.is_closed:
            soup.setdefault("soup-size", format_size(DEFAULT_SIZE))
        if self.packed:
            read_tiles(self.packed, board)
        start = Moment.of(board, soup if "soup" in soup and not self.packed else None)
        first = Origin(start, start)
        if not self.now:
            return first
        read_tiles(self.now, board)
        if board.generation <= start.generation:
            raise PatternError("This link is damaged: its present is not after its start.")
        now, edited = Moment.of(board), self.edited
        return Origin(now, start, lambda: None if edited else first, edited, drawn=edited)


def link_fields(board: Board, origin: Origin, caption: tuple[str, ...]) -> Fields:
    """The link to the board's run, less the generation that it has reached."""
    start, known = origin.start, origin.moment
    fields = {"v": str(VERSION)} | start.setup.fields
    if start.soup:
        fields |= start.soup
    elif start.written.readable is None:
        fields["packed"] = start.written.packed
    elif start.written.readable:
        fields["rle"] = start.written.readable
    if known.generation != start.generation:
        fields["now"] = known.written.packed
    if origin.edited:
        fields["edited"] = "1"
    name, *comments = caption or [""]
    if name:
        fields["name"] = name
    if comments:
        fields["notes"] = pack("\n".join(comments).encode(errors="replace"))
    if own := board.space.own_tiling:
        data = dict(own.to_json())
        fields["own"] = pack(json.dumps({key: data[key] for key in _OWN_KEYS}).encode())
    return fields | table_field(board.rule)


def table_field(rule: AnyRule) -> Fields:
    """A link carries any table that is not one of ours."""
    return {"table": _packed(table.text)} if (table := rule.table) and not table.is_ours else {}


@lru_cache(maxsize=2)
def _packed(text: str) -> str:
    return pack(text.encode())


def shortened(caption: tuple[str, ...]) -> tuple[str, ...]:
    name, *comments = caption or [""]
    notes = "\n".join(comments).strip()
    if len(notes) > MAX_NOTES:
        notes = notes[: MAX_NOTES - 1] + "…"
    return (name[:200], *notes.splitlines()) if name or notes else ()


def adopt(data: str | bytes, name: str, resolver: Resolver) -> Tiling:
    """Check a reader's own tiling, and make it known by its id."""
    own = Tiling.from_json(data, name=name, read_site=resolver.read_site)
    resolver.register(own)
    return own
