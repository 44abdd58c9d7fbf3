"""The stand-in as a test holds it. The package's docstring is its manual."""

import asyncio
import threading

from aiohttp import web

from tests.discord.stand_in import waiting
from tests.discord.stand_in.failures import Failures
from tests.discord.stand_in.gateway import INVALID_SESSION, RECONNECT, Gateway
from tests.discord.stand_in.person import Person
from tests.discord.stand_in.rest import PREFIX, rest_routes
from tests.discord.stand_in.state import Bot, State, Webhook


class StandIn:
    def __init__(self):
        self.state = State()
        self.clock, self.received, self.breaches = self.state.clock, self.state.received, self.state.breaches
        self.failures, self.gateway = Failures(self.clock), Gateway(self.state)
        self.webhook, self.bot = self.add_webhook(self.state.channel), self.add_bot()

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="Discord's stand-in", daemon=True)
        self._thread.start()
        host, port = self._run(self._listen())
        self.url, self.state.gateway_url = f"http://{host}:{port}{PREFIX}", f"ws://{host}:{port}/gateway"
        return self

    def __exit__(self, *error):
        self.go_offline()
        self.failures.clear()
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert not self.breaches, "\n".join(self.breaches)

    async def _listen(self):
        app = web.Application()
        app.add_routes([web.get("/gateway", self.gateway.handle), *rest_routes(self.state, self.failures)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self._runner.addresses[0]

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(waiting.PATIENCE)

    def add_webhook(self, channel=None):
        """In a new channel, unless one is given."""
        webhook = Webhook(self.state.new_id(), "Paravent", channel or self.state.new_id())
        self.state.webhooks[webhook.id] = webhook
        return webhook

    def add_bot(self):
        bot = Bot(self.state.new_id(), "paravent")
        bot.new_token()
        self.state.bots[bot.id] = bot
        return bot

    def person(self, name, *, locale="fr", bot=None):
        person = Person(self.state.new_id(), name, locale, discord=self, bot=bot or self.bot)
        self.state.users[person.id] = person
        return person

    def posts(self, webhook=None):
        """What everyone sees in the webhook's channel."""
        channel = (webhook or self.webhook).channel
        return [each for each in self.state.kept() if each.channel == channel and not each.only_for]

    def until(self, condition, what="the condition"):
        """A breach ends the wait, since what is awaited would never come."""
        found = waiting.until(lambda: condition() or self.breaches, what)
        assert not self.breaches, "\n".join(self.breaches)
        return found

    def deliver(self, interaction):
        """Each session hears of it, so two processes that run one bot both answer."""
        self.state.interactions[interaction.token] = interaction
        for session in list(interaction.bot.sessions):
            self._run(session.dispatch("INTERACTION_CREATE", interaction.as_json()))

    def go_offline(self):
        """It keeps its port, which another program could otherwise take, and drops each connection."""

        async def drop(connection):
            connection.drop()

        self.state.offline = True
        self._for_each_connection(drop)

    def come_back(self):
        self.state.offline = False

    def reset_token(self, bot=None):
        bot = bot or self.bot
        bot.new_token()
        for connection in [session.connection for session in bot.sessions if session.connection]:
            self._run(connection.close(4004))
        bot.sessions.clear()

    def close_gateway(self, code):
        self._for_each_connection(lambda connection: connection.close(code))

    def ask_to_reconnect(self):
        self._for_each_connection(lambda connection: connection.send({"op": RECONNECT}))

    def invalidate_sessions(self):
        for bot in self.state.bots.values():
            bot.sessions.clear()
        self._for_each_connection(lambda connection: connection.send({"op": INVALID_SESSION, "d": False}))

    def _for_each_connection(self, act):
        for connection in list(self.gateway.connections):
            self._run(act(connection))
