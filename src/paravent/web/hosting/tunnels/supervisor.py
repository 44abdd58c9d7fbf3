"""A script that runs the command in its arguments, and ends it once its own standard input closes.

The server holds the other end of that input, and every system closes it when the server dies, even by a kill.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading

_SECONDS_TO_END = 2
_PR_SET_PDEATHSIG = 1


def _die_with_parent() -> None:
    """For when this script is killed together with the server."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _end_with_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    child.terminate()
    try:
        child.wait(_SECONDS_TO_END)
    except subprocess.TimeoutExpired:
        child.kill()


def _supervise(command: list[str]) -> None:
    try:
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, preexec_fn=_die_with_parent if sys.platform == "linux" else None
        )
    except OSError as error:
        sys.exit(str(error))
    threading.Thread(target=_end_with_input, args=[child], daemon=True).start()
    child.wait()


if __name__ == "__main__":
    _supervise(sys.argv[1:])
