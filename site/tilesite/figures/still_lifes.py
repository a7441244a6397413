"""Every shape of still life that four Robinson triangles make under B3/S23."""

from tilelab.patch_findings import findings
from tilelife.drawing.rects import bounds_of, middle_of
from tilelife.spaces.named_patches import patch
from tilelife.spaces.patches.model import Patch
from tilesite.computing.context import Figure

OPTIONS = ()

# Units of the template's viewBox to a short side.
SCALE = 20


def render(figure: Figure) -> dict[str, object]:
    record = findings()["still_lifes"][-1]
    ground = patch(record["tiling"], record["level"])
    shapes = sorted(record["shapes"], key=lambda four: sum(ground.shapes[tile] for tile in four))
    return {"drawings": [_paths(ground, four) for four in shapes]}


def _paths(ground: Patch, four: list[int]) -> list[str]:
    """The acute triangles, then the obtuse ones, about the origin."""
    left, top = middle_of(bounds_of(point for tile in four for point in ground.polygon(tile)))
    paths = ["", ""]
    for tile in four:
        corners = ((x - left, top - y) for x, y in ground.polygon(tile))
        listed = " ".join(f"{round(x * SCALE)} {round(y * SCALE)}" for x, y in corners)
        paths[ground.shapes[tile]] += f"M{listed}z"
    return paths
