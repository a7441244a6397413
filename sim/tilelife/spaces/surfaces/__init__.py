"""The five flat surfaces: plane, cylinder, Möbius band, torus and Klein bottle."""

from tilelife.spaces.surfaces.glides import seams
from tilelife.tilings.symmetry import allowed_surfaces

__all__ = ["allowed_surfaces", "seams"]
