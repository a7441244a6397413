"""The browser's wheel: the tilelife package alone, less the catalogue's bulk."""

import base64
import hashlib
import io
import tempfile
import zipfile
from pathlib import Path

import tilelife
from tilesite import __version__
from tilesite.toolchain import cache

# The site serves these in pieces instead, as pages ask for them.
LEFT_OUT = ("tilelife/analysis/ships/data/", "tilelife/tilings/data/")
# These serve NumPy, NetworkX and wasmtime, which no page has.
UNUSED = ("tilelife/arrays.py", "tilelife/engine/relays/warming.py", "tilelife/spaces/nodes.py")


def wheel_sources() -> dict[str, bytes]:
    return {name: p.read_bytes() for name, p in _paths() if not name.startswith(LEFT_OUT + UNUSED)}


def left_out() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in _paths() if name.startswith(LEFT_OUT)}


def _paths() -> list[tuple[str, Path]]:
    package = Path(tilelife.__file__).parent
    return [(p.relative_to(package.parent).as_posix(), p) for p in cache.files_under(package)]


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in sorted(archive.namelist())}


def zipped(files: dict[str, bytes], level: int = 9) -> bytes:
    """An archive whose bytes depend on the files alone."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            writer.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=level)
    return archive.getvalue()


def wheel(files: dict[str, bytes], python: str) -> tuple[str, bytes]:
    """The wheel's file name and bytes. `python` is the tag of the versions that it suits."""
    tag = f"{python}-none-any"
    about = f"tilelife-{__version__}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: tilelife\nVersion: {__version__}\n"
    kind = f"Wheel-Version: 1.0\nGenerator: tilesite\nRoot-Is-Purelib: true\nTag: {tag}\n"
    files = files | {f"{about}/METADATA": metadata.encode(), f"{about}/WHEEL": kind.encode()}
    record = [f"{name},sha256={_checksum(data)},{len(data)}\n" for name, data in files.items()]
    record.append(f"{about}/RECORD,,\n")
    files[f"{about}/RECORD"] = "".join(record).encode()
    return f"tilelife-{__version__}-{tag}.whl", zipped(files)


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def lock_file(name: str, built: bytes, platform: dict[str, str], pyodide_version: str) -> bytes:
    """A Pyodide lock file whose only package is our wheel, lying beside it."""
    from pyodide_lock.spec import InfoSpec, PackageSpec, PyodideLockSpec

    package = PackageSpec(
        name="tilelife",
        version=__version__,
        file_name=name,
        install_dir="site",
        sha256=hashlib.sha256(built).hexdigest(),
        imports=["tilelife"],
    )
    # Constructors and to_json are all that pyodide-lock 0.1, for Python 3.11, shares with 0.2.
    info = InfoSpec(
        platform=platform["platform"],
        python=platform["python"],
        abi_version=platform["abi_version"],
        version=pyodide_version,
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pyodide-lock.json")
        PyodideLockSpec(info=info, packages={"tilelife": package}).to_json(path)
        return path.read_bytes()
