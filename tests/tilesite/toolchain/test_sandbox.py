"""What a stranger's cell can do to the machine that builds it: nothing, and not for long."""

import json
import socket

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
        f"assert os.system('touch {written}') == 0",
        f"import subprocess; subprocess.run(['touch', {written!r}])",
        f"import urllib.request as it; it.urlopen('http://127.0.0.1:{port}', timeout=1)",
        "js.Deno",
        "js.fetch",
        "js.Uint8Array.constructor('return Deno')()",
        "import pyodide.code; pyodide.code.run_js('Deno')",
        f"pyodide_js.mountNodeFS('/m', {str(folder)!r}); open('/m/secret.json').read()",
        "bytearray(2**30)",
    ]
    first, *results = replies("import js, os, pyodide_js, sys; os.environ, sys.path", *attempts)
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
    ("limit", "value", "source", "words"),
    [
        ("CELL_SECONDS", 0.2, "while True: print('again')", "0.2 seconds"),
        ("PROCESS_BYTES", 2**26, "while True: pass", "64 MB"),
        ("REPLY_BYTES", 10_000, "print('x' * 15_000)", "of output"),
    ],
)
def test_limits_end_the_process(monkeypatch, limit, value, source, words):
    monkeypatch.setattr(sandbox, limit, value)
    with pytest.raises(LimitError, match=words):
        replies(source)
