"""Entries as BibTeX, biblatex and reference managers write them."""

import pytest

from support.markup import Html
from tilesite.mistakes import BuildError
from tilesite.reading.bibtex_text import field_html


@pytest.fixture
def entry(build):
    def cited(bibliography):
        page = Html(build({"index.md": "[@a]", "references.bib": bibliography})["index.html"])
        links = [a["href"] for a in page.all("a") if a["href"].startswith("http")]
        return " ".join(page.one(id="reference:a").text.split()), links

    return cited


@pytest.mark.parametrize(
    ("latex", "html"),
    [
        (r"in {\textless}i{\textgreater}vivo{\textless}/i{\textgreater}", "in <em>vivo</em>"),
        (r"CO<sub>2</sub> \emph{in} \textbf{a}", "CO<sub>2</sub> <em>in</em> <strong>a</strong>"),
        (r'<span class="nocase">von</span> {\em Neumann}', "von <em>Neumann</em>"),
        (r"a {\textless} b <i>c <script>", "a &lt; b &lt;i&gt;c &lt;script&gt;"),
        (r"\ce{H2} {\bf a \it b} c", "H<sub>2</sub> <strong>a <em>b</em></strong> c"),
        (r"`a' at $5 or $6, \~{}", "‘a’ at $5 or $6, ~"),
        (r"R&D, R\&D, R\&amp;D at 5% #1", "R&amp;D, R&amp;D, R&amp;D at 5% #1"),
        (r"Erd\H{o}s, {\v C}ech, Mart{\'\i}n, {\L}{\o}--{\ss}", "Erdős, Čech, Martín, Łø–ß"),
        (r"\url{http://a.org/~b_c%20d} \href{http://a.org}{e}", "http://a.org/~b_c%20d e"),
        (r"{\LaTeX} and \Mine", r"LaTeX and \Mine"),
        (r"\$5 or \$10, \{x\}", "$5 or $10, {x}"),
        ("A $5 bill", "A $5 bill"),
        ("$n^2$", "<math><msup><mi>n</mi><mn>2</mn></msup></math>"),
        (r"\$n{\textasciicircum}2\$", "<math><msup><mi>n</mi><mn>2</mn></msup></math>"),
        (r"$\mine<$", r"$\mine&lt;$"),
    ],
)
def test_fields(latex, html):
    assert field_html(latex, []) == html


def test_mathematics_in_a_title(entry):
    assert entry(r"@misc{a, title = {The $\{5,4\}$ grid}}") == ("The {5,4} grid", [])


def test_biblatex_names(entry):
    text, _ = entry(
        "@Article{a, Title = {T}, subtitle = {S}, JournalTitle = {J}, date = {2020-03-01},"
        "volume = 3, issue = 2, pages = {1 - 9}}"
    )
    assert text == "T: S 2020 · J, 3(2), 1–9"


def test_crossref_brings_the_book_but_not_its_links(entry):
    assert entry(
        "@inproceedings{a, author = {A. Writer}, title = {T}, crossref = {Book}}"
        "@proceedings{book, title = {B}, editor = {E}, year = 1999, doi = {10.1/b}, xdata = {x}}"
        "@xdata{x, publisher = {P}, crossref = {a}}"
    ) == ("T A. Writer · 1999 · B, P", [])


def test_an_absent_crossref_matters_only_if_it_is_needed(entry):
    assert entry("@inbook{a, title={T}, booktitle={B}, year=1, crossref={b}}")[0] == "T 1 · B"
    with pytest.raises(BuildError, match=r"references.bib:2: .*'b'"):
        entry("\n@inbook{a, title = {T}, crossref = {b}}")


@pytest.mark.parametrize(
    ("fields", "text", "links"),
    [
        ("eprinttype={hal}, eprint={hal-01}", "HAL:hal-01", ["https://hal.science/hal-01"]),
        ("eprinttype={ssrn}, eprint={1234.5678}", "ssrn 1234.5678", []),
        ("eprint={arXiv:2302.10157}", "arXiv:2302.10157", ["https://arxiv.org/abs/2302.10157"]),
        ("eprint={https://a.org/b.pdf}", "a.org/b.pdf", ["https://a.org/b.pdf"]),
        (r"doi={doi:10.1/a{\_}b}", "doi:10.1/a_b", ["https://doi.org/10.1/a_b"]),
        ("doi={10/abc}", "doi:10/abc", ["https://doi.org/10/abc"]),
        ("doi={10.1/a%28b}", "doi:10.1/a(b", ["https://doi.org/10.1/a%28b"]),
        ("url={http://dx.doi.org/10.1/A}, doi={10.1/a}", "doi:10.1/a", ["https://doi.org/10.1/a"]),
        ("url={www.a.org/b}", "www.a.org/b", ["https://www.a.org/b"]),
        (r"url={\url{https://a.org}}", "a.org", ["https://a.org"]),
    ],
)
def test_links(entry, fields, text, links):
    printed, found = entry(f"@misc{{a, {fields}}}")
    assert (printed.strip("· "), found) == (text, links)


@pytest.mark.parametrize(
    ("fields", "printed", "words"),
    [
        (r"note = {Seen \today}", r"Seen \today", "Write the date"),
        (r"title = {A \mine{b}{c} d}", r"A \mine{b}{c} d", r"\mine, which is printed as typed"),
        (r"note = {See \cite{b}}", r"See \cite{b}", r"\cite"),
        (r"title = {\input{b}}", r"\input{b}", r"\input"),
        (r"title = {$\mine$}", r"$\mine$", "formula"),
        (r"title = {$\backslash$beta}", "beta", "backslash"),
        ("title = {<mml:mi>x</mml:mi>}", "<mml:mi>x</mml:mi>", "tag <mml:mi>"),
        ("author = {JÃ¶rg}", "JÃ¶rg", "wrong encoding"),
        ("author = {Ann Lee, Bo Chan, Cy Dee}", "Ann Lee, Bo Chan, Cy Dee", "Put `and`"),
        ("author = {A. Lee, B. Chan}", "A. Lee, B. Chan", "Put `and`"),
        ("author = {Lee, A.; Chan, B.}", "Lee, A.; Chan, B.", "Put `and`"),
        ("journal = jacm, month = spring", "jacm", "no @string"),
        ("title = {One}, Title = {Two}", "One", "more than one title"),
        ("doi = {none}", "doi:none", "not linked"),
        ("title = {T}, url = {file:///home/me/a.pdf}", "T", "left out"),
    ],
)
def test_nothing_prints_garbled_in_silence(entry, capsys, fields, printed, words):
    assert entry(f"\n@misc{{a,\n{fields}}}")[0].endswith(printed)
    [warning] = capsys.readouterr().err.splitlines()
    assert warning.startswith("references.bib:2: warning: The entry 'a'")
    assert words in warning


@pytest.mark.parametrize(
    ("fields", "printed"),
    [
        ("author = {Lee, Ann, Jr. and Bo Chan, III et al.}", "Ann Lee Jr., Bo Chan III, et al."),
        ("author = {family=Arc, given=Jo, prefix=d’}", "Jo d’Arc"),
        ('author = {"family=Lee, Sons and Co"}'.replace(" and", ""), "Lee, Sons Co"),
        ("date = {Spring 2020}", "Spring 2020"),
        ("date = {-0350}", "−350"),
        ("date = {1988/}", "1988–"),
    ],
)
def test_names_and_dates(entry, fields, printed):
    assert entry(f"@misc{{a, {fields}}}")[0] == printed


def test_a_broken_or_repeated_entry_is_a_mistake_once_it_is_cited(entry):
    assert entry("@misc{a, title={T}}\n@misc{A, title={T}, file={b}}")[0] == "T"
    with pytest.raises(BuildError, match=r"bib:2: .*repeated, and differs from references.bib:1"):
        entry("@misc{a, title={T}}\n@misc{a, title={U}}")
    with pytest.raises(BuildError, match=r"bib:2: .*past the field 'title'"):
        entry("@misc{b, year=1}\n@misc{a,\ntitle={T} year=1}")
