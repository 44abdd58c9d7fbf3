"""A game master who tells an Epsilon demo on a real server, with no browser."""

import json
import re

from tests.browser.table import PASSWORD
from tests.servers.browsing import Browser


class Narrator:
    def __init__(self, server):
        self.browser = Browser(server)
        self.browser.submit("/login", username="EVENTS", password=PASSWORD)
        campaigns = json.loads(self.browser.open("/api/campaigns"))
        self.campaign = next(each["id"] for each in campaigns if each["system"] == "epsilon")

    def connect(self, webhook):
        self.browser.submit(f"/c/{self.campaign}/discord", change="webhook", webhook=webhook.url)

    def say(self, *numbers):
        for number in numbers:
            self.browser.send(f"/api/campaigns/{self.campaign}/actions/say", fields={"text": f"n{number}"})

    def status(self):
        return self.browser.open(f"/c/{self.campaign}/discord/status")


def numbers_in(discord):
    return [int(found[1]) for each in discord.posts() if (found := re.search(r"\*n(\d+)\*", each.content))]
