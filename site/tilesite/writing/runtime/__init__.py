"""Python for the browser: Pyodide, its standard library, and tilelife as a wheel."""

import json
from base64 import b64encode
from dataclasses import dataclass
from functools import cache as once
from hashlib import sha256

from tilelife.live.parts import PARTS, part_of
from tilesite import __version__
from tilesite.toolchain import cache, deno
from tilesite.writing.runtime.compiler import byte_compile
from tilesite.writing.runtime.library import imported_modules, trimmed_library, whole_library
from tilesite.writing.runtime.wheel import (
    left_out,
    lock_file,
    unzipped,
    wheel,
    wheel_sources,
    zipped,
)

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    # Where a page's worker finds pyodide (a folder), stdlib, wheel, lock and each of PARTS.
    paths: dict[str, str]

    @property
    def checksums(self) -> dict[str, str]:
        """Of the two archives. Python would meet damage late, or never."""
        return {part: integrity(self.files[self.paths[part]]) for part in ("stdlib", "wheel")}

    def whole_library(self) -> bytes:
        """The standard library that cells get in place of `stdlib`."""
        ours = self.files[self.paths["stdlib"]]
        tools = deno.packages_digest(), cache.code_digest(__name__)
        key = "whole library", cache.digest(ours), tools
        return cache.remember(
            key, lambda: whole_library(_stock_pyodide()["python_stdlib.zip"], ours)
        )

    def for_sandbox(self) -> tuple[bytes, bytes]:
        """The whole library, and tilelife with all that a page would fetch as it needed it."""
        package = left_out()
        for name in ("wheel", *PARTS):
            package |= unzipped(self.files[self.paths[name]])
        return self.whole_library(), zipped(package, level=0)


def integrity(data: bytes) -> str:
    """A checksum, as `fetch` takes it."""
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"


@once
def runtime(compiled: bool = True) -> Runtime:
    """If not `compiled`, it is quick to prepare, and slower to start in a page."""
    stock = cache.remember(("pyodide", deno.packages_digest()), _stock_pyodide)
    code = cache.code_digest(__name__), cache.folder_digest(deno.WEB / "tools")
    tools = deno.packages_digest(), *code
    key = ("runtime", cache.code_digest("tilelife"), __version__, tools, compiled)
    ours = cache.remember(key, lambda: _prepare(stock, tools, compiled))
    pyodide = {ours.paths["pyodide"] + name: stock[name] for name in PYODIDE_FILES}
    return Runtime(pyodide | ours.files, ours.paths)


def _prepare(stock: dict[str, bytes], tools: tuple[str, ...], compiled: bool) -> Runtime:
    version = json.loads(stock["package.json"])["version"]
    platform = json.loads(stock["pyodide-lock.json"])["info"]
    contents = wheel_sources()
    library, built = stock["python_stdlib.zip"], contents
    if compiled:
        library, built = _compiled(library, contents, tools)
    tag = "cp{}{}".format(*platform["python"].split("."))
    parts = {part: zipped(_held_by(part, built)) for part in PARTS}
    name, loaded = wheel(_held_by(None, built), tag)
    # Pages load only the byte code. The ordinary wheel beside it is its source.
    source_name, source = wheel(contents, "py3")
    # A wheel's file name is fixed by its standard, so the hash goes in its folder's.
    folder = f"python/{cache.digest(loaded, source)[:10]}/"
    paths = {
        "pyodide": f"pyodide/{version}/",
        "stdlib": f"python/stdlib-{cache.digest(library)[:10]}.zip",
        "wheel": folder + name,
        "lock": folder + "pyodide-lock.json",
        **{part: f"python/{part}-{cache.digest(parts[part])[:10]}.zip" for part in parts},
    }
    files = {
        paths["stdlib"]: library,
        paths["wheel"]: loaded,
        **{paths[part]: parts[part] for part in parts},
        paths["lock"]: lock_file(name, loaded, platform, version),
        folder + source_name: source,
    }
    return Runtime(files, paths)


def _compiled(
    stock: bytes, contents: dict[str, bytes], tools: tuple[str, ...]
) -> tuple[bytes, dict[str, bytes]]:
    """The standard library that the wheel needs, and the wheel's contents, as byte code."""
    sources = {name: data for name, data in contents.items() if name.endswith(".py")}
    data = {name: contents[name] for name in contents if name not in sources}
    modules = imported_modules(sources.values())
    library = cache.remember(("library", modules, tools), lambda: trimmed_library(stock, modules))
    return library, data | byte_compile(sources, library)


def _held_by(part: str | None, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if part_of(name.replace("/", ".")) == part}


def _stock_pyodide() -> dict[str, bytes]:
    names = (*PYODIDE_FILES, "package.json", "python_stdlib.zip", "pyodide-lock.json")
    return {name: (deno.packages() / "pyodide" / name).read_bytes() for name in names}
