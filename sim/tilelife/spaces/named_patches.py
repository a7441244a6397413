"""Finds a patch, or an endless tiling, by its name and level."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, overload

from tilelife.errors import TilingError
from tilelife.spaces.patches.kinds import Kind, kind_of
from tilelife.spaces.space import means_endless
from tilelife.tilings.loading import ReadSite

if TYPE_CHECKING:
    from tilelife.spaces.endless.flat import EndlessPlane
    from tilelife.spaces.endless.hyperbolic import HyperbolicPlane
    from tilelife.spaces.patches.model import Patch


@overload
def patch(name: str, level: int | None = None) -> "Patch": ...
@overload
def patch(name: str, level: Literal["endless"]) -> "EndlessPlane | HyperbolicPlane": ...
@overload
def patch(name: str, level: int | str | None) -> "Patch | EndlessPlane | HyperbolicPlane": ...


def patch(name: str, level: int | str | None = None) -> "Patch | EndlessPlane | HyperbolicPlane":
    """A patch after `level` substitutions, or with `level` layers around one tile.

    The level "endless" is the whole tiling.
    """
    return load_patch(name, level, None)


def load_patch(
    name: str, level: int | str | None, read_site: ReadSite | None
) -> "Patch | EndlessPlane | HyperbolicPlane":
    """With `read_site`, a large patch is read from the tables of a built site, not made."""
    kind = kind_of(name)
    return _endless(kind) if means_endless(level) else _patch(kind, kind.level(level), read_site)


@lru_cache(maxsize=8)
def _endless(kind: Kind) -> "EndlessPlane | HyperbolicPlane":
    if not kind.can_be_endless:
        raise TilingError(f"{kind.id} comes only in patches: give a number as its level.")
    if kind.q:
        from tilelife.spaces.endless.hyperbolic import HyperbolicPlane

        return HyperbolicPlane(kind)
    from tilelife.spaces.endless.flat import EndlessPlane

    return EndlessPlane(kind)


@lru_cache(maxsize=8)
def _patch(kind: Kind, level: int, read_site: ReadSite | None) -> "Patch":
    from tilelife.spaces.patches import tables
    from tilelife.spaces.patches.model import Patch

    if read_site and tables.has_table(kind, level):
        # A site carries only the tables that its own pages need.
        with suppress(FileNotFoundError):
            return Patch(kind, level, *tables.read_table(read_site(tables.table_path(kind, level))))

    from tilelife.spaces.patches.making import make

    return Patch(kind, level, *make(kind, level))
