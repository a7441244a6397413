"""Citations, numbered in reading order, and references to labels that are spelled like them."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token
from markupsafe import Markup, escape

from tilelife.errors import TileLifeError
from tilesite.markdown.citation_syntax import KEY
from tilesite.markdown.labels import Labels, split_name
from tilesite.markdown.prose import Prose, become_html, place_of
from tilesite.mistakes import warn
from tilesite.reading.bibliography import Bibliography, Reference
from tilesite.toolchain.language import listed, phrase

# With no word before them, these would read as the numbers of further references.
PAGES = re.compile(r"\d+(?:\s*[-–,]+\s*\d+)*(?![\w.]*[^\Wf])")
LOCATOR = re.compile(r"[\d§¶]|\w+\.|\w+ \d")


@dataclass
class _Cited:
    key: Token
    # What stands between it and the next key.
    after: list[Token] = field(default_factory=list)


class Citations:
    def __init__(self, bibliography: Bibliography, labels: Labels, prose: Prose) -> None:
        self._bibliography = bibliography
        self._labels = labels
        self._prose = prose
        self._numbers: dict[str, int] = {}
        self.references: list[Reference] = []

    def cite(self, parent: Token) -> None:
        """Finish the citations among a token's children."""
        done: list[Token] = []
        tokens = parent.children or []
        start = 0
        while start < len(tokens):
            end = _end_of_citation(tokens, start)
            typed = tokens[start:end]
            if typed[0].type in ("citation_key", "citation_open"):
                with self._prose.mistakes.caught(place_of(typed[0])):
                    typed = self._citation(typed)
            done += map(_as_typed, typed)
            start = end
        parent.children = done

    def _citation(self, tokens: list[Token]) -> list[Token]:
        in_sentence = tokens[0].type == "citation_key"
        sure = any(token.meta.get("sure") for token in tokens[:2])
        before: list[Token] = []
        cited: list[_Cited] = []
        for token in tokens:
            rest = self._shorten(token) if token.type == "citation_key" and sure else []
            if token.type == "citation_key" and self._is_known(token, sure):
                cited.append(_Cited(token, rest))
            elif token.type not in ("citation_open", "citation_close"):
                (cited[-1].after if cited else before).append(_as_typed(token))
        if not cited:
            return tokens
        if in_sentence and cited[0].key is not tokens[0]:
            return [tokens[0], *self._citation(tokens[1:])] if not sure else tokens
        only_labels = not any(it.key.content.lower() in self._bibliography for it in cited)
        if in_sentence and tokens[0].content.lower() not in self._bibliography:
            return [self._link(tokens[0], []), *(self._citation(tokens[1:]) if tokens[1:] else [])]
        if only_labels:
            return self._inside(before, cited, ", ")

        gaps = [before, *(it.after for it in cited)]
        worded = any(t.type != "text" or t.content.strip(" ,;") for gap in gaps for t in gap)
        opening = Markup('<span class="citation{}">[').format(" worded" * worded)
        inside = self._inside(before, cited, "; " if worded else ", ")
        for token in inside:
            if token.type == "text":  # Titles and descriptions leave a citation out.
                become_html(token, escape(token.content))
        names = Markup()
        if in_sentence and not tokens[0].markup.startswith("-"):
            names = _names(self._bibliography.reference(tokens[0].content.lower()))
        first, last = _text(tokens[0], ""), _text(tokens[0], "")
        become_html(first, (names and names + "\N{NO-BREAK SPACE}") + opening, names.striptags())
        become_html(last, Markup("]</span>"))
        return [first, *inside, last]

    def _shorten(self, token: Token) -> list[Token]:
        """A key that names nothing may have run on into its punctuation, which is given back."""
        found = re.match(KEY, token.content)
        if not found or token.content.lower() in self._bibliography:
            return []
        if found[0].lower() not in self._bibliography and not split_name(found[0])[0]:
            return []
        rest, token.content = token.content[found.end() :], found[0]
        return [_text(token, rest)]

    def _is_known(self, token: Token, sure: bool) -> bool:
        """Unless it is `sure` to be a citation, an unknown key may be someone's handle."""
        key = token.content.lower()
        if key in self._bibliography:
            with self._prose.mistakes.caught(place_of(token)):
                return bool(self._bibliography.reference(key))
            return False
        try:
            if split_name(key)[0]:
                return bool(self._labels.text_of("", key))
            problem = self._bibliography.absence(key)
        except TileLifeError as error:
            problem = str(error)
        if sure:
            self._prose.mistakes.add(place_of(token), problem)
        else:
            warn(place_of(token), rf"{problem} It is printed as typed. Write \@ if that is meant.")
        return False

    def _inside(self, before: list[Token], cited: list[_Cited], separator: str) -> list[Token]:
        tokens = gap = _joined(before)
        for it in cited:
            tokens = [*tokens, self._link(it.key, gap)]
            gap = _joined(it.after)
            is_entry = it.key.content.lower() in self._bibliography
            if not gap or gap[0].type != "text":
                gap.insert(0, _text(it.key, ""))
            if len(gap) == 1 and not gap[0].content.strip(" ,;"):
                gap[0].content = "" if it is cited[-1] else separator
            elif is_entry:
                gap[0].content = _locator(gap[0].content)
                if gap[-1].type == "text":
                    end = "" if it is cited[-1] else separator
                    gap[-1].content = re.sub(r" ?[,;] *$", end, gap[-1].content)
            tokens += gap
        return tokens

    def _link(self, token: Token, before: list[Token]) -> Token:
        key, link = token.content.lower(), _text(token, "")
        if key not in self._bibliography:
            # In [Fig. @fig-gun] the author has given the word.
            words = before[-1].content.lower().split() if before else []
            title = self._labels.text_of("", key)[1].lower()
            is_named = bool(words) and title.startswith(words[-1].rstrip(".s") or "-")
            link.content, link.info = key, "ref" if is_named or token.markup[0] == "-" else ""
            self._labels.refer(link)
            return link
        if key not in self._numbers:
            self.references.append(self._bibliography.reference(key))
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        html = Markup(
            '<a href="#reference:{0}" role="doc-biblioref" aria-label="{2}" data-preview>{1}</a>'
        ).format(key, number, phrase("Reference {number}", number=number))
        become_html(link, html)
        return link


def _end_of_citation(tokens: list[Token], start: int) -> int:
    follows = start + 1 < len(tokens) and tokens[start + 1].meta.get("follows")
    if tokens[start].type != "citation_open" and not follows:
        return start + 1
    return 1 + next(n for n in range(start, len(tokens)) if tokens[n].type == "citation_close")


def _text(beside: Token, text: str) -> Token:
    return Token("text", "", 0, content=text, meta={"place": place_of(beside)})


def _as_typed(token: Token) -> Token:
    return _text(token, token.markup) if token.type.startswith("citation_") else token


def _joined(tokens: list[Token]) -> list[Token]:
    """With each run of text and line ends as one token."""
    joined: list[Token] = []
    for token in tokens:
        if token.type not in ("text", "softbreak"):
            joined.append(token)
            continue
        if not joined or joined[-1].type != "text":
            joined.append(_text(token, ""))
        joined[-1].content += token.content if token.type == "text" else " "
    return joined


def _locator(typed: str) -> str:
    """The text after a key, as it follows a number. Pandoc lets braces enclose the locator."""
    text = re.sub(r"^\{([^{}]*)\}", r"\1", typed.lstrip(" ,:")).lstrip(" ,").replace("--", "–")
    if found := PAGES.match(text):
        pages = re.sub(r"\s*-+\s*", "–", found[0])
        one, several = phrase("p. {page}", page=pages), phrase("pp. {pages}", pages=pages)
        text = (one if pages.isdigit() else several) + text[found.end() :]
    if text.startswith((";", ".")):
        return text
    is_run_on = typed.startswith(" ") and not LOCATOR.match(text)
    return f" {text}" if is_run_on else f", {text}"


def _names(reference: Reference) -> Markup:
    if not reference.families:
        return Markup("<cite>{}</cite>").format(reference.title) if reference.title else Markup()
    if reference.has_others:
        return reference.families[0] + " et al."
    return Markup(listed(reference.families))
