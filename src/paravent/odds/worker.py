"""The other process, in which heavy odds run. It reads pickled calls, and writes back what each one yields."""

import os
import pickle
import sys
from contextlib import suppress

from paravent.text.message import Refusal

MEMORY = 2**30  # bytes of address space


def _stay_small() -> None:
    """Elsewhere, only the budgets of the work itself bound its memory."""
    if sys.platform != "win32":
        import resource

        os.nice(10)  # any lower, and a busy machine would never let it answer
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def _send(kind: str, content: object = None) -> None:
    pickle.dump((kind, content), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def serve() -> None:
    _stay_small()
    while True:
        work = pickle.load(sys.stdin.buffer)
        try:
            for result in work():
                _send("result", result)
        except Refusal as refusal:
            _send("refused", refusal.message)
        else:
            _send("done")


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has gone
        serve()
