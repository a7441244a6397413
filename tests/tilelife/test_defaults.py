"""What a program gets that sets nothing up."""

import pickle
import subprocess
import sys
from math import inf, nan
from random import Random
from textwrap import dedent

import numpy as np
import pytest

from tilelife import Board, LimitError, TileLifeError, patch, read_pattern, write_macrocell
from tilelife.analysis.identify import identify
from tilelife.engine.emitter import rent
from tilelife.patterns import library_pattern

PRELUDE = """
import sys
from tilelife import Board, patch
from tilelife.patterns import library_pattern

def far(board):
    board.step(2**30)
    return board.engine, board.population

def gun():
    return library_pattern("gosper-gun").board()
"""


@pytest.fixture
def program(tmp_path):
    """Run it in a new process, which has loaded nothing."""

    def run(body, first=""):
        main = "".join(f"    {line}\n" for line in dedent(body).splitlines())
        (file := tmp_path / "main.py").write_text(
            f"{first}{PRELUDE}\nif __name__ == '__main__':\n{main}"
        )
        done = subprocess.run([sys.executable, file], capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")

    return run


def test_short_runs_load_no_wasmtime_and_long_ones_do(program):
    program("""
        for board in gun(), Board("square", surface="torus", size=(64, 64)), Board(patch("hat", 3)):
            board.fill_soup(0.4, size=8)
            board.step(2)
        assert "wasmtime" not in sys.modules
        assert far(gun()) == ("hashlife", 178_957_021)
    """)


@pytest.mark.skipif(sys.platform == "win32", reason="It can only spawn.")
def test_pools_of_every_start_method_run_at_full_speed(program):
    program("""
        from multiprocessing import get_all_start_methods, get_context
        # The parent has compiled something, but not what its workers need.
        assert Board("square", "B34/S34", "torus", (1024, 1024)).engine == "wasm"
        for method in get_all_start_methods():
            with get_context(method).Pool(1) as pool:
                assert pool.apply_async(far, [gun()]).get(60) == ("hashlife", 178_957_021)
    """)


def test_threads_may_all_start_at_once(program):
    program("""
        from concurrent.futures import ThreadPoolExecutor
        def run(seed, engine="auto"):
            board = Board("square", "B34/S34", "torus", (256, 256), engine=engine)
            board.fill_soup(0.4, seed)
            board.step(20)
            return board.engine, board.population
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(run, range(12)))
        assert results == [("wasm", run(seed, "bigint")[1]) for seed in range(12)]
    """)


@pytest.mark.skipif(sys.platform != "linux", reason="Others do not enforce the limit.")
def test_boards_run_at_full_speed_in_few_addresses(program):
    program(
        """
        boards = [library_pattern("r-pentomino").board("wasm") for _ in range(20)]
        boards[-1].step(1103)
        assert boards[-1].population == 116
        assert far(gun()) == ("hashlife", 178_957_021)
        """,
        first="import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))",
    )


def test_without_wasmtime_big_integers_carry_on(program):
    program(
        """
        from tilelife.engine.emitter import rent
        rent.START_SECONDS = 1e-9
        board = library_pattern("r-pentomino").board()
        board.step(1103)
        assert (board.engine, board.population) == ("bigint", 116)
        assert Board("square", surface="torus", size=(512, 512)).engine == "bigint"
        """,
        first="import sys; sys.modules['wasmtime'] = None",
    )


@pytest.fixture
def unpaid(monkeypatch):
    """No rent falls due until the test calls this."""
    rent.rent_for.cache_clear()
    monkeypatch.setattr(rent, "START_SECONDS", inf)
    return lambda: monkeypatch.setattr(rent, "START_SECONDS", 1e-12)


@pytest.mark.parametrize("rule", ["B34/S34", "B2/S23/C4"])
@pytest.mark.parametrize(
    ("surface", "size"), [("plane", None), ("mobius", 9), ("klein", (40, 40)), ("klein", (7, 5))]
)
def test_the_move_to_webassembly_is_unseen(surface, size, rule, unpaid):
    board, plain = (Board("kagome", rule, surface, size, engine=it) for it in ("auto", "bigint"))
    is_tiny, draw = size == (7, 5), Random(1)
    for each in board, plain:
        each.fill_soup(0.4, 1, 5)
        each.step(512 if is_tiny else 3)
    before, cells = board.snapshot(), board.cells()
    assert board.engine == "bigint"
    unpaid()
    for _ in range(3):
        generations = 3000 if is_tiny else draw.randrange(1, 20)
        board.step(generations, 60)
        plain.step(generations)
        assert (board.cells(), board.changes()) == (plain.cells(), plain.changes())
    assert vars(board.field)["_fast"] if is_tiny else board.engine == "wasm"
    board.restore(before)
    assert (board.cells(), {board.snapshot()}) == (cells, {before})


def test_what_only_the_tree_can_hold_goes_there(unpaid):
    far = library_pattern("gosper-gun").board("hashlife")
    far.step(2**40)
    opened = read_pattern(write_macrocell(far)).board()
    assert pickle.loads(pickle.dumps(opened)).population == far.population
    board = Board("square")
    board.set_cells([(10**12, 0, 0)])
    assert board.view(10**12, 0, 2, 1) == b"\1\0"
    assert Board("square").view(10**15, 0, 1, 1) == b"\0"


@pytest.mark.parametrize("tiling", ["square", "kagome", "cairo", "hexagonal", "3.4.6.4"])
@pytest.mark.parametrize("surface", ["torus", "klein"])
@pytest.mark.parametrize("size", [(6, 6), (5, 3), (4.5, 3)])
@pytest.mark.parametrize("has_seam", [False, True])
def test_tiles_arrays_and_matrices_share_one_order(tiling, surface, size, has_seam):
    seam = Board(tiling, surface="klein", size=(6, 6)).space.seam if has_seam else None
    try:
        board = Board(tiling, surface=surface, size=size, seam=seam)
    except TileLifeError:
        assert size[0] % 1
        return
    board.fill_soup(1)
    is_tile = board.to_array().ravel() > 0
    assert is_tile.all() or board.size[0] % 1
    board.fill_soup(0.4, seed=2)
    tiles, states = board.tiles(), board.to_array().ravel()[is_tile]
    assert states.tolist() == [board.state(tile) for tile in tiles]
    counts = [sum(map(board.state, board.neighbours_of(tile))) for tile in tiles]
    assert (board.adjacency_matrix() @ states).tolist() == counts
    assert list(board.adjacency()) == tiles


def test_a_new_soup_and_a_cleared_board_begin_at_generation_0():
    board = Board("square", surface="torus", size=(8, 8))
    board.fill_soup(0.4, seed=1)
    start = identify(board.copy()).start
    board.step(100)
    board.set_array(board.to_array())
    with pytest.raises(TileLifeError):
        board.fill_soup(2)
    assert board.generation == 100
    board.fill_soup(0.4, seed=1)
    assert (board.generation, identify(board.copy()).start) == (0, start)
    board.step(5)
    board.clear()
    assert board.generation == 0


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda _: Board("square", engine="graph"), "'graph' cannot run this board"),
        (lambda _: Board(patch("hat", 1), engine="endless"), "choose from auto, graph"),
        (lambda board: board.tile_at(inf, 0), "x must be a finite number"),
        (lambda board: board.tile_at(0, nan), "y must be a finite number"),
        (lambda board: board.tile_at(10**400, 0), "finite number"),
        (lambda board: board.polygon((10**400, 0, 0)), "too far"),
        (lambda board: board.step(1, nan), "`seconds`"),
        (lambda board: board.fill_soup("0.4", size=4), "density"),
        (lambda board: board.fill_soup(0.4, size=(1, 2, 3)), "two whole numbers"),
        (lambda board: board.set_array([[1]], at=5), "two whole numbers"),
        (lambda board: board.view(0.5, 0, 1, 1), "whole number"),
        (lambda board: board.density(0, 0, 4, 4, 2.0), "whole number"),
        (lambda board: board.set_cells(3), "collection of tiles"),
        (lambda board: board.restore(board), "snapshot"),
        (lambda board: setattr(board, "generation", 1.5), "whole number"),
    ],
)
def test_bad_input_raises_our_own_error(act, message):
    with pytest.raises(TileLifeError, match=message):
        act(Board("square"))


@pytest.mark.parametrize(
    "array", [np.broadcast_to(0, (10**5, 10**5)), [[0] * 10**5] * 10**5], ids=["view", "lists"]
)
def test_a_vast_array_is_refused_unread(array):
    with pytest.raises(LimitError, match="10,000,000,000 entries"):
        Board("square").set_array(array)
