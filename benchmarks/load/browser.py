"""Just enough of a browser, on bare sockets, to leave the processor to the server."""

import asyncio
import gzip
import re
from contextlib import suppress
from posixpath import dirname, join, normpath
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 20  # seconds, like the pages
CONNECTIONS = 6  # that a browser keeps to one server
USUAL_HEADERS = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0 Mobile\r\n"
    "Accept: */*\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: fr-FR,fr;q=0.9\r\n"
)
LINKED = re.compile(rb'="(/static/[^"#]+)')
IMPORTED = re.compile(r'(?:^import .*"(?=\.)|url\(")([\w./-]+)"', re.MULTILINE)

_imports = {}  # by static file, which only the first browser to fetch it has to read


class Failure(Exception):
    pass


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def content(self):
        return gzip.decompress(self.body) if "content-encoding" in self.headers else self.body


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def head_after(self, request):
        try:
            self.writer.write(request)
            return (await self.reader.readuntil(b"\r\n\r\n"))[:-4].decode().split("\r\n")
        except BaseException:
            self.writer.close()
            raise

    async def chunk(self):
        """Empty at the end."""
        size = int(await self.reader.readuntil(b"\r\n"), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def body(self, headers):
        if "transfer-encoding" not in headers:
            return await self.reader.readexactly(int(headers.get("content-length", 0)))
        chunks = []
        while chunk := await self.chunk():
            chunks.append(chunk)
        return b"".join(chunks)


class Browser:
    def __init__(self, port, cookies=(), files=None):
        """Browsers that share their static `files` fetch them once between them."""
        self.port, self.cookies = port, dict(cookies)
        self._files = set() if files is None else files
        self._idle, self._turns = [], asyncio.Semaphore(CONNECTIONS)

    def close(self):
        while self._idle:
            self._idle.pop().writer.close()

    def _request(self, path, fields, headers):
        host, body = f"127.0.0.1:{self.port}", urlencode(fields) if fields else ""
        sent = {"Host": host, "Cookie": "; ".join(map("=".join, self.cookies.items())), **dict(headers)}
        if fields is not None:
            sent["Origin"] = f"http://{host}"
            sent |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        head = "".join([f"{name}: {value}\r\n" for name, value in sent.items()])
        return f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\n{head}{USUAL_HEADERS}\r\n{body}".encode()

    async def _open(self, path, fields=None, headers=()):
        """Gives the status, the headers, and the connection on which the body is still to be read."""
        connection, (first, *lines) = await self._send(self._request(path, fields, headers))
        received = {}
        for line in lines:
            name, _, value = line.partition(": ")
            received[name := name.lower()] = value
            if name == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        return int(first[9:12]), received, connection

    async def _send(self, request):
        """If the server has closed a kept connection meanwhile, a browser asks again on another."""
        while self._idle:
            connection = self._idle.pop()
            if connection.reader.at_eof():
                connection.writer.close()
                continue
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                return connection, await connection.head_after(request)
        connection = Connection(*await asyncio.open_connection("127.0.0.1", self.port))
        return connection, await connection.head_after(request)

    async def ask(self, path, fields=None, headers=(), patience=PATIENCE):
        """A request that is given up closes its connection. A refusal fails, unless it says when to ask again."""
        async with asyncio.timeout(patience), self._turns:
            status, received, connection = await self._open(path, fields, headers)
            try:
                body = await connection.body(received)
            except BaseException:
                connection.writer.close()
                raise
            self._idle.append(connection)
        if status >= 400 and not (status == 503 and "retry-after" in received):
            raise Failure(f"{status} on {re.sub('[0-9a-f]{16,}|(?<=/join/).+', '…', path)}")
        return Response(status, received, body)

    async def listen(self, path, hear):
        """Hands over each piece of a stream, for as long as it lasts."""
        async with self._turns:
            status, _, connection = await self._open(path)
            try:
                while status == 200 and (chunk := await connection.chunk()):
                    hear(chunk)
            finally:
                connection.writer.close()
        raise Failure(f"a stream ended ({status})")

    async def fetch_files(self, page):
        """What a page links, then what that imports, each only once and on all connections at a time."""
        wanted = {file.decode() for file in LINKED.findall(page)}
        while missing := wanted - self._files:
            self._files |= missing
            await asyncio.gather(*map(self._fetch_each, [iter(missing)] * CONNECTIONS))
            wanted = {each for file in missing for each in _imports[file]}

    async def _fetch_each(self, files):
        for file in files:
            response = await self.ask(file)
            if "max-age" not in response.headers["cache-control"]:
                raise Failure(f"{file} would be asked for with every page")
            if file not in _imports:
                names = IMPORTED.findall(response.content.decode()) if file.endswith((".js", ".css")) else ()
                _imports[file] = [normpath(join(dirname(file), name)) for name in names]
