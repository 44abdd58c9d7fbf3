"""Just enough of a browser, on bare sockets, to leave the processor to the server."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 20  # seconds, like the pages
CONNECTIONS = 6  # that a browser keeps to one server


class Failure(Exception):
    pass


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def head_after(self, request):
        try:
            self.writer.write(request)
            return (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        except BaseException:
            self.writer.close()
            raise


class Browser:
    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)
        self._kept = {}  # static file -> its ETag, or None while it needs no asking
        self._idle, self._turns = [], asyncio.Semaphore(CONNECTIONS)

    @asynccontextmanager
    async def open(self, path, fields=None, headers=()):
        """Gives the status, the headers, and the body in pieces. Once these are all read, the connection is kept."""
        body = urlencode(fields or {})
        sent = {"Host": f"127.0.0.1:{self.port}", **dict(headers)}
        sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if fields is not None:
            sent |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        request = f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode()
        async with self._turns:
            connection, (first, *lines) = await self._send(request)
            pairs = [(name.lower(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
            self.cookies |= dict(value.partition(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie")
            try:
                yield int(first.split()[1]), dict(pairs), self._body(connection, dict(pairs))
            finally:
                if connection not in self._idle:
                    connection.writer.close()

    async def _send(self, request):
        """If the server has closed a kept connection meanwhile, a browser asks again on another."""
        while self._idle:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                connection = self._idle.pop()
                return connection, await connection.head_after(request)
        connection = Connection(*await asyncio.open_connection("127.0.0.1", self.port))
        return connection, await connection.head_after(request)

    async def _body(self, connection, headers):
        reader = connection.reader
        if headers.get("transfer-encoding") == "chunked":
            while size := int(await reader.readline(), 16):
                yield (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        else:
            yield await reader.readexactly(int(headers.get("content-length", 0)))
        self._idle.append(connection)

    async def ask(self, path, fields=None, headers=()):
        async with asyncio.timeout(PATIENCE), self.open(path, fields, headers) as (status, received, body):
            text = b"".join([piece async for piece in body]).decode(errors="replace")
        if status >= 400:
            raise Failure(f"{status} on {re.sub('[0-9a-f]{16,}', '…', path)}")
        return Response(status, received, text)

    async def page(self, path, fields=None):
        """Follows redirections, and asks for the static files as their Cache-Control demands."""
        response = await self.ask(path, fields)
        while response.status == 302:
            path = response.headers["location"]
            response = await self.ask(path)
        for file in dict.fromkeys(re.findall(r'"(/static/[^"#]+)', response.text)):
            await self._static(file)
        return path, response.text

    async def _static(self, file):
        if (etag := self._kept.get(file, "")) is not None:
            response = await self.ask(file, headers={"If-None-Match": etag} if etag else {})
            self._kept[file] = None if "max-age" in response.headers["cache-control"] else response.headers["etag"]
            for module in re.findall(r'^import .*"\./(.+)";', response.text, re.MULTILINE):
                await self._static(f"{file.rpartition('/')[0]}/{module}")
