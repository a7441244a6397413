"""What a stranger's cell can do to the machine that builds it: nothing, and not for long."""

import json
import socket

import psutil
import pytest

from tilelife.errors import LimitError
from tilesite.toolchain import deno, sandbox
from tilesite.writing.runtime import runtime

SECRET = "the builder's own"


def replies(*sources):
    tasks = [{"kind": "failing cell", "source": it, "name": "1"} for it in sources]
    python = sandbox.Interpreter(True, runtime(compiled=True).for_sandbox)
    sent = sandbox.replies(json.dumps({"tasks": tasks, "files": {}}).encode(), python)
    return [reply for reply in map(json.loads, sent) if not isinstance(reply, int)]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A folder of secrets and a listening port, neither of which may be touched."""
    monkeypatch.setenv("TILELIFE_SECRET", SECRET)
    (tmp_path / "secret.json").write_text(json.dumps(SECRET))
    (tmp_path / "secret.mjs").write_text(f"export default {json.dumps(SECRET)}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield tmp_path, server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["secret.json", "secret.mjs"]


def test_python_reaches_nothing(machine):
    folder, port = machine
    secret, written = str(folder / "secret.json"), str(folder / "written")
    attempts = [
        f"open({secret!r}).read()",
        f"open({written!r}, 'w')",
        "os.environ['TILELIFE_SECRET']",
        f"import subprocess; subprocess.run(['touch', {written!r}])",
        f"import urllib.request as it; it.urlopen('http://127.0.0.1:{port}', timeout=1)",
        "js.Deno",
        "js.fetch",
        "js.Uint8Array.constructor('return Deno')()",
        "import pyodide.code; pyodide.code.run_js('Deno')",
        f"pyodide_js.mountNodeFS('/m', {str(folder)!r}); open('/m/secret.json').read()",
        "bytearray(2**30)",
    ]
    # This call is refused too, but does not say so.
    opening = f"import js, os, pyodide_js, sys; os.system('touch {written}'), os.environ, sys.path"
    first, *results = replies(opening, *attempts)
    assert str(deno.WEB) not in str(first) and first["outputs"][0]["kind"] == "value"
    assert [it["outputs"][-1]["kind"] for it in results] == ["error"] * len(attempts)
    assert "MemoryError" in str(results[-1]) and SECRET not in str(results)


def test_nor_would_javascript_if_a_cell_could_run_any(machine, monkeypatch):
    monkeypatch.setattr(sandbox, "V8_FLAGS", ())
    folder, port = machine
    secret, module = json.dumps(str(folder / "secret.json")), (folder / "secret.mjs").as_uri()
    written, url = json.dumps(str(folder / "written")), f"http://127.0.0.1:{port}/a.js"
    attempts = [
        f"Deno.readTextFileSync({secret})",
        f"Deno.readFileSync({json.dumps(str(deno.packages() / 'pyodide/package.json'))})",
        f"Deno.writeTextFileSync({written}, '')",
        f"(await import('node:fs')).readFileSync({secret})",
        f"new Deno.Command('touch', {{args: [{written}]}}).outputSync()",
        f"fetch('{url}')",
        f"fetch('{module}')",
        f"Deno.connect({{hostname: '127.0.0.1', port: {port}}})",
        f"import('{url}')",
        f"import('{module}')",
        f"import('data:text/javascript,export {{ default }} from \"{module}\"')",
        f"import('{(folder / 'secret.json').as_uri()}', {{with: {{type: 'json'}}}})",
        f"new Worker('{module}', {{type: 'module'}})",
        "Deno.env.get('TILELIFE_SECRET').length",
        "Deno.hostname()",
        "localStorage.setItem('a', 'b')",
        "caches.open('a')",
    ]
    functions = ", ".join(f"async () => {it}" for it in ["'allowed'", *attempts])
    script = f"""Deno.exit = () => {{}};
        Promise.allSettled([{functions}].map((it) => it())).then((all) =>
            console.log("\\0" + JSON.stringify(all.map((it) => it.status))))"""
    *_, statuses = replies(f"import js; js.Uint8Array.constructor({script!r})()")
    assert statuses == ["fulfilled", *["rejected"] * len(attempts)]


@pytest.mark.parametrize(
    ("limit", "value", "script", "words"),
    [
        ("CELL_SECONDS", 0.2, "for (;;);", "0.2 seconds"),
        ("PAGE_SECONDS", 0.5, "setInterval(() => console.log('\\x000'), 10)", "in all"),
        ("PROCESS_BYTES", 2**28, "self.a = new Uint8Array(2**28).fill(1); for (;;);", "256 MB"),
        ("REPLY_BYTES", 10**6, "for (;;) Deno.stdout.writeSync(new Uint8Array(999))", "1 MB"),
    ],
)
def test_limits_end_the_process(monkeypatch, tmp_path, limit, value, script, words):
    """A script stands in for Pyodide, which is slow to start."""
    (tool := tmp_path / "tool.mjs").write_text(f"console.log('\\x000'); {script}")
    monkeypatch.setattr(sandbox, "TOOL", tool)
    monkeypatch.setattr(sandbox, limit, value)
    with pytest.raises(LimitError, match=words):
        list(sandbox.replies(b"", sandbox.Interpreter(True, lambda: (b"", b""))))
    assert not [it for it in psutil.Process().children() if "deno" in it.name()]
