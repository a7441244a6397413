"""The board, or the tilings, that a figure's or a number's options describe."""

import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, middle_of
from tilelife.drawing.views import view_of
from tilelife.editing import nearest_translation, translated
from tilelife.patterns import write_rle
from tilelife.scene import FIELDS, Scene, SceneError, fields_of
from tilelife.spaces.grounds import names_a_patch
from tilelife.spaces.patches.rim import RIM_NOTE
from tilelife.spaces.surfaces.gluing import Surface
from tilelife.tilings import Tiling, uniform_tilings
from tilelife.tilings.geometry import minus
from tilelife.tilings.names import catalogue_id, is_dual
from tilesite.computing.context import Context
from tilesite.computing.patch_tables import table_files
from tilesite.computing.stepping import advance
from tilesite.reading.options import Options

MAX_GENERATION = 100_000
MAX_TILINGS = 24

SCENE_OPTIONS = *FIELDS, "pattern", "place"
SOUP_OPTIONS = "tiling", "rule", "neighbours", "reading", "soup", "seed"


def read_scene(
    context: Context, options: Mapping[str, str] | None = None
) -> tuple[Board, dict[str, str]]:
    """The board at the generation asked for, and the fields from which a page makes the same one.

    `options` stand in for the context's own, whose lines still get the blame for any mistake.
    """
    options = context.options if options is None else options
    fields = {name: options[name] for name in FIELDS if name in options}
    # Python would blame a line of ours, where `_warn` gives the author's.
    unwarned = partial(warnings.catch_warnings, action="ignore", category=UserWarning)
    if "pattern" in options:
        if "rle" in options:
            raise context.options.error("rle", "Give a pattern or an rle, not both.")
        with context.options.at("pattern"), unwarned():
            pattern = context.resolver.pattern(
                options["pattern"], *map(context.options.get, ("tiling", "rule", "reading"))
            )
            fields["rle"] = write_rle(pattern)
        _warn(context, "pattern", (f"{options['pattern']}: {w}" for w in pattern.warnings))
    try:
        with unwarned():
            scene = Scene.from_fields(fields, context.resolver)
    except SceneError as error:
        blamed = {"rle": "pattern"} if "pattern" in options else {}
        errors = [context.options.error(blamed.get(k, k), m) for k, m in error.mistakes.items()]
        raise ExceptionGroup("mistakes in a scene", errors) from None

    place = context.options.choice("place", ("middle", "exact"), "middle")
    board = scene.board()
    _warn(context, "rle", scene.warnings)
    _warn(context, "rule", board.warnings)
    lattice = board.space.lattice
    if scene.cells and place == "middle" and lattice and (domain := view_of(board).domain()):
        here = middle_of(bounds_of(map(board.tiling.centre, scene.cells)))
        shift = nearest_translation(lattice.tiling, minus(middle_of(bounds_of(domain)), here))
        cells = translated(lattice.own(scene.cells), shift)
        board = replace(scene, cells=dict(cells.items())).board()
    generations = max(0, scene.generation - board.generation)
    if generations > MAX_GENERATION:
        message = f"The build runs a board for at most {MAX_GENERATION:,} generations."
        raise context.options.error("generation", message)
    with context.options.at("generation"):
        advance(board, generations, context.subject)
    if generations and scene.cells and board.rim_reached:
        warn_of_rim(context)
    # A soup that has not run is shorter as its seed, and lets the reader ask for another.
    if generations or scene.cells:
        return board, fields_of(board)
    return board, fields | {"tiling": board.tiling.id}


def read_periodic_scene(
    context: Context, options: Mapping[str, str] | None = None
) -> tuple[Board, dict[str, str], Surface]:
    """As `read_scene`, for what cannot be shown on a patch."""
    board, fields = read_scene(context, options)
    return board, fields, need_lattice(context.options, board)


def warn_of_rim(context: Context) -> None:
    """An author who names a level has chosen the patch, rim and all."""
    if "level" not in context.options:
        advice = "Give the level: endless, or a number to keep the patch."
        _warn(context, "pattern", [f"{RIM_NOTE} {advice}"])


def _warn(context: Context, option: str, messages: Iterable[str]) -> None:
    context.needs.warnings += ((option, message) for message in messages)


def need_ground(context: Context, board: Board) -> None:
    """Have the site carry what a browser needs to make this board."""
    if lattice := board.space.lattice:
        context.needs_tiling(lattice.tiling)
    elif patch := board.space.patch:
        context.needs.files |= table_files(patch.kind, patch.level)


def need_lattice(options: Options, board: Board) -> Surface:
    with options.at("tiling"):
        return board.space.need_lattice("This kind of figure needs a periodic tiling, not a patch.")


def read_tilings(context: Context) -> list[Tiling]:
    with context.options.at("tilings"):
        return list(dict.fromkeys(map(context.resolver.tiling, tiling_names(context.options))))


def tiling_names(options: Options) -> list[str]:
    """Those that the option `tilings` lists. Names that hold spaces need commas between them."""
    if "tilings" not in options:
        return [each.id for each in uniform_tilings() if not is_dual(each.id)]
    listed = [part.strip() for part in re.split(r"\n|,(?![^{]*\})", options["tilings"])]
    whole = [part for part in listed if catalogue_id(part) or names_a_patch(part)]
    names = [name for part in listed for name in ([part] if part in whole else part.split())]
    if not 1 <= len(names) <= MAX_TILINGS:
        raise options.error("tilings", f"Name from 1 to {MAX_TILINGS} tilings.")
    return names
