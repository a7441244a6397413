"""Lecture notes as other tools' authors write them: each reads as Pandoc has it, or is refused."""

import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.markup import Html, broken_links
from tilesite.markdown.document import walk
from tilesite.markdown.syntax import parser
from tilesite.mistakes import BuildError
from tilesite.toolchain.mathml import Formula, typeset

LECTURES = Path(__file__).with_name("lectures")
TILE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 3h4L2 0z"/></svg>'
COMPARED = [
    "h2",
    "h3",
    "p",
    "li",
    "th",
    "td",
    "dt",
    "dd",
    "blockquote",
    "em",
    "strong",
    "sub",
    "code",
    "input",
    "math",
]


@pytest.fixture
def page(build):
    def read(text, **more):
        files = build({"index.md": text, "tile.svg": TILE, **more})
        assert list(broken_links(files)) == []
        html = Html(re.search(rb"(?s)</header>\s*(.*)</article>", _article(files))[1])
        assert len(html.ids()) == len(set(html.ids()))
        return html

    return read


def _article(files):
    return re.sub(rb"(?s)<nav.*?</nav>", b"", files["index.html"].partition(b"<article")[2])


def lecture(name):
    return (LECTURES / f"{name}.md").read_text("utf-8")


def texts(elements):
    return [" ".join(element.text.split()) for element in elements]


def by_pandoc(text, dialect):
    """Pandoc finds the formulas and expands their macros. Temml then sets each by itself."""
    if not shutil.which("pandoc"):
        pytest.skip("Pandoc is not installed")
    command = ["pandoc", "--from", dialect, "--mathjax", "--wrap=none", "--no-highlight"]
    html = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    pieces = re.split(r'(?s)<span class="math (\w+)">..(.*?)..</span>', html.decode())
    found = [
        Formula(unescape(latex), kind == "display")
        for kind, latex in zip(pieces[1::3], pieces[2::3], strict=True)
    ]
    results = typeset(found)
    pieces[1::3], pieces[2::3] = [results[each].mathml for each in found], [""] * len(found)
    return Html("".join(pieces).encode())


def reading(html):
    """Less what each does its own way: spaces, links back from notes, a display's paragraph."""
    displays = {math.text for math in html.all("math", display="block")}
    found = [
        (element.tag, "".join(element.text.split()).rstrip("↩︎"))
        for element in html.elements
        if element.tag in COMPARED and not (element.tag == "p" and element.text in displays)
    ]
    return [each for each in found if each not in (("h2", "Notes"), ("p", "Whatwemeasure."))]


def test_pandocs_notes_read_as_pandoc_has_them(page):
    text = lecture("pandoc")
    ours, theirs = page(text), by_pandoc(text, "markdown")
    assert reading(ours) == reading(theirs)
    assert texts(ours.all("sup")) == texts(theirs.all("sup")) == ["1", "10", "2"]
    assert texts(ours.all("figcaption")) == texts(theirs.all("caption")) == ["What we measure."]
    assert ours.all("h2")[1]["id"] == "ग्लाइडर"
    assert ours.all("span", class_="s2"), "The listing is highlighted"


def test_githubs_notes(page):
    text = lecture("github")
    html = page(text)
    assert texts(html.all(role="note")) == [
        "Note The speed is c/4.",
        "Mind the rim It changes the run.",
    ]
    assert [math.attributes.get("display") for math in html.all("math")] == [None, "block"]
    # Alerts and GitHub's formulas are newer than Debian's Pandoc.
    older = text.partition("## Hints")[0]
    assert reading(page(older)) == reading(by_pandoc(older, "gfm+footnotes"))


def test_quartos_notes(page):
    html = page(lecture("quarto"))
    links = html.all(class_="figure-reference")
    assert dict(zip((link["href"] for link in links), texts(links), strict=True)) == {
        "#thm-eden": "Theorem 1",
        "#sec-proof": "Section 2",
        "#def-orphan": "Definition 1",
        "#lem-count": "Lemma 1",
        "#eq-count": "Equation 1",
        "#fig-tile": "Figure 1",
        "#fig-pair": "Figure 2",
        "#tbl-sizes": "Table 1",
        "#sec-aside": "An aside",
    }
    assert texts(html.all(class_="statement-title")) == [
        "Definition 1 (Orphan)",
        "Lemma 1",
        "Theorem 1 (Moore, 1962)",
        "Proof",
    ]
    assert texts(html.all("figcaption")) == [
        "Figure 1 A tile of area |T|",
        "Figure 2 One step.",
        "Table 1 Patterns in a square.",
    ]
    assert [image["alt"] for image in html.all("img")] == ["A triangle", "Before", "After"]
    assert html.all("img")[0]["style"].startswith("width:50%")
    assert texts(html.all(class_="note-title")) == ["Try it", "Warning"]
    assert texts(html.all("details")) == ["The answer Sixteen."]
    assert texts(html.all("math"))[:2] == ["ℤ2", "Φ"]
    assert not re.search("[{}$@]|:::|the class", " ".join(texts(html.elements)))


@pytest.mark.parametrize(
    "advised",
    [
        pytest.param(
            {
                "Recall [[Lecture 2|last week]].": "[words](page.md)",
                "![[glider.png]]": "![what it shows]",
                "It is ==never== still.": "{.mark}",
                "> [!tips]\n> Run it.": "'TIP'",
            },
            id="Obsidian",
        ),
        pytest.param(
            {
                "[TOC]": "## headings",
                '!!! note "Gliders"\n    They move.': ":::note",
                "??? question\n    Why?": ":::note",
                '=== "Python"': ":::details",
                '--8<-- "rules.md"': ":::include",
            },
            id="MkDocs",
        ),
        pytest.param(
            {
                "{% include rules.html %}": ":::include",
                "Look.\n": "",
                "{: .notice}": ":::note",
                'See {{< ref "week2.md" >}}.': "[words](page.md)",
                "{{% notice %}}": "shortcode",
            },
            id="Jekyll and Hugo",
        ),
        pytest.param(
            {
                "```{r setup, include=FALSE}\nlibrary(life)\n```": "```r",
                r"See \@ref(fig:gun).": "[@fig:name]",
                "```{note}\nHello\n```": ":::note",
                "By {eq}`rule`.": "[@fig:name]",
                "::: {.columns}\n::: {.column}\nA\n:::\n:::": ":::details",
            },
            id="R Markdown, MyST and Quarto",
        ),
        pytest.param(
            {
                r"\begin{theorem} It moves. \end{theorem}": ":::theorem",
                r"\newpage": "Remove it",
                "+---+---+\n| a | b |\n+---+---+": "| a | b |",
                "----- -----\na     b": "| a | b |",
                "$x$ {#eq-inline}": "labels nothing",
                "An ![icon](tile.svg){#fig-icon} inline.": "labels nothing",
                "![A](tile.svg){width=wide}": "width=50%",
                "{{ degree tiling=cairo }": "two braces",
                "{ degree tiling=cairo }}": "two braces",
                r"\newcommand{\a}{\mathbb{R}": "brace missing",
                ":::lemma\nOpen.": "never closed",
            },
            id="LaTeX, Pandoc and slips",
        ),
    ],
)
def test_other_syntax_gets_our_spelling_at_its_line(page, advised):
    text = "\n\n".join(advised)
    with pytest.raises(BuildError) as refusal:
        page(text)
    said = dict(re.findall(r"index.md:(\d+): (.*)", str(refusal.value)))
    for typed, advice in advised.items():
        line = text[: text.index(typed)].count("\n") + 1
        assert advice in said.pop(str(line), ""), typed
    assert said == {}


@pytest.mark.parametrize(
    "text",
    [
        "[[1, 2], [3, 4]] and [[1]] and a[[i]] and [[a, b]]",
        "{{a}, {b}} and {x=1} and {.5} and {-} and {#1} and {a: 1}",
        "a^2+b^2 and ~5 or ~6 and x == y == z",
        "!!! It flies !!!",
        "run --rule, i-- and A \\ B at https://xn--a.org/b--c",
        "US$5 or US$6",
        "5$ or 6$",
    ],
)
def test_prose_that_only_resembles_it_stays_text(text):
    assert parser().render(text) == f"<p>{text}</p>\n"


def test_a_price_does_not_join_the_items_after_it():
    assert parser().render("For $5:\n- one ($x$)\n- $6\n- 7$").count("<li>") == 3


@given(
    st.lists(st.sampled_from(["a", "|", r"\|x\|", "\n+ b", "\n- c", "\n# d", "\n1. e", "\n=\nf"])),
    st.sampled_from(["$ $", "$$ $$", r"\( \)", "$` `$"]),
)
def test_a_formula_is_found_whole_in_a_paragraph_an_item_or_a_cell(pieces, delimiters):
    latex = f"y{''.join(pieces)}z"
    typed = delimiters.replace(" ", latex)
    for text in (
        f"So {typed}.",
        "- " + f"So {typed}.".replace("\n", "\n  "),
        "> " + f"So {typed}.".replace("\n", "\n> "),
        f"| h | i |\n|---|---|\n| {' '.join(typed.split())} | j |",
    ):
        found = [token.content for token in walk(parser().parse(text)) if token.tag == "math"]
        assert [each.split() for each in found] == [latex.split()]


def test_one_escaped_bar_in_a_cells_formula_is_still_a_bar(page, capsys):
    assert texts(page("| a |\n|---|\n| $P(A\\|B)$ |").all("td")) == ["P(A|B)"]
    assert "index.md:3: warning" in capsys.readouterr().err


def test_an_inline_note_may_be_in_a_title_a_caption_or_a_note(page):
    html = page("> [!TIP] A^[b^[c]]\n\n![D^[e]](tile.svg){#fig-d}\n\n![F^[g]](tile.svg)")
    assert [note.text.split()[0] for note in html.all("li")] == ["b2", "c", "e"]
    assert html.all("img")[1]["alt"] == "F (g)"


def test_html_is_printed_with_a_warning(page, capsys):
    assert texts(page("A\nb<br>c").all("p")) == ["A b<br>c"]
    assert "index.md:2: warning: <br> is HTML" in capsys.readouterr().err


def test_macros_may_come_before_the_title(build):
    html = Html(build("\\def\\a{1} % one\n\n# Week $\\a$")["index.html"])
    assert html.one("h1").text == html.one("title").text == "Week 1"


def test_formulas_that_were_misread(page):
    expected = {
        r"$\newcommand{\pop}{P}$ $\pop(t)$": "P(t)",
        r"3$\times$3": "×",
        r"$\textstyle{\sum_i x_i}$": "∑ixi",
        r"$\unicode{8364}\unicode{x2665}$": "€♥",
        r"$\textcolor{#ff0000}{x_1}$": "x1",
        r"$\def\red#1{\textcolor{#00ff00}{\text{#1}}}\red{go}$": "go",
        r"$\ensuremath{a^2}\text{\ensuremath{b^2}}$": "a2b2",
        r"$\let\old\alpha \renewcommand{\alpha}{\old_0}$ $\alpha$": "α0",
        r"${\def\pi{3}\pi}\pi$": "3π",
        r"\begin{eqnarray} a &=& b \\ && + c \nonumber \end{eqnarray}": "a=b(1)+c",
        r"$$\begin{align*} a \\ b \end{align*}$$ {#eq-rows}": "ab(2)",
        r"$\require{cancel} \mathds{R} \hdots \qedhere$": "ℝ…",
        r"\newenvironment{of}{(}{)} $\begin{of} x \end{of}$": "(x)",
    }
    html = page("\n\n".join(expected))
    assert texts(html.all("math")) == list(expected.values())
    assert html.all(style="color:#ff0000;")


def test_macros_of_the_site_the_page_and_the_text_each_override_the_last(build):
    files = build(
        {
            "site.toml": r"macros = ['\newcommand{\a}{1}', '\def\b{\a 2}']",
            "index.md": "---\nmacros: \\newcommand{\\a}{3}\n---\n$\\b$ $\\def\\a{4}$ $\\b$",
            "other.md": r"$\b$",
        }
    )
    assert texts(Html(files["index.html"]).all("math")) == ["32", "42"]
    assert texts(Html(files["other/index.html"]).all("math")) == ["12"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('title = "T"\nmacros = "\\newcommand{R}{1}"', "2: .*single quotes"),
        ('macros = "\\def"', "1: .*single quotes"),
        ("nav = " + "[" * 1000, "1: .*too deeply"),
    ],
    ids=["a new line", "an escape", "brackets"],
)
def test_mistakes_in_the_settings(build, settings, message):
    with pytest.raises(BuildError, match=f"site.toml:{message}"):
        build({"index.md": "Text", "site.toml": settings})


def test_theorems_are_numbered_named_and_translated(page):
    html = page(
        "[@thm:eden], [@thm:count], \\ref{lem:count}.\n\n## Satz 2\n\n"
        ":::theorem eden Garten *Eden*\nA\n:::\n:::theorem Ohne Namen\nB\n:::\n"
        ":::lemma count\nC\n:::proof\nD\n:::\n:::\n:::definition\nE\n:::\n"
        ":::proof von [@thm:eden]\nF\n:::",
        **{"site.toml": 'language = "de"'},
    )
    assert texts(html.all(class_="statement-title")) == [
        "Satz 1 (Garten Eden)",
        "Satz 2 (Ohne Namen)",
        "Lemma 1",
        "Beweis",
        "Definition 1",
        "Beweis von Satz 1",
    ]
    assert texts(html.all("p"))[0] == "Satz 1, Lemma 1, 1."


def test_a_clip_is_played(page):
    files = {"a.MP4": b"film", "b.mp3": b"sound"}
    html = page('![A "clip"](a.MP4){width=300}\n\n![A hum](b.mp3){#fig-hum}', **files)
    video, audio = html.one("video", controls=""), html.one("audio", controls="")
    assert (video["aria-label"], audio["aria-label"]) == ('A "clip"', "A hum")
    assert video["style"].startswith("width:300px") and html.all("img") == []


def test_older_names_and_links_still_arrive(page):
    html = page(
        "## ग्लाइडर\n\n[a](#ग-ल-इडर) \\eqref{def:x} \\ref{fig-a} [@fig:चित्र]\n\n"
        "$$ x \\label{def:x} $$\n\n"
        ":::table fig-a\n| a |\n|---|\n:::\n:::figure चित्र\n![A](tile.svg)\n:::"
    )
    targets = [link["href"] for link in html.all(class_="figure-reference")]
    assert targets == ["#eq:def-x", "#fig-a", "#चित्र"]
