"""`[@key]`, `[@one; @two]` and `[@key, p. 3]`, numbered in reading order."""

import re

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.markdown.prose import Prose, become_html, place_of
from tilesite.mistakes import suggestion
from tilesite.reading.bibliography import FILE, Bibliography, Reference
from tilesite.toolchain.language import phrase

CITATION = re.compile(r"@([^\s,;]+)[\s,;]*([^@]*?)[\s,;]*(?=@|$)")


class Citations:
    def __init__(self, bibliography: Bibliography, prose: Prose) -> None:
        self._bibliography = bibliography
        self.references: list[Reference] = []
        self._prose = prose
        self._numbers: dict[str, int] = {}

    def cite(self, token: Token) -> None:
        links = []
        for key, locator in CITATION.findall(token.content):
            with self._prose.mistakes.caught(place_of(token)):
                links.append(self._link(key.lower()) + (f", {locator}" if locator else ""))
        html = Markup('<span class="citation">[{}]</span>').format(Markup(", ").join(links))
        become_html(token, html)

    def _link(self, key: str) -> Markup:
        known = self._bibliography.entries
        if key not in known:
            fix = suggestion(key, known) if known else "Add it there."
            raise TileLifeError(f"{FILE} has no entry {key!r}. {fix}")
        if key not in self._numbers:
            self.references.append(self._bibliography.reference(key))
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return Markup(
            '<a href="#reference:{0}" role="doc-biblioref" aria-label="{2}" data-preview>{1}</a>'
        ).format(key, number, phrase("Reference {number}", number=number))
