"""The WebSocket through which a bot identifies, beats, resumes and hears of interactions."""

import asyncio
import json
import secrets
import zlib
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 3, 6, 7, 9, 10, 11
LOGINS_A_DAY = 1000
_LARGEST_PAYLOAD = 4096
_KNOWN_INTENTS = (1 << 17) - 1 | 1 << 20 | 1 << 21 | 1 << 24 | 1 << 25
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15  # members, presences and the content of messages
_SECONDS_OF_GRACE = 30  # for a late heartbeat, since the machine may be busy


class Closing(Exception):
    def __init__(self, code, breach=""):
        self.code, self.breach = code, breach


class Session:
    """It outlives its connection, and keeps its events for whoever resumes it."""

    def __init__(self, bot):
        self.id, self.bot, self.events, self.connection = secrets.token_hex(16), bot, [], None

    async def dispatch(self, name, data):
        self.events.append(event := {"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        if self.connection:
            await self.connection.send(event)


class Gateway:
    heartbeat_seconds = 41.25
    acknowledges = True

    def __init__(self, state):
        self.state, self.connections = state, set()

    async def handle(self, http):
        if self.state.offline:
            http.transport.abort()
            return web.Response()
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(http)
        self.connections.add(connection := Connection(self, socket, http))
        try:
            await connection.serve()
        except Closing as closing:
            if closing.breach:
                self.state.breaches.append(f"the gateway closed with {closing.code}: {closing.breach}")
            await connection.close(closing.code)
        finally:
            connection.detach()
            self.connections.discard(connection)
        return socket


class Connection:
    def __init__(self, gateway, socket, http):
        self._gateway, self._state, self._socket, self._http = gateway, gateway.state, socket, http
        self._compress = _compressor(http.query.get("compress"))
        self.session = None

    async def send(self, payload):
        text = json.dumps({"d": None, "s": None, "t": None} | payload)
        with suppress(ConnectionError):
            await (self._socket.send_bytes(self._compress(text)) if self._compress else self._socket.send_str(text))

    async def close(self, code):
        if code in (4003, 4004, 4007, 4009):
            self.end_session()
        self.detach()
        await self._socket.close(code=code)

    def drop(self):
        self.detach()
        if self._http.transport:
            self._http.transport.abort()

    def detach(self):
        if self.session and self.session.connection is self:
            self.session.connection = None

    def end_session(self):
        if self.session and self.session in self.session.bot.sessions:
            self.session.bot.sessions.remove(self.session)

    async def serve(self):
        if self._http.query.get("v") != "10":
            raise Closing(4012, "the API's version")
        await self.send({"op": HELLO, "d": {"heartbeat_interval": round(self._gateway.heartbeat_seconds * 1000)}})
        try:
            async with asyncio.timeout(None) as self._deadline:
                self._expect_heartbeat()
                while (frame := await self._socket.receive()).type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._obey(_decoded(frame.data))
        except TimeoutError:
            raise Closing(4009) from None
        if frame.type == WSMsgType.CLOSE and frame.data in (1000, 1001):
            self.end_session()

    def _expect_heartbeat(self):
        now = asyncio.get_running_loop().time()
        self._deadline.reschedule(now + self._gateway.heartbeat_seconds + _SECONDS_OF_GRACE)

    async def _obey(self, payload):
        op, data = payload.get("op"), payload.get("d")
        if op == HEARTBEAT:
            self._expect_heartbeat()
            if self._gateway.acknowledges:
                await self.send({"op": ACK})
        elif op in (IDENTIFY, RESUME):
            if self.session:
                raise Closing(4005, "a second identification")
            if not (bot := self._state.bot_with(data.get("token", "").removeprefix("Bot "))):
                raise Closing(4004)
            await (self._identify if op == IDENTIFY else self._resume)(bot, data)
        elif op != PRESENCE:
            raise Closing(4001, f"opcode {op}")
        elif not self.session:
            raise Closing(4003, "a payload before identifying")

    async def _identify(self, bot, data):
        if not isinstance(data.get("intents"), int) or data["intents"] & ~_KNOWN_INTENTS:
            raise Closing(4013, "unknown intents")
        if data["intents"] & _PRIVILEGED_INTENTS:
            raise Closing(4014, "a privileged intent, which a new bot does not have")
        if data.get("shard", [0, 1]) != [0, 1]:
            raise Closing(4010, "a shard that does not exist")
        bot.logins += 1
        if bot.logins > LOGINS_A_DAY:
            bot.new_token()
            raise Closing(4004, "too many logins in a day, which resets the token")
        self.session = Session(bot)
        self.session.connection = self
        ready = {
            "v": 10,
            "user": bot.as_json(),
            "guilds": [{"id": str(self._state.guild), "unavailable": True}],
            "session_id": self.session.id,
            "resume_gateway_url": self._state.gateway_url,
            "application": {"id": str(bot.id), "flags": 0},
        }
        await self.session.dispatch("READY", ready)
        bot.sessions.append(self.session)

    async def _resume(self, bot, data):
        session = next((each for each in bot.sessions if each.id == data.get("session_id")), None)
        if not session:
            return await self.send({"op": INVALID_SESSION, "d": False})
        if not isinstance(data.get("seq"), int) or data["seq"] > len(session.events):
            raise Closing(4007, "a sequence number that was never sent")
        for event in session.events[data["seq"] :]:
            await self.send(event)
        self.session, session.connection = session, self
        bot.resumes += 1
        return await session.dispatch("RESUMED", {})


def _decoded(data):
    if len(data if isinstance(data, bytes) else data.encode()) > _LARGEST_PAYLOAD:
        raise Closing(4002, "a payload of more than 4,096 bytes")
    try:
        return json.loads(data)
    except ValueError:
        raise Closing(4002, "invalid JSON") from None


def _compressor(name):
    if name == "zlib-stream":
        stream = zlib.compressobj()
        return lambda text: stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH)
    if name == "zstd-stream":
        from compression.zstd import ZstdCompressor  # hikari asks for it from Python 3.14

        stream = ZstdCompressor()
        return lambda text: stream.compress(text.encode(), ZstdCompressor.FLUSH_BLOCK)
    return None
