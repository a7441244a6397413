"""The patches that there are: their names, sizes and limits."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from tilelife.errors import LimitError, TileLifeError, TilingError
from tilelife.messages import Message
from tilelife.tilings.names import PATCH_ALIASES, patch_key

MAX_TILES = 400_000
MAX_P_OR_Q = 16

# A browser builds smaller patches faster than it could fetch them.
SMALLEST_TABLE = 3_000
_DEFAULT_TILES = 15_000
_OFFERED_HYPERBOLIC_TILES = 30_000


class Kind(NamedTuple):
    id: str
    name: str
    sides: int
    shape_names: tuple[str, ...]
    # Tiles at each level, from 0 to the limit.
    counts: tuple[int, ...]
    # How many tiles meet at a corner of a hyperbolic tiling; 0 for a flat one.
    q: int = 0

    @property
    def can_be_endless(self) -> bool:
        return "crossing" not in self.shape_names

    @property
    def default_level(self) -> int:
        return max(level for level, count in enumerate(self.counts) if count <= _DEFAULT_TILES)

    @property
    def offered_levels(self) -> range:
        """What the explorer lists: in the plane, up to the first level with 50,000 tiles."""
        if self.q:
            return range(1, sum(count <= _OFFERED_HYPERBOLIC_TILES for count in self.counts))
        return range(1, sum(count < 50_000 for count in self.counts) + 1)

    def level(self, given: int | str | None) -> int:
        if given is None:
            return self.default_level
        if not re.fullmatch(r"\s*[0-9]{1,100}\s*", str(given)):
            raise TilingError(
                f"A level is a whole number from 0 up, or endless, not {str(given)[:20]!r}."
            )
        if int(given) >= len(self.counts):
            raise LimitError(
                f"Level {int(given)} of {self.id} is past the limit of {MAX_TILES:,} tiles: "
                f"the highest is {len(self.counts) - 1}, with {self.counts[-1]:,}."
            )
        return int(given)


# The tests hold these counts to the patches themselves.
_RHOMBS = (5, 10, 35, 95, 260, 695, 1845, 4870, 12815, 33655, 88280, 231395)
_KITES = (5, 15, 35, 95, 265, 705, 1855, 4885, 12845, 33705, 88355, 231515)
_TRIANGLES = (10, 30, 80, 210, 550, 1440, 3770, 9870, 25840, 67650, 177110)
_HATS = (4, 25, 169, 1156, 7921, 54289, 372100)
_SPECTRES = (1, 9, 71, 559, 4401, 34649, 272791)

APERIODIC = {
    kind.id: kind
    for kind in (
        Kind("penrose-rhomb", "Penrose rhombs", 4, ("thick", "thin"), _RHOMBS),
        Kind("penrose-kite-dart", "Penrose kites and darts", 4, ("kite", "dart"), _KITES),
        Kind("robinson", "Robinson triangles", 3, ("acute", "obtuse"), _TRIANGLES),
        Kind("hat", "Hats", 13, ("hat", "reflected hat"), _HATS),
        Kind("spectre", "Spectres", 14, ("spectre", "odd spectre"), _SPECTRES),
        Kind("penrose-ribbons", "Penrose ribbons", 4, ("thick", "thin", "crossing"), _RHOMBS),
    )
}
FEATURED = (*APERIODIC, "{7,3}", "{5,4}", "{3,9}", "{4,5}", "{3,7}", "{8,3}")

_FILLER = {"the", "and", "tile", "tiles", "tiling", "tilings", "patch", "patches"}
_SCHLAFLI = r"\{? *([0-9]{1,9}) *, *([0-9]{1,9}) *\}?"


def is_patch_name(name: str) -> bool:
    key = patch_key(name)
    return key in APERIODIC or bool(re.fullmatch(_SCHLAFLI, key))


def kind_of(name: str) -> Kind:
    key = patch_key(name)
    if key in APERIODIC:
        return APERIODIC[key]
    if symbol := re.fullmatch(_SCHLAFLI, key):
        return _hyperbolic(int(symbol[1]), int(symbol[2]))
    raise TilingError(
        f"Unknown patch {name[:40]!r}: choose from {', '.join(APERIODIC)}, "
        "or a hyperbolic {p,q} such as {7,3}."
    )


def search(query: str) -> list[Kind]:
    """The featured patches that answer to every word typed, or the hyperbolic one it spells."""
    if re.fullmatch(_SCHLAFLI, query.strip()):
        with suppress(TileLifeError):
            return [kind_of(query)]
        return []
    words = set(re.split(r"[\s_-]+", query.lower())) - _FILLER
    featured = map(kind_of, FEATURED)
    return [kind for kind in featured if all(_answers_to(kind, word) for word in words)]


def keywords(kind: Kind) -> list[str]:
    aliases = (alias for alias, id in PATCH_ALIASES.items() if id == kind.id)
    names = " ".join([kind.id, kind.name, "" if kind.q else "aperiodic", *aliases])
    return re.split("[ -]", names.lower())


def _answers_to(kind: Kind, start: str) -> bool:
    return any(word.startswith(start) for word in keywords(kind))


def _hyperbolic(p: int, q: int) -> Kind:
    from tilelife.spaces.patches.hyperbolic import tile_counts

    symbol = f"{{{p},{q}}}"
    if max(p, q) > MAX_P_OR_Q:
        raise LimitError(f"{symbol} is past the limit: p and q go up to {MAX_P_OR_Q}.")
    if min(p, q) < 3 or (p - 2) * (q - 2) < 4:
        raise TilingError(f"{symbol} is not hyperbolic: that needs p, q ≥ 3 and (p−2)(q−2) > 4.")
    if (p - 2) * (q - 2) == 4:
        flat = ".".join([str(p)] * q)
        raise TilingError(f"{symbol} is flat, not hyperbolic: it is the periodic tiling {flat}.")
    counts = tuple(takewhile(lambda count: count <= MAX_TILES, tile_counts(p, q)))
    return Kind(symbol, Message("Hyperbolic {symbol!s}", symbol), p, (f"{p}-gon",), counts, q)
