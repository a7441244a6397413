"""The engines race over one soup, on the reader's own machine."""

from tilelife.live.race import REFUSAL
from tilelife.scene import DEFAULT_DENSITY, Scene
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_periodic_scene
from tilesite.toolchain.language import phrase

OPTIONS = "tiling", "rule", "size", "soup", "seed"
DEFAULTS = {"tiling": "3.4.6.4", "rule": "B34/S234", "size": "112x112"}
# The reference engine takes seconds over one generation of this many, and cannot be interrupted.
MAX_NEIGHBOURS = 2_500_000

SCALE = ("1", "10", "100", "1k", "10k", "100k", "1M")


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    fields = DEFAULTS | dict(options) | {"surface": "torus"}
    board, _, space = read_periodic_scene(figure, fields)
    rule = board.rule.need_counts(REFUSAL, 2)
    if board.automaton.is_spontaneous:
        raise options.error("rule", REFUSAL)
    width, height = (side or 0 for side in space.periods)
    adjacency = space.tiling.adjacency(board.neighbours, rule.reach)
    if (work := width * height * sum(map(len, adjacency))) > MAX_NEIGHBOURS:
        raise options.error(
            "size",
            f"These tiles have {work:,} neighbours between them, too many for the reference "
            f"engine. The limit is {MAX_NEIGHBOURS:,}: choose a smaller size.",
        )
    figure.needs_tiling(space.tiling)
    scene = Scene.from_fields(fields, figure.resolver)
    setting = {
        "tiling": board.tiling.id,
        "rule": str(board.rule),
        "size": board.size,
        "soup": DEFAULT_DENSITY if scene.soup is None else scene.soup,
        "seed": scene.seed,
    }
    tiles = width * height * len(adjacency)
    return {"setting": setting, "tiles": tiles, "lanes": _lanes(), "scale": SCALE}


def _lanes() -> list[tuple[str, str, str]]:
    return [
        ("reference", phrase("The reference"), phrase("Python, a set of live tiles")),
        ("javascript", phrase("Plain JavaScript"), phrase("a byte for each tile")),
        ("bigint", phrase("Big integers"), phrase("Python, an integer for each plane")),
        ("wasm", "WebAssembly", phrase("written by Python, 128 bits at a time")),
    ]
