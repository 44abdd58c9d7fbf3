"""A stand-in for Discord on loopback, written from Discord's documentation. Real hikari talks to it.

    with StandIn() as discord:          # or the `discord` fixture of `fixtures.py`, which sets PARAVENT_DISCORD_API
        discord.url                     # hikari's `rest_url`
        discord.webhook.url             # the address that a game master pastes; also `.id`, `.token`, `.channel`
        discord.bot.token               # the token that they paste; `add_webhook()` and `add_bot()` make more

Leaving the block fails the test if any request broke one of Discord's limits; they are listed in `discord.breaches`.
It runs in a thread of its own, so the product goes on by itself: wait with `discord.until(lambda: ...)`.

What has happened
    discord.posts()                     the `Message`s of the channel: `.content`, `.pinged`, `.buttons`, `.versions`
    discord.received                    every `Request`, in order: `.method`, `.path`, `.body`, `.status`
    discord.bot.commands, .logins, .resumes, .connected

A person, who waits for the bot's answer and returns it: a `Message`, or a `Modal`
    ada = discord.person("Ada")         `.id`; `locale="en-GB"`; `bot=` to use another than the first
    ada.command("jet", des="2d6")       in the channel, or with `private=True`; "group sub" names a subcommand
    ada.suggestions("faire", "action", "att", other_option=...)     {name: value}
    ada.press("Esquiver")               the newest button whose label holds this; `on=message` for a given message
    ada.pick("Bruno")                   likewise, in a menu
    ada.fill(modal, {"Bonus": "2"})     by part of each label, or by `custom_id`
    ada.sees(), ada.private_messages(), ada.pings()
    With `wait=False` they return the `Interaction`, whose `.result()` waits.

Failures. `on` is a pattern sought in "METHOD /path", and each takes `times=`
    discord.failures.rate_limit(0.05, on="POST /webhooks")      429; `scope="global"` or `"shared"`
    discord.failures.server_error(502)
    discord.failures.refuse(200000)     with one of the codes of `errors.py`
    discord.failures.lose_reply()       the request is carried out, and the connection drops
    discord.failures.stall()            it hangs until `.release()`; `.reached`; `accepted=True` carries it out first
    discord.go_offline(), discord.come_back()
    discord.webhook.deleted = True      404, 10015
    message.deleted = True              404, 10008
    discord.reset_token()               401, and the gateway closes with 4004
    ada.accepts_private = False         403, 50007
    ada.in_server = False               403, 50278
    discord.close_gateway(4000), .ask_to_reconnect(), .invalidate_sessions()
    discord.gateway.acknowledges = False    heartbeats go unanswered; also `.heartbeat_seconds`
    discord.clock.advance(4)            its clock stands still otherwise: 3 s to answer (10062), 15 min for a token
"""

from tests.discord.stand_in.server import StandIn

__all__ = ["StandIn"]
