"""From opening the essay until Python takes over, against stock Pyodide's start alone.

Run as `python tests/benchmarks/startup.py [BUILT_SITE]`. Each start has a new browser context, so
its caches are cold; the two kinds take turns, and the medians are compared.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from support.browsers import launch_chromium, static_host
from support.sources import ARTICLE
from support.traffic import await_python, downloads
from tilesite.pipeline import build_site
from tilesite.toolchain import deno
from tilesite.writing.output import write_site

ROUNDS = 5
# Time for the browser to finish closing the last context and opening this one.
SETTLE_MS = 700
# In a worker, like ours. The clock starts only as the worker is made.
START_STOCK = """async () => {
    const code = `import { loadPyodide } from "${location.origin}/pyodide.mjs";
        await loadPyodide({ indexURL: "${location.origin}/" }); postMessage(0);`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const began = performance.now();
    await new Promise((done) => { new Worker(script, { type: "module" }).onmessage = done; });
    return (performance.now() - began) / 1000;
}"""


def our_start(browser, site):
    with browser.new_page() as page:
        page.wait_for_timeout(SETTLE_MS)
        page.goto(site, wait_until="domcontentloaded")
        return await_python(page)


def stock_start(browser, stock):
    with browser.new_page() as page:
        page.goto(f"{stock}package.json")
        page.wait_for_timeout(SETTLE_MS)
        return page.evaluate(START_STOCK)


def measure(browser, site_folder):
    with static_host(site_folder) as site, static_host(deno.packages() / "pyodide") as stock:
        with browser.new_page() as page:
            first_screen, first_step = downloads(page, site, Path(site_folder))
        pairs = [(our_start(browser, site), stock_start(browser, stock)) for _ in range(ROUNDS)]
    seconds, stock_seconds = map(median, zip(*pairs, strict=True))
    return {
        "seconds": seconds,
        "stock_seconds": stock_seconds,
        "ratio": seconds / stock_seconds,
        "first_screen_bytes": sum(first_screen.values()),
        "first_step_bytes": sum(first_step.values()),
    }


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if len(sys.argv) == 1:
            write_site(build_site(ARTICLE, draft=True), Path(folder))
        results = measure(launch_chromium(playwright), (*sys.argv[1:], folder)[0])
    for name, value in results.items():
        print(f"{name:20}{round(value, 2):>12,}")


if __name__ == "__main__":
    main()
