"""Cells as an author meets them: their output in the page, their options, and their mistakes."""

import json
import random
import re
from html import unescape

import pytest

from tilelife import Board
from tilelife.live.cells.building import carry_out
from tilesite.mistakes import BuildError
from tilesite.toolchain import sandbox


def cell(*lines):
    return "```{python}\n" + "\n".join(lines) + "\n```\n\n"


def outputs(html):
    found = re.findall(r"<output[^>]*>(.*?)</output>", html, re.DOTALL)
    return [unescape(re.sub(r"<[^>]*>", "", each)).strip() for each in found]


@pytest.fixture
def here(monkeypatch, tmp_path):
    """Run cells in this process, which is quicker than starting Pyodide. Gives the jobs run."""
    jobs = []

    def replies(job, python):
        jobs.append(job)
        sent = []
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            carry_out(job.decode(), sent.append)
        yield from (line.encode() for line in sent)

    monkeypatch.setattr(sandbox, "replies", replies)
    stand_apart(monkeypatch, tmp_path)
    state = random.getstate()
    yield jobs
    random.setstate(state)


def stand_apart(monkeypatch, tmp_path):
    """So that no other test or build takes a stand-in's results from the cache."""
    monkeypatch.setattr(
        "tilesite.reading.source.Source.data_digest", f"{tmp_path}{random.random()}"
    )


def mistakes(build, files):
    with pytest.raises(BuildError) as refusal:
        build(files)
    return dict(re.findall(r"/source\d+/(.+?:\d+): (.*)", str(refusal.value)))


def test_a_page_reads_without_python(build):
    files = build(
        {
            "tables/ash.csv": "3,4\n",
            "secret.csv": "no",
            "index.md": "---\ndata: [tables/ash.csv]\n---\n"
            "{{ total }}, {{ python total / 8000:.1%}} and `{python} total`.\n\n"
            + cell(
                "#| include: false",
                "import csv, random, tilelife",
                "total = 1000 * sum(map(int, next(csv.reader(open('tables/ash.csv')))))",
                "print('unseen')",
            )
            + "{{ python random.random() }}\n\n"
            + cell("#| label: dice", "print('</output><script>')", "random.random()")
            + cell("#| eval: false", "1 / 0")
            + cell("#| error: true", "", "tilelife.Board('square').to_array()")
            + cell(
                "board = tilelife.Board('cairo', surface='torus', size=(20, 20))",
                "board.fill_soup(0.3, seed=5)",
                "board.step(50)",
                "print(tilelife.Board('square').engine)",
                "board",
            ),
        }
    )
    html = files["index.html"].decode()
    assert re.findall(r'"computed">(.*?)<', html)[:3] == ["7,000", "87.5%", "7000"]
    hidden, dice, unrun, failed, shown = outputs(html)
    assert (hidden, unrun) == ("", "")
    assert dice.split() == ["</output><script>", str(random.Random(0).random())]
    assert 'id="dice"' in html and "#|" not in html and "<script>'" not in html
    assert (
        failed.startswith("Cell 4, line 1\n    tilelife.Board(") and "numpy is not here" in failed
    )
    board = Board("cairo", surface="torus", size=(20, 20))
    board.fill_soup(0.3, seed=5)
    board.step(50)
    assert shown.startswith("wasm")
    assert f'data-generation="50" data-population="{board.population}"' in html
    assert files[re.search(r'"poster" src="\./(.*?)"', html)[1]].startswith(b"<svg")
    urls = json.loads(re.search("data-files='(.*?)'", html)[1])
    assert {name: files[url[2:]] for name, url in urls.items()} == {"tables/ash.csv": b"3,4\n"}
    assert not [path for path in files if "secret" in path or "recording" in path]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (cell("#| echo: false", "", "x = 1", "x / 0") + cell("y") + "{{ x }}", 5, "ZeroDivision"),
        (cell("def f():", "    return g") + cell("f()"), 7, "raised at index.md:3"),
        (cell("x = 1", "x = ("), 3, "never closed"),
        (cell("import pandas"), 2, "To list it unrun, write ```python."),
        (cell("open('ash.csv')"), 2, "front matter lists as data"),
        (cell(r"raise ValueError('\x1b[2J')"), 2, "ValueError: [2J."),
        (cell("#| eccho: false", "1 / 0"), 2, "Did you mean 'echo'?"),
        (cell("#| echo: fenced"), 2, "yes or no"),
        (cell("#| label: a") + cell("#| label: a"), 6, "already uses"),
        ("```{python, echo=FALSE}\n1\n```", 1, "#| echo: false"),
        (cell("x = 1") + "{{ poplation }}", 5, "Did you mean 'population'?"),
        (cell("population = 1") + "{{ population }}", 5, "{{ python population }}"),
        (cell("x = 'a'") + "`{python} x * 2000`", 5, "limit is 1,000"),
        ("{{ python x }}", 1, "no cell"),
        ("---\ndata: ../ash.csv\n---\n" + cell("1"), 2, "outside the source folder"),
        ("---\ndata: ash.csv\n---\n" + cell("1"), 2, "no file 'ash.csv'"),
    ],
)
def test_a_mistake_has_its_line(here, build, text, line, words):
    found = mistakes(build, text)
    assert list(found) == [f"index.md:{line}"]
    assert words in found[f"index.md:{line}"]


def test_an_included_cell_is_blamed_in_its_own_file(here, build):
    files = {"index.md": "Text\n\n:::include _a.md", "_a.md": "- Item\n\n  ```{python}\n  z\n  ```"}
    assert list(mistakes(build, files)) == ["_a.md:4"]


def test_a_link_out_of_the_folder_is_no_data_file(here, build, sources, tmp_path):
    from tilesite.pipeline import build_site

    folder = sources("---\ndata: a.csv\n---\n" + cell("print(open('a.csv').read())"))
    (tmp_path / "private").write_text("private")
    (folder / "a.csv").symlink_to(tmp_path / "private")
    with pytest.raises(BuildError, match="links to outside"):
        build_site(folder, draft=True)
    assert not here


def test_cells_run_again_only_when_they_or_their_data_change(here, build):
    def runs(prose, data):
        text = f"---\ndata: a.txt\n---\n{prose}\n\n" + cell("raise KeyError(open('a.txt').read())")
        assert data in str(mistakes(build, {"index.md": text, "a.txt": data}))
        return len(here)

    assert [runs("A", "one"), runs("More\nprose", "one"), runs("A", "two")] == [1, 1, 2]


def test_what_is_only_listed_is_not_run(here, build):
    fences = ("python", "{.python}", "{{python}}")
    text = "`{python} x`\n\n" + "".join(f"```{it}\nimport numpy\n```\n\n" for it in fences)
    html = build(text)["index.html"].decode()
    assert html.count('class="highlight"') == 3 and "<code>{python} x</code>" in html
    assert not here and "python-cell" not in html


def test_a_pattern_too_wide_for_a_figure_still_has_a_poster(here, build):
    source = "b = tilelife.Board('square'); b.set_cells([(0, 0, 0), (9000, 9000, 0)]); b"
    files = build(cell("import tilelife", source))
    poster = re.search(rb'"poster" src="\./(.*?)"', files["index.html"])[1].decode()
    assert files[poster].count(b"l0 0") == 2


MARKUP = '"><script>alert(1)</script>'
BOARD = {"kind": "board", "text": MARKUP, "number": 1, "colour": "state", "view": [0, 0, 8, 4]}
BOARD |= {"speed": None, "generations": None, "fields": {"rle": f"#N {MARKUP}\nx = 1, y = 1\no!"}}


def forge(monkeypatch, tmp_path, reply):
    def replies(job, python):
        yield json.dumps({"task": 0, "outputs": [], "value": "", "sort": "other"} | reply).encode()

    monkeypatch.setattr(sandbox, "replies", replies)
    stand_apart(monkeypatch, tmp_path)


@pytest.mark.parametrize(
    "reply",
    [
        {"task": 7},
        {"task": -1},
        {"outputs": [{"kind": MARKUP, "text": ""}]},
        {"outputs": [{"kind": "value", "text": "\ud800"}]},
        {"outputs": [BOARD | {"number": MARKUP}]},
        {"outputs": [BOARD] * 13},
    ],
)
def test_a_forged_reply_is_a_mistake(build, monkeypatch, tmp_path, reply):
    forge(monkeypatch, tmp_path, reply)
    assert "Python itself stopped" in mistakes(build, cell("1"))["index.md:1"]


def test_no_markup_comes_from_the_sandbox(build, monkeypatch, tmp_path):
    unreadable = BOARD | {"fields": {"tiling": MARKUP, "pattern": "../x"}}
    forge(monkeypatch, tmp_path, {"outputs": [BOARD | {"svg": MARKUP}, unreadable]})
    files = build(cell("1"))
    assert files["index.html"].count(b"<life-board") == 1
    assert not [path for path, data in files.items() if b"<script>alert" in data]
