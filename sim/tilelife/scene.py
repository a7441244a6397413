"""A board described in text, as a link or a figure gives it. This is the one reader of both."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tilelife.board import Board
from tilelife.errors import PatternError, RuleError, SurfaceError, TileLifeError
from tilelife.messages import joined
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules import AnyRule
from tilelife.rules.any_rule import READINGS
from tilelife.rules.background import background_name
from tilelife.sizes import parse_size, surface_name
from tilelife.spaces.grounds import AnyGround
from tilelife.spaces.space import ENDLESS, Cells, Level, means_endless
from tilelife.tilings.unit_cell import NEIGHBOURHOODS
from tilelife.user_input import generations_in, keyword, whole_number

if TYPE_CHECKING:
    from tilelife.patterns import Pattern

Fields = dict[str, str]

FIELDS = {
    "tiling": "A tiling's id or name, or a patch's name. The default is square.",
    "level": "How large a patch is: substitutions, or layers around one tile; or endless.",
    "rule": "The rule, in any spelling. The default is B3/S23.",
    "surface": "plane (the default), cylinder, mobius, torus or klein.",
    "size": "Width and height in lattice cells, as 24x16. The default is 64x64.",
    "seam": "The lattice direction along which a surface is glued, as 1,0.",
    "neighbours": "corner (the default) or edge.",
    "reading": "absolute (the default), normalized or per-shape.",
    "background": "Under B0 on a closed board: shown (the default), or hidden as in Golly.",
    "soup": "Start from random tiles, with this share of them alive: 0.38 or 38%.",
    "seed": "Which soup. The default is 1.",
    "soup-size": "How many cells the soup covers. The default is a closed board, else 64x64.",
    "rle": "Start from this pattern, in any format that the explorer reads.",
    "generation": "The generation to run to before the board is shown, as 1103, 1e9 or 2^40.",
}
DEFAULT_SIZE = (64, 64)
DEFAULT_DENSITY = 0.38

T = TypeVar("T")


class SceneError(TileLifeError):
    """Everything that is wrong with a scene. `mistakes` has a message for each field at fault."""

    def __init__(self, mistakes: dict[str, str]) -> None:
        super().__init__(joined(list(mistakes.values()), "{first}\n{last}"))
        self.mistakes = mistakes


@dataclass(frozen=True)
class Scene:
    tiling: AnyGround
    rule: AnyRule
    surface: str | None
    size: tuple[float, float] | None
    seam: str | None
    neighbours: str | None
    reading: str | None
    background: str | None
    cells: Cells
    soup: float | None
    seed: int
    soup_size: tuple[int, int] | None
    # The generation that the pattern says it is at, and the one that the scene asks to see.
    first_generation: int
    generation: int
    # The pattern's name, and then its comments.
    caption: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    resolver: Resolver = field(default=DEFAULT, compare=False, repr=False)

    @classmethod
    def from_fields(cls, given: Mapping[str, str], resolver: Resolver = DEFAULT) -> "Scene":
        """What the fields leave unsaid comes from the pattern, and then from the rule."""
        fields = {key: text.strip() for key, text in given.items() if text.strip()}
        mistakes: dict[str, str] = {}

        def read(key: str, reader: Callable[[str], T], default: str | None = None) -> T | None:
            text = fields.get(key, default)
            try:
                return None if text is None else reader(text)
            except TileLifeError as error:
                mistakes[key] = error.message
                return None

        level = read("level", read_level)
        ground = read("tiling", lambda name: resolver.ground(name, level))
        read_rule = partial(_rule, resolver, fields.get("rle", ""))
        rule = read("rule", read_rule)
        pattern = None
        if "rle" in fields and not mistakes:
            from tilelife.patterns import read_pattern

            tiling, spelled = ground.id if ground else None, fields.get("rule")
            pattern = read(
                "rle", partial(read_pattern, tiling=tiling, rule=spelled, resolver=resolver)
            )
        if pattern:
            if "surface" in fields or (rule and rule.grid):
                # A scene that gives its own surface also says whether the background is hidden.
                pattern = replace(pattern, background=None)
            fields = pattern.fields() | fields
            level = read("level", read_level)
            ground = read("tiling", lambda name: resolver.ground(name, level))
            if level is not None and not mistakes:
                pattern = read("level", partial(_on_level, pattern))
        rule = read("rule", read_rule, "B3/S23")
        if "soup" in fields and "rle" in fields:
            mistakes["soup"] = "A board starts from a soup or from a pattern. Keep one of them."
        scene = cls(
            tiling=ground or resolver.tiling((rule and rule.tiling) or "square"),
            rule=rule or resolver.rule("B3/S23"),
            surface=read("surface", surface_name),
            size=read("size", parse_size),
            seam=fields.get("seam"),
            neighbours=read("neighbours", _one_of("neighbours", NEIGHBOURHOODS)),
            reading=read("reading", _one_of("reading", READINGS)),
            background=read("background", background_name),
            cells=pattern.cells if pattern else {},
            soup=read("soup", _density),
            seed=read("seed", _seed, "1") or 0,
            soup_size=read("soup-size", _soup_size),
            first_generation=(pattern.generation if pattern else 0) or 0,
            generation=read("generation", generations_in) or 0,
            caption=(pattern.name or "", *pattern.comments) if pattern else (),
            warnings=pattern.warnings if pattern else (),
            resolver=resolver,
        )
        if mistakes:
            raise SceneError(mistakes)
        return scene

    def board(self, engine: str = "auto", block: int | None = None) -> Board:
        """The board at its start. Running on to `generation` may be slow, so is left to callers."""
        size = self.size or (DEFAULT_SIZE if self.surface else None)
        size = size if self.surface or self.rule.surface else None
        board = Board(
            self.tiling,
            self.rule,
            self.surface,
            size,
            self.neighbours,
            self.reading,
            seam=self.seam,
            background=self.background or "shown",
            engine=engine,
            block=block,
            resolver=self.resolver,
        )
        board.generation = self.first_generation
        if self.soup is not None:
            self.pour(board)
        elif self.cells:
            from tilelife.patterns.pattern import lay_whole

            lay_whole(board, self.cells)
        return board

    def pour(self, board: Board) -> None:
        """Start the board afresh from this scene's soup."""
        size = self.soup_size
        if size is None and not board.space.is_closed:
            size = DEFAULT_SIZE
        board.fill_soup(DEFAULT_DENSITY if self.soup is None else self.soup, self.seed, size)


def fields_of(board: Board) -> dict[str, str]:
    """The fields of a scene that is this board as it is now."""
    from tilelife.patterns import Pattern, write_rle

    pattern = Pattern.from_board(board)
    fields = pattern.fields() | {"rle": write_rle(pattern)}
    fields.pop("generation", None)
    return fields


def fragment_of(fields: Mapping[str, str]) -> str:
    """What follows the # in the explorer's address."""
    from urllib.parse import quote, urlencode

    return urlencode(fields, safe="/,:;$!", quote_via=quote)


def read_level(text: str) -> Level:
    if means_endless(text):
        return ENDLESS
    if (number := whole_number(text)) is None or number < 0:
        raise TileLifeError(
            f"The level must be a whole number from 0, or endless, not {text[:40]!r}."
        )
    return number


def _rule(resolver: Resolver, pattern: str, text: str) -> AnyRule:
    if "@RULE" in pattern:
        from tilelife.patterns.reading import glance

        if table := glance(pattern.encode(errors="replace"))[1].table_called(text):
            return table
    return resolver.rule(text)


def _on_level(pattern: "Pattern", level: str) -> "Pattern":
    return pattern.on_level(read_level(level))


def _seed(text: str) -> int:
    if (number := whole_number(text)) is None or number < 0:
        raise TileLifeError(f"The seed must be a whole number from 0, not {text[:40]!r}.")
    return number


def _one_of(what: str, choices: tuple[str, ...]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (name := keyword(text)) not in choices:
            raise RuleError(f"Unknown {what} {text[:40]!r}: choose from {', '.join(choices)}.")
        return name

    return read


def _density(text: str) -> float:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d*)?|[.,]\d+)\s*(%?)", text)
    density = found and float(found[1].replace(",", ".")) / (100 if found[2] else 1)
    if density is None or density > 1:
        raise PatternError(f"A soup is a share from 0 to 1, as 0.38 or 38%, not {text[:40]!r}.")
    return density


def _soup_size(text: str) -> tuple[int, int]:
    width, height = parse_size(text)
    if width % 1 or height % 1:
        raise SurfaceError(f"A soup covers a whole number of cells each way, not {text!r}.")
    return int(width), int(height)
