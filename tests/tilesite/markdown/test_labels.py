"""Hidden text; and the captions, numbers and references of pictures, tables and equations."""

import pytest

from support.markup import Html, broken_links
from support.sources import figure
from tilesite.mistakes import BuildError

TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"


@pytest.fixture
def page(build):
    def read(text, **more):
        files = build({"index.md": text, "p.svg": "<svg/>", **more})
        assert list(broken_links(files)) == []
        html = Html(files["index.html"])
        assert len(html.ids()) == len(set(html.ids()))
        return html

    return read


def references(page):
    links = page.all(class_="figure-reference")
    return [(link.text.replace("\xa0", " "), link["href"]) for link in links]


def test_pictures_share_the_figures_numbers_and_tables_have_their_own(page):
    html = page(
        "[@fig:b], [@tbl:t], \\ref{fig:glider} and \\autoref{u}.\n\n"
        + figure()
        + ":::figure b\n![A tile](p.svg)\nOne *tile*.\n:::\n"
        + ":::figure\nwidth: wide\n\n![](p.svg) ![Two](p.svg)\n\nBoth.\n:::\n"
        + f":::table t\n{TABLE}\nBelow.\n:::\n:::table u\nResults: above.\n\n{TABLE}:::\n"
    )
    assert references(html) == [
        ("Figure 2", "#b"),
        ("Table 1", "#t"),
        ("1", "#glider"),
        ("Table 2", "#u"),
    ]
    captions = [" ".join(caption.text.split()) for caption in html.all("figcaption")[1:]]
    assert captions == [
        "Figure 2 One tile.",
        "Figure 3 Both.",
        "Table 1 Below.",
        "Table 2 Results: above.",
    ]
    assert [image["alt"] for image in html.all("img")[1:]] == ["A tile", "Both.", "Two"]


def test_a_page_of_pictures_carries_no_python(build):
    files = build({"index.md": ":::figure\n![A](p.svg)\n:::", "p.svg": "<svg/>"})
    assert not [name for name in files if "pyodide" in name or "embed" in name]


def test_equations_are_numbered_through_the_page(page):
    html = page(r"""
\eqref{last}, $\eqref{eq:b}$, \ref{c}, [@eq:star], \eqref{rows}, \eqref{inner} and [@eq:told].

$$ a \label{eq:a} $$

$$ plain $$

\begin{align} x &= 1 \\ y &= 2 \nonumber \\ z &= 3 \label{eq:b} \\ \label{c} w &= 4 \end{align}

:::details Hidden
$$ s \tag{$*$} \label{star} $$

$$ p \\ q \label{rows} $$
:::

\begin{equation} \begin{split} u \label{inner} \\ v \end{split} \end{equation}

:::equation told
\begin{equation} t \end{equation}

With a caption.
:::

$$ m \overset{\eqref{a}}{=} n \label{last} $$
""")
    texts = [text for text, _ in references(html)]
    assert texts == ["(8)", "(3)", "4", "Equation ∗", "(5)", "(6)", "Equation 7"]
    formulas = [math.text for math in html.all("math")]
    assert formulas[:3] == ["a(1)", "plain", "x=1(2)y=2z=3(3)w=4(4)"]
    assert formulas[-1] == "m=(1)n(8)"
    assert html.one("figcaption").text.split() == ["Equation", "7", "With", "a", "caption."]


def test_a_label_may_be_repeated_until_it_is_referred_to(page):
    twice = "$$ a \\label{x} $$\n\n$$ b \\label{x} $$\n\n"
    page(twice)
    with pytest.raises(BuildError, match="5: More than one thing is labelled 'x'"):
        page(twice + "\\eqref{x}")


def test_a_source_whose_key_looks_like_a_reference_is_still_cited(page):
    html = page("[@eq:2001]", **{"references.bib": "@misc{eq:2001, title={T}}"})
    assert html.one(class_="citation").text == "[1]"


def test_details_hold_anything(page):
    html = page(
        f":::note\n:::details Why *$n$* <b>?\n{figure()}\n:::details\nDeeper.\n:::\n:::\n:::\nOut."
    )
    outer, inner = html.all("details")
    assert [summary.text for summary in html.all("summary")] == ["Why n <b>?", "Details"]
    assert "A glider." in outer.text and "Deeper." in inner.text
    assert "Out." not in html.one(class_="note").text and "open" not in outer.attributes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f":::details\n{figure()}", "1: This block is never closed"),
        (":::details\n" * 10 + ":::\n" * 10, "1: .* nest 8 deep"),
        (":::table\nNo rows.\n:::", "holds no table"),
        (":::equation\nNo formula.\n:::", "opens with a"),
        (f":::table glider\n{TABLE}:::\n{figure()}", "Two figures and tables are named"),
        (f"[@fig:t]\n:::table t\n{TABLE}:::", "no figure 't'"),
        ("\\eqref{a}\n\\begin{align*} a \\label{a} \\end{align*}", "no numbered equation 'a'"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes(build, text, message):
    with pytest.raises(BuildError, match=message):
        build(text)
