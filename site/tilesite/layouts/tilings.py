"""The gallery of the whole catalogue, under the page's own text."""

from tilelife.drawing.swatch import draw_swatch
from tilelife.spaces.patches import kinds
from tilelife.tilings import Tiling, uniform_tilings
from tilelife.tilings.facts import focus
from tilesite.computing.context import Context

OPTIONS = ()

TILES_ACROSS = 8


def render(context: Context) -> dict[str, object]:
    context.needs_catalogue()
    # What a reader without scripts sees.
    posters = [
        (each, context.asset(f"tiling-{each.id}.svg", _mosaic(each))) for each in uniform_tilings()
    ]
    patches = {
        "featured": [
            {"id": kind.id, "name": str(kind.name), "keywords": kinds.keywords(kind)}
            for kind in map(kinds.kind_of, kinds.FEATURED)
        ],
        "most": kinds.MAX_P_OR_Q,
    }
    return {"explorer": context.page_url("explorer"), "posters": posters, "patches": patches}


def _mosaic(tiling: Tiling) -> str:
    side = TILES_ACROSS * tiling.tile_size
    return draw_swatch(tiling, focus(tiling), side, pixels=200).svg()
