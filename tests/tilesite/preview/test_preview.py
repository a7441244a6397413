"""The preview's server. Its rebuilding and reloading are tested in a browser."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection

import pytest

from support.sources import write_sources
from tilesite.pipeline import build_site, was_built
from tilesite.preview.server import PreviewServer
from tilesite.preview.steps import Steps
from tilesite.reading.source import Source

FILES = {"404.html": b"Lost", "é a/index.html": b"Page", "a.wasm": b"", "a.mjs": b""}


@pytest.fixture(scope="module")
def server():
    with PreviewServer(0) as server:
        server.publish(FILES)
        server.server_activate()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_it_listens_on_loopback_and_answers_to_no_other_name(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert get(server, "/a.mjs", Host="localhost:1").status == 200
    assert get(server, "/a.mjs", Host="elsewhere.example").status == 403


@pytest.mark.parametrize("path", ["/build.py", "/../build.py", "/%2e%2e/build.py", f"/{__file__}"])
def test_it_serves_nothing_but_the_site(server, path):
    answer = get(server, path)
    assert (answer.status, answer.read()) == (404, b"Lost")


def test_a_folder_gets_its_slash(server):
    address = get(server, "/%C3%A9%20a").headers["Location"]
    assert address == "/%C3%A9%20a/"
    assert get(server, address).read() == b"Page"


def test_the_runtime_has_its_media_types(server):
    assert get(server, "/a.wasm").headers["Content-Type"] == "application/wasm"
    assert get(server, "/a.mjs").headers["Content-Type"] == "text/javascript"


def test_a_port_in_use_is_a_message(server, cli, sources):
    refused = cli("serve", sources("Text"), "--port", server.server_port)
    assert refused.code == 2
    assert "--port" in refused.err


def test_on_windows_it_does_not_ask_to_share_its_port(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with PreviewServer(0) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


@pytest.fixture
def first_preview(sources, monkeypatch):
    """A site of three pages, of which only the front page has been built."""
    monkeypatch.setattr("tilesite.preview.steps.FEWEST_SHARED", 0)
    monkeypatch.setattr(
        "tilesite.preview.steps.share_out", lambda work, jobs, _: [*map(work, jobs)]
    )
    folder = sources({"index.md": "[On](b.md#end)", "a.md": "# Ants", "b.md": "# Bees\n## End"})
    with PreviewServer(0) as server:
        steps = Steps(server, partial(build_site, folder), Source(folder))
        steps.take(changed=True)
        server.server_activate()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder, server, steps
        server.shutdown()


def test_the_page_that_is_asked_for_comes_next(first_preview):
    folder, server, steps = first_preview
    front, edition = get(server, "/").read(), server.edition.id
    assert b"Ants" in front and b"Bees" in front
    assert b"Building this page" in get(server, "/b/", Accept="text/html").read()
    steps.take(changed=False)
    assert get(server, "/b/").status == 200
    assert "a/index.html" not in server.edition.files
    assert not was_built(folder, draft=False)
    with ThreadPoolExecutor() as aside:
        answers = aside.map(lambda path: get(server, path).status, ["/a/", "/nowhere"])
        steps.take(changed=False)
        steps.take(changed=False)
        assert list(answers) == [200, 404]
    assert was_built(folder, draft=False)
    assert build_site(folder).items() <= server.edition.files.items()
    assert server.edition.id == edition, "The open page would reload."


def test_a_mistake_ends_the_wait_and_its_mending_resumes_the_build(first_preview):
    folder, server, steps = first_preview
    write_sources(folder, {"a.md": "[@nobody]"})
    steps.take(changed=False)
    assert b"a.md:1" in get(server, "/b/").read()
    write_sources(folder, {"a.md": "Mended"})
    for changed in True, False, False:
        steps.take(changed)
    assert not server.edition.unfinished
    assert b"Mended" in get(server, "/a/").read()
