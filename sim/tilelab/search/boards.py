"""A board without its tiles, as JSON, for workers that have none of the user's files."""

import json
import re
from typing import TypedDict

from tilelife.board import Board
from tilelife.patterns import Pattern, read_pattern, write_rle
from tilelife.resolver import Resolver
from tilelife.rules.named_tables import read_table
from tilelife.tilings import Tiling


class BoardJson(TypedDict):
    rle: str
    own: str | None
    table: str | None


def board_json(board: Board) -> BoardJson:
    own, table = None, board.rule.table
    if home := board.space.own_tiling:
        own = json.dumps({"id": home.id, "basis": home.basis, "polygons": home.polygons})
    rle = write_rle(Pattern.from_board(board, {}))
    # The tiling itself goes with the job, whose text is also its key in users' results files.
    rle = re.sub(r"#TILING .*\n", "", rle)
    return {"rle": rle, "own": own, "table": table.text if table else None}


def empty_board(data: BoardJson) -> Board:
    resolver, own = Resolver(), Tiling.from_json(data["own"]) if data["own"] else None
    if data["table"]:
        resolver.add_table(read_table(data["table"]))
    return read_pattern(data["rle"], tiling=own, resolver=resolver).board()
