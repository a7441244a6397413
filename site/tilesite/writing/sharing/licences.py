"""licences.txt: the terms of the runtime, libraries and fonts that this site carries."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from tilesite.toolchain import cache, deno

PACKAGE = re.compile(r"node_modules/((?:@[^/]+/)?[^/]+)/")
# Pyodide's package holds no licence files. Its parts: name, SPDX identifier and source.
RUNTIME = (
    ("Pyodide", "MPL-2.0", "https://github.com/pyodide/pyodide"),
    ("hiwire", "MPL-2.0", "https://github.com/hoodmane/hiwire"),
    ("CPython", "Python-2.0.1", "https://www.python.org"),
    ("Emscripten", "MIT", "https://emscripten.org"),
    ("musl", "MIT", "https://musl.libc.org"),
    ("Expat", "MIT", "https://libexpat.github.io"),
    ("libffi", "MIT", "https://sourceware.org/libffi"),
    ("HACL*", "MIT", "https://github.com/hacl-star/hacl-star"),
    ("mpdecimal", "BSD-2-Clause", "https://www.bytereef.org/mpdecimal"),
    ("Zstandard", "BSD-3-Clause", "https://github.com/facebook/zstd"),
    ("XZ Utils", "0BSD", "https://tukaani.org/xz"),
    ("bzip2", "bzip2-1.0.6", "https://sourceware.org/bzip2"),
    ("zlib", "Zlib", "https://zlib.net"),
    ("SQLite", "blessing", "https://sqlite.org"),
)
# The copyright notices that the licences' standard texts leave blank, or leave out.
NOTICES = {
    "tilelife": ["2026 the tilelife authors"],
    "Emscripten": [
        "2010-2014 Emscripten authors",
        "Joyent, Inc. and other Node contributors",
    ],
    "musl": ["2005-2020 Rich Felker, et al."],
    "Expat": [
        "1998-2000 Thai Open Source Software Center Ltd and Clark Cooper",
        "2001-2025 Expat maintainers",
    ],
    "libffi": ["1996-2025 Anthony Green, Red Hat, Inc and others"],
    "HACL*": ["2016-2022 INRIA, CMU and Microsoft Corporation", "2022-2023 HACL* Contributors"],
    "mpdecimal": ["2008-2020 Stefan Krah. All rights reserved."],
    "Zstandard": ["Meta Platforms, Inc. and affiliates. All rights reserved."],
    "XZ Utils": ["The XZ Utils authors and contributors"],
    "zlib": ["1995-2022 Jean-loup Gailly and Mark Adler"],
}
BLANK_NOTICE = re.compile(r"(?im)^Copyright \(c\) <?year\b.*\s*")
RUNTIME_NOTE = (
    "The Python runtime is Pyodide, with its standard library trimmed and byte-compiled. "
    "Each part's source is at its address."
)


def licences(inputs: Iterable[str], with_runtime: bool) -> bytes:
    """`inputs` are the paths of the files that were bundled."""
    names = sorted({found[1] for path in inputs if (found := PACKAGE.search(path))})
    key = ("licences", names, with_runtime, deno.packages_digest(), cache.code_digest(__name__))
    return cache.remember(key, lambda: _gather(names, with_runtime))


def _gather(names: list[str], with_runtime: bool) -> bytes:
    modules = deno.packages()
    sections = ["This site carries the following work by others, under these licences."]
    sections.append(_of_parts({"tilelife": "tilelife"}, "MIT"))
    sections += [_of_package(modules / name) for name in names]
    if with_runtime:
        sections.append(RUNTIME_NOTE)
        for licence in dict.fromkeys(licence for _, licence, _ in RUNTIME):
            parts = {name: f"{name}, {url}" for name, its, url in RUNTIME if its == licence}
            sections.append(_of_parts(parts, licence))
    # The byte-order mark tells browsers the encoding, which static hosts often do not.
    return (f"\n\n{'=' * 80}\n\n".join(sections) + "\n").encode("utf-8-sig")


def _of_parts(headings: dict[str, str], licence: str) -> str:
    """The parts that share a licence, each with its notices, and then its standard text."""
    lines = []
    for name, heading in headings.items():
        lines += [heading, *(f"  Copyright (c) {notice}" for notice in NOTICES.get(name, []))]
    standard = (deno.packages() / f"spdx-license-list/licenses/{licence}.json").read_bytes()
    terms = BLANK_NOTICE.sub("", json.loads(standard)["licenseText"])
    return "\n".join([*lines, licence, "", terms.strip()])


def _of_package(folder: Path) -> str:
    about = json.loads((folder / "package.json").read_bytes())
    terms = min(folder.glob("[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*")).read_text("utf-8")
    return f"{about['name']} {about['version']}\n{about['license']}\n\n{terms.strip()}"
