"""Running an author's board, within limits that keep a build from going on without end."""

from collections.abc import Iterator

from tilelife.board import Board
from tilelife.errors import LimitError

MAX_POPULATION = 2_000_000
# Live tiles, summed over the generations.
MAX_WORK = 5_000_000_000


def advance(board: Board, generations: int, subject: str) -> None:
    for _ in populations(board, generations, subject, strides=True):
        pass


def populations(
    board: Board, generations: int, subject: str, strides: bool = False
) -> Iterator[int]:
    """After each step, or after `strides` that lengthen, so that HashLife can still leap."""
    done = work = 0
    while done < generations:
        stride = min(max(16, done // 8), generations - done) if strides else 1
        board.step(stride)
        population = board.population
        done, work = done + stride, work + stride * population
        if population > MAX_POPULATION or work > MAX_WORK:
            raise LimitError(
                f"By generation {board.generation:,}, {subject} has {population:,} live tiles. "
                f"The build runs {MAX_POPULATION:,} at once, and {MAX_WORK:,} over all "
                "generations. Stop earlier, or use a smaller board."
            )
        yield population
