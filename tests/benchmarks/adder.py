"""From a press on the second essay's adder to its final sum, and its frames meanwhile.

Run as `python tests/benchmarks/adder.py BUILT_SITE`.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from support.browsers import launch_chromium, static_host

TARGET = 10
# The last has the longest carry.
SUMS = (9, 14), (15, 0), (15, 1)
ADD = """async (figure, numbers) => {
    let frames = 0;
    const count = () => frames++;
    figure.addEventListener("frame", count, true);
    const started = performance.now();
    figure.querySelectorAll("input").forEach((field, place) => {
        field.value = numbers[place];
        field.dispatchEvent(new Event("input"));
    });
    while (!figure.querySelector("[data-settled]")) await new Promise(requestAnimationFrame);
    figure.removeEventListener("frame", count, true);
    const seconds = (performance.now() - started) / 1000;
    return [seconds, frames / seconds, Number(figure.querySelector("span.total").textContent)];
}"""


def rows(browser, site):
    """As the groups of table.py give them."""
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.goto(f"{site}sequel/#adder")
        page.wait_for_selector("#adder [data-python=ready]", timeout=120_000)
        results = [page.locator("#adder").evaluate(ADD, list(numbers)) for numbers in SUMS]
    assert [total for *_, total in results] == list(map(sum, SUMS))
    seconds, rate, _ = max(results)
    yield (
        "the adder, from a press to the final sum: slowest of three",
        f"{seconds:.1f} s",
        "",
        f"{rate:.0f} frames a second",
        f"{TARGET} s",
        seconds <= TARGET,
    )


if __name__ == "__main__":
    with sync_playwright() as playwright, static_host(Path(sys.argv[1])) as site:
        for row in rows(launch_chromium(playwright), site):
            print(*row, sep=" | ")
