"""Periodic tilings: their polygons, their neighbours, and the catalogue of them."""

from importlib import import_module

from tilelife.tilings.catalogued import catalogue, catalogue_ids, uniform_tilings
from tilelife.tilings.geometry import Point, Tile
from tilelife.tilings.periodic import Sublattice, Tiling


def tiling(name: str | Tiling) -> Tiling:
    found: Tiling = import_module("tilelife.resolver").DEFAULT.tiling(name)
    return found


def register(own: Tiling) -> None:
    import_module("tilelife.resolver").DEFAULT.register(own)


__all__ = [
    "Point",
    "Sublattice",
    "Tile",
    "Tiling",
    "catalogue",
    "catalogue_ids",
    "register",
    "tiling",
    "uniform_tilings",
]
