"""What our JavaScript tools may do, and what Deno agrees to install."""

import io
import json
import tarfile
from base64 import b64encode
from hashlib import sha512

import pytest

from support.browsers import static_host
from tilesite.mistakes import BuildError
from tilesite.toolchain import deno

TRIALS = """
const allowed = (name, path) => Deno.permissions.querySync({ name, path }).state === "granted";
const files = Deno.args.map((path) => [allowed("read", path), allowed("write", path)]);
const others = ["net", "run", "env", "sys", "ffi"].filter((name) => allowed(name));
console.log(JSON.stringify([files, others]));
"""


def test_a_tool_has_only_the_leave_that_it_is_given(tmp_path):
    folders = read, work, _, _ = [tmp_path / name for name in ("a,b", "work é", "a", "other")]
    for folder in folders:
        folder.mkdir()
    (tool := tmp_path / "tool.mjs").write_text(TRIALS)
    files, others = json.loads(deno.run(tool, *folders, reads=[read], works_in=work))
    assert files == [[True, False], [True, True], [False, False], [False, False]]
    assert others == []


@pytest.mark.parametrize("genuine", [True, False])
def test_a_package_must_have_its_pinned_checksum(tmp_path, monkeypatch, genuine):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        about = b'{"name": "glider", "version": "1.0.0"}'
        entry = tarfile.TarInfo("package/package.json")
        entry.size = len(about)
        archive.addfile(entry, io.BytesIO(about))
    (shelf := tmp_path / "registry/glider/-").mkdir(parents=True)
    (shelf / "glider-1.0.0.tgz").write_bytes(packed.getvalue())
    checksum = b64encode(sha512(packed.getvalue() if genuine else b"").digest()).decode()
    locked = {
        "": {"dependencies": {"glider": "1.0.0"}},
        "node_modules/glider": {"version": "1.0.0", "integrity": f"sha512-{checksum}"},
        "node_modules/linter": {"version": "1.0.0", "dev": True},
    }
    monkeypatch.setattr(deno, "LOCK", tmp_path / "lock.json")
    deno.LOCK.write_text(json.dumps({"packages": locked}))
    with static_host(tmp_path / "registry") as registry:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry)
        if genuine:
            assert (deno._installed(tmp_path / "project") / "glider/package.json").is_file()
        else:
            with pytest.raises(BuildError, match="checksum"):
                deno._installed(tmp_path / "project")
