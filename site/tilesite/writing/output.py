"""Writing the site into a folder that may also hold other people's files.

A manifest lists what we wrote, and nothing else is replaced or removed. New files are first
written aside, then renamed into place with pages last, and old files go only after that. So at
any moment every page in the folder has all that it loads.
"""

import json
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from tilelab.storage import cache_folder, writing
from tilesite.mistakes import BuildError
from tilesite.reading.source import MANIFEST
from tilesite.toolchain import cache

STAGING = ".tilelife-staging"
FORMAT = 1
# These describe the whole site, which a build of one page does not know.
SITE_WIDE = {"404.html", "licences.txt", "sitemap.xml"}


def check_output_folder(out: Path, source: Path) -> None:
    if source.resolve().is_relative_to(out.resolve()):
        raise BuildError(
            f"The output folder {out} is, or holds, the sources in {source}. "
            "Choose another with --out."
        )
    if out.exists() and not out.is_dir():
        raise BuildError(f"The output folder {out} is a file. Choose another with --out.")


def write_site(files: dict[str, bytes], out: Path, *, partial: bool = False) -> None:
    """`partial` files join the site that is there, and do not take its place."""
    out.mkdir(parents=True, exist_ok=True)
    out = out.resolve()
    with FileLock(cache_folder() / "locks" / cache.digest(out)):
        ours = _respelled(_read_manifest(out), files, out)
        kept = {name for name in ours if (out / name).is_file()} if partial else set()
        files = {name: data for name, data in files.items() if name not in SITE_WIDE & kept}
        changed = [name for name, data in files.items() if not _holds(out / name, data)]
        _refuse_to_overwrite(changed, ours, out)

        staging = out / STAGING
        shutil.rmtree(staging, ignore_errors=True)
        with writing(out):
            staging.mkdir()
        changed.sort(key=lambda name: name.endswith(".html"))
        for number, name in enumerate(changed):
            with writing(out / name):
                (staging / str(number)).write_bytes(files[name])

        _write_manifest(ours | files.keys(), out)
        for number, name in enumerate(changed):
            with writing(out / name):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / str(number)).replace(out / name)
        kept |= files.keys()
        for name in sorted(ours - kept, key=lambda name: not name.endswith(".html")):
            _remove(out / name, out)
        _write_manifest(kept, out)
        staging.rmdir()


def _respelled(ours: set[str], names: Collection[str], out: Path) -> set[str]:
    """On macOS and Windows, Photo.png and photo.png are one file. It takes the site's spelling."""
    spellings = {name.casefold(): name for name in names if name not in ours}
    for old in ours.difference(names):
        new = spellings.get(old.casefold())
        if new and _is_inside(out / old, out) and _are_one(out / old, out / new):
            folder = out
            for before, after in zip(old.split("/"), new.split("/"), strict=True):
                if before != after:
                    (folder / before).rename(folder / after)
                folder /= after
            ours = ours - {old} | {new}
    return ours


def _are_one(first: Path, second: Path) -> bool:
    return first.exists() and second.exists() and first.samefile(second)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _is_inside(path: Path, out: Path) -> bool:
    return path.parent.resolve().is_relative_to(out)


def _refuse_to_overwrite(names: list[str], ours: set[str], out: Path) -> None:
    for name in names:
        path = out / name
        if not _is_inside(path, out):
            raise BuildError(f"{path.parent} links to outside the output folder. Remove the link.")
        if path.is_dir() or (path.exists() and name not in ours):
            raise BuildError(
                f"{path} is in the way, and tilelife did not write it. "
                "Move it, or choose another folder with --out."
            )


def _remove(path: Path, out: Path) -> None:
    if not _is_inside(path, out) or path.is_dir():
        return
    path.unlink(missing_ok=True)
    with suppress(OSError):  # The first folder that is not empty ends this.
        for folder in path.relative_to(out).parents[:-1]:
            (out / folder).rmdir()


def _read_manifest(out: Path) -> set[str]:
    path = out / MANIFEST
    if not path.exists():
        return set()
    try:
        manifest = json.loads(path.read_bytes())
        newer, names = manifest["format"] > FORMAT, set(map(str, manifest.get("files", [])))
    except (ValueError, KeyError, TypeError) as error:
        advice = "Delete it, and then any old page that the build finds in its way."
        raise BuildError(f"{path} is damaged. {advice}") from error
    if newer:
        raise BuildError(f"{path} has format {manifest['format']}, from a newer tilelife. Upgrade.")
    return names


def _write_manifest(names: Iterable[str], out: Path) -> None:
    unfinished = out / STAGING / MANIFEST
    with writing(out / MANIFEST):
        unfinished.write_text(json.dumps({"format": FORMAT, "files": sorted(names)}, indent=0))
        unfinished.replace(out / MANIFEST)
