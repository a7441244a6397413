"""Numbers that come from running a board."""

from math import dist

from tilelife.analysis.identify import DEFAULT_LIMIT, identify
from tilelife.analysis.identity import Identity
from tilelife.analysis.rhythm import settling
from tilelife.drawing.rects import middle_of
from tilelife.drawing.views import view_of
from tilelife.errors import TileLifeError
from tilesite.computing.context import Context
from tilesite.computing.scenes import MAX_GENERATION, SCENE_OPTIONS, read_scene, warn_of_rim
from tilesite.computing.stepping import populations
from tilesite.numbers import quantity


def _limit(context: Context) -> int:
    return context.options.integer("limit", DEFAULT_LIMIT, low=1, high=MAX_GENERATION)


def _identity(context: Context) -> Identity:
    identity = identify(read_scene(context)[0], _limit(context))
    if identity.period is None:
        raise TileLifeError(f"This pattern has no period. {identity.description}")
    if identity.rim_reached:
        warn_of_rim(context)
    return identity


@quantity(*SCENE_OPTIONS, "limit")
def period(context: Context) -> int:
    """How many generations the pattern takes to repeat, moved or not."""
    return _identity(context).period or 0


@quantity(*SCENE_OPTIONS, "limit")
def cycle_start(context: Context) -> int:
    """The first generation that ever comes round again."""
    if (identity := _identity(context)).gain:
        raise TileLifeError(f"This pattern never comes round again. {identity.description}")
    return identity.start or 0


@quantity(*SCENE_OPTIONS, "limit")
def settles(context: Context) -> int:
    """The generation from which the population is periodic, though ships may still be leaving."""
    board, _ = read_scene(context)
    first = board.generation
    counts = [board.population, *populations(board, _limit(context), context.subject)]
    if (settled := settling(counts)) is None:
        raise TileLifeError("This population has not settled. Try a higher limit.")
    if board.rim_reached:
        warn_of_rim(context)
    return first + settled


@quantity(*SCENE_OPTIONS)
def flown(context: Context) -> int:
    """How many edge lengths the middle of the pattern has moved by `generation`."""
    options = context.options
    first, _ = read_scene(context, options.with_values({"generation": ""}))
    if first.space.is_curved or first.space.size:
        raise options.error("tiling", "Distances are measured only on the flat plane.")
    start, end = view_of(first).extent(), view_of(read_scene(context)[0]).extent()
    if not (start and end):
        raise options.error("generation", "Nothing is alive by then.")
    return round(dist(middle_of(start), middle_of(end)))
