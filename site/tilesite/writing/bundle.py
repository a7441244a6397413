"""The scripts, styles and fonts that a site's pages use, bundled by esbuild."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

from tilesite.toolchain import cache, deno
from tilesite.toolchain.deno import WEB

WORKER = "python/worker"
TRANSLATION = "words/translation"
PAGE, OPENING = "page", "opening"
METAFILE = "outputs.json"
FLAGS = (
    "--outdir=assets",
    "--entry-names=[name]-[hash]",
    "--bundle",
    "--splitting",
    "--format=esm",
    # The oldest browsers that run figures, as templates/fitness.html tells their readers.
    "--target=chrome117,firefox121,safari16.4",
    # Still older ones show the text and posters, so they too must be able to read the styles.
    "--supported:nesting=false",
    "--supported:media-range=false",
    "--minify",
    f"--metafile={METAFILE}",
    "--log-level=error",
    "--loader:.svg=text",
    "--loader:.woff2=file",
)


class Output(TypedDict):
    """esbuild's description of a file that it wrote."""

    entryPoint: NotRequired[str]
    cssBundle: NotRequired[str]
    imports: list[dict[str, str]]
    inputs: dict[str, object]


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    outputs: dict[str, Output]

    def scripts(self, entries: Iterable[str]) -> list[str]:
        return self._built_from(f"{entry}.ts" for entry in _in_order(entries))

    def styles(self, entries: Iterable[str]) -> list[str]:
        paths = []
        for entry in _in_order(entries):
            imported = (self.outputs[script].get("cssBundle") for script in self.scripts([entry]))
            paths += [*filter(None, imported), *self._built_from([f"{entry}.css"])]
        return paths

    def chunks(self, scripts: Iterable[str]) -> list[str]:
        """What these scripts import at once, so that a page can fetch it all together."""
        found: set[str] = set()
        for script in scripts:
            imports = self.outputs[script]["imports"]
            direct = [item["path"] for item in imports if item["kind"] == "import-statement"]
            found.update(direct, self.chunks(direct))
        return sorted(found)

    def inputs(self) -> set[str]:
        return {path for output in self.outputs.values() for path in output["inputs"]}

    def _built_from(self, sources: Iterable[str]) -> list[str]:
        built = {output.get("entryPoint"): path for path, output in self.outputs.items()}
        return [built[source] for source in sources if source in built]


def _in_order(entries: Iterable[str]) -> list[str]:
    """The words, which all scripts use; then the layout, whose styles a figure's may override."""
    return sorted(entries, key=lambda e: (e != TRANSLATION, not e.startswith("pages/"), e))


def bundle(entries: Iterable[str]) -> Bundle:
    """Bundle whichever of <entry>.ts and <entry>.css exist under web/, sharing common code."""
    wanted = (f"{entry}{suffix}" for entry in sorted(entries) for suffix in (".ts", ".css"))
    sources = [name for name in wanted if (WEB / name).is_file()]
    return _remembered(sources, {}) if sources else Bundle({}, {})


def joined(entries: set[str]) -> Bundle:
    """The entries' scripts as one, since apart each would cost a round trip.

    That is the entry `PAGE`. `OPENING` is the part of it that need not wait for the whole page.
    """

    def imports(wanted: set[str]) -> str:
        scripts = (f"{entry}.ts" for entry in _in_order(wanted))
        return "".join(f'import "./{name}";\n' for name in scripts if (WEB / name).is_file())

    written = {f"{PAGE}.ts": imports(entries)}
    if "figures/board" in entries:
        written[f"{OPENING}.ts"] = imports({"article/opening"} | entries & {TRANSLATION})
    return _remembered(list(written), written)


def _remembered(sources: list[str], written: dict[str, str]) -> Bundle:
    key = ("bundle", sources, written, cache.folder_digest(WEB), cache.code_digest(__name__))
    return cache.remember(key, lambda: _esbuild(sources, written))


def _esbuild(sources: list[str], written: dict[str, str]) -> Bundle:
    # Paths enter esbuild's hashes, so it works on a copy that lies the same way on every machine.
    with tempfile.TemporaryDirectory(dir=deno.packages().parent) as temporary:
        copy = Path(temporary)
        skipped = shutil.ignore_patterns("node_modules")
        shutil.copytree(WEB, copy, ignore=skipped, dirs_exist_ok=True)
        for name, text in written.items():
            (copy / name).write_text(text, "utf-8")
        # The package's JavaScript would only start this same program.
        programs = deno.packages().glob("@esbuild/*/**/esbuild*")
        deno.output_of("Bundling", [next(programs), *sources, *FLAGS], copy)
        outputs = json.loads((copy / METAFILE).read_bytes())["outputs"]
        return Bundle({path: (copy / path).read_bytes() for path in sorted(outputs)}, outputs)
