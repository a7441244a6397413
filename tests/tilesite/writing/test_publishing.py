"""From `tilelife new` to a site that can be published, linked to and embedded."""

import io
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from PIL import Image

import tilelife
from support.markup import Html, broken_links
from support.sources import CHECKOUT, figure, read_folder

URL = "https://example.org/life/"
WORKFLOW = ".github/workflows/pages.yml"


def steps_of(workflow):
    return yaml.safe_load(workflow.read_text())["jobs"]["publish"]["steps"]


def test_a_new_article_builds_as_its_workflow_says(cli, tmp_path, monkeypatch):
    assert cli("new", tmp_path / "my article").code == 0
    monkeypatch.chdir(tmp_path / "my article")
    [step] = [step for step in steps_of(Path(WORKFLOW)) if step.get("name") == "Build"]
    _, *arguments = shlex.split(step["run"].replace("$SITE_URL", URL.rstrip("/")))
    assert cli(*arguments).code == 0
    files = read_folder(Path("_site"))
    assert Html(files["index.html"]).one(rel="canonical")["href"] == URL
    assert len(Html(files["index.html"]).all("life-board")) == 2
    assert list(broken_links(files)) == []


@pytest.mark.parametrize(
    ("article", "standing_in"), [(".", "."), (".", "patterns"), ("content", ".")]
)
def test_a_bare_build_takes_the_article_at_hand(cli, tmp_path, monkeypatch, article, standing_in):
    cli("new", tmp_path / article)
    monkeypatch.chdir(tmp_path / standing_in)
    assert cli("build").code == 0
    assert b"Life on other floors" in Path("_site/index.html").read_bytes()


def test_the_version_is_the_one_to_cite(cli):
    cited = yaml.safe_load((CHECKOUT / "CITATION.cff").read_bytes())["version"]
    assert tilelife.__version__ == cited
    shown = cli("--version")
    assert (shown.code, shown.out) == (0, f"tilelife {cited}\n")


def test_licences_have_notices_and_no_blanks(build):
    licences = build(figure())["licences.txt"].decode()
    assert re.findall(r"(?i)<year>|<owner>|<copyright|YEAR by", licences) == []
    ours = re.search(r"Copyright.*", (CHECKOUT / "LICENSE").read_text())[0]
    for holder in (ours, "Emscripten authors", "Rich Felker", "Stefan Krah", "Meta Platforms"):
        assert holder in licences


def test_new_overwrites_nothing(cli, sources):
    folder = sources("Mine")
    assert cli("new", folder).code == 2
    assert read_folder(folder) == {"index.md": b"Mine"}


def test_a_partial_url_is_refused(cli, sources, tmp_path):
    refused = cli("build", sources("Text"), "--out", tmp_path / "out", "--url", "example.org")
    assert refused.code == 2
    assert "--url must be a full address" in refused.err


@pytest.mark.parametrize("title", ["Gliders", "W" * 300, "生命游戏"], ids=["short", "long", "Han"])
def test_each_page_has_a_link_preview(build, title):
    page = f"---\ntitle: {title}\ndescription: About it.\n---"
    files = build({"index.md": "", "a b.md": page, "site.toml": f'url = "{URL}"'})
    head = Html(files["a b/index.html"])
    assert head.one(property="og:title")["content"] == title
    assert head.one(name="description")["content"] == "About it."
    assert head.one(property="og:url")["content"] == f"{URL}a%20b/"
    card = head.one(property="og:image")["content"]
    assert card != Html(files["index.html"]).one(property="og:image")["content"]
    assert Image.open(io.BytesIO(files[card.removeprefix(URL)])).size == (1200, 630)


def test_the_sitemap_lists_the_pages(build):
    files = build({"index.md": figure(), "a&b.md": "", "site.toml": f'url = "{URL}"'})
    places = ElementTree.fromstring(files["sitemap.xml"]).findall("{*}url/{*}loc")
    assert [place.text for place in places] == [URL, f"{URL}a%26b/"]
    assert Html(files["404.html"]).one("a")["href"] == URL


def test_an_author_may_bring_an_icon(build):
    assert ElementTree.fromstring(build("")["favicon.svg"]).tag.endswith("svg")
    assert build({"index.md": "", "favicon.svg": "<svg/>"})["favicon.svg"] == b"<svg/>"


def test_the_article_has_no_broken_link_and_an_embed_for_each_figure(site_folder):
    files = read_folder(site_folder)
    assert list(broken_links(files)) == []
    for name in (name for name in files if name.endswith("index.html")):
        page = Html(files[name])
        assert len(page.ids()) == len(set(page.ids())), name
        for shown in (each for each in page.all("figure") if "id" in each.attributes):
            assert name.replace("index", f"embed-{shown['id']}") in files


def test_the_article_carries_its_licences(site_folder):
    licences = (site_folder / "licences.txt").read_text("utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "SIL OPEN FONT LICENSE"):
        assert words in licences
    for font in (path.name.split("-latin")[0] for path in site_folder.glob("assets/*.woff2")):
        package = "temml" if font.startswith("Temml") else f"@fontsource-variable/{font}"
        assert f"{package} " in licences


def test_no_page_is_left_out_of_a_readers_reach(build):
    pages = {f"{name}.md": f"# {name}" for name in "abcdefghi"}
    pages |= {"index.md": "[On](f.md)", "f.md": "[On](g.md)", "h.md": "[Me](h.md#top) \n# T {#top}"}
    nav = re.search(r"(?s)<nav.*?</nav>", build(pages)["index.html"].decode())[0]
    assert re.findall(r'href="\./(\w)/"', nav) == list("abcdehi")
