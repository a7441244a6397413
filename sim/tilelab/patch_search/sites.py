"""Where on a patch the soups lie, and how far a pattern must go to count as travelling."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from tilelab.patch_search.stage import Stage
from tilelife.analysis.walks import components
from tilelife.errors import TilingError
from tilelife.spaces.graph import Adjacency
from tilelife.spaces.named_patches import patch
from tilelife.spaces.patches.kinds import Kind
from tilelife.tilings.geometry import area

MAX_SITES = 2_000
# In tile widths. The rim must be at least three times as far from the middle.
FAR = 40


def search_level(kind: Kind) -> int:
    return kind.offered_levels[-1]


class Sites:
    """Soups are watched in a small disc around them. What leaves it is flown across the patch."""

    def __init__(self, name: str, level: int, neighbours: str, reach: int) -> None:
        self.patch = patch(name, level)
        self.neighbours = neighbours
        centres = self.patch.geometry.centres
        self.stage = Stage(self.patch, neighbours, reach, centres)
        self.clear = min(abs(centres[tile]) for tile in self.patch.rim)
        if self.patch.hyperbolic:
            # Every tile is like the middle one, where distances in the disc are easy to take.
            self.far = math.tanh(0.6 * math.atanh(self.clear))
            middles = [0]
        else:
            width = math.sqrt(area(self.patch.polygon(0)))
            self.far = min(FAR * width, self.clear / 3)
            near = self.patch.middle(MAX_SITES)
            middles = [
                tile
                for tile in near
                if abs(centres[tile]) <= self.clear / 4 and self.patch.corner[tile]
            ]
        sites = [self._site(tile) for tile in middles]
        room = min(map(len, sites), default=0)
        if room < 4:
            raise TilingError(f"Level {level} of {name} is too small to search. Go higher.")
        self.sites = np.array([site[:room] for site in sites], np.int32)

    def _site(self, middle: int) -> list[int]:
        """The tiles about this one in order of steps, as far as a soup may spread."""
        centres = self.patch.geometry.centres
        limit = math.tanh(0.6 * math.atanh(self.far)) if self.patch.hyperbolic else 0.7 * self.far
        site, seen = [middle], {middle}
        for tile in site:
            for other in self.patch.corner[tile]:
                if other not in seen and abs(centres[other] - centres[middle]) < limit:
                    seen.add(other)
                    site.append(other)
            if len(site) >= 256:
                break
        return site


ground = lru_cache(maxsize=2)(Sites)


def clusters(adjacency: Adjacency, tiles: Iterable[int]) -> list[set[int]]:
    """The tiles, grouped by touching or by sharing a neighbour."""
    return components(tiles, lambda tile: (tile, *adjacency[tile]))
