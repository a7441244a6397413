"""Numbers about one board, and about one tiling."""

from tilelife.engine.choice import circuit_for
from tilelife.errors import TileLifeError
from tilelife.tilings.unit_cell import NEIGHBOURHOODS
from tilesite.computing.context import Context
from tilesite.computing.scenes import SCENE_OPTIONS, read_scene
from tilesite.numbers import quantity


def _kinds(context: Context) -> set[tuple[int, int]]:
    """The sides and the degree of each kind of tile."""
    ground = context.resolver.tiling(context.options.text("tiling"))
    adjacency = ground.adjacency(context.options.choice("neighbours", NEIGHBOURHOODS, "corner"))
    return set(zip(ground.sides, map(len, adjacency), strict=True))


@quantity(*SCENE_OPTIONS)
def population(context: Context) -> int:
    """How many tiles are alive at `generation`."""
    board, _ = read_scene(context)
    return board.population


@quantity("tiling", "sides", "neighbours")
def degree(context: Context) -> int:
    """How many neighbours a tile has."""
    options = context.options
    sides = options.integer("sides", 0)
    degrees = {degree for n, degree in _kinds(context) if sides in (0, n)}
    if not degrees:
        raise options.error("sides", f"{options['tiling']} has no tile with {sides} sides.")
    if len(degrees) > 1:
        found = ", ".join(map(str, sorted(degrees)))
        raise TileLifeError(f"These tiles have {found} neighbours. Choose a shape with sides=N.")
    return degrees.pop()


@quantity("tiling")
def slots(context: Context) -> int:
    """How many tiles one lattice cell holds."""
    return len(context.resolver.tiling(context.options.text("tiling")).polygons)


@quantity("tiling", "rule", "neighbours", "reading")
def gates(context: Context) -> int:
    """How many operations on whole bit planes make one generation."""
    board, _ = read_scene(context)
    if not board.space.lattice:
        raise context.options.error("tiling", "Only a periodic tiling has bit planes.")
    return len(circuit_for(board.automaton).gates)


@quantity("tiling", "neighbours", "reading")
def rule_choices(context: Context) -> int:
    """How many yes-or-no choices make up a two-state rule."""
    options = context.options
    by_shape = options.choice("reading", ("absolute", "per-shape"), "absolute") == "per-shape"
    # Sorted, so that each shape keeps its largest degree.
    kinds = sorted(_kinds(context), key=lambda kind: kind[1])
    degrees = {sides if by_shape else 0: degree for sides, degree in kinds}
    return sum(2 * (degree + 1) for degree in degrees.values())
