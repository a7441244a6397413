"""The start of a figure's run, written down so that a page can play it before Python arrives."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil
from typing import TypedDict

from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.errors import LimitError
from tilelife.live.session import Session
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings.geometry import Rect
from tilesite.computing.endless_recordings import scenery

VERSION = 1
FILE_ENDING = re.compile(r"-recording-\w+\.json$")
# A recording lasts the shorter time, or up to the longer while it has few changes.
SECONDS, LONGEST_SECONDS = 20, 60
FEW_CHANGES, MOST_CHANGES = 20_000, 150_000
MOST_GENERATIONS = 3_000
# Live tiles, summed over the generations: the build's work.
MOST_LIVE_TILES = 1_000_000
MOST_PATCH_TILES = 20_000
# The pace at which web/board/playback.ts plays a recording of a figure whose speed is max.
FLAT_OUT = 60
BYTES_A_TILE = {"shapes": 1, "xs": 8, "ys": 8, "turns": 8}


@dataclass(frozen=True)
class Study:
    """A call that a figure makes at every generation, by the name and arguments that it uses."""

    name: str
    function: Callable[..., object]
    arguments: Mapping[str, object] = field(default_factory=dict)


class Repeat(TypedDict):
    """The last moment is the one at `start`, moved by `shift` cells."""

    start: int
    shift: tuple[int, int]


@dataclass
class RecordedStep:
    changes: Cells
    population: int
    rim: bool | None
    answers: list[str]


def record(
    session: Session,
    *,
    speed: float | None,
    steps: int | None,
    view: Rect,
    follows: bool = False,
    studies: Sequence[Study] = (),
) -> str | None:
    """The JSON that web/board/recording.ts plays, or None if the board is too large for one.

    `steps` is the most that the figure needs. Of a patch, only the tiles near `view` are placed,
    unless the figure `follows` its pattern.
    """
    board = session.board
    if follows:
        studies = [*studies, Study("extent", lambda board: view_of(board).extent())]
    geometry = _geometry(session, None if follows else view)
    if geometry is None or board.population > MOST_CHANGES:
        return None
    generation = board.generation
    moments, repeat = _run(board, speed or FLAT_OUT, steps, studies)
    if board.space.endless:
        kept, geometry["sights"] = scenery(board, [each.changes for each in moments], view, follows)
        moments, repeat = moments[:kept], repeat if kept == len(moments) else None
    if not moments or (len(moments) == 1 and steps != 0):
        return None
    tiles = sorted({tile for moment in moments for tile in moment.changes})
    recording = {
        "version": VERSION,
        **geometry,
        "generation": generation,
        "tiles": tiles,
        "changes": list(_coded(moments, tiles, board.rule.states)),
        "populations": [moment.population for moment in moments],
        "rims": None if moments[0].rim is None else [moment.rim for moment in moments],
        "repeat": repeat,
        "studies": [_table(study, n, moments) for n, study in enumerate(studies)],
    }
    return json.dumps(recording, separators=(",", ":"), default=_base64)


def _run(
    board: Board, speed: float, steps: int | None, studies: Sequence[Study]
) -> tuple[list[RecordedStep], Repeat | None]:
    last = min(ceil(LONGEST_SECONDS * speed), MOST_GENERATIONS)
    last = last if steps is None else min(last, steps)
    # Only an extent can be worked out for a later lap.
    may_repeat = all(study.name == "extent" for study in studies)
    moments: list[RecordedStep] = []
    seen: dict[object, tuple[int, tuple[int, int]]] = {}
    before: Cells = {}
    changed = live = 0
    while True:
        cells, rim, now = board.field.cells(), board.field.rim_reached, len(moments)
        changes = dict.fromkeys(before.keys() - cells.keys(), 0)
        changes.update(cells.items() - before.items())
        changed, live, before = changed + len(changes), live + len(cells), cells
        answers = [json.dumps(study.function(board, **study.arguments)) for study in studies]
        moments.append(RecordedStep(changes, board.population, rim, answers))
        if may_repeat:
            shape, (i, j) = _shape(board, cells)
            start, (first_i, first_j) = seen.setdefault((shape, rim), (now, (i, j)))
            if start < now:
                return moments, {"start": start, "shift": (i - first_i, j - first_j)}
        most = MOST_CHANGES if now < SECONDS * speed else FEW_CHANGES
        if now >= last or changed > most or live > MOST_LIVE_TILES:
            return moments, None
        try:
            board.step()
        except LimitError:
            return moments, None


def _shape(board: Board, cells: Cells) -> tuple[object, tuple[int, int]]:
    """The pattern, moved to 0 in each direction that is open, and how far from there it lay."""
    lattice = board.space.lattice
    if not lattice or not cells:
        return frozenset(cells.items()), (0, 0)
    own = lattice.own(cells)
    left, low = (0 if lattice.periods[k] else min(tile[k] for tile in own) for k in (0, 1))
    shape = frozenset((i - left, j - low, slot, state) for (i, j, slot), state in own.items())
    return shape, (left, low)


def _coded(moments: list[RecordedStep], tiles: list[TileName], states: int) -> Iterator[list[int]]:
    """A change is its tile's place in `tiles` × `states` + the new state. The gaps are kept."""
    places = {tile: place for place, tile in enumerate(tiles)}
    for moment in moments:
        codes = sorted(places[tile] * states + state for tile, state in moment.changes.items())
        yield [later - earlier for earlier, later in pairwise([0, *codes])]


def _table(study: Study, number: int, moments: list[RecordedStep]) -> dict[str, object]:
    known: dict[str, int] = {}
    at = [known.setdefault(moment.answers[number], len(known)) for moment in moments]
    answers = [json.loads(text, parse_float=_rounded) for text in known]
    return {"name": study.name, "arguments": study.arguments, "answers": answers, "at": at}


def _geometry(session: Session, view: Rect | None) -> dict[str, object] | None:
    """`placed` lists the tiles of a patch whose shapes and places the geometry holds."""
    geometry: dict[str, object] = dict(session.show(-1, None, "state")["geometry"] or {})
    if not (patch := session.board.space.patch):
        return {"geometry": geometry, "placed": None}
    # Dragging can bring any tile of a hyperbolic patch into view.
    placed = list(range(patch.count)) if view is None or patch.hyperbolic else patch.near(view)
    if len(placed) > MOST_PATCH_TILES:
        return None
    for name, size in BYTES_A_TILE.items():
        column = geometry[name]
        assert isinstance(column, bytes)
        geometry[name] = b"".join(column[tile * size : (tile + 1) * size] for tile in placed)
    return {"geometry": geometry, "placed": placed}


def _rounded(text: str) -> float:
    number = round(float(text), 6)
    return int(number) if number.is_integer() else number


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
