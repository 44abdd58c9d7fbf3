"""Tells a PDF by its content, since a name and a declared type say nothing sure."""

_PADDING = b"\xef\xbb\xbf\0\t\r\n "
_LAST_LINES = 1_024  # bytes, in which a PDF's readers look for its end


def is_pdf(data: bytes) -> bool:
    return data[:64].lstrip(_PADDING).startswith(b"%PDF-")


def is_whole_pdf(data: bytes) -> bool:
    return b"%%EOF" in data.rstrip(_PADDING)[-_LAST_LINES:]
