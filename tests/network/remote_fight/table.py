"""A real server beside the stand-in, with the people who use its pages."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from http.cookiejar import Cookie
from urllib.error import HTTPError

from paravent.store.database.data_folder import DATABASE
from tests.browser.forked import ForkedServer
from tests.servers.browsing import Browser

PUBLIC_URL = "http://table.example.org"  # only ever written in links


class Seated(Browser):
    def __init__(self, table, name):
        super().__init__(table.server)
        self._table, self.home = table, f"/c/{table.campaign}/"
        for key, value in table.cookies[name].items():
            cookie = 0, key, value, None, False, "127.0.0.1", False, False, "/", True, False, None, True, None, None, {}
            self.cookies.set_cookie(Cookie(*cookie))

    def act(self, do, /, dice=None, **fields):
        """Characters are given by name. Gives the entry's id."""
        named = {key: self._table.id_of(value) for key, value in fields.items() if key != "text"}
        try:
            return self.send(f"/api/campaigns/{self._table.campaign}/actions/{do}", fields=fields | named, dice=dice)[
                "id"
            ]
        except HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    def read(self, path):
        return json.loads(self.open(f"/api/campaigns/{self._table.campaign}/{path}"))

    def code_for_discord(self):
        return re.search(r'id="discord-code"[^>]*>([^<]+)', self.submit(f"{self.home}discord/me", change="code"))[1]


class Table:
    def __init__(self, seeded, folder, discord):
        template, made = seeded
        self.campaign, self.ids, self.cookies = made["campaign"], made["ids"], made["cookies"]
        self.discord, self.server = discord, ForkedServer(shutil.copytree(template, folder))
        self.server.environment = {"PARAVENT_DISCORD_API": discord.url}
        self.server.constants = {
            # Or a busy machine would defer an answer in one twin alone.
            "paravent.discord.bot.interactions:DEFER_SECONDS": 60,
            "paravent.discord.delivery:FIRST_PAUSE": 0.01,
        }

    def __enter__(self):
        self.start()
        self.gm, self.bruno = Seated(self, "MJ"), Seated(self, "Bruno")
        return self

    def __exit__(self, *error):
        self.server.stop()
        assert self.server.log.read_text() == ""

    def start(self):
        self.server.start("--public-url", PUBLIC_URL)
        self.server.url = f"http://127.0.0.1:{self.server.port}"

    def id_of(self, name):
        if isinstance(name, list):
            return list(map(self.id_of, name))
        return self.ids.get(name, name) if isinstance(name, str) else name

    def load_dice(self, *faces):
        file = self.server.dice
        assert not file.exists() or not file.read_text(), "some of the last dice were not rolled"
        file.write_text(" ".join(map(str, faces)))

    def settle(self, *, channel=True):
        """Until Discord has been told everything, or all that is private."""

        def waiting():
            return [to for (to,) in self._rows('SELECT "to" FROM store_outboxitem') if to or channel]

        self.discord.until(lambda: not waiting(), "an empty outbox")

    def entries(self):
        return [id for (id,) in self._rows("SELECT id FROM store_storedentry ORDER BY number")]

    def is_public(self, entry):
        try:
            return bool(Browser(self.server).open(f"/p/{entry}"))
        except HTTPError as error:
            if error.code != 404:
                raise
            return False

    def _rows(self, query):
        with closing(sqlite3.connect(self.server.folder / DATABASE, timeout=30)) as database:
            return database.execute(query).fetchall()
