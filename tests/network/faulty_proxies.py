"""Small proxies on loopback, in front of a test's own server, that fail as real networks do."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread


@dataclass
class Connection:
    closed: Event  # by the browser
    is_stuck: bool = False
    last_request: bytes = b""


class _Relay(BaseRequestHandler):
    def handle(self):
        proxy, browser = self.server, self.request
        connection = proxy.accept()
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy.target)) as server:
            Thread(target=self._relay_replies, args=(server, connection), daemon=True).start()
            with suppress(OSError):
                while data := browser.recv(65_536):
                    connection.last_request = data
                    if not connection.is_stuck:
                        server.sendall(data)
            connection.closed.set()
            server.shutdown(socket.SHUT_RDWR)

    def _relay_replies(self, server, connection):
        with suppress(OSError):
            while data := server.recv(65_536):
                if not connection.is_stuck:
                    self.request.sendall(self.server.let_through(connection, data))
            if not connection.is_stuck:
                self.request.shutdown(socket.SHUT_RDWR)


class Proxy(ThreadingTCPServer):
    """It takes over the server's `url`, so that browsers come through it."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.connections = server.port, []
        self.url = server.url = server.url.replace(str(server.port), str(self.server_address[1]))
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def accept(self):
        self.connections.append(connection := Connection(Event()))
        return connection

    def let_through(self, connection, data):
        return data


class Buffering(Proxy):
    """Waits for the end of a stream, which never comes, with or without sending its headers."""

    sends_headers = False
    holds_back = True

    def let_through(self, connection, data):
        head, end, _ = data.partition(b"\r\n\r\n")
        if not (self.holds_back and head.startswith(b"HTTP/") and b"text/event-stream" in head):
            return data
        connection.is_stuck = True
        return head + end if self.sends_headers else b""


class Forgetful(Proxy):
    """A router that forgets its connections, and closes none."""

    is_down = False

    def accept(self):
        connection = super().accept()
        connection.is_stuck |= self.is_down
        return connection

    def go_down(self):
        self.is_down = True
        for connection in self.connections:
            connection.is_stuck = True

    def come_back(self):
        """Only for new connections."""
        self.is_down = False
