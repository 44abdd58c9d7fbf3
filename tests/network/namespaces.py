"""Machines on a network of their own, made of Linux's network namespaces. None has a way to the real one."""

import ctypes
import shlex
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_hex

import pytest

from tests.network.set_ups import program, until

_CLONE_NEWNET = 0x40000000


def _ip(*arguments):
    return subprocess.run([program("ip"), *arguments], check=True, capture_output=True, text=True).stdout


class Machine:
    def __init__(self, address, folder):
        self.address, self.name, self._folder = address, f"paravent-{token_hex(6)}", folder

    def ip(self, command):
        return _ip("-netns", self.name, *command.split())

    def move_here(self):
        """Moves the calling process. `os.setns` needs Python 3.12."""
        with Path("/var/run/netns", self.name).open() as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0

    def launcher(self, path):
        """A program that becomes this one, on this machine."""
        script = self._folder / f"{self.name}-{token_hex(4)}"
        command = shlex.join([program("ip"), "netns", "exec", self.name, path])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o700)
        return script


@contextmanager
def wired(one, other):
    with ExitStack() as stack:
        try:
            for machine in (one, other):
                _ip("netns", "add", machine.name)
                stack.callback(_ip, "netns", "delete", machine.name)
            one.ip(f"link add wire type veth peer name wire netns {other.name}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"needs the right to make network namespaces, as root has: {error.stderr.strip()}")
        for machine in (one, other):
            # An IPv6 address would come a second later, and Chromium drops its requests when the network changes.
            machine.ip("link set wire addrgenmode none")
            machine.ip(f"address add {machine.address}/24 dev wire")
            machine.ip("link set wire up")
            machine.ip("link set lo up")
        until(lambda: all("state UP" in machine.ip("link show wire") for machine in (one, other)))
        yield one, other
