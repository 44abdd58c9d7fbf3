"""Just enough of a browser, on bare sockets, to leave the processor to the server."""

import asyncio
import re
from contextlib import asynccontextmanager
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 20  # seconds, like the pages


class Failure(Exception):
    pass


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Browser:
    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)
        self._kept = {}  # static file -> its ETag, or None while it needs no asking

    @asynccontextmanager
    async def open(self, path, fields=None, headers=()):
        """Gives the status, the headers, and the reader of the body."""
        body = urlencode(fields or {})
        sent = {"Host": f"127.0.0.1:{self.port}", "Connection": "close", **dict(headers)}
        sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if fields is not None:
            sent |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            pairs = [(name.lower(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
            self.cookies |= dict(value.partition(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie")
            yield int(first.split()[1]), dict(pairs), reader
        finally:
            writer.close()

    async def ask(self, path, fields=None, headers=()):
        async with asyncio.timeout(PATIENCE), self.open(path, fields, headers) as (status, received, reader):
            text = (await reader.read()).decode(errors="replace")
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
