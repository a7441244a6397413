"""What a build keeps back, besides the drafts themselves and the comments in a page."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath

from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.markdown.comments import without_comments
from tilesite.markdown.front_matter import is_draft, read_parts
from tilesite.markdown.syntax import BREAK
from tilesite.mistakes import Place, SourceError
from tilesite.reading.comments import OPENING
from tilesite.reading.own_tables import is_table
from tilesite.reading.source import Source

# A pattern names its rule and its tiling near its top.
HEADER_BYTES = 20_000


def draft_link_error(name: str, place: Place) -> SourceError:
    advice = "Remove the link, or the line that makes it a draft."
    return SourceError(place, f"This leads to {name}, a draft, which is not published. {advice}")


def linked_markdown(name: str, source: Source, place: Place, drafts: bool) -> bytes:
    """A Markdown file that is no page, for a reader to download. It loses its comments too."""
    front_matter, body = read_parts(name, source)
    if is_draft(front_matter) and not drafts:
        raise draft_link_error(name, place)
    text = source.text(name)
    head = "\n".join(text.split("\n")[: body[0][0].line - 1 if body else None])
    if not (OPENING.search(text) or "#" in head):
        return source.read(name)
    # The front matter goes too, since it has comments of its own.
    return "\n".join(line.replace(BREAK, "") for _, line in without_comments(body)).encode()


def hidden_names(source: Source, pages: list[Markup]) -> Callable[[str], bool]:
    """A test of whether only drafts and comments name a rule table or a tiling.

    One that nothing names is there for the explorer to offer.
    """

    def with_patterns(texts: Iterable[str]) -> str:
        text = "\n".join(texts).lower()
        patterns = (name for name in source.names if name.startswith("patterns/"))
        named = (n for n in patterns if PurePosixPath(n).stem.lower() in text and not is_table(n))
        headers = (source.read(name)[:HEADER_BYTES].decode(errors="replace") for name in named)
        return text + "\n".join(headers).lower()

    @cache
    def written() -> tuple[str, str]:
        everything, published = [], list(map(str, pages))
        for name in (name for name in source.names if name.lower().endswith(".md")):
            with suppress(TileLifeError):  # A file that no page uses can have no mistakes.
                front_matter, body = read_parts(name, source)
                everything.append(source.text(name))
                if not is_draft(front_matter):
                    published += [*front_matter.values(), *(t for _, t in without_comments(body))]
        return with_patterns(everything), with_patterns(published)

    return lambda name: name.lower() in written()[0] and name.lower() not in written()[1]
