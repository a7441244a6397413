"""Links that drive a figure, as in `[try it](#soup?rule=B36/S23&generation=50)`."""

import re
from urllib.parse import unquote

from jinja2.utils import htmlsafe_json_dumps
from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.computing.changes import NO_FIELDS, change_of
from tilesite.computing.context import Context, Opening
from tilesite.computing.scenes import MAX_GENERATION, SCENE_OPTIONS
from tilesite.computing.stepping import advance
from tilesite.markdown.figures import DrawnFigure
from tilesite.markdown.labels import Labels
from tilesite.markdown.prose import Prose, place_of
from tilesite.reading.options import Options
from tilesite.toolchain import plugins

OPTIONS = {*SCENE_OPTIONS, "density", "play"} - {"place"}
ADVICE = "Write [words](#figure?rule=B36/S23&generation=50)."


def drives(token: Token) -> bool:
    return bool(re.match(r"#[\w%:-]+\?", str(token.attrs["href"])))


class Drives:
    def __init__(self, labels: Labels, prose: Prose) -> None:
        self._labels = labels
        self._prose = prose
        self._links: list[tuple[str, Options]] = []

    def add(self, token: Token) -> None:
        name, _, query = str(token.attrs["href"]).removeprefix("#").partition("?")
        label = self._labels.find(unquote(name), "figure")
        options = Options(place_of(token))
        for pair in query.split("&"):
            key, _, value = (unquote(part).strip() for part in pair.partition("="))
            if not (key and (value or key == "play")):
                raise TileLifeError(f"{unquote(pair)!r} is not an option with a value. {ADVICE}")
            key = key.lower()
            options.add("soup" if key == "density" else key, value or "yes", options.place)
        options.keep_known(OPTIONS, "A link to a figure", self._prose.mistakes)
        token.attrs |= {"href": f"#{label.id}", "data-drive": len(self._links)}
        self._links.append((label.id, options))

    def checked(self, figures: list[DrawnFigure]) -> Markup:
        """What web/lesson/links.ts reads. Each link is tried on its figure as that opens."""
        drawn = {figure.name: figure for figure in figures}
        found: list[dict[str, object]] = []
        for name, options in self._links:
            found.append({"figure": name})
            with self._prose.mistakes.caught(options.place):
                if name in drawn:
                    found[-1] |= self._drive(drawn[name], options)
                elif not self._prose.partial:
                    raise TileLifeError(f"The figure {name!r} has no board for this link to drive.")
        if not drawn.keys() & dict(self._links):
            return Markup()
        self._prose.needs.entries.add("lesson/links")
        script = Markup('<script type="application/json" id="link:drives">{}</script>\n')
        return script.format(htmlsafe_json_dumps(found))

    def _drive(self, figure: DrawnFigure, options: Options) -> dict[str, object]:
        if "controls" not in plugins.load("figures", figure.kind).OPTIONS:
            raise TileLifeError(f"A link cannot drive a {figure.kind} figure, only a board.")
        context = Context(options, self._prose.surroundings)
        drive = context.run(("link", repr(figure.openings)), lambda: _try(context, figure.openings))
        self._prose.needs.add(context.needs)
        return drive


def _try(context: Context, openings: list[Opening]) -> dict[str, object]:
    options = context.options
    values = {name: text for name, text in options.items() if name not in ("generation", "play")}
    generation = None
    if "generation" in options:
        generation = options.integer("generation", high=MAX_GENERATION)
    changes = []
    for opening in openings:
        change, board = change_of(context, opening, values)
        context.needs.warnings += (("rule", warning) for warning in board.warnings)
        if generation is not None and generation < board.generation:
            raise TileLifeError(f"That figure starts at generation {board.generation:,}.")
        advance(board, (generation or 0) - board.generation, "that figure")
        fields = NO_FIELDS | opening.fields | change["fields"]
        proven = {"fields": fields, "view": change["view"] or opening.view}
        changes.append({**change, "proven": proven})
    play = options.flag("play") if "play" in options else None
    return {"changes": changes, "generation": generation, "play": play}
