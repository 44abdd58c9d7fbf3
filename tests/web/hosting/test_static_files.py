"""A file that never changes is read once, and each browser still gets the form that it asked for."""

import asyncio
import gzip

from paravent.web.hosting.static_files import FOR_GOOD, Remembered, assets


def ask(app, path, **headers):
    sent = []

    async def send(message):
        sent.append(message)

    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": "GET", "path": path, "headers": pairs, "query_string": b""}
    asyncio.run(app(scope, asyncio.Event().wait, send))
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def test_a_file_is_read_once_for_each_encoding_and_a_part_of_it_is_never_remembered():
    read, files = [], assets(FOR_GOOD)

    async def counted(scope, receive, send):
        read.append(scope["path"])
        await files(scope, receive, send)

    app, path = Remembered(counted), "/paravent/base.css"
    status, start = ask(app, path, range="bytes=0-9")
    plain, packed = ([ask(app, path, **headers)[1] for _ in range(3)] for headers in ({}, {"accept_encoding": "gzip"}))
    assert (status, start) == (206, plain[0][:10])
    assert plain == [gzip.decompress(each) for each in packed]
    assert len(read) == 3
