"""The measurements of rule tables that are taken inside Pyodide."""

from time import perf_counter

from tilelife import Board, read_pattern, read_table
from tilelife.resolver import DEFAULT


def run(table, pattern, generations):
    """The seconds that the block engine takes, and the population."""
    DEFAULT.add_table(read_table(table))
    board = read_pattern(pattern).board("wasm")
    began = perf_counter()
    board.step(generations)
    return perf_counter() - began, board.population


def first_generation(table):
    """The seconds from a table's text until its first generation is read out."""
    began = perf_counter()
    board = Board("square", read_table(table))
    board.fill_soup(0.5, 1, 16)
    board.step()
    board.view(-8, -8, 16, 16)
    return perf_counter() - began
