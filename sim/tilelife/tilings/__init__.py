"""Periodic tilings: their polygons, their neighbours, and the catalogue of them."""

from tilelife.tilings.catalogued import catalogue, catalogue_ids, tiling, uniform_tilings
from tilelife.tilings.geometry import Point, Tile
from tilelife.tilings.periodic import Sublattice, Tiling

__all__ = [
    "Point",
    "Sublattice",
    "Tile",
    "Tiling",
    "catalogue",
    "catalogue_ids",
    "tiling",
    "uniform_tilings",
]
