"""Where the table is served, and by which addresses people reach it."""

import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from platformdirs import user_data_path

from paravent.text.message import Refusal


def default_folder(demo: bool) -> Path:
    return user_data_path("paravent", appauthor=False) / ("demo" if demo else "campaigns")


@dataclass(frozen=True)
class Hosting:
    folder: Path
    port: int = 8000
    lan: bool = False
    public_url: str = ""
    database_url: str = field(default="", repr=False)  # PostgreSQL's, in place of the folder's SQLite file
    backups: Path | None = None
    backup_minutes: float = 10

    def __post_init__(self) -> None:
        try:
            url = urlsplit(self.public_url)
            plain = (
                url.hostname
                and url.port != 0
                and not (url.path.strip("/") or url.query or url.fragment or url.username)
            )
        except ValueError:
            plain = False
        if self.public_url and not (plain and url.scheme in ("http", "https")):
            raise Refusal("serve.bad-url", url=self.public_url)

    @property
    def backup_folder(self) -> Path:
        return self.backups or self.folder / "backups"

    @property
    def secure(self) -> bool:
        return self.origin.startswith("https:")

    @property
    def is_local(self) -> bool:
        return not (self.lan or self.public_url)

    @property
    def origin(self) -> str:
        """What links and QR codes begin with."""
        if self.public_url:
            return self.public_url.rstrip("/").lower()
        return f"http://{_lan_address() if self.lan else '127.0.0.1'}:{self.port}"

    @property
    def local_origin(self) -> str:
        return self.origin if self.public_url else f"http://127.0.0.1:{self.port}"

    def allows(self, host: str) -> bool:
        """DNS rebinding needs a name, so any bare address is safe, and a laptop may change network."""
        try:
            address = ip_address(host.strip("[]"))
        except ValueError:
            machine = socket.gethostname().lower().removesuffix(".local")
            names = {"localhost", urlsplit(self.public_url).hostname}
            return host in names or (self.lan and host in (machine, f"{machine}.local"))
        return self.lan or address.is_loopback or str(address) == urlsplit(self.public_url).hostname


def _lan_address() -> str:
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Home and event routers hand out 192.168 addresses; 172 is mostly containers' own.
    return min(usable, key=lambda text: (not text.startswith("192.168."), text.startswith("172.")), default="127.0.0.1")
