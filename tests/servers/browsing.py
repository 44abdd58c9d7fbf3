"""A browser with no scripts, for a real server."""

import json
import re
from http.cookiejar import CookieJar
from secrets import token_hex
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


class Browser:
    def __init__(self, server):
        self.url, self.cookies = server.url, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def open(self, path, body="", headers=None):
        with self._opener.open(Request(self.url + path, body.encode() or None, headers or {}), timeout=60) as answer:
            return answer.read().decode()

    def submit(self, path, /, **fields):
        token = re.search(r'data-csrf="([^"]+)"', self.open(path))[1]
        return self.open(path, urlencode(fields | {"csrfmiddlewaretoken": token, "once": token_hex(8)}))

    def send(self, path, /, **body):
        headers = {"Content-Type": "application/json", "Idempotency-Key": token_hex()}
        return json.loads(self.open(path, json.dumps(body), headers))
