"""The measurements that are taken inside Pyodide, with no page around the engine."""

from base64 import b64decode
from time import perf_counter

from tilelife import Board, read_pattern
from tilelife.resolver import DEFAULT


def timed(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def boiling(tiling, rule, side, engine):
    """Tile updates a second, and bytes a tile, on a torus that keeps every block awake."""
    board = Board(tiling, rule, "torus", (side, side), engine=engine)
    board.fill_soup(0.38, 1)
    stride = 8
    while timed(lambda stride=stride: board.step(stride)) < 0.1:
        stride *= 2
    seconds = sorted(timed(lambda: board.step(stride)) for _ in range(7))[3]
    assert all(block.active for block in board.blocks()), "part of the board has settled"
    tiles = side * side * len(board.tiling.polygons)
    return tiles * stride / seconds, board.field.memory / tiles


def runs(rle, generations, rounds):
    """For each round, the seconds taken on blocks and the population."""
    boards = [read_pattern(rle).board("wasm") for _ in range(rounds)]
    return [(timed(lambda it=it: it.step(generations)), it.population) for it in boards]


def rule_changes(tiling, rules):
    """For each rule, none seen before, the seconds until its first generation is read out."""
    board = Board(tiling)
    board.fill_soup(0.38, 1, 16)
    board.step()

    def change(rule):
        board.set_rule(rule)
        board.step()
        board.view(-8, -8, 16, 16)

    return [timed(lambda rule=rule: change(rule)) for rule in rules]


_racing = []


def start_patch(name, level, rule, generations):
    """A digit for each tile of a soup, so many generations on. `patch_lap` carries it on."""
    _racing[:] = [board := Board(DEFAULT.ground(name, level), rule)]
    board.fill_soup(0.38, 1)
    board.step(generations)
    return "".join(map(str, board.view()))


def patch_lap():
    """Tile updates a second."""
    (board,) = _racing
    seconds = timed(lambda: board.step(100))
    assert sum(board.changes()) > board.tiling.count / 50, "the patch has stopped boiling"
    return 100 * board.tiling.count / seconds


def leap(data, power):
    """The seconds to step a file in Base64 by 2**power, and the population's digits."""
    board = read_pattern(b64decode(data)).board()
    return timed(lambda: board.step(2**power - board.generation)), str(board.population)


def flight(ship, generations):
    """The seconds, and where the ship has got to."""
    board = Board(ship["tiling"], ship["rule"], None, None, ship["neighbours"], ship["reading"])
    board.set_cells(map(tuple, ship["cells"]))
    return timed(lambda: board.step(generations)), list(board.cells())


def boiling_plane(tiling, rule, side, generations):
    """The least seconds of three runs under `auto`, and of three on blocks, taken in turn."""
    times = {"auto": [], "wasm": []}
    for engine in [*times] * 3:
        board = Board(tiling, rule, engine=engine)
        board.fill_soup(0.38, 1, side)
        times[engine].append(timed(lambda board=board: board.step(generations)))
    return [min(each) for each in times.values()]
