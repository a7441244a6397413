"""Where each page lives, and links between pages: made relative, and checked."""

import posixpath
from collections import defaultdict
from urllib.parse import quote, unquote, urlsplit

from markdown_it.token import Token

from tilelife.errors import TileLifeError
from tilesite.markdown.drafts import draft_link_error, linked_markdown
from tilesite.markdown.prose import Prose, place_of
from tilesite.mistakes import Mistakes, Place, suggestion
from tilesite.reading.source import composed, hashed_path


def address_of(name: str) -> str:
    """The folder that a Markdown file's page is served as: "" for index.md, "a/" for a.md."""
    stem = posixpath.splitext(name)[0]
    folder = posixpath.dirname(stem) if posixpath.basename(stem).lower() == "index" else stem
    return f"{folder}/" if folder else ""


def root_of(address: str) -> str:
    return "../" * address.count("/") or "./"


class Links:
    def __init__(self, addresses: dict[str, str], withheld: dict[str, str], drafts: bool) -> None:
        """The first two have each page's address, by the name of its file.

        The `withheld` are drafts that are left out. With `drafts`, none is.
        """
        self._withheld = {
            way: name for name, address in withheld.items() for way in (name, address)
        }
        self._drafts = drafts
        self._addresses = addresses
        self._pages = {address.rstrip("/") or ".": address for address in addresses.values()}
        self._anchors: list[tuple[Place, str, str]] = []
        self._targets: defaultdict[str, set[str]] = defaultdict(set)

    def rewrite(self, token: Token, page: str, prose: Prose) -> None:
        """Point a link or an image on the page at address `page` to its target in the site."""
        attribute = "src" if token.type == "image" else "href"
        target = str(token.attrs[attribute])
        try:
            parts = urlsplit(target)
        except ValueError as error:
            raise TileLifeError(f"{target!r} is not a valid address: {error}.") from error
        if parts.scheme or parts.netloc:
            if token.type == "image" and parts.scheme != "data":
                raise TileLifeError(
                    f"The image {target} is on another site. Save it in the source folder."
                )
            return
        address = self._page_at(unquote(parts.path), token, prose) if parts.path else page
        if address is None:
            source = prose.surroundings.source
            name = source.locate(unquote(parts.path), beside=place_of(token).file)
            folder = name.removesuffix("index.html").rstrip("/")
            if draft := self._withheld.get(name) or self._withheld.get(f"{folder}/"):
                raise draft_link_error(draft, place_of(token))
            if prose.partial and name not in source:
                return
            if name not in source:
                fix = suggestion(name, source.names)
                raise TileLifeError(f"The link to {unquote(target)!r} leads nowhere. {fix}")
            if name.lower().endswith(".md"):
                data = linked_markdown(name, source, place_of(token), self._drafts)
            else:
                data = source.read(name)
            path = hashed_path(name, data)
            prose.needs.files[path] = data
        else:
            path = address
            self._targets[page].add(address)
            # A fragment with settings in it is read by a script, as in the explorer.
            if parts.fragment and "=" not in parts.fragment:
                self._anchors.append((place_of(token), address, unquote(parts.fragment)))
        if parts.path:
            url = prose.surroundings.root + quote(path)
            token.attrs[attribute] = parts._replace(path=url).geturl()

    def _page_at(self, path: str, token: Token, prose: Prose) -> str | None:
        """The page that a path means, whether it names the file or the address."""
        name = prose.surroundings.source.locate(path, beside=place_of(token).file)
        if name in self._addresses:
            return self._addresses[name]
        folder = posixpath.dirname(name) if posixpath.basename(name) == "index.html" else name
        return self._pages.get(folder or ".")

    def reached_from(self, addresses: list[str]) -> set[str]:
        """Those pages, and all to which a reader can follow links from them."""
        reached, fresh = set[str](), set(addresses)
        while fresh:
            reached |= fresh
            fresh = {target for page in fresh for target in self._targets[page]} - reached
        return reached

    def check_anchors(self, ids: dict[str, set[str]], mistakes: Mistakes) -> None:
        """`ids` has the ids on each page, by its address."""
        for place, address, id in self._anchors:
            known = ids[address]
            if composed(id) not in known:
                message = f"That page has no #{id}. {suggestion(id, known)}"
                mistakes.add(place, message)
