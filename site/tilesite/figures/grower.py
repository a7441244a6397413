"""Guns, puffers and rakes from the zoo, growing, up to four side by side."""

from tilesite.computing.boards import side_by_side, width_of_each
from tilesite.computing.context import Figure
from tilesite.computing.growers import GROWER_OPTIONS, chosen_grower, stage_grower

SHARED = "aspect crop span centre colour label controls speed autoplay generation stop loop"
OPTIONS = *GROWER_OPTIONS, *SHARED.split()


def render(figure: Figure) -> dict[str, object]:
    panels = side_by_side(figure.options)
    width = width_of_each(len(panels))
    boards = [stage_grower(figure, it, chosen_grower(it, figure.resolver), width) for it in panels]
    return {"boards": boards}
