"""The operating system's errors, which it words in English."""

import errno

from paravent.text.message import Message, Value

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
