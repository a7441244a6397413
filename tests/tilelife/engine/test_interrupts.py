"""Ctrl-C in a script or a notebook leaves a board that is true to its generation."""

import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import pytest

from tilelife import Board, patch
from tilelife.engine.interface import Engine


@pytest.fixture(autouse=True)
def usual_handler():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("leap", [1, 2**40])
@pytest.mark.parametrize("engine", ["bigint", "wasm", "graph", "hashlife", "auto"])
def test_an_interrupted_board_is_at_the_generation_that_it_says(
    engine, leap, wasmtime, monkeypatch
):
    monkeypatch.setattr(Engine, "slice_seconds", 0.02)
    setting = (patch("hat", 3), "B24/S234") if engine == "graph" else ("square", "B34/S34")
    board = Board(*setting, engine=engine)
    board.fill_soup(0.4, 1, 40)
    twin = board.copy()
    board.step()
    with pytest.raises(KeyboardInterrupt):
        Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        while True:
            board.step(leap)
    twin.step(board.generation)
    assert twin.cells() == board.cells()


def test_a_board_steps_in_another_thread():
    board = Board("square")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(board.step, 1000).result()
    assert board.generation == 1000
