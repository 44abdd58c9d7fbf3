"""Files that a user names, and the operating system's errors, which it words in English."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paravent.text.message import Message, Refusal, Value

_KEYS = {
    errno.ENOENT: "cause.missing",
    errno.EISDIR: "cause.folder",
    errno.ENOTDIR: "cause.not-folder",
    errno.EEXIST: "cause.not-folder",
    errno.EACCES: "cause.forbidden",
    errno.EROFS: "cause.read-only",
    errno.ENOSPC: "cause.full",
    errno.EADDRINUSE: "cause.port-taken",
}


def cause_of(error: Exception) -> Value:
    key = _KEYS.get(getattr(error, "errno", 0))
    return Message(key) if key else getattr(error, "strerror", "") or str(error)


@contextmanager
def refusing(key: str, /, **values: Value) -> Iterator[None]:
    """Turns an error of the operating system into this refusal, with its `cause`."""
    try:
        yield
    except OSError as error:
        raise Refusal(key, **values, cause=cause_of(error)) from None


def read_up_to(path: Path, size: int) -> bytes:
    """One byte more if there is one, which tells that the file is too large without reading the rest."""
    with refusing("scenario.unreadable", file=str(path)), path.open("rb") as file:
        return file.read(size + 1)
