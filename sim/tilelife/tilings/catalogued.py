"""Finding the catalogue's tilings by id or name. A `Resolver` also knows users' own."""

from collections.abc import Iterator
from functools import lru_cache

from tilelife.errors import TilingError
from tilelife.tilings.loading import ReadSite, load
from tilelife.tilings.names import NAMES, TWINS, catalogue_id, is_dual, suggestion
from tilelife.tilings.periodic import Tiling


def tiling(name: str) -> Tiling:
    if found := with_id(catalogue_id(name) or name, None):
        return found
    raise unknown(name, [])


@lru_cache(maxsize=64)
def with_id(id: str, read_site: ReadSite | None) -> Tiling | None:
    cell = load(id, read_site)
    return Tiling.of(cell) if cell else None


def uniform_tilings() -> list[Tiling]:
    """The 19 different tilings among the 11 uniform ones and their duals."""
    return [tiling(id) for id in NAMES if id not in TWINS]


def catalogue() -> Iterator[Tiling]:
    """All 2,720 k-uniform tilings up to k = 7, each followed by its dual."""
    return map(tiling, catalogue_ids())


def catalogue_ids() -> list[str]:
    """The ids of `catalogue()`, without the cost of laying the tilings out."""
    from tilelife.tilings.symbol import LARGEST_K, stored_symbols

    ids = [id for id in NAMES if not is_dual(id)]
    ids += [id for k in range(2, LARGEST_K + 1) for id in stored_symbols(k)]
    return [prefix + id for id in ids for prefix in ("", "V")]


def unknown(name: str, own_ids: list[str]) -> TilingError:
    name = name[:80]
    if close := suggestion(name, own_ids):
        return TilingError("unknown tiling {name!r}: did you mean {close!r}?", name, close)
    return TilingError(
        "unknown tiling {name!r}: give an id such as 3.4.6.4 or k2-001, or a name such as cairo",
        name,
    )
