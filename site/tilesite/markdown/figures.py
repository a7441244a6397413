"""`:::figure` blocks: their options, numbers and captions, and references to them."""

import re
from dataclasses import dataclass

from markdown_it.token import Token
from markupsafe import Markup

from tilesite.computing.context import Figure, Needs, Opening
from tilesite.figures import COMMON_OPTIONS, WIDTHS
from tilesite.markdown.captions import PARAGRAPH, captioned, is_plain
from tilesite.markdown.cells import FILE_NAME
from tilesite.markdown.labels import Label
from tilesite.markdown.prose import Prose, become_html, place_of, plain_text, to_html
from tilesite.markdown.syntax import OPTION
from tilesite.mistakes import Place, SourceError
from tilesite.reading.options import Options
from tilesite.reading.sheets import Spreadsheet, read_csv, sheet_of
from tilesite.toolchain import plugins, templating
from tilesite.toolchain.mathml import styles_for


@dataclass
class DrawnFigure:
    name: str
    label: Label
    kind: str
    width: str
    description: str
    body: Markup
    caption: Markup
    needs: Needs
    openings: list[Opening]

    @property
    def embed_file(self) -> str:
        """The page that holds this figure alone. It lies beside its article, so URLs carry over."""
        return f"embed-{self.name}.html"


def draw_figures(tokens: list[Token], prose: Prose) -> tuple[list[Token], list[DrawnFigure]]:
    """Replace each figure's tokens by its HTML. The captions' inline tokens must be finished."""
    # The page's tokens, then those inside each figure that is open.
    levels: list[list[Token]] = [[]]
    figures = []
    for token in tokens:
        if token.type != "figure_close":
            levels[-1].append(token)
            levels += [[]] * (token.type == "figure_open")
        elif len(levels) > 1:
            inside, opening = levels.pop(), levels[-1][-1]
            html = Markup()
            with prose.mistakes.caught(place_of(opening)):
                options = _read_options(opening, prose)
                if is_plain(opening, inside, options):
                    html = captioned(opening, inside, options, prose)
                else:
                    figures.append(figure := _draw(opening, inside, options, prose))
                    prose.needs.add(figure.needs)
                    html = templating.render(f"{figure.label.series}.html", figure=figure)
            become_html(opening, html + "\n")
    return levels[0], figures


def _draw(token: Token, caption: list[Token], options: Options, prose: Prose) -> DrawnFigure:
    is_exercise = token.info == "exercise"
    kinds = ["exercise"] if is_exercise else plugins.names("figures")
    kind = options.choice("kind", kinds, "exercise" if is_exercise else "board")
    plugin = plugins.load("figures", kind)
    known = COMMON_OPTIONS + plugin.OPTIONS
    options.keep_known(known, "An exercise" if is_exercise else f"A {kind} figure", prose.mistakes)
    _refuse_stray_option(caption, known)
    width = options.choice("width", WIDTHS, getattr(plugin, "WIDTH", "text"))
    label = token.meta["label"]
    name = label.id
    description = (
        options.get("alt")
        or plain_text(caption[:PARAGRAPH] if is_exercise else caption)
        or label.title
    )
    figure = Figure(options, prose.surroundings, name, description)
    if "data" in options:
        with options.at("data"):
            figure.sheet = _sheet(options["data"], token, prose)

    def render() -> tuple[Markup, list[Opening]]:
        figure.uses(kind)
        values = {"figure": figure, **plugin.render(figure)}
        return templating.render(f"figures/{kind}.html", **values), figure.openings

    body, openings = figure.run(("figure", name, description, repr(figure.sheet)), render)
    html = to_html(caption)
    figure.needs.entries |= styles_for(html)
    return DrawnFigure(name, label, kind, width, description, body, html, figure.needs, openings)


def _sheet(data: str, token: Token, prose: Prose) -> Spreadsheet:
    if not FILE_NAME.fullmatch(data):
        name = data if len(data) <= 40 else "y"
        return sheet_of(name, prose.cell_data(data, token))
    source = prose.surroundings.source
    return read_csv(source, source.locate(data, place_of(token).file))


def _read_options(token: Token, prose: Prose) -> Options:
    options = Options(place_of(token))
    entries: list[tuple[str, list[str], Place]] = []
    for offset, (indent, text) in enumerate(token.meta["lines"], 1):
        place = Place(options.place.file, options.place.line + offset)
        if entries and indent > 1:
            entries[-1][1].append(text)
        elif found := OPTION.fullmatch(text):
            entries.append((found[1].lower(), [found[2]], place))
        else:
            advice = "Write name: value, and leave a blank line before the caption."
            prose.mistakes.add(place, f"{text[:40]!r} is not an option. {advice}")
    for name, lines, place in entries:
        value = "\n".join(lines).strip()
        quoted = re.fullmatch(r"\"([^\"]*)\"|'([^']*)'|“([^”]*)”", value)
        with prose.mistakes.caught(place):
            options.add(name, value[1:-1] if quoted else value, place)
    return options


def _refuse_stray_option(caption: list[Token], known: dict[str, str]) -> None:
    for token in caption:
        found = OPTION.match(token.content) if token.type == "inline" else None
        if found and found[1] in known:
            message = f"The option {found[1]!r} is in the caption. Remove the blank line above it."
            raise SourceError(place_of(token), message)
