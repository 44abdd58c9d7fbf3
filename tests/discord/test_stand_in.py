"""The stand-in itself, with real hikari and none of Paravent. The limits are those of Discord's documentation."""

import asyncio
import json
import threading
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import hikari
import pytest
from hikari.impl import (
    AutocompleteChoiceBuilder,
    MessageActionRowBuilder,
    ModalActionRowBuilder,
    SlashCommandBuilder,
    shard,
)

from tests.discord.stand_in import StandIn
from tests.discord.stand_in.interactions import COMMAND, Interaction

QUIET = {"allowed_mentions": {"parse": []}}
_OPENER = build_opener(ProxyHandler({}))


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


def call(discord, method, path, body=None):
    """The status, the JSON and the headers."""
    headers = {"User-Agent": "DiscordBot (tests, 1)", "Content-Type": "application/json"}
    headers["Authorization"] = f"Bot {discord.bot.token}"
    try:
        response = _OPENER.open(Request(discord.url + path, json.dumps(body).encode(), headers, method=method))
    except HTTPError as error:
        response = error
    with response:
        return response.status, json.loads(response.read() or "{}"), response.headers


def outcome(*request):
    status, body, _ = call(*request)
    return status, body.get("code") if status >= 400 else None


def hook(discord):
    return f"/webhooks/{discord.webhook.id}/{discord.webhook.token}"


def row(*ids, label="Go"):
    return {"type": 1, "components": [{"type": 2, "style": 1, "label": label, "custom_id": id} for id in ids]}


def menu(size):
    options = [{"label": "x", "value": str(number)} for number in range(size)]
    return {"type": 1, "components": [{"type": 3, "custom_id": "menu", "options": options}]}


def test_each_limit_of_a_message_is_held_to_the_last_unit(discord):
    path = f"/channels/{discord.webhook.channel}/messages"
    limits = [
        (2000, lambda size: {"content": "🎲" * size}),
        (25, lambda size: {"content": "x", "nonce": "n" * size}),
        (5, lambda size: {"components": [row(str(number)) for number in range(size)]}),
        (5, lambda size: {"components": [row(*"abcdef"[:size])]}),
        (100, lambda size: {"components": [row("i" * size)]}),
        (80, lambda size: {"components": [row("i", label="l" * size)]}),
        (25, lambda size: {"components": [menu(size)]}),
        (1, lambda size: {"components": [row(*["same"] * size)]}),
    ]
    for limit, body in limits:
        assert outcome(discord, "POST", path, body(limit) | QUIET) == (200, None)
        assert not discord.breaches
        assert outcome(discord, "POST", path, body(limit + 1) | QUIET) == (400, 50035)
        assert discord.breaches.pop()


def test_a_broken_limit_fails_the_test_even_if_the_sender_ignores_the_refusal():
    with pytest.raises(AssertionError, match="an empty message"), StandIn() as discord:
        call(discord, "POST", hook(discord), {"content": " "} | QUIET)


def test_commands_are_named_as_discord_wants(discord):
    def put(name, *required):
        options = [{"type": 3, "name": f"o{n}", "description": "x", "required": r} for n, r in enumerate(required)]
        command = {"name": name, "description": "x", "options": options}
        return outcome(discord, "PUT", f"/applications/{discord.bot.id}/commands", [command])

    assert put("dé-6", True, False) == put("x" * 32) == (200, None)
    assert put("Jet") == put("un jet") == put("x" * 33) == put("jet", False, True) == (400, 50035)
    discord.breaches.clear()


def test_only_those_who_are_both_named_and_allowed_are_pinged(discord):
    for allowed, pinged in [
        ({"parse": []}, set()),
        ({"users": ["1", "3"]}, {1}),
        ({"parse": ["users", "roles", "everyone"]}, {1, 2, "&9", "everyone"}),
    ]:
        call(discord, "POST", hook(discord), {"content": "<@1> <@!2> <@&9> @here", "allowed_mentions": allowed})
        assert discord.posts()[-1].pinged == pinged


def test_a_nonce_keeps_a_lost_reply_from_posting_twice_for_a_few_minutes(discord):
    request = "POST", f"/channels/{discord.webhook.channel}/messages"
    body = {"content": "x", "nonce": "1", "enforce_nonce": True} | QUIET
    discord.failures.lose_reply()
    with pytest.raises(ConnectionError):
        call(discord, *request, body)
    call(discord, *request, body)
    assert len(discord.posts()) == 1
    discord.clock.advance(600)
    call(discord, *request, body)
    assert len(discord.posts()) == 2


def test_it_refuses_as_discord_does(discord):
    ada, body = discord.person("Ada"), {"content": "x"} | QUIET
    private = call(discord, "POST", "/users/@me/channels", {"recipient_id": str(ada.id)})[1]["id"]
    ada.accepts_private = False
    assert outcome(discord, "POST", f"/channels/{private}/messages", body) == (403, 50007)
    ada.in_server = False
    assert outcome(discord, "POST", f"/channels/{private}/messages", body) == (403, 50278)
    assert outcome(discord, "PATCH", f"{hook(discord)}/messages/1", body) == (404, 10008)
    assert outcome(discord, "POST", f"{hook(discord)}x", body) == (401, 50027)
    discord.failures.rate_limit(64.57)
    status, refusal, headers = call(discord, "POST", hook(discord), body)
    assert (status, refusal["retry_after"], headers["Retry-After"]) == (429, 64.57, "65")
    assert outcome(discord, "POST", hook(discord), body)[0] == 429
    discord.clock.advance(65)
    discord.webhook.deleted = True
    assert outcome(discord, "POST", hook(discord), body) == (404, 10015)


def test_an_interaction_takes_one_answer_in_three_seconds_and_edits_for_fifteen_minutes(discord):
    ada = discord.person("Ada")
    early, late = (Interaction(discord.state, discord.bot, ada, discord.webhook.channel, COMMAND, {}) for _ in "12")
    discord.deliver(early)
    discord.deliver(late)

    def defer(interaction):
        return outcome(discord, "POST", f"/interactions/{interaction.id}/{interaction.token}/callback", {"type": 5})

    edit = "PATCH", f"/webhooks/{discord.bot.id}/{early.token}/messages/@original", {"content": "x"} | QUIET
    discord.clock.advance(3)
    assert [defer(early), defer(early)] == [(204, None), (400, 40060)]
    assert "second answer" in discord.breaches.pop()
    discord.clock.advance(897)
    assert [defer(late), outcome(discord, *edit)] == [(404, 10062), (200, None)]
    discord.clock.advance(1)
    assert outcome(discord, *edit) == (401, 50027)


async def _answer(event):
    asked, create = event.interaction, hikari.ResponseType.MESSAGE_CREATE
    if isinstance(asked, hikari.AutocompleteInteraction):
        await asked.create_response([AutocompleteChoiceBuilder(f"{asked.options[0].value}6", "d6")])
    elif isinstance(asked, hikari.CommandInteraction):
        await asked.create_initial_response(hikari.ResponseType.DEFERRED_MESSAGE_CREATE, flags=64)
        button = MessageActionRowBuilder().add_interactive_button(hikari.ButtonStyle.PRIMARY, "more", label="More")
        dice = MessageActionRowBuilder().add_text_menu("dice").add_option("Ten", "d10").parent
        await asked.edit_initial_response(asked.options[0].value, components=[button, dice], user_mentions=False)
    elif isinstance(asked, hikari.ModalInteraction):
        await asked.create_initial_response(create, asked.components[0].components[0].value)
    elif asked.values:
        await asked.create_initial_response(hikari.ResponseType.MESSAGE_UPDATE, asked.values[0])
    else:
        await asked.create_modal_response("More", "more", ModalActionRowBuilder().add_text_input("n", "Bonus"))


@pytest.fixture
def small_bot(discord, monkeypatch):
    monkeypatch.setattr(shard, "_BACKOFF_WINDOW", 0)
    done = threading.Event()

    async def run():
        options = {"banner": None, "logs": None, "suppress_optimization_warning": True}
        bot = hikari.GatewayBot(discord.bot.token, intents=hikari.Intents.NONE, rest_url=discord.url, **options)
        bot.subscribe(hikari.InteractionCreateEvent, _answer)
        await bot.start(check_for_updates=False)
        dice = hikari.CommandOption(type=hikari.OptionType.STRING, name="dice", description="x", autocomplete=True)
        roll = SlashCommandBuilder("roll", "Rolls").add_option(dice)
        await bot.rest.set_application_commands(await bot.rest.fetch_application(), [roll])
        await asyncio.to_thread(done.wait)
        await bot.close()

    thread = threading.Thread(target=asyncio.run, args=(run(),))
    thread.start()
    yield
    done.set()
    thread.join()


def test_a_person_uses_a_real_hikari_bot_which_hears_what_it_missed(discord, small_bot):
    ada, bruno = discord.person("Ada"), discord.person("Bruno")
    assert ada.suggestions("roll", "dice", "d") == {"d6": "d6"}
    answer = ada.command("roll", dice="d6")
    assert (answer.content, answer.buttons, bruno.sees()) == ("d6", ["More"], [])
    assert ada.pick("Ten").versions == ["d6", "d10"]
    assert ada.fill(ada.press("More"), {"Bonus": "+2"}).content == "+2"
    assert [each.content for each in bruno.sees()] == ["+2"]
    discord.go_offline()
    missed = ada.command("roll", dice="d4", private=True, wait=False)
    discord.come_back()
    assert missed.result().content == "d4"
    assert (discord.bot.logins, discord.bot.resumes) == (1, 1)
