"""What stands for a character without a picture. It comes from the name alone, which is in plain sight."""

from zlib import crc32

from paravent.text.matching import fold

HUES = 16  # portraits.css has a class for each
_STEP = 7  # from one number to the next, so that a squad goes through every hue and no two neighbours are alike


def _words_and_number(name: str) -> tuple[list[str], str]:
    words = "".join(each for each in name.replace("-", " ") if each.isalnum() or each.isspace()).split()
    return (words[:-1], words[-1]) if len(words) > 1 and words[-1].isdecimal() else (words, "")


def initials(name: str) -> str:
    """Léna Morel gives LM, Ada gives Ad, and Garde 2 gives G2."""
    words, number = _words_and_number(name)
    if not words:
        return name[:1]
    first, *others = words
    if number:
        return first[0].title() + number[-2:]
    return first[0].title() + (others[-1][0].title() if others else first[1:2])


def hue(name: str) -> int:
    words, number = _words_and_number(name)
    return (crc32(fold(" ".join(words)).encode()) + _STEP * int(number or 1)) % HUES
