"""The real process: its folder, its limits and its live streams."""

import json
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.browser.table import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("serve") / "data").start("--demo")
    yield server
    server.stop()
    assert server.log.read_text() == ""


def ask(server, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse()


def serve(*options):
    command = [Path(sys.executable).with_name("paravent"), "serve", *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    return done.stderr


def test_it_serves_health_and_its_own_files(server):
    assert ask(server, "GET", "/health").status == 200
    assert ask(server, "GET", "/static/paravent/base.css").status == 200
    assert ask(server, "GET", "/static/../config.py").status == 404


def test_a_second_server_on_the_same_folder_or_port_says_so(server, tmp_path):
    assert "already using" in serve("--data", server.folder, "--port", 0)
    assert f"port {server.port}" in serve("--data", tmp_path, "--port", server.port)


def test_a_folder_that_cannot_serve_is_named(tmp_path):
    (tmp_path / "paravent.sqlite3").write_text("not a database, but somebody's file")
    assert str(tmp_path) in serve("--data", tmp_path, "--port", 0)
    assert (tmp_path / "paravent.sqlite3").read_text() == "not a database, but somebody's file"


def test_a_body_past_the_limit_is_refused(server):
    assert ask(server, "POST", "/join", b"x" * 300_000).status == 413


def test_requests_left_hanging_block_nobody(server):
    hanging = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(8)]
    for connection in hanging:
        connection.sendall(b"POST /api/join HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
    assert ask(server, "GET", "/health").status == 200
    for connection in hanging:
        connection.close()


def test_a_stream_needs_a_seat_and_tells_of_each_entry(server):
    code = json.dumps({"code": server.seat("Ada").rpartition("/")[2]})
    joined = ask(server, "POST", "/api/join", code, Content_Type="application/json")
    cookie, campaign = joined.getheader("Set-Cookie").partition(";")[0], json.load(joined)["id"]
    assert ask(server, "GET", f"/c/{campaign}/live").status == 404
    stream = ask(server, "GET", f"/c/{campaign}/live", Cookie=cookie)
    events = (line for line in stream if line.startswith(b"data:"))
    assert next(events).strip() == b"data: changed"
    roll = json.dumps({"fields": {"formula": "2d6"}})
    assert (
        ask(server, "POST", f"/api/campaigns/{campaign}/actions/roll", roll, Cookie=cookie, Idempotency_Key="1").status
        == 200
    )
    assert next(events).strip() == b"data: changed"
