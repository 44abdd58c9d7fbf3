"""A public address as browsers write it, and whether the internet can open it."""

import re
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import idna

from paravent.text.message import Refusal

_DEFAULT_PORTS = {"http": 80, "https": 443}
_PRIVATE_ENDINGS = (".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


def origin_of(typed: str) -> str:
    """Spelt like the `Host` and `Origin` headers that it will be compared with."""
    try:
        url = urlsplit(typed.strip())
        host, port = _in_ascii(url.hostname or ""), url.port
    except ValueError:
        raise Refusal("serve.bad-url", url=typed) from None
    has_more = url.path.strip("/") or url.query or url.fragment or url.username is not None
    if url.scheme not in _DEFAULT_PORTS or port == 0 or has_more:
        raise Refusal("serve.bad-url", url=typed)
    return f"{url.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[url.scheme]) else f":{port}")


def _in_ascii(host: str) -> str:
    if ":" in host:
        return f"[{ip_address(host)}]"
    # Python's own codec follows an older standard than browsers, and turns ß into ss.
    name = host if host.isascii() else idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"([\w-]+\.)*[\w-]+\.?", name):
        raise ValueError(host)
    return name.removesuffix(".")


def opens_elsewhere(link: str) -> bool:
    """Whether a link that somebody typed will open for readers elsewhere, and later."""
    try:
        url = urlsplit(link)
    except ValueError:
        return False
    return url.scheme == "mailto" or (is_public(link) and not url.netloc.endswith(".trycloudflare.com"))


@lru_cache
def is_public(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_ENDINGS)
