"""Plays `cloudflared` or `tailscale`, as their sources of August 2026 say that they behave. It opens no socket.

It is run as `stand_in.py FOLDER NAME ARGUMENTS…`. It takes its case from FOLDER/case, notes its start in FOLDER/starts,
and goes past each `_wait_for` once the test has made that file.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

folder, name, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
case = (folder / "case").read_text()


def _wait_for(file):
    while not (folder / file).exists():
        time.sleep(0.01)


def _log(level, text):
    print(f"2027-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


def cloudflared():
    _log("INF", "Subject to the terms of use (https://www.cloudflare.com/website-terms/)")
    _log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if case == "no-network":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host')
    if case == "429":
        _log("ERR", 'Error unmarshaling QuickTunnel response: error code: 1015 status_code="429 Too Many Requests"')
        sys.exit("failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value")
    if case == "config" and "--config" not in arguments:
        sys.exit("the rules of ~/.cloudflared/config.yml would be served instead of --url")
    for row in ("Your quick Tunnel has been created!", "https://dice-and-maps.trycloudflare.com"):
        _log("INF", f"|  {row:<60}  |")
    if case == "blocked":
        _log("ERR", 'Failed to dial a quic connection error="timeout: no recent network activity" connIndex=0')
        _log("INF", "Retrying connection in up to 2s connIndex=0")
        _wait_for("die")
    if case == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _log("INF", "Registered tunnel connection connIndex=0 location=cdg01 protocol=quic")
    if case == "update" and "--no-autoupdate" not in arguments:
        _log("INF", "cloudflared has been updated")
        sys.exit(11)
    if case == "drops":
        _wait_for("drop")
        _log("INF", "Retrying connection in up to 1s connIndex=0")
        _wait_for("return")
        _log("INF", "Registered tunnel connection connIndex=0 location=cdg01 protocol=quic")


_TAILSCALE_ERRORS = {
    "logged-out": "Logged out.\nLog in at: https://login.tailscale.com/a/1f2e3d",
    "stopped": "Tailscale is stopped.",
    "no-service": "getting client status: failed to connect to local Tailscale service; is Tailscale running?",
    "no-https": "Funnel not available; HTTPS must be enabled. See https://tailscale.com/s/https.",
    "denied": "sending serve config: Access denied: serve config denied",
    "in-use": "sending serve config: updating config: listener already exists for port 443",
}


def tailscale():
    if case in _TAILSCALE_ERRORS:
        sys.exit(_TAILSCALE_ERRORS[case])
    if case in ("approval", "not-admin"):
        print("\nFunnel is not enabled.\n\n         https://login.tailscale.com/f/funnel?node=n1\n", flush=True)
        if case == "not-admin":
            sys.exit(0)
        _wait_for("approve")
        print("Success.")
    print("Available on the internet:\n\nhttps://laptop.tail1234.ts.net/")
    print(f"|-- proxy {arguments[-1]}\n\nPress Ctrl+C to exit.", flush=True)


with (folder / "starts").open("a") as starts:
    print(json.dumps({"pid": os.getpid(), "arguments": arguments, "variables": list(os.environ)}), file=starts)
{"cloudflared": cloudflared, "tailscale": tailscale}[name]()
_wait_for("die")
sys.exit(1)
