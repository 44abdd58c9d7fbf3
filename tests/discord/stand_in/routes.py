"""The REST routes that Paravent may use. Each takes the state, the request and its path's parts, and gives JSON."""

from tests.discord.stand_in.command_shapes import Commands
from tests.discord.stand_in.errors import Refused, checked, invalid
from tests.discord.stand_in.gateway import LOGINS_A_DAY
from tests.discord.stand_in.message_shapes import (
    SUPPRESS_EMBEDS,
    SUPPRESS_NOTIFICATIONS,
    BotMessage,
    MessageBody,
    WebhookMessage,
)
from tests.discord.stand_in.messages import require_flags

SECONDS_OF_A_NONCE = 120  # "the past few minutes"
ROUTES = []


def route(methods, path):
    def listed(handler):
        ROUTES.extend((method, path, handler) for method in methods.split())
        return handler

    return listed


def _bot(state, request):
    scheme, _, token = request.authorization.partition(" ")
    if scheme != "Bot" or not (bot := state.bot_with(token)):
        raise Refused(0)
    return bot


@route("GET", "/gateway/bot")
def gateway(state, request):
    left = LOGINS_A_DAY - _bot(state, request).logins
    limit = {"total": LOGINS_A_DAY, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": state.gateway_url, "shards": 1, "session_start_limit": limit}


@route("GET", "/users/@me")
def own_user(state, request):
    return _bot(state, request).as_json()


@route("GET", "/applications/@me")
@route("GET", "/oauth2/applications/@me")
def application(state, request):
    bot = _bot(state, request)
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "owner": bot.as_json(),
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "00" * 32,
        "flags": 0,
        "approximate_guild_count": 1,
        "approximate_user_install_count": 0,
    }


@route("GET PUT", "/applications/{id}/commands")
def commands(state, request, id):
    bot = _bot(state, request)
    if id != str(bot.id):
        raise Refused(50001, "the commands of another application")
    if request.method == "PUT":
        bot.commands = {command.name: command for command in checked(Commands, request.body)}
    common = {"application_id": id, "version": id, "default_member_permissions": None}
    return [
        command.model_dump(exclude_none=True) | common | {"id": str(number)}
        for number, command in enumerate(bot.commands.values(), 1)
    ]


@route("POST", "/users/@me/channels")
def open_private_channel(state, request):
    """It opens even to someone who will refuse the message."""
    bot = _bot(state, request)
    if not (user := state.users.get(int(request.body["recipient_id"]))):
        raise Refused(10013)
    return {"id": str(state.private_channel(bot, user)), "type": 1, "recipients": [user.as_json()]}


def _channel(state, bot, id):
    """With its user, if it is a private one."""
    channel = int(id)
    if channel == state.channel or any(each.channel == channel for each in state.webhooks.values()):
        return channel, None
    if channel not in state.private_channels:
        raise Refused(10003)
    owner, user = state.private_channels[channel]
    if owner is not bot:
        raise Refused(50001)
    return channel, user


@route("POST", "/channels/{id}/messages")
def create_message(state, request, id):
    bot = _bot(state, request)
    channel, user = _channel(state, bot, id)
    body = checked(BotMessage, request.body)
    require_flags(body, SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
    if user and not (user.in_server and user.accepts_private):
        raise Refused(50007 if user.in_server else 50278)
    if body.enforce_nonce and body.nonce is not None:
        # By author, whatever the channel.
        for each in state.kept():
            if (each.author, each.nonce) == (bot, body.nonce) and state.clock.now - each.at <= SECONDS_OF_A_NONCE:
                return each.as_json()
    return state.post(channel, bot, body, nonce=body.nonce).as_json()


@route("GET PATCH DELETE", "/channels/{id}/messages/{message}")
def channel_message(state, request, id, message):
    bot = _bot(state, request)
    channel, _ = _channel(state, bot, id)
    found = state.message(message, (each for each in state.kept() if each.channel == channel and not each.only_for))
    if request.method != "GET" and found.author is not bot:
        raise Refused(50005, "a change to another author's message")
    return _read_or_change(found, request)


def _read_or_change(message, request):
    if request.method == "DELETE":
        message.deleted = True
        return None
    if request.method == "PATCH":
        message.write(checked(MessageBody, request.body))
    return message.as_json()


def _webhook(state, id, token):
    webhook = state.webhooks.get(int(id))
    if not webhook or webhook.deleted:
        raise Refused(10015)
    if token != webhook.token:
        raise Refused(50027)
    return webhook


def _interaction(state, id, token):
    """An interaction's token makes a webhook of its application."""
    interaction = state.interactions.get(token)
    if not interaction or str(interaction.bot.id) != id:
        return None
    interaction.require_usable_token()
    return interaction


@route("GET", "/webhooks/{id}/{token}")
def describe_webhook(state, request, id, token):
    webhook = _webhook(state, id, token)
    place = {"guild_id": str(state.guild), "channel_id": str(webhook.channel)}
    return {"id": id, "type": 1, "name": webhook.name, "avatar": None, "token": token, "application_id": None} | place


@route("POST", "/webhooks/{id}/{token}")
def execute_webhook(state, request, id, token):
    if interaction := _interaction(state, id, token):
        return interaction.follow_up(checked(MessageBody, request.body)).as_json()
    webhook, body = _webhook(state, id, token), checked(WebhookMessage, request.body)
    require_flags(body, SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
    if any(each.custom_id for row in body.components or () for each in row.components):
        raise invalid("components", "a webhook that no application owns cannot send interactive components")
    message = state.post(webhook.channel, webhook, body)
    return message.as_json() | {"webhook_id": id} if request.query.get("wait") == "true" else None


@route("GET PATCH DELETE", "/webhooks/{id}/{token}/messages/{message}")
def webhook_message(state, request, id, token, message):
    if interaction := _interaction(state, id, token):
        found = interaction.message(message)
        response = _read_or_change(found, request)
        if request.method != "GET":
            interaction.shown = found
        return response
    webhook = _webhook(state, id, token)
    return _read_or_change(state.message(message, (each for each in state.kept() if each.author is webhook)), request)


@route("POST", "/interactions/{id}/{token}/callback")
def answer_interaction(state, request, id, token):
    interaction = state.interactions.get(token)
    if not interaction or str(interaction.id) != id:
        raise Refused(10062)
    receipt = interaction.answer(request.body)
    return receipt if request.query.get("with_response") == "true" else None
