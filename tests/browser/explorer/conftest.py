import pytest

from support.explorer import ExplorerPage
from support.sources import ARTICLE

WINDOW = {"width": 1000, "height": 640}


@pytest.fixture(scope="session")
def explorer_url(mini_site):
    return mini_site(ARTICLE, only="explorer.md") + "explorer/"


@pytest.fixture(scope="session")
def shared_explorer(browser, explorer_url):
    context = browser.new_context(
        viewport=WINDOW, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(60_000)
    errors = []
    context.on("console", lambda line: line.type == "error" and errors.append(line.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    yield ExplorerPage(context.new_page(), explorer_url), errors
    context.close()


@pytest.fixture
def explorer(shared_explorer):
    """One page for every test, since starting Python costs more than most of them."""
    page, errors = shared_explorer
    yield page
    page.page.mouse.move(0, 0)
    page.stage.focus()
    page.press("Escape", "d")
    if page.button("Pause").count():
        page.button("Pause").click()
    # The console has its own Stop and Undo, which the next test would find beside the board's.
    if page.button("Python").get_attribute("aria-expanded") == "true":
        page.open_tab("Board")
    found = errors.copy()
    errors.clear()
    assert found == []
