"""From a source folder to the site's files, in memory: load, check and compute, then render."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from tilelife.drawing.palette import using
from tilelife.tilings import Tiling
from tilesite.computing.catalogue import catalogue_files, tiling_file
from tilesite.computing.context import Needs, PageSetting
from tilesite.computing.patch_tables import offered_table_files
from tilesite.markdown import cells
from tilesite.markdown.document import Document, Manuscript, read_document, read_manuscript
from tilesite.markdown.drafts import hidden_names
from tilesite.markdown.links import Links, address_of, root_of
from tilesite.markdown.page import Page, compose_page, layout_of
from tilesite.markdown.prose import Prose
from tilesite.mistakes import Mistakes, Place, suggestion
from tilesite.reading.bibliography import Bibliographies
from tilesite.reading.names import SourceResolver
from tilesite.reading.own_tables import read_own_tables
from tilesite.reading.own_tilings import register_own_tilings
from tilesite.reading.settings import FILE, Settings, place_of, read_settings
from tilesite.reading.source import Source, SourceAround
from tilesite.reading.styling import Styling, read_styling
from tilesite.reading.words import read_language
from tilesite.toolchain import cache, deno
from tilesite.toolchain.language import speaking
from tilesite.toolchain.sandbox import Interpreter
from tilesite.writing.rendering import Renderer
from tilesite.writing.runtime import runtime
from tilesite.writing.sharing.cards import favicon

Files = dict[str, bytes]

DEFAULT_NAV_LENGTH = 6
ICON = "favicon.svg"


@dataclass(frozen=True)
class Part:
    """Pages for a preview to show ahead of the rest, with Python that is not yet compiled."""

    addresses: list[str]
    # If given, the build makes no files, and only draws its share of the figures into the cache.
    claims: Path | None = None


def build_site(
    folder: Path,
    part: Part | None = None,
    *,
    draft: bool = False,
    only: str | None = None,
    url: str | None = None,
    out: Path | None = None,
    with_unpublished: bool = False,
) -> Files:
    """Every file of the site, by path. Raises a BuildError that lists all the mistakes.

    `draft`, like --draft, leaves out the catalogue beyond the uniform tilings. `only` names the one
    Markdown file to build; if it is a section, it stands in for the front page. `url` overrides
    site.toml's. `out` is where the files will go, and is refused if the sources use it. A preview
    is built `with_unpublished`, and so shows the pages that their front matter keeps back.
    """
    if out and out.resolve().is_relative_to(folder.resolve()):
        source: Source = SourceAround(folder, out, partial=only is not None)
    else:
        source = Source(folder)
    deno.install_if_absent()
    mistakes = Mistakes(folder.as_posix())
    settings = read_settings(source, mistakes, url)
    styling = read_styling(settings, source, mistakes)
    with speaking(read_language(settings.language, source, mistakes)), using(styling.palette):
        files = _build(source, settings, styling, mistakes, draft, only, with_unpublished, part)
    if not (only or part):
        cache.remember(_built_key(folder, draft), lambda: True)
    return files


def was_built(folder: Path, draft: bool) -> bool:
    """Whether the cache is likely to hold most of this site."""
    return cache.holds(_built_key(folder, draft))


def _built_key(folder: Path, draft: bool) -> tuple[object, ...]:
    return "built", folder.resolve(), draft, cache.code_digest("tilelife", "tilelab", "tilesite")


def _build(
    source: Source,
    settings: Settings,
    styling: Styling,
    mistakes: Mistakes,
    draft: bool,
    only: str | None,
    with_unpublished: bool,
    part: Part | None,
) -> Files:
    manuscripts, withheld = _manuscripts(source, mistakes, only, with_unpublished)
    addresses = _addresses(source, withheld, mistakes)
    links = Links(addresses, {name: address_of(name) for name in withheld}, with_unpublished)
    resolver = SourceResolver(source)
    tables = read_own_tables(source, resolver, mistakes)
    own = register_own_tilings(source, resolver, mistakes)
    documents = {
        name: read_document(manuscript, source, mistakes, with_unpublished)
        for name, manuscript in manuscripts.items()
    }
    pages = _compose(source, settings, resolver, documents, addresses, links, mistakes, only, part)
    if part and part.claims:
        return {}
    settings.nav = [name for name in settings.nav if name not in withheld]
    nav = _navigation(settings, source, pages, links, mistakes, strict=only is None)
    if not (only or part):
        links.check_anchors({page.address: page.ids for page in pages.values()}, mistakes)
    mistakes.raise_if_any()

    settings.title = settings.title or min(pages.values(), key=lambda page: page.address).title
    if not with_unpublished:
        is_hidden = hidden_names(source, [page.body for page in pages.values()])
        tables = {name: text for name, text in tables.items() if not is_hidden(Path(name).stem)}
        own = [tiling for tiling in own if not is_hidden(tiling.id)]
    shown = [page for page in pages.values() if not part or page.address in part.addresses]
    needs = Needs()
    for page in shown:
        needs.add(page.needs)
    # A cell's reader may name any tiling. A first preview does not wait for them all.
    needs.catalogue |= cells.ENTRY in needs.entries and not part
    files = (
        _tiling_files(resolver, needs, draft or settings.catalogue == "uniform", own) | needs.files
    )
    files[ICON] = source.read(ICON) if ICON in source else favicon()
    files |= Renderer(settings, styling, shown, nav, needs.entries, tables, not part).files()
    cache.prune()
    return files


def _manuscripts(
    source: Source, mistakes: Mistakes, only: str | None, with_unpublished: bool
) -> tuple[dict[str, Manuscript], list[str]]:
    """Those to build, and the names of the drafts that are left out."""
    wanted = source.pages() if only is None else [only]
    read = {
        # A page that is not being built can have no mistakes.
        name: read_manuscript(name, source, mistakes if name in wanted else Mistakes(""))
        for name in dict.fromkeys([*source.pages(), *wanted])
    }
    withheld = [
        name for name, manuscript in read.items() if manuscript.is_draft and not with_unpublished
    ]
    if only in withheld and address_of(only):
        mistakes.add(Place(only), "This is a draft, which only `tilelife serve` shows.")
    return {name: read[name] for name in wanted if name not in withheld}, withheld


def _addresses(source: Source, withheld: list[str], mistakes: Mistakes) -> dict[str, str]:
    addresses = {name: address_of(name) for name in source.pages() if name not in withheld}
    owners: dict[str, str] = {}
    for name, address in addresses.items():
        owner = owners.setdefault(address.casefold(), name)
        if owner != name:
            mistakes.add(Place(name), f"This page and {owner} share an address. Rename one.")
    if "" not in owners:
        is_draft = "" in map(address_of, withheld)
        advice = "A draft cannot be one." if is_draft else "Write index.md."
        mistakes.add(Place("index.md"), f"There is no front page. {advice}")
    return addresses


def _compose(
    source: Source,
    settings: Settings,
    resolver: SourceResolver,
    documents: dict[str, Document],
    addresses: dict[str, str],
    links: Links,
    mistakes: Mistakes,
    only: str | None,
    part: Part | None,
) -> dict[str, Page]:
    bibliographies = Bibliographies(source, mistakes)
    wanted = {name: addresses.get(name, "") for name in documents}
    layouts: dict[str, str] = {}
    for name, document in documents.items():
        with mistakes.caught(Place(name)):
            layouts.setdefault(layout_of(document), wanted[name])
    pages = {}
    with ThreadPoolExecutor(1) as aside:
        if "explorer" in layouts and not part:
            # It is sure to be needed, and Deno can prepare it on another core meanwhile.
            aside.submit(runtime, compiled=True)
        python = Interpreter(
            not part, lambda: aside.submit(runtime, compiled=not part).result().for_sandbox()
        )
        for name, address in wanted.items():
            claims = part.claims if part else None
            surroundings = PageSetting(source, resolver, root_of(address), layouts, claims)
            prose = Prose(surroundings, mistakes, partial=only is not None)
            if settings.macros:
                with mistakes.caught(place_of("macros", source.text(FILE))):
                    prose.macros.define(settings.macros)
            document = documents[name]
            if part and address not in part.addresses:
                document, prose = _heading_of(document), replace(prose, mistakes=Mistakes(""))
            bibliography = bibliographies.of(document.front_matter)
            with speaking(document.language):
                pages[name] = compose_page(document, address, prose, links, bibliography, python)
    return pages


def _heading_of(document: Document) -> Document:
    """As much of a page as gives it its label in the navigation."""
    heading = document.tokens[:3] if document.tokens and document.tokens[0].tag == "h1" else []
    others = document.front_matter.keys() - {"title", "label"}
    front_matter = document.front_matter.with_values(dict.fromkeys(others, ""))
    return replace(document, front_matter=front_matter, tokens=heading)


def _navigation(
    settings: Settings,
    source: Source,
    pages: dict[str, Page],
    links: Links,
    mistakes: Mistakes,
    strict: bool,
) -> list[Page]:
    """The pages that site.toml lists, or else some from the top of the source folder.

    Those are the first few, and any others that a reader would have no way to reach.
    """
    for name in settings.nav:
        if strict and name not in pages:
            message = f"nav lists {name!r}, which is not a page. {suggestion(name, pages)}"
            mistakes.add(place_of("nav", source.text(FILE)), message)
    if settings.nav:
        return [pages[name] for name in settings.nav if name in pages]
    top = [page for page in pages.values() if page.address.count("/") <= 1]
    top.sort(key=lambda page: page.address)
    first = top[:DEFAULT_NAV_LENGTH]
    reached = links.reached_from([page.address for page in first])
    return first + [page for page in top if page.address not in reached]


def _tiling_files(resolver: SourceResolver, needs: Needs, draft: bool, own: list[Tiling]) -> Files:
    if not (needs.catalogue or needs.tilings):
        return {}
    files = dict(catalogue_files(draft, own)) if needs.catalogue else {}
    if needs.catalogue:
        files |= offered_table_files(draft)
    for name in sorted(needs.tilings):
        if f"tilings/{name}.json" not in files:
            files |= tiling_file(resolver.tiling(name).to_json())
    return files
