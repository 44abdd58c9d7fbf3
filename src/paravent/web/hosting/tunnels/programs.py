"""The tunnels that we know: where each is installed, how it is started, and what its lines mean."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

Phase = Literal["off", "starting", "awaiting-approval", "open", "reconnecting", "failed", "lost"]


@dataclass(frozen=True)
class Progress:
    phase: Phase = "off"
    address: str = ""  # announced, perhaps before it works
    trouble: str = ""  # a key of the catalogue
    link: str = ""  # to the page of the tunnel's makers where the trouble is mended


@dataclass(frozen=True)
class Program:
    name: str
    title: str
    about: str  # a key of the catalogue
    download: str
    lasts: bool  # whether its address is the same at each start
    visitor_header: str  # the one that it writes itself, whatever the visitor sent
    arguments: tuple[str, ...]  # the address to forward to comes after them
    troubles: Mapping[str, str]  # by a pattern of its lines
    follow: Callable[[Progress, str], Progress]

    @property
    def path(self) -> str | None:
        file = f"{self.name}.exe" if sys.platform == "win32" else self.name
        # A relative folder would run whatever lies where the server was started.
        folders = filter(Path.is_absolute, map(Path, [*os.get_exec_path(), *usual_folders(self.name)]))
        return next(filter(None, (shutil.which(str(folder / file)) for folder in folders)), None)

    def read(self, progress: Progress, line: str) -> Progress:
        trouble = next((name for pattern, name in self.troubles.items() if re.search(pattern, line)), progress.trouble)
        return self.follow(replace(progress, trouble=trouble), line)


def usual_folders(name: str) -> list[str]:
    """An installer may leave PATH alone, and a server that is already running would not see it change."""
    if sys.platform == "win32":
        roots = (os.environ.get(each, "") for each in ("ProgramFiles", "ProgramFiles(x86)"))
        return [*(rf"{root}\{name}" for root in roots), os.path.expandvars(r"%LOCALAPPDATA%\Microsoft\WinGet\Links")]
    if sys.platform == "darwin":
        return ["/opt/homebrew/bin", "/usr/local/bin", f"/Applications/{name.title()}.app/Contents/MacOS"]
    return ["/usr/local/bin", "/usr/bin", "/snap/bin"]


def environment() -> dict[str, str]:
    """cloudflared takes each of its options from a TUNNEL_ variable too. Tailscale's Mac app would open its window."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("TUNNEL_", "PARAVENT_"))}
    kept.pop("DATABASE_URL", None)
    return kept | {"TAILSCALE_BE_CLI": "1"}


def _follow_cloudflared(progress: Progress, line: str) -> Progress:
    # The address comes in a box. Its errors name api.trycloudflare.com, which is not one.
    if not progress.address and (boxed := re.search(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|", line)):
        return replace(progress, address=boxed[1])
    if progress.address and "INF Registered tunnel connection" in line:
        return Progress("open", progress.address)
    if progress.phase == "open" and "INF Retrying connection" in line:
        return replace(progress, phase="reconnecting")
    return progress


def _follow_tailscale(progress: Progress, line: str) -> Progress:
    if address := re.fullmatch(r"(https://[a-z0-9.-]+\.ts\.net)/?", line):
        return Progress("open", address[1])
    if link := re.search(r"https://([a-z]+\.)?tailscale\.com/\S*[^\s.]", line):
        if link[0] == line and progress.phase == "starting":  # it then waits for that page's button, or ends
            return Progress("awaiting-approval", trouble="page.remote.trouble.funnel-off", link=line)
        return replace(progress, link=link[0])
    return progress


CLOUDFLARED = Program(
    name="cloudflared",
    title="Cloudflare",
    about="page.remote.about.cloudflared",
    download="https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/",
    lasts=False,
    visitor_header="cf-connecting-ip",
    arguments=(
        "tunnel",
        *("--config", os.devnull),  # the rules of an existing file would prevail, and publish other services
        "--no-autoupdate",  # an update starts another process, under another address
        *("--protocol", "auto"),  # a quick tunnel otherwise insists on UDP
        *("--metrics", "127.0.0.1:0"),
        *("--grace-period", "0s"),
        "--url",
    ),
    troubles={
        "429 Too Many Requests": "page.remote.trouble.too-many",
        "failed to request quick Tunnel": "page.remote.trouble.no-network",
        "(?i)failed to dial|unable to establish connection|error looking up Cloudflare": "page.remote.trouble.blocked",
    },
    follow=_follow_cloudflared,
)

TAILSCALE = Program(
    name="tailscale",
    title="Tailscale",
    about="page.remote.about.tailscale",
    download="https://tailscale.com/download",
    lasts=True,
    visitor_header="x-forwarded-for",
    arguments=("funnel",),  # without --bg, its service forgets the funnel as soon as the command ends
    troubles={
        "^Logged out|not yet approved": "page.remote.trouble.logged-out",
        "^Tailscale is stopped|(?i:failed to connect to local tailscale)": "page.remote.trouble.not-running",
        "Funnel not available|not allowed for funnel": "page.remote.trouble.funnel-off",
        "Access denied": "page.remote.trouble.denied",
        "already exists": "page.remote.trouble.in-use",
    },
    follow=_follow_tailscale,
)

PROGRAMS = {program.name: program for program in (CLOUDFLARED, TAILSCALE)}
