"""What an author writes, and the HTML that it becomes."""

import pytest

from support.markup import Html, broken_links
from support.sources import figure
from tilesite.mistakes import BuildError

BIBLIOGRAPHY = r"""
@article{Pena2021, author = {Pe{\~n}a, Eric and Sayama, Hiroki}, title = {{Life} at 100\%},
  journal = {Artificial Life}, volume = 27, number = 2, pages = {105--112}, year = 2021,
  doi = {10.1162/artl\_a\_00348}}
@misc{hat, author = {A. Writer and others}, title = {Hats}, eprint = {2302.10157}, year = 2023}
% Kept by someone@example.org
@misc{unused, title = {Never cited}, month = Sept}
"""


@pytest.fixture
def html(build):
    def front_page(text, **others):
        files = build({"index.md": text, "references.bib": BIBLIOGRAPHY, **others})
        assert list(broken_links(files)) == []
        return Html(files["index.html"])

    return front_page


def texts(elements):
    return [element.text.strip() for element in elements]


def test_front_matter_is_text_as_typed(html):
    page = html("---\ntitle: no\nauthors: [Ann, Bo]\ndate: 2026-01-02\n---\nText")
    assert page.one("h1").text == "no"
    assert page.one(class_="byline").text == "Ann, Bo · 2026-01-02"


def test_an_opening_heading_is_the_title(html):
    page = html("# Gliders *ahoy*\n\nText")
    assert page.one("title").text == page.one("h1").text == "Gliders ahoy"


def test_contents_lead_to_headings_with_ids_of_their_own(html):
    page = html("## One\n## One\n## Bays’s test {#test}\n## Main\n## Notes\nA[^a]\n\n[^a]: B")
    links = [a["href"] for a in page.all("a") if a.text in ("One", "Bays’s test", "Main", "Notes")]
    assert links == ["#one", "#one-2", "#test", "#main-2", "#notes-2"]
    assert len(page.ids()) == len(set(page.ids()))


def test_citations_are_numbered_as_read(html):
    page = html("A [@hat], B [@pena2021, p. 3; @HAT].")
    assert page.one("p").text == "A [1], B [2, p. 3; 1]."
    assert texts(page.all("cite")) == ["Hats", "Life at 100%"]
    entry = page.one(id="reference:pena2021").text
    assert "Eric Peña, Hiroki Sayama · 2021 · Artificial Life, 27(2), 105–112" in entry
    assert page.all("a", href="https://doi.org/10.1162/artl_a_00348")
    assert page.all("a", href="https://arxiv.org/abs/2302.10157")


def test_notes_are_numbered_as_read(html):
    page = html("[^b]: Second\n\nA[^a] B[^b] A[^a]\n\n[^a]: First [@hat]")
    assert texts(page.all(class_="note-mark")) == ["1", "2", "1"]
    assert "First [1]" in page.one(id="note:1").text


def test_figures_are_numbered_and_referred_to(html):
    page = html("See [@fig:b].\n\n" + figure("a") + figure("b", "The *second*."))
    assert page.one(class_="figure-reference").text == "Figure\xa02"
    assert texts(page.all(class_="figure-number")) == ["Figure 1", "Figure 2"]
    assert page.all("img")[1]["alt"] == "The second."


def test_numbers_come_from_the_simulator(html):
    page = html(
        "{{ population pattern=r-pentomino generation=1103 }} {{degree tiling=“triangular”}}"
    )
    assert texts(page.all(class_="computed")) == ["116", "12"]


def test_mathematics_is_mathml_and_prices_are_not(html):
    page = html("$a^2 < b$ costs $5 or $10.\n\n$$\n\\frac{1}{2}\n$$")
    assert texts(page.all("math")) == ["a2<b", "12"]
    assert "costs $5 or $10." in page.one("main").text


def test_includes_join_files_in_order_and_are_not_pages(build):
    parts = {"sections/2.md": "Two[^n]", "sections/1.md": "One\n\n[^n]: Note"}
    files = build({"index.md": ":::include sections/*.md", **parts})
    assert texts(Html(files["index.html"]).all("p")) == ["One", "Two1", "Note"]
    assert not any(name.startswith("sections") for name in files)


def test_code_is_the_real_source(html):
    assert "def step(" in html(":::code tilelife.engine.reference.step").one("pre").text


def test_directives_inside_code_stay_text(html):
    code = ":::figure x\n:::include a.md\n{{ y }} [@z]\n"
    page = html(f"```\n{code}```\n`{{{{ y }}}}`\n\n<!--\n:::nothing\n-->")
    assert texts(page.all("code")) == [code.strip(), "{{ y }}"]


def test_a_note_can_show_a_directive(html):
    page = html(":::note Example\n```\n:::figure x\n:::\n```\n:::")
    assert page.one(class_="note").text.split() == ["Example", ":::figure", "x", ":::"]


def test_links_are_relative_however_they_are_written(build):
    files = build(
        {
            "index.md": "[a](more/my%20page.md#part) [b](</more/my page/>) ![c](more/é.png)",
            "more/my page.md": "## Part\n[a](../index.md) [b](/) ![c](é.png)",
            "more/é.png": b"picture",
            "unused.png": b"unused",
        }
    )
    assert list(broken_links(files)) == []
    front, inner = Html(files["index.html"]), Html(files["more/my page/index.html"])
    assert front.all("a", href="./more/my%20page/#part")
    assert [a["href"] for a in inner.all("a") if a.text in ("a", "b")] == ["../../"] * 2
    assert b"picture" in files.values()
    assert b"unused" not in files.values()


def test_an_authors_text_stays_text(build):
    text = "</title><script>x()</script><i onclick='x()'>&amp"
    files = build(
        {
            "site.toml": f'title = "{text}"\ndescription = "{text}"\nlanguage = "\\"><i>"',
            "references.bib": f"@misc{{a, title = {{{text}}}, url = {{javascript:x()}}}}",
            "index.md": f'---\ntitle: "{text}"\nsubtitle: "{text}"\n---\n## {text}\n[@a, {text}] '
            f"[b](javascript:x()) $\\text{{{text}}} \\href{{javascript:x()}}{{c}}$ "
            f"[d]{{onclick=x}}\n\n:::note {text}\n:::\n"
            + figure("f", text, pattern="glider", label=text, alt=f'"{text}'),
        }
    )
    assert Html(files["index.html"]).one("h1").text == text
    for page in (Html(data) for name, data in files.items() if name.endswith(".html")):
        assert page.all("i") == []
        assert "x()" not in texts(page.all("script"))
        for element in page.elements:
            assert "onclick" not in element.attributes
            assert not element.attributes.get("href", "").startswith("javascript")


def nested_list(depth):
    return "".join(f"{'  ' * level}- item\n" for level in range(depth)) + "\nThe end."


@pytest.mark.parametrize("text", [nested_list(11), nested_list(40), f"{'>' * 80} item\n\nThe end."])
def test_deep_nesting_loses_nothing(html, text):
    printed = html(text).one("article").text
    assert printed.count("item") == text.count("item")
    assert "The end." in printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (nested_list(41), "41: Lists may nest 40 deep"),
        (">" * 500 + " a", "1: .*quotations 80"),
        ("|a|b|\n|-|-|\n|1|2||\n|x|y|2|", "4: This row has more cells"),
        (r"As \citeauthor{hat} says", r"1: \\citeauthor is LaTeX. Write \[@key\]"),
        ("One\nand \\footnote{two}", r"2: .*Write \[\^label\]"),
        (r"\cite{hta}", "1: .*Did you mean 'hat'"),
        ("![A tile](my tile.png)", "1: .*'my tile.png' leads nowhere"),
    ],
)
def test_what_would_be_lost_or_misprinted_is_refused(html, text, message):
    with pytest.raises(BuildError, match=f"(?s)^1 mistake.*index.md:{message}"):
        html(text)


def test_text_between_two_comments_is_kept(html):
    assert "kept" in html("<!-- a --> kept <!-- b -->").one("article").text


def test_citations_as_latex_has_them(html):
    page = html(r"A~\cite{hat}, \citep[p.~3]{hat, Pena2021} [@hat][@pena2021] `\cite{x}`")
    assert page.all("p")[0].text == "A\xa0[1], [1; 2, p. 3] [1][2] \\cite{x}"


@pytest.mark.parametrize(
    "path", ["my tile.png", 'my tile.png "Title"', "my tile (1).png", r"a b\my tile.png"]
)
def test_paths_may_have_spaces(html, path):
    files = dict.fromkeys(["my tile.png", "my tile (1).png", "a b/my tile.png"], b"picture")
    page = html(f"![A tile]({path}) [it]({path}) [1](see p. 3)", **files)
    assert page.one("img")["src"] == page.all("a", href=page.one("img")["src"])[0]["href"]
    assert "[1](see p. 3)" in page.one("article").text


def test_an_invisible_space_in_the_settings_is_named(html):
    with pytest.raises(BuildError, match=r"site.toml:2: .*no-break space"):
        html("Text", **{"site.toml": 'format = 1\ntitle =\xa0"Life"'})
