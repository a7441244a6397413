"""One page: from its document to everything that its template prints."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.computing.context import Context, Needs
from tilesite.layouts import COMMON_OPTIONS
from tilesite.markdown import figures, listings
from tilesite.markdown.blocks import write_blocks
from tilesite.markdown.cells import write_cells
from tilesite.markdown.citations import Citations
from tilesite.markdown.document import Document, walk
from tilesite.markdown.driving import Drives, drives
from tilesite.markdown.footnotes import Footnotes, Note
from tilesite.markdown.front_matter import keep_known
from tilesite.markdown.headings import Heading, label_sections, name_headings
from tilesite.markdown.labels import Labels
from tilesite.markdown.links import Links
from tilesite.markdown.mathematics import typeset_formulas
from tilesite.markdown.media import prepare_image
from tilesite.markdown.numbers import compute_number
from tilesite.markdown.prose import Prose, become_html, place_of, to_html
from tilesite.markdown.syntax import CONTAINERS, MAX_BLOCK_DEPTH, NESTING, ONE_LINERS
from tilesite.mistakes import suggestion, warn
from tilesite.reading.bibliography import Bibliography, Reference
from tilesite.toolchain import plugins
from tilesite.toolchain.language import Language, phrase
from tilesite.toolchain.mathml import styles_for
from tilesite.toolchain.sandbox import Interpreter


@dataclass
class Page:
    address: str
    root: str
    layout: str
    title: str
    label: str
    subtitle: str
    description: str
    authors: list[str]
    date: str
    body: Markup
    # What its driving links do, for those in an embedded caption.
    drives: Markup
    headings: list[Heading]
    figures: list[figures.DrawnFigure]
    notes: list[Note]
    references: list[Reference]
    # What the layout's plug-in gave for its template.
    variables: dict[str, object]
    needs: Needs
    # The ids of its headings and figures, which links may point to.
    ids: set[str]
    # As the front matter gives it, if it does, and what that means.
    language_tag: str
    language: Language
    drafts: list[str]


def layout_of(document: Document) -> str:
    return document.front_matter.choice("layout", plugins.names("layouts"), "article")


def compose_page(
    document: Document,
    address: str,
    prose: Prose,
    links: Links,
    bibliography: Bibliography,
    python: Interpreter,
) -> Page:
    front = document.front_matter
    footnotes = Footnotes(document.tokens, prose)
    labels = Labels(document.tokens, prose)
    citations = Citations(bibliography, labels, prose)
    driving = Drives(labels, prose)

    def link(token: Token) -> None:
        if drives(token):
            driving.add(token)
        else:
            links.rewrite(token, address, prose)

    def show(token: Token) -> None:
        links.rewrite(token, address, prose)
        prepare_image(token, prose)

    handlers: dict[str, Callable[[Token], None]] = {
        **FIXED_HANDLERS,
        "number": lambda token: compute_number(token, prose),
        "reference": labels.refer,
        "details_open": lambda token: _open_details(token, prose),
        "footnote_ref": footnotes.refer,
        "link_open": link,
        "image": show,
    }
    write_cells(document, prose, python)
    with prose.mistakes.caught(front.place), front.at("macros"):
        prose.macros.define(front.get("macros", ""))
    typeset_formulas(walk(document.tokens), prose.macros, labels, prose.mistakes)
    with prose.mistakes.caught(front.place):
        label_sections(footnotes.body, labels, front.flag("numbered"))
    for token in walk(document.tokens):
        if token.children:
            citations.cite(token)
        if token.type in handlers:
            with prose.mistakes.caught(place_of(token)):
                handlers[token.type](token)
            if token.type == "footnote_ref":
                become_html(token, Markup())

    write_blocks(document.tokens, prose)
    references = citations.references
    endmatter = {"notes": footnotes.any, "references": references}
    prose.ids.update(name for name, present in endmatter.items() if present)
    headings = name_headings(footnotes.body, prose)
    body, drawn = figures.draw_figures(footnotes.body, prose)
    # Definitions of macros print nothing, and may come before the title.
    body = [token for token in body if token.content or token.type != "html_inline"]
    title = front.get("title", "")
    if headings and body[0].tag == "h1" and title in ("", headings[0].text):
        title, body = headings.pop(0).text, body[3:]
    title = title or PurePosixPath(front.place.file).stem
    notes = footnotes.notes()
    if notes or references:
        prose.needs.entries.add("notes/previews")
    driven = driving.checked(drawn)
    html = to_html(body) + driven
    printed = [html, *(note.html for note in notes), *(r.title + r.venue for r in references)]
    prose.needs.entries |= styles_for("".join(printed))

    layout, variables = "article", {}
    with prose.mistakes.caught(front.place):
        layout = layout_of(document)
        variables = _run_layout(layout, document, prose)
    return Page(
        address=address,
        root=prose.surroundings.root,
        layout=layout,
        title=title,
        label=front.get("label", title),
        subtitle=front.get("subtitle", ""),
        description=front.get("description", ""),
        authors=front.lines("authors", ""),
        date=front.get("date", ""),
        body=html,
        drives=driven,
        headings=headings,
        figures=drawn,
        notes=notes,
        references=references,
        variables=variables,
        needs=prose.needs,
        ids=prose.ids,
        language_tag=front.get("language", ""),
        language=document.language,
        drafts=document.drafts,
    )


def _run_layout(layout: str, document: Document, prose: Prose) -> dict[str, object]:
    plugin = plugins.load("layouts", layout)
    prose.ids.update(getattr(plugin, "ANCHORS", ()))
    options = document.front_matter
    keep_known(options, COMMON_OPTIONS + plugin.OPTIONS, prose.mistakes)
    context = Context(options, prose.surroundings)
    variables: dict[str, object] = context.run(("layout", layout), lambda: plugin.render(context))
    prose.needs.add(context.needs)
    prose.needs.entries.add(f"pages/{layout}")
    return variables


def _refuse(token: Token) -> None:
    raise TileLifeError(token.content)


def _refuse_unknown(token: Token) -> None:
    if not token.info:
        raise TileLifeError("This ::: closes nothing. Remove it, or open a :::figure above.")
    fix = suggestion(token.info, CONTAINERS + ONE_LINERS)
    raise TileLifeError(f"There is no directive :::{token.info}. {fix}")


def _require_closed(token: Token) -> None:
    if token.meta["closed"]:
        return
    if token.info in NESTING:
        advice = f"End it and each block in it with :::. They nest {MAX_BLOCK_DEPTH} deep at most."
    else:
        advice = "End it with ::: before the next begins."
    raise TileLifeError(f"This block is never closed. {advice}")


def _open_note(token: Token) -> None:
    _require_closed(token)
    title = Markup('<p class="note-title">{}</p>').format(token.content) if token.content else ""
    become_html(token, Markup('<div class="note" role="note">{}\n').format(title))


def _open_details(token: Token, prose: Prose) -> None:
    _require_closed(token)
    prose.needs.entries.add("styles/details")
    title = "" if token.content else phrase("Details")
    become_html(token, Markup('<details class="details"><summary>{}').format(title))


def _html(markup: str) -> Callable[[Token], None]:
    return lambda token: become_html(token, Markup(markup))


FIXED_HANDLERS: dict[str, Callable[[Token], None]] = {
    "alert_open": _require_closed,
    "code": listings.include_code,
    "code_block": listings.highlight_fence,
    "details_close": _html("</details>\n"),
    "fence": listings.highlight_fence,
    "figure_open": _require_closed,
    "mistake": _refuse,
    "note_open": _open_note,
    "note_close": _html("</div>\n"),
    "summary_close": _html("</summary>\n"),
    # The wrapper scrolls, so that a wide table does not widen the page.
    "table_open": _html('<div class="table" tabindex="0"><table>\n'),
    "table_close": _html("</table></div>\n"),
    "theorem_open": _require_closed,
    "unknown_directive": _refuse_unknown,
    "warning": lambda token: warn(place_of(token), token.content),
}
