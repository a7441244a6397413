"""The numbers of a page's figures, equations, theorems and the like, and references to them."""

import re
from collections import Counter
from dataclasses import dataclass

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.markdown.attributes import MARKS
from tilesite.markdown.directives import PREFIXES, THEOREMS
from tilesite.markdown.directives import split_name as split_name
from tilesite.markdown.prose import Prose, become_html, place_of
from tilesite.mistakes import suggestion
from tilesite.toolchain.language import phrase


@dataclass(frozen=True)
class Label:
    series: str
    number: str
    id: str
    # Stands for a section that has no number.
    heading: str = ""

    @property
    def title(self) -> str:
        if self.series == "section" and not self.number:
            return self.heading
        return {
            "figure": phrase("Figure {number}", number=self.number),
            "table": phrase("Table {number}", number=self.number),
            "exercise": phrase("Exercise {number}", number=self.number),
            "equation": phrase("Equation {number}", number=self.number),
            "section": phrase("Section {number}", number=self.number),
            "theorem": phrase("Theorem {number}", number=self.number),
            "lemma": phrase("Lemma {number}", number=self.number),
            "corollary": phrase("Corollary {number}", number=self.number),
            "proposition": phrase("Proposition {number}", number=self.number),
            "conjecture": phrase("Conjecture {number}", number=self.number),
            "definition": phrase("Definition {number}", number=self.number),
            "example": phrase("Example {number}", number=self.number),
            "remark": phrase("Remark {number}", number=self.number),
            "proof": phrase("Proof"),
        }[self.series]

    def is_of(self, series: str | None) -> bool:
        """[@thm:name] finds a lemma or a definition too."""
        return series in (None, self.series) or {series, self.series} <= {*THEOREMS.values()}


class Labels:
    def __init__(self, tokens: list[Token], prose: Prose) -> None:
        """Name and number each figure and theorem. Equations are added as they are set."""
        self._prose = prose
        self._named: dict[str, list[Label]] = {}
        counts: Counter[str] = Counter()
        for token in tokens:
            is_numbered = token.info != "equation" and not token.meta.get("unnumbered")
            if token.type in ("figure_open", "theorem_open") and is_numbered:
                counts[token.info] += 1
                number = str(counts[token.info])
                # A colon keeps a theorem from the id of a heading such as "Example 1".
                unnamed = f"{token.info}{'-' if token.type == 'figure_open' else ':'}{number}"
                id = token.meta.get("id") or token.content.lower() or unnamed
                is_pandocs = token.meta.get("id") or token.type == "theorem_open"
                with prose.mistakes.caught(place_of(token)):
                    self._check(id.lower(), token.info, ":." if is_pandocs else "")
                token.meta["label"] = Label(token.info, number, id)
                self.add(id.lower(), token.meta["label"])

    def _check(self, name: str, series: str, also: str) -> None:
        if not re.fullmatch(rf"[\w{MARKS}{also}-]{{1,60}}", name):
            advice = "Use up to 60 letters, digits and hyphens, with options on the lines below."
            article = "an" if series[0] == "e" else "a"
            raise TileLifeError(f"{name!r} cannot name {article} {series}. {advice}")
        if name in self._named:
            both = " and ".join(sorted({f"{self._named[name][0].series}s", f"{series}s"}))
            raise TileLifeError(f"Two {both} are named {name!r}. Rename one.")
        if name in self._prose.ids or name in ("notes", "references"):
            raise TileLifeError(f"The page itself uses {name!r}. Rename this {series}.")

    def add(self, name: str, label: Label) -> None:
        self._named.setdefault(name, []).append(label)
        self._prose.ids.add(label.id)

    def add_section(self, label: Label) -> None:
        self._named.setdefault(label.id.lower(), []).append(label)

    def add_equation(self, typed: str, number: str, id: str | None) -> Label:
        name = typed.strip().lower().removeprefix("eq:").strip()
        stem = id or "eq:" + re.sub(r"[^\w-]+", "-", name)
        is_taken = stem in self._prose.ids
        label = Label("equation", number, f"{stem}:{len(self._prose.ids)}" if is_taken else stem)
        self.add(name, label)
        return label

    def find(self, typed: str, series: str | None = None) -> Label:
        """fig:gun and fig-gun are one name, and find the figure `gun` too."""
        prefixed, name = split_name(typed)

        def fitting(labels: list[Label]) -> list[Label]:
            # A heading may share its id with an equation's label, which comes first.
            found = [label for label in labels if label.is_of(series)]
            return [label for label in found if label.series != "section"] or found

        found = fitting(self._named.get(typed.strip().lower(), []))
        if prefixed and not found:
            series = prefixed
            names = [name, *(f"{prefix}{mark}{name}" for prefix in PREFIXES for mark in "-:")]
            found = next(filter(None, (fitting(self._named.get(each, [])) for each in names)), [])
        if len({label.id for label in found}) > 1:
            raise TileLifeError(f"More than one thing is labelled {name!r}. Rename all but one.")
        if found or self._prose.partial:
            return found[0] if found else Label(series or "figure", "?", name)
        known = [other for other, labels in self._named.items() if fitting(labels)]
        what = "numbered equation" if series == "equation" else series or "label"
        raise TileLifeError(f"This page has no {what} {name!r}. {suggestion(name, known)}")

    def text_of(self, command: str, typed: str) -> tuple[Label, str]:
        r"""As LaTeX's \ref and \eqref print it. Any other command gives the whole title."""
        label = self.find(typed, "equation" if command == "eqref" else None)
        if label.series == "section" and not label.number:
            return label, label.heading
        texts = {"ref": label.number, "eqref": f"({label.number})"}
        return label, texts.get(command, label.title.replace(" ", "\N{NO-BREAK SPACE}"))

    def refer(self, token: Token) -> None:
        label, text = self.text_of(token.info, token.content.removeprefix("@"))
        link = Markup('<a class="figure-reference" href="#{}">{}</a>').format(label.id, text)
        become_html(token, link, text)
