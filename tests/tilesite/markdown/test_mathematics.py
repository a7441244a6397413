"""Formulas: where they begin and end, how they are set, and what a site carries for them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.markup import Html
from support.sources import figure
from tilesite.markdown.delimiters import FORMULAS
from tilesite.markdown.document import walk
from tilesite.markdown.syntax import parser
from tilesite.mistakes import BuildError
from tilesite.toolchain import deno

MATRIX = r"$$\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}$$"


def formulas(text):
    tokens = [token for token in walk(parser().parse(text)) if token.type in FORMULAS]
    return [(" ".join(token.content.split()), token.type != "math_inline") for token in tokens]


@pytest.mark.parametrize(
    ("text", "latex", "displayed"),
    [
        (r"so \(k = 3\) here", "k = 3", False),
        (r"\(k\)", "k", False),
        (r"\[ x^2 \]", "x^2", True),
        (r"so \[x^2\] here", "x^2", True),
        ("so $$x$$ here", "x", True),
        ("$$ x $$ opens the line\n\nand text follows", "x", True),
        ("so\n\\[\na\n- b\n\\]\nhere", "a - b", True),
        ("so\n$$\na\n=\nb\n$$\nhere", "a = b", True),
        ("so $$\na\n$$\nhere", "a", True),
        ("> $$\n> a\n> $$", "a", True),
        ("- $$\n  a\n  $$", "a", True),
        ("\\begin{align}\na\n\\end{align}", r"\begin{align} a \end{align}", True),
        ("$b$!", "b", False),
        ("$b! + o$", "b! + o", False),
        ("the $n$th", "n", False),
        ("2o$2o!,$x$", "x", False),
    ],
)
def test_delimiters(text, latex, displayed):
    assert formulas(text) == [(latex, displayed)]


@pytest.mark.parametrize(
    "text", ["2o$obo$bo!", "(2o$obo$bo).", "o$$o$$o!", "2o\n$obo$bo!", ".A$B.A$A!", "$5 or $10"]
)
def test_patterns_and_prices_stay_text(text):
    assert parser().render(text) == f"<p>{text}</p>\n"


@given(st.lists(st.from_regex(r"([2-9]?[bo]){1,4}", fullmatch=True), min_size=1, max_size=9))
def test_any_rle_stays_text(rows):
    assert formulas(f"See {'$'.join(rows)}! and $x$.") == [("x", False)]


def test_escaped_brackets_stay_brackets():
    assert parser().render(r"\[sic\] \[1\] \[@a\] \[^b\]") == "<p>[sic] [1] [@a] [^b]</p>\n"


def test_rows_columns_and_numbers(build):
    typed = [
        r"\begin{aligned} x &= 1 \\ y &= 2 \end{aligned}",
        r"\begin{align} x &= 1 \tag{7} \end{align}",
        r"a \\ b",
        r"50% \text{R&D}",
    ]
    page = Html(build("\n\n".join(f"$${latex}$$" for latex in typed))["index.html"])
    assert [math.text for math in page.all("math")] == ["x=1y=2", "x=1(7)", "ab", "50%R&D"]
    assert [row.text for row in page.all("mtr")] == ["x=1", "y=2", "x=1(7)", "a", "b"]
    assert [cell.text for cell in page.all("mtd")][:4] == ["x", "=1", "y", "=2"]
    assert page.all(class_="tml-eqn") == []


def test_older_spellings(build):
    typed = r"$\pmatrix{1 \cr 2}$ $\root 3 \of x$ $\begin{split} a \end{split}$ $\href{b}{c}$"
    typed += r" $\DeclareMathOperator{\tr}{tr} \mspace{3mu} \tr$"
    page = Html(build(typed)["index.html"])
    assert [math.text.strip("\u2061") for math in page.all("math")] == [
        "(12)",
        "x3",
        "a",
        "c",
        "tr",
    ]


def test_rarer_symbols_and_an_authors_environment(build):
    typed = r"$\upalpha \mbfA \saturn \mathdollar$ $\unicode{x2665}$ $\skew3 \hat A$"
    typed += r" $\newenvironment{of}[1]{#1(}{)} \begin{of}{f} x \end{of}$"
    page = Html(build(typed)["index.html"])
    assert [math.text for math in page.all("math")] == ["α𝐀♄$", "♥", "Aˆ", "f(x)"]


def test_symbols_that_are_combining_marks(build):
    typed = r"$x\candra$ $x\droang$ $x\ocommatopright$ $x\oturnedcomma$ $x\ovhook 1$"
    page = Html(build(typed)["index.html"])
    marked = ["x\u0310", "x\u031a", "x\u0315", "x\u0312", "x\u03091"]
    assert [math.text for math in page.all("math")] == marked


def test_a_reference_to_no_equation_is_refused_not_left_blank(build):
    with pytest.raises(BuildError, match=r"index.md:3: .*no numbered equation 'a'"):
        build("One\n\n$\\eqref{a}$")


@pytest.mark.parametrize(
    ("text", "needed"),
    [("No formula", False), (r"$c \cdot \frac{D}{d}$", False), (MATRIX, True), (r"$\sqrt2$", True)],
)
def test_only_sites_that_need_the_font_carry_it(build, text, needed):
    files = build(text)
    assert any("stix-two-math" in name for name in files) == needed
    assert (b"stix-two-math" in files["licences.txt"]) == needed


def test_an_embedded_figure_has_the_font_of_its_caption(build):
    files = build(figure("f", MATRIX))
    sheet = Html(files["embed-f.html"]).one("link", rel="stylesheet")["href"]
    assert b"stix-two-math" in files[sheet.removeprefix("./")]


def test_editing_prose_does_not_start_node(build, monkeypatch):
    build("One $x$ and $y$")
    monkeypatch.setattr(deno, "run", lambda *_, **__: pytest.fail("Deno was started"))
    assert len(Html(build("Two $y$ and $x$")["index.html"]).all("math")) == 2
