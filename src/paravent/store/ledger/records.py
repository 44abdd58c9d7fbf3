"""A line of an export, and its limits. The journal takes no entry past them, so that every export can be read."""

import json

from paravent.engine.model.base import Data
from paravent.text.message import Refusal

MOST_BYTES = 64_000_000
MOST_VALUES = 2_000_000
_CHUNK = 1_000_000


def line_of(record: Data) -> bytes:
    return json.dumps(record, ensure_ascii=False).encode() + b"\n"


def entry_record(version: int, entry: str, changes: str) -> Data:
    return {"is": "entry", "version": version, "entry": json.loads(entry), "changes": json.loads(changes)}


def fits(line: bytes) -> bool:
    """Tells without parsing it, which takes many times its size in memory."""
    return len(line) <= MOST_BYTES and (len(line) <= MOST_VALUES or _values_in(line) <= MOST_VALUES)


def require_exportable(version: int, entry: str, changes: str) -> None:
    # In a line, a character of the stored text takes four bytes at most.
    may_be_long = 4 * (len(entry) + len(changes)) + 100 > min(MOST_BYTES, MOST_VALUES)
    if may_be_long and not fits(line_of(entry_record(version, entry, changes))):
        raise Refusal("engine.too-many-steps")


def _values_in(line: bytes) -> int:
    """Each value follows an opening bracket or a comma, outside any text."""
    bare, values, in_text = line.replace(b"\\\\", b"").replace(b'\\"', b""), 0, 0
    for start in range(0, len(bare), _CHUNK):
        pieces = bare[start : start + _CHUNK].split(b'"')
        signs = b"".join(pieces[in_text::2])
        values += sum(map(signs.count, (b",", b"[", b"{")))
        in_text = (in_text + len(pieces) - 1) % 2
        if values > MOST_VALUES:
            break
    return values
