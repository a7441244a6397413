"""The preview's server. Its rebuilding and reloading are tested in a browser."""

import socket
import threading
from http.client import HTTPConnection

import pytest

from tilesite.preview.server import PreviewServer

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
