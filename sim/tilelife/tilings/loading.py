"""The geometry that an id stands for: laid out here, or in a browser fetched from the site."""

import re
from collections.abc import Callable
from functools import lru_cache

from tilelife.errors import TilingError
from tilelife.tilings.names import NAMES, is_dual
from tilelife.tilings.unit_cell import UnitCell

# An id is also a file name, part of a URL and a word in a pattern file.
ID_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}"

ReadSite = Callable[[str], bytes]
"""Gives a built site's file by its path, or raises FileNotFoundError."""


def load(id: str, read_site: ReadSite | None) -> UnitCell | None:
    """What a build wrote is trusted."""
    if read_site and re.fullmatch(ID_PATTERN, id):
        try:
            return _served(read_site(f"tilings/{id}.json"))
        except FileNotFoundError:
            return None
    if id in NAMES:
        from tilelife.tilings.uniform import uniform

        return uniform(id)
    if numbered := re.fullmatch(r"V?k([2-9])-[0-9]{3,4}", id):
        return _k_uniform(id, int(numbered[1]))
    return None


@lru_cache(maxsize=2)
def _k_uniform(id: str, k: int) -> UnitCell:
    from tilelife.tilings.construction import dual
    from tilelife.tilings.layout import lay_out
    from tilelife.tilings.symbol import LARGEST_K, Symbol, stored_symbols

    if k > LARGEST_K:
        raise TilingError(f"unknown tiling {id!r}: the catalogue stops at k = {LARGEST_K}")
    symbols = stored_symbols(k)
    if id.removeprefix("V") not in symbols:
        raise TilingError(f"unknown tiling {id!r}: the last with k = {k} is {[*symbols][-1]}")
    if is_dual(id):
        return dual(_k_uniform(id[1:], k), id)
    return lay_out(id, k, Symbol.from_text(symbols[id]))


def _served(text: bytes) -> UnitCell:
    import json

    data = json.loads(text)
    first, second = map(tuple, data["basis"])
    polygons = [tuple(map(tuple, polygon)) for polygon in data["polygons"]]
    served = UnitCell(data["id"], (first, second), polygons, name=data["name"], k=data["k"])
    served.edge = tuple(tuple(map(tuple, tiles)) for tiles in data["edge"])
    served.corner = tuple(tuple(map(tuple, tiles)) for tiles in data["corner"])
    served.served_orbits = data["facts"]["kinds"]
    return served
