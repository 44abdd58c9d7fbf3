"""The server's CPU for one action in a fight with six seats, beside 3363d2d's: see docs/benchmarks.md."""

import argparse
import asyncio
import json
import re
import shutil
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import Browser, Failure
from servers import serving
from sites import TODAY, earlier
from table_page import EarlierPage, Page, tags

GAMES = ("epsilon", "gumshoe", "cyber")
TARGET = 1 / 3
SILENCE = 5  # seconds


class Fight:
    def __init__(self, server, kind, seed):
        self.server, self.kind, self.seed = server, kind, seed
        self.address, self.cast = f"/c/{seed['campaign']}/", seed["cast"]
        self.pages, self.seconds, self.actions = {}, 0, 0

    async def seat_everyone(self):
        self.gm = self.pages["MJ"] = await self._page("/login", self.seed["login"], on_laptop=True)
        for name, code in self.seed["codes"].items():
            self.pages[name] = await self._page(f"/join/{code}", {}, on_laptop=False)

    async def _page(self, door, fields, *, on_laptop):
        browser = Browser(self.server.port)
        token = tags((await browser.ask(door)).content.decode(), "csrfmiddlewaretoken")[0]["value"]
        await browser.ask(door, fields | {"csrfmiddlewaretoken": token})
        page = self.kind(browser, self.address, on_laptop=on_laptop)
        await page.open()
        return page

    def leave(self):
        for page in self.pages.values():
            page.stream.cancel()
            page.browser.close()

    @property
    def whose_turn(self):
        """None once the fight is over."""
        row = self.gm.texts["stage"].partition('aria-current="step')[2]
        return next(iter(re.findall(f"\\b({'|'.join(self.cast)})\\b", row)), None)

    async def play_turn(self, number):
        """An attack, the answers that it calls for, and the end of the turn where that takes a tap."""
        name = self.whose_turn
        actor, page = self.cast[name], self.pages.get(name, self.gm)
        foes = [each["id"] for each in self.cast.values() if each["npc"] != actor["npc"]]
        blow = {"actor": actor["id"], "target": foes[number % len(foes)]}
        await page.choose(**blow)
        await page.wait_for_odds()
        try:
            await self.act(page, f"{self.address}do/attack", blow | {"weapon": actor["weapon"]})
        except Failure as failure:
            if not str(failure).startswith("422"):  # the rules refuse, as for an empty gun, and nothing is counted
                raise
        while replies := [
            (each, tag)
            for each in self._players_first()
            for tag in tags(each.texts["waiting"], 'hx-post="[^"]*/answer/')
        ]:
            asked, button = replies[0]
            await self.act(asked, button["hx-post"], json.loads(button["hx-vals"]))
        if self.whose_turn == name:
            await self.act(page, f"{self.address}do/end_turn", {"actor": actor["id"]})

    def _players_first(self):
        return reversed(self.pages.values())

    async def act(self, sender, address, fields):
        async def follow(page):
            with suppress(TimeoutError):  # a seat that reads nothing of the entry is not woken
                await asyncio.wait_for(page.woken.wait(), SILENCE)
            if page is sender or page.woken.is_set():
                await page.redraw()
            await page.wait_for_odds()

        for page in self.pages.values():
            page.woken.clear()
        before = self.server.processor_time()
        async with asyncio.timeout(60):
            await sender.send(address, fields)
            await asyncio.gather(*map(follow, self.pages.values()))
        self.seconds += self.server.processor_time() - before
        self.actions += 1


async def cost_of_an_action(fights, rounds):
    """The versions take turns, so that a busy moment slows both. The first round warms them up."""
    turns = len(fights[0].cast)
    for fight in fights:
        await fight.seat_everyone()
    for number in range((1 + rounds) * turns):
        if not all(fight.whose_turn for fight in fights):
            break
        for fight in fights:
            if number == turns:
                fight.seconds = fight.actions = 0
            await fight.play_turn(number)
    for fight in fights:
        fight.leave()
    return [fight.seconds / fight.actions for fight in fights]


@asynccontextmanager
async def served(version, seed, folder):
    shutil.copytree(seed, folder)
    async with serving(version.python.with_name("paravent"), "serve", "--data", folder, "--port") as server:
        yield server


async def measure(workshop, games, rounds):
    rival, seed = earlier(workshop), workshop / "seed"
    seed.mkdir()
    subprocess.run([rival.python, Path(__file__).with_name("tabletop_seed.py"), seed], check=True)
    seeds, found = json.loads((seed / "fights.json").read_text()), {}
    async with served(TODAY, seed, workshop / "ours") as ours, served(rival, seed, workshop / "theirs") as theirs:
        for game in games:
            found[game] = await cost_of_an_action(
                [Fight(ours, Page, seeds[game]), Fight(theirs, EarlierPage, seeds[game])], rounds
            )
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 5), help="after the first, which warms up")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as workshop:
        found = asyncio.run(measure(Path(workshop), options.game or GAMES, options.rounds))
    if options.json:
        print(json.dumps(found))
        return
    for game, (ours, theirs) in found.items():
        figures = f"{1000 * ours:5.0f} ms / {1000 * theirs:.0f} ms = {ours / theirs:.2f}"
        print(f"{game:10}{figures}, at most {TARGET:.2f}", "ok" if ours <= TARGET * theirs else "MISSED")


if __name__ == "__main__":
    main()
