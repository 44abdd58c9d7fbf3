"""One connection for each token, however many campaigns share it.

hikari resumes a connection that drops. Discord resets the token of a bot that logs in 1,000 times in a day, so a new
login is never left to it for long.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import hikari
from hikari.impl import CacheSettings

from paravent.discord.bot.interactions import respond
from paravent.discord.bot.registration import register
from paravent.discord.job import Services, api_url
from paravent.discord.worker import Worker
from paravent.store.discord import setup
from paravent.store.discord.credentials import BotToken

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 120.0  # seconds before another connection, which double while each is short
CHECK_SECONDS = 3.0
_STEADY_SECONDS = 600
_CLOSE_SECONDS = 2
_LOGINS_KEPT = 100  # of the day's, never spent
_MOST_LOGINS = 5  # on one connection
_REFUSALS = (4004, 4010, 4011, 4012, 4013, 4014)  # the codes after which Discord says not to come back

_closing: set[asyncio.Task[None]] = set()


@dataclass(frozen=True)
class Gateway:
    bot: BotToken

    async def run(self, services: Services) -> None:
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            try:
                if await self._prepare(services):
                    await _Connection(self.bot, services.worker).run()
            except (hikari.HikariError, aiohttp.ClientError, OSError, RuntimeError) as error:
                if _is_refusal(error):
                    await services.worker.run(_note, self.bot, "refused")
                    return
            await services.worker.run(_note, self.bot, "unreachable")
            pause = FIRST_PAUSE if time.monotonic() - began > _STEADY_SECONDS else pause
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _prepare(self, services: Services) -> bool:
        """Whether it may log in. A wrong token is found out here, at no cost."""
        async with services.rest.acquire(self.bot.token, hikari.TokenType.BOT) as rest:
            if (await rest.fetch_gateway_bot_info()).session_start_limit.remaining <= _LOGINS_KEPT:
                return False
            await register(rest, int(self.bot.id))
        return True


def _is_refusal(error: Exception) -> bool:
    is_final = isinstance(error, hikari.GatewayServerClosedConnectionError) and error.code in _REFUSALS
    return is_final or isinstance(error, hikari.UnauthorizedError)


def _note(bot: BotToken, state: setup.State, name: str = "") -> None:
    for each in setup.served_by(bot.token):
        setup.note_bot(each.campaign, bot, state, name)


class _Connection:
    def __init__(self, bot: BotToken, worker: Worker) -> None:
        self._bot, self._worker = bot, worker
        self._logins, self._name, self._is_connected = 0, "", False
        self._app = hikari.GatewayBot(
            bot.token,
            intents=hikari.Intents.NONE,
            cache_settings=CacheSettings(components=hikari.api.CacheComponents.NONE),
            auto_chunk_members=False,
            rest_url=api_url(),
            banner=None,
            logs=None,
            suppress_optimization_warning=True,
        )
        self._app.subscribe(hikari.InteractionCreateEvent, self._on_interaction)
        self._app.subscribe(hikari.ShardStateEvent, self._on_state)

    async def run(self) -> None:
        starting = asyncio.create_task(self._app.start(check_for_updates=False))
        running = asyncio.create_task(self._until_closed(starting))
        try:
            while self._logins <= _MOST_LOGINS:
                if (await asyncio.wait([running], timeout=CHECK_SECONDS))[0]:
                    return running.result()
                await self._tell()  # a campaign may just have pasted the same token
        finally:
            self._app.unsubscribe(hikari.InteractionCreateEvent, self._on_interaction)
            self._app.unsubscribe(hikari.ShardStateEvent, self._on_state)
            running.cancel()
            _closing.add(closing := asyncio.create_task(self._close(starting)))
            closing.add_done_callback(_closing.discard)
            await asyncio.wait([closing], timeout=_CLOSE_SECONDS)

    async def _until_closed(self, starting: asyncio.Task[None]) -> None:
        await asyncio.shield(starting)
        await self._app.join()

    async def _close(self, starting: asyncio.Task[None]) -> None:
        """Cancelled while it starts, hikari would go on connecting with nothing left to stop it."""
        try:
            await asyncio.gather(starting, return_exceptions=True)
        finally:
            with suppress(hikari.HikariError):
                await self._app.close()

    async def _on_interaction(self, event: hikari.InteractionCreateEvent) -> None:
        await respond(event.interaction, self._bot.token, self._worker)

    async def _on_state(self, event: hikari.ShardStateEvent) -> None:
        if isinstance(event, hikari.ShardReadyEvent):
            self._logins, self._name = self._logins + 1, event.my_user.username
        self._is_connected = not isinstance(event, hikari.ShardDisconnectedEvent)
        await self._tell()

    async def _tell(self) -> None:
        await self._worker.run(_note, self._bot, "connected" if self._is_connected else "unreachable", self._name)
