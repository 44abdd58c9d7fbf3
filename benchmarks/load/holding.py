"""What pieces.js does: name the pieces of the text that a page holds, and make the reply whole again."""

import json
import re
import secrets
from itertools import pairwise, product
from pathlib import Path

SCRIPT = (Path(__file__).parents[2] / "src/paravent/web/static/paravent/pieces.js").read_text()
STARTS = re.compile(re.search("const STARTS = /(.+)/g;", SCRIPT)[1].encode())
MOST_NAMED = int(re.search(r"const MOST_NAMED = (\d+)", SCRIPT)[1])
TWO_DIGITS = ["".join(pair) for pair in product("0123456789abcdefghijklmnopqrstuvwxyz", repeat=2)]


def new_prime():
    """Each page draws its own. Fermat's test is enough here."""
    odd = 2**39 + 2 * secrets.randbits(37) + 1
    while pow(2, odd - 1, odd) != 1:
        odd += 2
    return odd


def base36(number):
    high, low = divmod(number, 36**4)
    digits = TWO_DIGITS[high // 1296] + TWO_DIGITS[high % 1296] + TWO_DIGITS[low // 1296] + TWO_DIGITS[low % 1296]
    return digits.lstrip("0") or "0"


class Holding:
    def __init__(self, text, prime):
        edges = [0, *[found.start() for found in STARTS.finditer(text)], len(text)]
        pieces = dict.fromkeys([text[start:end] for start, end in pairwise(edges) if start < end])
        longest = set(sorted(pieces, key=len, reverse=True)[:MOST_NAMED])
        self._pieces = [piece for piece in pieces if piece in longest]
        numbers = [prime, *[int.from_bytes(piece) % prime for piece in self._pieces]]
        self.headers = {"Pieces-Held": " ".join(map(base36, numbers))}

    def whole(self, reply):
        if "pieces" not in reply.headers["content-type"]:
            return reply.content
        steps = json.loads(reply.content)
        return b"".join([s.encode() if isinstance(s, str) else b"".join(self._pieces[slice(*s)]) for s in steps])
