"""What `pieces.js` does in a browser, for the tests and the benchmarks."""

import json

from django.utils.http import int_to_base36

from paravent.web.server.pieces import CONTENT_TYPE, HEADER, cut, fingerprint

PRIME = 2**40 - 87
MOST_NAMED = 440


class Holding:
    def __init__(self, text):
        pieces = list(dict.fromkeys(cut(text)))
        longest = set(sorted(pieces, key=len, reverse=True)[:MOST_NAMED])
        self.pieces = [piece for piece in pieces if piece in longest]
        numbers = [PRIME, *(fingerprint(piece, PRIME) for piece in self.pieces)]
        self.headers = {HEADER: " ".join(map(int_to_base36, numbers))}

    def whole(self, reply):
        assert reply["Content-Type"] == CONTENT_TYPE
        steps = json.loads(reply.content)
        return b"".join(s.encode() if isinstance(s, str) else b"".join(self.pieces[slice(*s)]) for s in steps)


def sent_in(content):
    """The pieces that a reply spells out."""
    return [step for step in json.loads(content) if isinstance(step, str)]
