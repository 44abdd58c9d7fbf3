"""`paravent serve`: takes the data folder and the port, says how to come in, and serves."""

import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import uvicorn
from django.core.management import call_command
from django.db import DatabaseError
from django.urls import reverse

from paravent.engine.system import load_system, system_ids
from paravent.store.folder import owning
from paravent.text.message import Message, Name, Refusal, message
from paravent.text.spans import plain
from paravent.web.config import configure
from paravent.web.hosting import Hosting

_OPEN_FILES = 4_096  # each live stream is one


def run(hosting: Hosting, *, demo: bool, recover: bool, say: Callable[[Message], None]) -> None:
    with owning(hosting.folder), _listen(hosting) as listener:
        hosting = replace(hosting, port=listener.getsockname()[1])
        configure(hosting)
        try:
            call_command("migrate", verbosity=0, skip_checks=True)
        except DatabaseError as error:
            raise Refusal("folder.unusable", folder=str(hosting.folder), cause=str(error)) from None
        _raise_open_file_limit()
        from paravent.web.asgi import application  # models can be imported only once Django is set up

        options = uvicorn.Config(
            application(),
            log_level="error",
            access_log=False,  # addresses hold codes
            proxy_headers=bool(hosting.public_url),
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        for line in _welcome(hosting, demo, recover):
            say(line)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(options).run([listener])


def _listen(hosting: Hosting) -> socket.socket:
    try:
        return socket.create_server(("" if hosting.lan else "127.0.0.1", hosting.port), backlog=2_048)
    except OSError as error:
        raise Refusal("serve.port-taken", port=hosting.port, cause=(error.strerror or "").partition(" (")[0]) from None


def _welcome(hosting: Hosting, demo: bool, recover: bool) -> Iterator[Message]:
    from paravent.store import seating
    from paravent.store.demo import demo_of, leading_seats
    from paravent.web.views.accounts import new_owner_token

    yield message("serve.folder", folder=str(hosting.folder))
    if not hosting.public_url:
        yield message("serve.lan", url=hosting.origin) if hosting.lan else message("serve.loopback")
    for system in map(load_system, system_ids() if demo else ()):
        if system.demo:
            campaign = demo_of(system, plain(message("serve.demo-name", game=system.title), "fr"))
            for seat in leading_seats(campaign, 3):
                link = hosting.origin + reverse("join", args=[seat.code])
                yield message("serve.demo-seat", name=Name(seat.name), game=system.title, url=link)
    owner = seating.owner()
    if owner is None or recover:
        link = hosting.local_origin + reverse("start", args=[new_owner_token()])
        yield (
            message("serve.recover", name=Name(owner.username), url=link)
            if owner
            else message("serve.first-start", url=link)
        )
    yield message("serve.ready", url=hosting.local_origin)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard), hard))
