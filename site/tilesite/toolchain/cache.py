"""Results kept between builds, by content hash, in the user's cache folder.

An entry is renamed into place whole and carries its own checksum, so any number of builds can
share the folder, and a damaged entry is simply computed again.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar, cast

from tilelab.storage import cache_folder, write_files

T = TypeVar("T")

SIZE_LIMIT = 1_000_000_000
CHECKSUM_BYTES = hashlib.sha256().digest_size


def digest(*parts: object) -> str:
    """A hash of bytes, and of values whose repr says all about them."""
    whole = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()


def files_under(top: Path) -> Iterator[Path]:
    """Every file below a folder, in a fixed order, less compiled files and npm's packages."""
    for path in sorted(top.iterdir()):
        if path.name in ("__pycache__", "node_modules"):
            continue
        if path.is_dir():
            yield from files_under(path)
        else:
            yield path


def folder_digest(top: Path) -> str:
    return digest(
        *(digest(path.relative_to(top).as_posix(), path.read_bytes()) for path in files_under(top))
    )


@cache
def code_digest(*modules: str) -> str:
    """A hash of these modules and packages, data files included, for use in a key."""
    digests = []
    for module in modules:
        spec = find_spec(module)
        assert spec and spec.origin, f"no module {module}"
        path = Path(spec.origin)
        is_package = spec.submodule_search_locations is not None
        digests.append(folder_digest(path.parent) if is_package else digest(path.read_bytes()))
    return digest(*digests)


def _entry(key: tuple[object, ...]) -> Path:
    return cache_folder() / "results" / digest(sys.version_info[:2], *key)


def holds(key: tuple[object, ...]) -> bool:
    return _entry(key).exists()


def remember(key: tuple[object, ...], compute: Callable[[], T]) -> T:
    """`compute()`, from the cache if this key was seen before. The key holds all its inputs."""
    entry = _entry(key)
    with suppress(FileNotFoundError):
        stored = entry.read_bytes()
        checksum, data = stored[:CHECKSUM_BYTES], memoryview(stored)[CHECKSUM_BYTES:]
        if hashlib.sha256(data).digest() == checksum:
            entry.touch()
            return cast(T, pickle.loads(data))
    result = compute()
    pickled = pickle.dumps(result)
    entry.parent.mkdir(parents=True, exist_ok=True)
    write_files({entry: hashlib.sha256(pickled).digest() + pickled})
    return result


def prune() -> None:
    """Drop the least recently used results until the rest fit the size limit."""
    entries = []
    for entry in cache_folder().glob("results/*"):
        with suppress(FileNotFoundError):  # Another build may be pruning too.
            entries.append((entry.stat(), entry))
    kept = 0
    for status, entry in sorted(entries, key=lambda pair: -pair[0].st_mtime):
        kept += status.st_size
        if kept > SIZE_LIMIT:
            entry.unlink(missing_ok=True)
