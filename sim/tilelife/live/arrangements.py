"""The picture editor: each class of arrangement on a tile's real surroundings, and its switch."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypedDict

from tilelife.board import Board
from tilelife.errors import RuleError
from tilelife.live import offered
from tilelife.messages import Wording, wording_of
from tilelife.rules.arrangements.classes import (
    Split,
    class_count,
    class_of,
    classes,
    members,
    named,
    shape_of,
    split_of,
    splits_on,
)
from tilelife.rules.arrangements.half import Half, every_split
from tilelife.rules.arrangements.letters import TILES, letter_of, lettered
from tilelife.rules.arrangements.rule import ArrangementRule
from tilelife.rules.arrangements.spellings import MAX_RING
from tilelife.rules.counting.rule import grid_letter
from tilelife.rules.rings import ring_of, whole_shapes
from tilelife.spaces.grounds import AnyGround, space_on
from tilelife.tilings.geometry import Point
from tilelife.tilings.shapes import shape_name

MOST_PICTURES = 100
"""Where a count has more classes, the reader paints the one that is wanted."""

HalfName = Literal["birth", "survival"]
Share = Literal["none", "some", "all"]


class Surroundings(TypedDict):
    """`outlines` are the tile's and then its ring's, as SVG points within 50 of the origin."""

    ring: str
    shape: Wording
    edges: int
    corners: int
    outlines: list[str]


class ClassPicture(TypedDict):
    """`live` lists places on the ring. `letter` is the class's customary one, if it has one."""

    name: str
    letter: str | None
    live: list[int]
    lives: bool


class SplitPictures(TypedDict):
    """If the classes are too many, only the exceptions are pictured."""

    edges: int
    share: Share
    pictures: list[ClassPicture]


class Gallery(TypedDict):
    """`shares` says, for each count, how many of its classes give life on the chosen ring."""

    rule: str
    tiles: list[Surroundings]
    tile: int
    half: HalfName
    count: int
    shares: list[Share]
    total: int
    splits: list[SplitPictures]
    painted: ClassPicture | None


class _Specimen(NamedTuple):
    word: str
    surroundings: Surroundings


@offered
def gallery(
    board: Board,
    ring: str = "",
    half: HalfName = "birth",
    count: int | None = None,
    painted: Sequence[int] = (),
) -> Gallery:
    """What is not given, or is not on this board, is chosen afresh. `painted` lists places."""
    chosen, specimens = _editable(board).halves[half == "survival"], _specimens_of(board)
    if ring not in specimens:
        ring, painted = next(iter(specimens)), ()
    word = specimens[ring].word
    shares = [share_of(chosen, [ring], splits_on(word, n)) for n in range(len(word) + 1)]
    if count is None:
        count = next((shares.index(it) for it in ("some", "all") if it in shares), 2)
    count = max(0, min(count, len(word)))
    splits = splits_on(word, count)
    total = sum(class_count(word, split) for split in splits)
    has_letters = len(specimens) == 1 and ring in TILES

    def picture(name: str, live: int | None = None) -> ClassPicture:
        live = min(members(word, name)) if live is None else live
        return {
            "name": name,
            "letter": letter_of(word, count, name) if has_letters else None,
            "live": [place for place in range(len(word)) if live >> place & 1],
            "lives": chosen.has(name),
        }

    def pictured(split: Split) -> Sequence[str]:
        if total > MOST_PICTURES:
            return _exceptions(chosen, [ring], split)
        names = classes(word, split)
        return [it for it in lettered(word, count).values() if it in names] or names

    places = [place for place in painted if 0 <= place < len(word)]
    live = sum(1 << place for place in (places if len(places) == count else range(count)))
    return {
        "rule": str(board.rule),
        "tiles": [specimen.surroundings for specimen in specimens.values()],
        "tile": list(specimens).index(ring),
        "half": half,
        "count": count,
        "shares": shares,
        "total": total,
        "splits": [
            {
                "edges": split[1],
                "share": share_of(chosen, [ring], [split]),
                "pictures": list(map(picture, pictured(split))),
            }
            for split in splits
        ],
        "painted": picture(class_of(word, live), live) if total > MOST_PICTURES or places else None,
    }


@offered
def with_class_switched(board: Board, half: HalfName, name: str) -> str:
    old = _editable(board).halves[half == "survival"]
    return _with(board, half, old._replace(exceptions=old.exceptions ^ {named(name)}))


@offered
def with_count_set(board: Board, half: HalfName, count: int, edges: int | None, lives: bool) -> str:
    """The rule with every tile living, or not, at a count, or at so many of it by edge."""
    splits = every_split(count) if edges is None else {(count, edges)}
    return _with(board, half, _editable(board).halves[half == "survival"].setting(splits, lives))


def shares_by_count(board: Board, half: HalfName) -> list[Share]:
    """Over all the tiles of the board."""
    chosen = _editable(board).halves[half == "survival"]
    shapes = {ring_of(kind).shape for kind in board.automaton.transitions}
    shapes = whole_shapes(board.automaton.transitions) or shapes
    counts = range(max(map(len, shapes)) + 1)
    return [share_of(chosen, shapes, every_split(count)) for count in counts]


def share_of(half: Half, shapes: Collection[str], splits: Collection[Split]) -> Share:
    on = total = 0
    for split in splits:
        homes = [shape for shape in shapes if split in splits_on(shape, split[0])]
        here = sum(class_count(shape, split) for shape in homes)
        odd = len(_exceptions(half, homes, split))
        on, total = on + (here - odd if split in half.splits else odd), total + here
    return "none" if not on else "all" if on == total else "some"


def _exceptions(half: Half, shapes: Collection[str], split: Split) -> list[str]:
    return sorted(it for it in half.exceptions if split_of(it) == split and shape_of(it) in shapes)


def _with(board: Board, half: HalfName, changed: Half) -> str:
    rule = _editable(board)
    rule = replace(rule, birth=changed) if half == "birth" else replace(rule, survival=changed)
    return str(rule.tidied(_specimens_of(board)))


def _editable(board: Board) -> ArrangementRule:
    rule = board.rule
    if arranged := rule.arranged:
        return replace(arranged, grid=None)
    counting = rule.need_counts("Pictures are for rules of counts, or of counts and exceptions.")
    if counting.reach > 1:
        raise RuleError("Pictures are for rules of range 1.")
    if board.reading != "absolute":
        raise RuleError("Pictures are for the absolute reading.")
    birth, survival = Half.counting(counting.birth), Half.counting(counting.survival)
    letter = (rule.tiling, rule.neighbours) if grid_letter(counting) else (None, None)
    return ArrangementRule(birth, survival, rule.states, None, *letter)


def _specimens_of(board: Board) -> dict[str, _Specimen]:
    if not (specimens := _specimens(board.tiling, board.neighbours)):
        raise RuleError("No tile here has all of its neighbours. Choose a higher level.")
    if max(map(len, specimens)) > MAX_RING:
        raise RuleError("Pictures are for tiles with up to {count} neighbours.", MAX_RING)
    return specimens


@lru_cache(maxsize=2)
def _specimens(ground: AnyGround, neighbours: str) -> dict[str, _Specimen]:
    """A tile for each shape of ring, the smallest rings first."""
    space = space_on(ground)
    rings, found = space.rings(neighbours), {}
    firsts = dict(zip(reversed(rings.kinds), reversed(rings.tiles), strict=True))
    for kind, tile in sorted(firsts.items(), key=lambda it: (it[0][1], it[0][0], it[0].ring)):
        word, shape = kind.ring.word, kind.ring.shape
        if kind.ring.is_whole and shape not in found:
            _, around = space.ring_about(tile, neighbours)
            polygons = list(map(space.tiling.polygon, [tile, *around]))
            surroundings: Surroundings = {
                "ring": shape,
                "shape": wording_of(shape_name(polygons[0])) if space.lattice else "tile",
                "edges": word.count("e"),
                "corners": word.count("c"),
                "outlines": _fitted(polygons),
            }
            found[shape] = _Specimen(word, surroundings)
    return found


def _fitted(polygons: Sequence[Sequence[Point]]) -> list[str]:
    xs, ys = zip(*(corner for polygon in polygons for corner in polygon), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    scale = 100 / max(max(xs) - min(xs), max(ys) - min(ys))
    return [
        " ".join(f"{(a - x) * scale:.1f},{(y - b) * scale:.1f}" for a, b in polygon)
        for polygon in polygons
    ]
