"""Files that a user names."""

from pathlib import Path

from paravent.text.causes import cause_of
from paravent.text.message import Refusal


def read_up_to(path: Path, size: int) -> bytes:
    """One byte more if there is one, which tells that the file is too large without reading the rest."""
    try:
        with path.open("rb") as file:
            return file.read(size + 1)
    except OSError as error:
        raise Refusal("scenario.unreadable", file=str(path), cause=cause_of(error)) from None
