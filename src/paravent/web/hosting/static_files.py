"""Static files, under an address that changes with them, so that a phone asks for each only once."""

import hashlib
import mimetypes
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paravent.web.hosting.page_apps import page_apps

FOR_GOOD = "max-age=31536000, immutable"
_MOST_REMEMBERED = 300  # replies: a file has many addresses, since `a/../b` is `b`

# Windows' registry may call these plain text, which a browser will not run or apply.
for _type, _suffix in (
    ("text/javascript", ".js"),
    ("text/css", ".css"),
    ("image/svg+xml", ".svg"),
    ("font/ttf", ".ttf"),
):
    mimetypes.add_type(_type, _suffix)


def _folders_in(packages: list[str], name: str) -> list[Path]:
    """Finding a package does not run its code."""
    specs = filter(None, map(find_spec, sorted(set(packages))))
    folders = (Path(root, name) for spec in specs for root in spec.submodule_search_locations or ())
    return [folder for folder in folders if folder.is_dir()]


@cache
def _static_folders() -> list[Path]:
    """A game with no screens of its own may still have a theme."""
    games = (entry.module.partition(".")[0] for entry in entry_points(group="paravent.systems"))
    return _folders_in([*page_apps(), *games, "django_htmx"], "static")


@cache
def _packaged_folders() -> list[Path]:
    """The fonts, and Leaflet."""
    fonts = _folders_in([entry.module for entry in entry_points(group="fontpkg.family")], "files")
    return [*fonts, *_folders_in(["xstatic.pkg.leaflet"], "data")]


@cache
def is_static(name: str) -> bool:
    return any((folder / name).is_file() for folder in _static_folders())


@cache
def static_url() -> str:
    digest = hashlib.sha256()
    for folder in _static_folders():
        for path in sorted(folder.rglob("*")):
            digest.update(path.read_bytes() if path.is_file() else b"")
    for folder in _packaged_folders():  # too large to be read at each start
        digest.update(str([file.stat().st_size for file in sorted(folder.iterdir())]).encode())
    return f"/static/{digest.hexdigest()[:10]}/"


class _Assets(StaticFiles):
    def __init__(self, cache_control: str) -> None:
        super().__init__()
        self.all_directories = [*_static_folders(), *_packaged_folders()]
        self._cache_control = cache_control

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = self._cache_control
        return response


class Remembered:
    """For files that never change. Reading and compressing them for each of 300 phones would hold up their logins."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._replies: dict[tuple[str, bool], list[Message]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if scope.get("method") != "GET" or any(name == "range" or name.startswith("if-") for name in headers):
            await self._app(scope, receive, send)
            return
        key = scope["path"], "gzip" in headers.get("accept-encoding", "")
        if (reply := self._replies.get(key)) is None:
            reply = await self._reply_to(scope, receive)
            is_whole = len(reply) > 1 and reply[0]["status"] == 200 and not reply[-1].get("more_body")
            if is_whole and len(self._replies) < _MOST_REMEMBERED:
                self._replies[key] = reply
        for message in reply:
            await send(dict(message))

    async def _reply_to(self, scope: Scope, receive: Receive) -> list[Message]:
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await self._app(scope, receive, keep)
        return reply


def assets(cache_control: str) -> ASGIApp:
    """Pages are not compressed: their length would then betray their secrets to someone who watches the network."""
    return GZipMiddleware(_Assets(cache_control), compresslevel=6)
