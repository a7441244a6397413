"""A certificate's text. docs/formats.md describes it."""

import json
from collections.abc import Sequence

from tilelab.proving.closure import Escape
from tilelab.proving.situations import Situation, SituationStepper
from tilelab.proving.tiles import coefficients, shape_and_turn
from tilelife.board import Board

FORMAT, VERSION = "tilelife-certificate", 1


def spelling(board: Board) -> str | None:
    """The rule as a certificate holds it, if one can."""
    rule = board.rule.bare()
    if rule.reach > 1 or rule.unmarked is not rule or rule.table or board.reading != "absolute":
        return None
    if rule.counting or rule.arranged:
        return str(rule)
    return rule.rows and rule.rows.replace(" ", "").replace("\n", ";")


def certificate(
    board: Board,
    name: str,
    stepper: SituationStepper,
    situations: Sequence[Situation],
    escape: Escape,
) -> str:
    numbers: dict[int, int] = {}

    def number(tile: int) -> int:
        return numbers.setdefault(tile, len(numbers))

    listed = [
        {
            "live": [[number(tile), state] for tile, state in each.live],
            "empty": list(map(number, sorted(stepper.telling(each) - dict(each.live).keys()))),
            "lead": lead,
        }
        for each, lead in zip(situations, escape.leads, strict=True)
    ]
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "tiling": board.tiling.id,
        "neighbours": board.neighbours,
        "rule": spelling(board),
        "heading": escape.heading,
        "tiles": [[*shape_and_turn(tile), *coefficients(tile)] for tile in numbers],
        "situations": listed,
    }
    return json.dumps(fields, separators=(",", ":")).replace('{"live"', '\n{"live"') + "\n"
