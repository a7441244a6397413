"""The results file: a header, then a line of JSON for each finished job, only ever appended to."""

import json
import os
import zlib
from collections.abc import Mapping
from pathlib import Path

from tilelab.storage import write_files, writing
from tilelife.errors import TileLifeError

FORMAT = "tilelife-search"
VERSION = 1


def job_key(job: object) -> str:
    return json.dumps(job, sort_keys=True)


class Journal:
    """The finished jobs in one file. A line cut short or changed is skipped, so its job reruns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.results: dict[str, object] = {}
        stored = path.read_bytes() if path.exists() else b""
        if not stored:
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_files({path: json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"})
            return
        header, *lines = stored.lstrip().splitlines() or [b""]
        self._check(_parsed(header))
        for entry in map(_parsed, lines):
            if _is_intact(entry):
                self.results[job_key(entry["job"])] = entry["result"]
        if not stored.endswith(b"\n"):
            self._append("")

    def add(self, job: object, result: object) -> None:
        # Read back, so that a fresh result is the very value that a resumed run would see.
        entry = json.loads(json.dumps({"job": job, "result": result}))
        self._append(json.dumps(entry | {"checksum": _checksum(entry)}, separators=(",", ":")))
        self.results[job_key(job)] = entry["result"]

    def _append(self, line: str) -> None:
        with writing(self.path), self.path.open("ab") as file:
            file.write(line.encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _check(self, header: Mapping[str, object]) -> None:
        if header.get("format") != FORMAT:
            raise TileLifeError(
                f"{self.path} is not a file of search results, so it was left alone. "
                "Name a new file."
            )
        if header.get("version") != VERSION:
            raise TileLifeError(
                f"{self.path} holds search results of version {header.get('version')!r}, and this "
                f"tilelife reads version {VERSION}. Upgrade tilelife, or name a new file."
            )


def _checksum(entry: Mapping[str, object]) -> str:
    """Of the values and not of their spelling, so that it outlasts a tool that respaces JSON."""
    text = json.dumps([entry["job"], entry["result"]], sort_keys=True, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x}"


def _is_intact(entry: Mapping[str, object]) -> bool:
    """A line need not have a checksum, as earlier releases wrote none."""
    if entry.keys() == {"job", "result", "checksum"}:
        return entry["checksum"] == _checksum(entry)
    return entry.keys() == {"job", "result"}


def _parsed(line: bytes) -> dict[str, object]:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}
