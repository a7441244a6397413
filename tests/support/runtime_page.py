"""The site's own Pyodide and wheel on a bare page, for running Python in the browser."""

import json
from pathlib import Path

from tilelife import tiling
from tilelife.live.parts import PARTS
from tilesite.writing.runtime import runtime

START = """async ([paths, parts]) => {
  const url = (part) => new URL(paths[part], location).href;
  const { loadPyodide } = await import(`${url("pyodide")}pyodide.mjs`);
  window.pyodide = await loadPyodide({ stdLibURL: url("stdlib"), lockFileURL: url("lock") });
  const wheel = await (await fetch(url("wheel"))).arrayBuffer();
  pyodide.FS.writeFile("/tilelife.whl", new Uint8Array(wheel));
  for (const part of parts) {
    const archive = await (await fetch(url(part))).arrayBuffer();
    pyodide.FS.writeFile(`/${part}.zip`, new Uint8Array(archive));
  }
}"""
SERVE_TILINGS = """
import json, sys
sys.path[:0] = ["/tilelife.whl", "/tmp"]
from tilelife.resolver import DEFAULT
import tilelife.live.parts
served = {}
sys.meta_path.insert(0, tilelife.live.parts.PartFinder(served.__getitem__))
DEFAULT.read_site = served.__getitem__
"""


def write_runtime(folder):
    files = runtime().files | {"index.html": b'<!doctype html><link rel="icon" href="data:,">'}
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


class RuntimePage:
    """`url` is where the folder given to `write_runtime` is served."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        page.evaluate(START, [runtime().paths, list(PARTS)])
        self.run(SERVE_TILINGS)

    def run(self, code):
        return self.page.evaluate("code => pyodide.runPython(code)", code)

    def load(self, module):
        """Import a copy of a module that needs only tilelife, under the last part of its name."""
        path = Path(module.__file__)
        self.page.evaluate(
            "([path, text]) => pyodide.FS.writeFile(path, text)",
            [f"/tmp/{path.name}", path.read_text()],
        )
        self.run(f"sys.path_importer_cache.pop('/tmp', None); import {path.stem}")

    def serve(self, *names):
        """Make tilings available, as the site does."""
        for it in map(tiling, names):
            self.run(f"served['tilings/{it.id}.json'] = {json.dumps(it.to_json())!r}")

    def call(self, function, *arguments):
        """Call a function of a loaded module. Arguments and result are plain data."""
        return json.loads(self.run(f"json.dumps({function}(*{arguments!r}))"))
