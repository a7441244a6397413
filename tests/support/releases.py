"""Compares what a release stored with what is made of it today."""

import hashlib
import json

import pytest


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def facts(board):
    """Its setting, its tiles, and its tiles five generations on."""
    size = board.size and list(board.size)
    setting = [board.tiling.id, str(board.rule), board.surface, size, board.neighbours]
    now = [board.reading, board.generation, board.population, digest(sorted(board.cells().items()))]
    board.step(5)
    return [*setting, *now, digest(sorted(board.cells().items()))]


def holds(now, then):
    """Whether some JSON has all that it had. Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == pytest.approx(then)
