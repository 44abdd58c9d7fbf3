"""The stand-in's gateway, spoken to as hikari never would."""

import asyncio

import aiohttp

from tests.discord.stand_in import StandIn
from tests.discord.stand_in.waiting import until


def heard(discord, *payloads, closing=3000):
    """What answers each payload: an event's name, an opcode, or the code with which the gateway closes."""

    async def talk():
        address = f"{discord.state.gateway_url}?v=10&encoding=json"
        async with aiohttp.ClientSession() as client, client.ws_connect(address) as socket:
            assert (await socket.receive_json())["op"] == 10
            answers = []
            for payload in payloads:
                await socket.send_json(payload)
                frame = await socket.receive()
                is_close = frame.type == aiohttp.WSMsgType.CLOSE
                answers.append(frame.data if is_close else frame.json()["t"] or frame.json()["op"])
            await socket.close(code=closing)
            return answers

    answers = asyncio.run(talk())
    until(lambda: not discord.gateway.connections)
    return answers


def identify(token, intents=0):
    return {"op": 2, "d": {"token": token, "intents": intents}}


def test_it_closes_with_the_documented_codes():
    with StandIn() as discord:
        token = discord.bot.token
        assert heard(discord, identify("wrong")) == [4004]
        assert not discord.breaches
        assert heard(discord, {"op": 99}) == [4001]
        assert heard(discord, {"op": 1, "d": "x" * 4096}) == [4002]
        assert heard(discord, {"op": 3}) == [4003]
        assert heard(discord, identify(token), identify(token)) == ["READY", 4005]
        assert heard(discord, identify(token, intents=1 << 15)) == [4014]
        assert len(discord.breaches) == 5
        discord.breaches.clear()


def test_a_session_is_resumed_until_its_bot_says_goodbye():
    with StandIn() as discord:
        token = discord.bot.token
        assert heard(discord, identify(token), {"op": 1, "d": 1}) == ["READY", 11]
        resume = {"op": 6, "d": {"token": token, "session_id": discord.bot.sessions[0].id, "seq": 1}}
        assert heard(discord, resume, closing=1000) == ["RESUMED"]
        assert heard(discord, resume) == [9]
