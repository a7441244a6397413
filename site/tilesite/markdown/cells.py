"""A `{python}` fence: a cell, which the build runs and a reader can change."""

import re

from tilesite.markdown.document import Document, walk
from tilesite.markdown.listings import listing
from tilesite.markdown.prose import Prose, become_html
from tilesite.toolchain import templating

CELL = re.compile(r"\{\s*python\b(.*)\}")


def write_cells(document: Document, prose: Prose) -> None:
    tokens = [t for t in walk(document.tokens) if t.type == "fence" and CELL.match(t.info.strip())]
    for number, token in enumerate(tokens, 1):
        source = token.content.strip("\n")
        cell = {"name": str(number), "source": source, "label": "", "echo": True}
        cell |= {"include": True, "eval": True, "output": True, "error": False}
        values = {"cell": cell, "listing": listing(source, "python"), "outputs": [], "files": {}}
        become_html(token, templating.render("cell.html", **values) + "\n")
        prose.needs.entries.add("cells/cell")
