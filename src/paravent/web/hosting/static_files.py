"""Static files, under an address that changes with them, so that a phone asks for each only once."""

import hashlib
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from paravent.web.hosting.page_apps import page_apps

FOR_GOOD = "max-age=31536000, immutable"

# Windows' registry may call these plain text, which a browser will not run or apply.
for _type, _suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
    mimetypes.add_type(_type, _suffix)


def _apps() -> list[str]:
    return [app for app in (*page_apps(), "django_htmx") if (files(app) / "static").is_dir()]


@cache
def static_url() -> str:
    digest = hashlib.sha256()
    for app in sorted(_apps()):
        for path in sorted(Path(str(files(app)), "static").rglob("*")):
            digest.update(path.read_bytes() if path.is_file() else b"")
    return f"/static/{digest.hexdigest()[:10]}/"


class Assets(StaticFiles):
    def __init__(self, cache_control: str) -> None:
        super().__init__(packages=[(app, "static") for app in _apps()])
        self._cache_control = cache_control

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = self._cache_control
        return response
