"""The five flat surfaces: plane, cylinder, Möbius band, torus and Klein bottle."""

from tilelife.sizes import TITLES
from tilelife.spaces.surfaces.glides import seams
from tilelife.tilings.symmetry import allowed_surfaces

__all__ = ["TITLES", "allowed_surfaces", "seams"]
