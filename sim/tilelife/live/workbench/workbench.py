"""The session behind the explorer's page: a history, an editor, and the links that lead to them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypedDict

from tilelife.analysis.short_names import Wish
from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import CellWindow, Frame
from tilelife.errors import LimitError, MissingTableError, TileLifeError
from tilelife.live import offered
from tilelife.live.screen import Answer, Colouring, Screen
from tilelife.live.ships import spelled_out
from tilelife.live.workbench import framing
from tilelife.live.workbench.ages import Ages
from tilelife.live.workbench.editor import Editor
from tilelife.live.workbench.history import History, Origin
from tilelife.live.workbench.link import KEYS, Link, adopt, link_fields, shortened, table_field
from tilelife.live.workbench.moving import moved, poured
from tilelife.live.workbench.news import UNDO, UNDRAWN, live_tiles
from tilelife.live.workbench.run import Moment
from tilelife.live.workbench.setup import Setup, credit_neighbours_to_rule
from tilelife.live.workbench.view_origin import ViewOrigin
from tilelife.patterns import Pattern, read_pattern
from tilelife.resolver import Resolver
from tilelife.scene import Fields, Scene, fields_of, fragment_of
from tilelife.tilings.geometry import Polygon, Rect
from tilelife.tilings.names import SQUARE, usual_id

OPENING_SECONDS = 1.0
"""How long a link may run towards its generation before the page shows it, with progress."""
TRACING_SECONDS = 0.05
"""How long each frame may spend on bringing the envelope up to date."""


class Arrival(TypedDict):
    """The generation that the last link asked for, and the keys in it that mean nothing."""

    generation: str
    unknown: list[str]


class Saved(TypedDict):
    """The fields that lead to this run, and a later `now` that would save time if it fits."""

    fields: Fields
    shortcut: str | None


class Status(TypedDict):
    """Reset returns to generation `start`, and stepping back stops at `earliest`.

    `focus` is where the pattern is, while the view follows it. `edition` counts changes of
    tiling, since a reader's own may be corrected under the same name. `changes` is the births and
    deaths, unless the last step leapt over them. What must be exact at any size is in digits.
    `revision` and `starts` are the History's. Unlike news, `remarks` last just while they are true.
    """

    setup: Fields
    edition: int
    revision: int
    starts: int
    soup: Fields
    start: int
    earliest: str
    name: str
    changes: tuple[str, str] | None
    undo: bool
    redo: bool
    selection: Polygon | None
    viewOrigin: tuple[str, str]
    holding: bool
    focus: Rect | None
    warnings: list[str]
    remarks: list[str]
    tracing: bool


class ExplorerAnswer(Answer):
    """Each sentence of `news` is sent once. `unseen` says why the window could not be filled."""

    status: Status
    news: list[str]
    unseen: str | None


@offered
class Workbench:
    history: History
    editor: Editor

    def __init__(self, fields: Fields, resolver: Resolver | None = None) -> None:
        self._resolver = resolver or Resolver()
        link, scene, board = _read(fields, self._resolver)
        self.history = History(board, link.lay(board), shortened(link.caption or scene.caption))
        self.editor = Editor(self.history)
        self._screen, self._ages = Screen(board), Ages()
        self._following = False
        self._as_opened: Moment | None = None
        self._edition, self._ground = 0, board.tiling
        self._arrive(scene, fields)

    @property
    def board(self) -> Board:
        return self.history.board

    @offered
    def arrival(self) -> Arrival:
        return self._arrival

    @offered
    def open(self, fields: Fields, caption: Sequence[str] | None = None) -> None:
        is_replaced, is_named = self._holds_work(), bool(caption)
        with self._keeping_own_tiling():
            link, scene, board = _read(fields, self._resolver)
            caption = shortened(tuple(caption or link.caption or scene.caption))
            self.history.begin(board, link.lay(board), caption)
        self._as_opened = self.history.start if is_named else None
        if is_replaced:
            self.history.news += ["This has replaced your pattern.", UNDO]
        self._arrive(scene, fields)

    @offered
    def paste(self, text: str) -> bool:
        """Hold a pattern that belongs on this board. Open any other whole, and say so."""
        here = self.board
        text = spelled_out(text, Wish(here.tiling.id, here.rule, here.reading), self._resolver)
        with _asking_for_tables():
            pattern = read_pattern(text, resolver=self._resolver)
        if text.split() == self.editor.copied.split() or self._suits(pattern):
            self.editor.hold(text)
            return False
        board, replaced = pattern.board(), self.board.population
        credit_neighbours_to_rule(board)
        self._begin(board, Moment.of(board), shortened((pattern.name or "", *pattern.comments)))
        if replaced:
            self.history.news += ["The pasted pattern came with a board of its own.", UNDO]
        self._doubted = self.history.start, pattern.warnings
        return True

    @offered
    def change(self, changes: Fields) -> None:
        with _asking_for_tables():
            self._move_to(self.history.setup.changed(changes), changes)

    @offered
    def is_rule(self, text: str) -> bool:
        with suppress(TileLifeError):
            return bool(self._resolver.rule(text))
        return False

    @offered
    def adopt(self, data: str | bytes, name: str) -> None:
        with self._keeping_own_tiling():
            self._move_to(
                self.history.setup.moved_to(adopt(data, name, self._resolver)), ["tiling"]
            )

    @offered
    def pour(self, soup: Fields) -> None:
        """Start again from the soup with these fields of a link."""
        history, board = self.history, self.history.setup.board()
        is_drawn = self._holds_work()
        self._begin(board, poured(board, {key: text for key, text in soup.items() if text.strip()}))
        if is_drawn:
            history.news += ["The soup has replaced your pattern.", UNDO]

    @offered
    def clear(self) -> None:
        board = self.history.setup.board()
        self._begin(board, Moment.of(board))

    @offered
    def advance(
        self, generations: int | None, seconds: float | None = None, power: int = 0
    ) -> None:
        self.history.advance(generations, seconds, power)

    @offered
    def follow(self, following: bool) -> None:
        self._following = following

    @offered
    def set_view_origin(self, i: str, j: str) -> None:
        """Count the page's coordinates from a cell, if it is far from the origin."""
        self.history.view_origin = ViewOrigin.near(self.board, int(i), int(j))

    @offered
    def fit(self, whole: bool) -> tuple[Rect, bool]:
        """A view of the pattern, from a view origin near enough to it; and if that is new."""
        board, history, old = self.board, self.history, self.history.view_origin
        history.view_origin = old.keeping_up(board)
        return framing.fitting(board, whole, history.view_origin), history.view_origin != old

    @offered
    def wait(self) -> None:
        """Does nothing, after everything that was asked for before it."""

    @offered
    def frame(self, window: CellWindow | None, colour: Colouring) -> Frame:
        """Of the board as it was last shown, for a second view of it."""
        history = self.history
        if colour == "envelope" and history.envelope:
            return history.envelope.frame(self.board, window, history.view_origin)
        return self._ages.frame(self.board, history.run, window, colour, history.view_origin)

    @offered
    def show(self, epoch: int, window: CellWindow | None, colour: Colouring) -> ExplorerAnswer:
        epoch, geometry = self._screen.news(self.board, epoch)
        if colour == "envelope":
            self.history.trace(TRACING_SECONDS)
        else:
            self.history.envelope = None
        window, status = None if geometry else window, self.status()
        if window and status["focus"]:
            window = framing.window_on(self.board, status["focus"], window)
        try:
            frame, unseen = self.frame(window, colour), None
        except TileLifeError as error:
            # The camera may still be where another board left it. The action has been done anyway.
            frame, unseen = self.frame(None, colour), str(error)
        marked = self.history.selection, self.editor.held and self.editor.aimed
        view_of(self.board).mark(frame, (each.listed if each else () for each in marked))
        news, self.history.news = list(dict.fromkeys(self.history.news)), []
        answer: Answer = {"epoch": epoch, "frame": frame, "geometry": geometry}
        return {**answer, "status": status, "news": news, "unseen": unseen}

    @offered
    def about(self) -> list[str]:
        """The pattern's comments."""
        return list(self.history.caption[1:])

    @offered
    def link(self, playing: bool = False) -> Saved:
        fields = link_fields(self.board, self.history.origin, self.history.caption)
        return {"fields": fields, "shortcut": self.history.run.shortcut(self.board, playing)}

    @offered
    def fragment(self) -> str:
        """An address for the board as it is now, without its run."""
        return fragment_of(fields_of(self.board) | table_field(self.board.rule))

    @offered
    def directive(self, view: Rect, options: Fields) -> str:
        from tilelife.live.workbench.directive import directive

        self.history.view_origin.need_unmoved("Copying as a figure")
        return directive(self.board, self.history.run, view, options)

    def status(self) -> Status:
        history, held, (doubted, of_file) = self.history, self.editor.held, self._doubted
        changes = self.board.changes() if self.board.knows_changes else None
        if self._following:
            history.view_origin = history.view_origin.keeping_up(self.board)
        view_origin, envelope = history.view_origin, history.envelope
        selection = None if any(view_origin) else history.selection
        if self._ground is not self.board.tiling:
            self._edition += self._ground != self.board.tiling
            self._ground = self.board.tiling
        return {
            "setup": {"surface": "plane"} | history.setup.fields,
            "edition": self._edition,
            "revision": history.revision,
            "starts": history.starts,
            "soup": history.start.soup,
            "start": history.start.generation,
            "earliest": str(history.earliest),
            "name": history.caption[0] if history.caption else "",
            "changes": changes and (str(changes[0]), str(changes[1])),
            "undo": bool(history.past),
            "redo": bool(history.future),
            "selection": selection.outline if selection else None,
            "viewOrigin": (str(view_origin.i), str(view_origin.j)),
            "holding": bool(held),
            "focus": framing.whereabouts(self.board, view_origin) if self._following else None,
            # A file's warnings last while the run starts from its tiles, or while it is held.
            "warnings": [
                *(of_file if doubted.snapshot is history.start.snapshot else ()),
                *(held.warnings if held else ()),
                *self.board.warnings,
            ],
            "remarks": list(self._remarks()),
            "tracing": bool(envelope and envelope.is_short_of(self.board.generation)),
        }

    def _remarks(self) -> Iterator[str]:
        selection, envelope = self.history.selection, self.history.envelope
        if selection and selection.floating and (hidden := selection.floating.hidden):
            yield (
                f"Here the selection covers {live_tiles(hidden)}. "
                "Nothing is lost until you put it down, by stepping, drawing or letting go."
            )
        if envelope and envelope.generation < self.board.generation:
            so_far = f"The envelope has reached generation {envelope.generation:,}"
            yield f"{so_far}, and {envelope.refusal or 'is catching up'}."

    def _holds_work(self) -> bool:
        """Whether the board is more than a soup, or a named pattern just as it was opened."""
        start, opened = self.history.start, self._as_opened
        is_at_hand = start.soup or (opened and opened.snapshot is start.snapshot)
        is_blank = not (self.board.population or self.board.generation)
        return not is_blank and (self.history.origin.drawn or not is_at_hand)

    def _begin(self, board: Board, start: Moment, caption: tuple[str, ...] = ()) -> None:
        self.history.begin(board, Origin(start, start), caption)

    def _arrive(self, scene: Scene, fields: Fields) -> None:
        goal = max(scene.generation, self.board.generation)
        self._doubted = self.history.start, scene.warnings
        unknown = [key[:40] for key in fields if key not in KEYS]
        self._arrival: Arrival = {"generation": str(goal), "unknown": unknown}
        with suppress(LimitError):
            self.history.arrive(goal, OPENING_SECONDS)

    @contextmanager
    def _keeping_own_tiling(self) -> Iterator[None]:
        """A tiling that is read takes over its id, even if the board is then refused."""
        try:
            yield
        finally:
            self._resolver.prefer(self.board.tiling, self.board.rule)

    def _move_to(self, setup: Setup, asked: Collection[str]) -> None:
        history = self.history
        may_grow = not {"size", "rule"} & set(asked)
        board, start, news = moved(self.board, history.start, setup, may_grow=may_grow)
        if start.setup != history.setup:
            selection = history.selection if start.snapshot is history.start.snapshot else None
            caption = history.caption if board.tiling.id == self.board.tiling.id else ()
            if history.origin.drawn and start.soup and not board.generation:
                news = [*news, UNDRAWN, UNDO]
            history.begin(board, history.edited(Moment.of(board), start), caption, asked)
            history.selection = selection and selection.put_down()
            history.news += news

    def _suits(self, pattern: Pattern) -> bool:
        """Whether a pattern is for this board, and there is something here to add it to."""
        here, said = Pattern.from_board(self.board, {}).fields(), pattern.fields()
        if not said.keys() - {"generation"}:
            return True
        tilings = {usual_id(id) for id in (pattern.tiling or SQUARE, here["tiling"])}
        keys = said.keys() & {"level", "rule", "surface", "size", "neighbours", "background"}
        agrees = len(tilings) == 1 and all(said[key] == here.get(key) for key in keys)
        # A table that comes inside a pattern may only share its name with the board's rule.
        agrees = agrees and pattern.table in (None, self.board.rule.bare())
        return agrees and bool(self.board.population or self.board.size or not pattern.rule)


@contextmanager
def _asking_for_tables() -> Iterator[None]:
    try:
        yield
    except TileLifeError as error:
        # A pattern's reader gives the cause its line, and so another class.
        if ".rule was looked for" not in str(error):
            raise
        advice = "If you have that file, drop it on the board."
        raise MissingTableError(f"{str(error).removesuffix('.')}. {advice}") from None


@_asking_for_tables()
def _read(fields: Fields, resolver: Resolver) -> tuple[Link, Scene, Board]:
    link = Link.read(fields, resolver)
    scene = Scene.from_fields(link.scene, resolver)
    board = scene.board()
    if "neighbours" not in link.scene:
        credit_neighbours_to_rule(board)
    return link, scene, board
