"""Ships from the zoo, flying, up to four side by side."""

from tilesite.computing.boards import side_by_side, width_of_each
from tilesite.computing.context import Figure
from tilesite.computing.ships import SHIP_OPTIONS, chosen_find, stage_ship

SHARED = "aspect crop span centre colour label controls speed autoplay follow"
OPTIONS = *SHIP_OPTIONS, *SHARED.split()


def render(figure: Figure) -> dict[str, object]:
    panels = side_by_side(figure.options)
    width = width_of_each(len(panels))
    boards = [stage_ship(figure, it, chosen_find(it, figure.resolver).ship, width) for it in panels]
    return {"boards": boards}
