"""What `tilelife run` prints."""

import json
from dataclasses import asdict

from tilelab.progress import progress
from tilelife.analysis.identify import Identifier
from tilelife.analysis.identity import Identity
from tilelife.board import Board
from tilelife.patterns import Pattern
from tilelife.spaces.patches.rim import RIM_NOTE


def report(board: Board, as_json: bool, with_identity: bool) -> str:
    identity = _identity(board) if with_identity else None
    if not as_json:
        place = f"{board.tiling.id} ({board.surface})" if board.size else board.tiling.id
        counts = f"generation {board.generation}, population {board.population}"
        lines = [f"{board.rule} on {place}: {counts}"]
        if identity:
            lines += [identity.description, *map(": ".join, identity.details)]
        elif board.rim_reached:
            lines.append(RIM_NOTE)
        return "\n".join(lines)
    setting, cells = Pattern.from_board(board, {}), sorted(board.cells().items())
    keys = "tiling", "level", "rule", "surface", "size", "seam", "neighbours", "reading"
    result = {key: getattr(setting, key) for key in keys} | {
        "surface": board.surface,
        "generation": board.generation,
        "population": board.population,
        "rim_reached": identity.rim_reached if identity else board.rim_reached,
        "cells": [[*board.space.columns(tile), state] for tile, state in cells],
    }
    return json.dumps(result | ({"identity": asdict(identity)} if identity else {}))


def _identity(board: Board) -> Identity:
    identifier, shown = Identifier(board), 0
    with progress("Identifying", identifier.limit) as advance:
        while not (identity := identifier.advance(0.1)):
            advance(identifier.searched - shown)
            shown = identifier.searched
    return identity
