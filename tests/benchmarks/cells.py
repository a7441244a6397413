"""What cells add to a page, and how soon they answer and stop.

The first screen is gzipped, and is compared with that of the same code as a plain listing. An
answer is timed from the click until the frame that shows it, and Stop until the cell is idle.
"""

import gzip
import tempfile
from pathlib import Path
from statistics import median

from support.browsers import static_host
from support.sources import figure, write_sources
from tilesite.pipeline import build_site
from tilesite.writing.output import write_site

FOR_PYTHON = ("pyodide/", "python/", "tilings/", "assets/worker-")
PRESS = """async ([source, action, wanted]) => {
  const cell = document.querySelector("python-cell");
  if (source) cell.querySelector("textarea").value = source;
  const began = performance.now();
  cell.querySelector(`[data-action=${action}]`).click();
  do await new Promise(requestAnimationFrame);
  while (!cell.querySelector("output").textContent.includes(wanted));
  return performance.now() - began;
}"""


def rows(browser):
    pages = {
        f"{kind}-{name}.md": f"# Code\n\n```{fence}\nsum(range(10))\n```\n\n{more}"
        for kind, fence in (("cell", "{python}"), ("listing", "python"))
        for name, more in (("alone", ""), ("beside", figure()))
    }
    with tempfile.TemporaryDirectory() as temporary:
        source, site = Path(temporary, "source"), Path(temporary, "site")
        source.mkdir()
        write_sources(source, pages | {"index.md": "# Cells"})
        write_site(build_site(source, draft=True), site)
        with static_host(site) as origin:
            for name, work in (("alone", "a cell"), ("beside", "a cell and a figure")):
                ours, plain = (
                    _first_screen(browser, origin, site, f"{kind}-{name}/")
                    for kind in ("cell", "listing")
                )
                yield (
                    f"first screen of a page with {work}",
                    f"{ours / 1000:.1f} KB",
                    f"a listing, {plain / 1000:.1f} KB",
                    f"{(ours - plain) / 1000:.1f} KB more",
                    "5 KB",
                    ours - plain <= 5000,
                )
            yield from _answers(browser, f"{origin}cell-alone/")


def _first_screen(browser, origin, site, address):
    paths = set()
    with browser.new_page() as page:
        page.on("request", lambda request: paths.add(request.url.removeprefix(origin)))
        page.goto(origin + address)
        # A font is asked for only when the page has been laid out.
        page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready)")
        page.wait_for_load_state("networkidle")
    paths = {path + "index.html" * (path == address) for path in paths}
    files = (site / path for path in paths if not path.startswith(FOR_PYTHON))
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _answers(browser, url):
    stops = []
    with browser.new_page() as page:
        page.goto(url)
        page.evaluate(PRESS, ["'ready'", "run", "ready"])
        answer = median(page.evaluate(PRESS, [f"{n} + 100", "run", n + 100]) for n in range(21))
        for _ in range(5):
            page.evaluate(PRESS, ["while True: print('again')", "run", "again"])
            stops.append(page.evaluate(PRESS, ["", "stop", "Stopped"]))
            page.evaluate(PRESS, ["'ready'", "run", "ready"])
    work = "a cell's answer, once Python is ready"
    yield work, f"{answer:.0f} ms", None, None, "100 ms", answer <= 100
    work, worst = "Stop, in a cell that prints for ever", max(stops)
    yield work, f"{worst:.0f} ms at worst", None, None, "200 ms", worst <= 200
