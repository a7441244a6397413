"""The manual is true: its examples build, it names every option, and its links lead somewhere."""

import re

import pytest
from markdown_it import MarkdownIt

from support.sources import ARTICLE, CHECKOUT, read_folder
from tilesite import figures, layouts
from tilesite.commands.new import STARTER
from tilesite.markdown.headings import slug
from tilesite.numbers import quantities
from tilesite.reading.settings import Settings
from tilesite.toolchain import plugins

PAGES = sorted([*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("README.md")])
REFERENCE = ("figures", "lessons", "writing")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def examples():
    """A `markdown` block is an index.md. A block whose language is followed by a file's name is
    that file, for the rest of its page."""
    for page in PAGES:
        files = {}
        for block in (token for token in tokens_of(page) if token.type == "fence"):
            language, *name = block.info.split() or [""]
            if name or language == "markdown":
                files = files | {name[0] if name else "index.md": block.content}
                yield pytest.param(files, id=f"{page.name}:{block.map[0] + 1}")
                files = {name: text for name, text in files.items() if name != "index.md"}


@pytest.mark.parametrize("files", list(examples()))
def test_an_example_builds_in_a_new_article(build, files):
    patterns = {f"patterns/{k}": v for k, v in read_folder(ARTICLE / "patterns").items()}
    assert b"<main" in build(patterns | read_folder(STARTER) | files)["index.html"]


def programs():
    """Two pages have tests of their own: one's examples are doctests, and the other's are cells."""
    for page in (page for page in PAGES if page.name not in ("python.md", "notebook.md")):
        for block in tokens_of(page):
            if block.type == "fence" and block.info == "python":
                yield pytest.param(block.content, id=f"{page.name}:{block.map[0] + 1}")


@pytest.mark.parametrize("code", list(programs()))
def test_a_python_example_runs(code):
    exec(code, {})


def test_every_name_that_an_author_may_write_is_in_the_manual():
    names = {*figures.COMMON_OPTIONS, *layouts.COMMON_OPTIONS, *Settings.__struct_fields__}
    for folder in ("figures", "layouts"):
        for name in plugins.names(folder):
            names |= {name, *plugins.load(folder, name).OPTIONS}
    for name, quantity in quantities().items():
        names |= {name, *quantity.options}
    manual = "".join((CHECKOUT / f"docs/{page}.md").read_text("utf-8") for page in REFERENCE)
    code = " ".join(found[2] for found in re.finditer(r"(?s)(`+)(.+?)\1", manual))
    assert names - set(re.findall(r"[\w-]+", code)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inline = [child for token in tokens_of(page) for child in token.children or []]
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        path, _, anchor = link.partition("#")
        if "://" not in path:
            target = page.parent / path if path else page
            assert target.exists(), link
            if anchor:
                assert anchor in map(slug, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")))
