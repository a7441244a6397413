"""Railways in the hyperbolic plane, with rails drawn on and a lever at each switch."""

from dataclasses import dataclass

from tilelife.analysis.railway import Railway, Switch
from tilelife.drawing.svg import Picture
from tilelife.rules import railway as states
from tilelife.spaces.patches.geometry import geodesic, points
from tilelife.spaces.patches.model import Patch
from tilelife.spaces.space import TileName
from tilesite.computing.boards import StagedBoard, side_by_side, stage_board, width_of_each
from tilesite.computing.context import Figure
from tilesite.computing.rails import UNITS, rail
from tilesite.reading.options import Options
from tilesite.toolchain.language import phrase

OPTIONS = "pattern", "rle", "aspect", "crop", "label", "speed", "autoplay", "counter"
DEFAULTS = {"aspect": "1", "speed": "5", "controls": "play step reset explorer"}
# Nearer the middle of the disc than this, a tile can hold a lever even on a phone.
ROOMY = 0.8
# How far a lever would best stand from the middle of a blade.
REACH = 0.21


@dataclass
class Yard:
    """`routes` has each switch's rails across its fork, those to the open blade first."""

    staged: StagedBoard
    rails: str
    routes: list[list[str]]
    levers: list[object]
    kinds: set[int]
    bits: int


def render(figure: Figure) -> dict[str, object]:
    panels = side_by_side(figure.options)
    yards = [_yard(figure, options, width_of_each(len(panels))) for options in panels]
    shown = {states.HEAD, states.TAIL, states.TRACK}.union(*(yard.kinds for yard in yards))
    key = [(name, _swatch(figure, state)) for state, name in _names().items() if state in shown]
    return {"yards": yards, "key": key, "units": UNITS}


def _names() -> dict[int, str]:
    return {
        states.HEAD: phrase("head"),
        states.TAIL: phrase("tail"),
        states.TRACK: phrase("track"),
        states.CROSSING: phrase("crossing"),
        states.FIXED: phrase("fixed switch"),
        states.FLIP_FLOP: phrase("flip-flop"),
        states.MEMORY: phrase("memory switch"),
    }


def _swatch(figure: Figure, state: int) -> str:
    """A heptagon in the state's colour, or one for each of a pair of blades."""
    count = 1 + (state in states.BLADES)
    picture = Picture((-1, -1, 2 * count - 1, 1), 14 * count)
    picture.own = {f"state-{each}": pair for each, pair in states.COLOURS.items()}
    for n in range(count):
        corners = points(2 * n + 1j ** (1 + 4 * k / 7) for k in range(7))
        picture.polygons([corners], f"state-{state + n}")
    return figure.asset(f"railway-key-{state}.svg", picture.svg())


def _yard(figure: Figure, options: Options, width: float) -> Yard:
    source = "rle" if "rle" in options else "pattern"
    staged = stage_board(figure, options.with_values(DEFAULTS | dict(options)), poster_width=width)
    patch = staged.board.space.patch
    if not (patch and patch.hyperbolic):
        raise options.error(source, "Give a railway on a hyperbolic patch, as railway-counter.")
    with options.at(source):
        railway = Railway(staged.board)
    bits = railway.bits() if options.flag("counter") else []
    if options.flag("counter") and not bits:
        raise options.error("counter", "No locomotive here comes to a flip-flop by its trunk.")
    switches = [switch for switch in railway.switches if switch.kind != states.CROSSING]
    # The `Layout` of web/figures/railway.ts.
    staged.settings |= {
        "heads": states.HEADS,
        "tails": states.TAILS,
        "switches": [switch._asdict() for switch in switches],
        "bits": [{"switch": bit.switch._asdict(), "carry": bit.carry} for bit in bits],
    }
    forks = [switch.fork for switch in switches]
    plain = (tile for tile in railway.cells if tile not in forks)
    weights: dict[Switch, int | None] = {bit.switch: 1 << n for n, bit in enumerate(bits)}
    return Yard(
        staged,
        "".join(path for tile in plain for path in _rails(patch, railway, tile)),
        [_rails(patch, railway, fork) for fork in forks],
        [_lever(patch, railway, switch, weights.get(switch)) for switch in weights or switches],
        {switch.kind for switch in railway.switches},
        len(bits),
    )


def _lever(patch: Patch, railway: Railway, switch: Switch, weight: int | None) -> object:
    """It stands between the branches if there is room, and else on the largest tile beside them."""
    first, second = (
        set(patch.edge[patch.space().checked(blade)]) for blade in (switch.open, switch.closed)
    )

    def cramped(tile: int) -> tuple[float, bool]:
        return max(ROOMY, round(abs(_centre(patch, tile)), 3)), tile not in first & second

    beside = min(sorted((first | second) - railway.cells.keys()), key=cramped, default=switch.fork)
    place = _centre(patch, beside)
    if beside not in first & second:
        # The middle of a large tile would be as near to other switches.
        blade = _centre(patch, switch.open if beside in first else switch.closed)
        place = min(geodesic(blade, place, 20)[10:], key=lambda z: abs(abs(z - blade) - REACH))
    name = (
        phrase("The bit worth {number}", number=weight)
        if weight
        else phrase("Throw the switch: {kind}", kind=_names()[switch.kind])
    )
    # The place is in the disc, and the weight is what the switch is worth as a bit.
    return {"name": name, "fork": switch.fork, "place": place, "weight": weight}


def _rails(patch: Patch, railway: Railway, tile: TileName) -> list[str]:
    ways = railway.ways(tile)
    return [rail(_centre(patch, tile), [_centre(patch, end) for end in way]) for way in ways]


def _centre(patch: Patch, tile: TileName) -> complex:
    return patch.geometry.centres[patch.space().checked(tile)]
