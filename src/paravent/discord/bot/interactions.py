"""Answers an interaction within Discord's three seconds, or else says that the answer is coming."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

import hikari
from hikari.impl import AutocompleteChoiceBuilder

from paravent.discord.bot.components import message_arguments, modal_rows
from paravent.discord.job import NETWORK_ERRORS
from paravent.discord.replies.controls import Modal
from paravent.discord.replies.requests import Messages, Pending, Request, answer, separate_message, suggestions
from paravent.discord.worker import Worker, log_failure
from paravent.text.catalogue import wording

DEFER_SECONDS = 1.2  # the rest of the three is for the way there and back
ODDS_PAUSES = (0.3, 0.5, 1, 1, 2, 3)  # between two looks at slow odds; the reply then goes without them

_Type = hikari.ResponseType
_PRIVATE = hikari.MessageFlag.EPHEMERAL


async def respond(interaction: hikari.PartialInteraction, token: str, worker: Worker) -> None:
    """Discord refuses a second answer, and a late one. What was played stays played, and a new tap shows it."""
    try:
        with suppress(*NETWORK_ERRORS):
            request = _request(interaction, token)
            if isinstance(interaction, hikari.AutocompleteInteraction):
                found = await worker.run(suggestions, request)
                await interaction.create_response([AutocompleteChoiceBuilder(found[each], each) for each in found])
            else:
                await _reply(interaction, request, worker)
    except Exception as error:
        log_failure(error)


def _request(interaction: hikari.PartialInteraction, token: str) -> Request:
    user, language = interaction.user, "en" if str(interaction.locale).startswith("en") else "fr"
    request = Request(token, str(interaction.id), str(user.id), user.username, language, str(interaction.channel.id))
    match interaction:
        case hikari.CommandInteraction() | hikari.AutocompleteInteraction():
            options = interaction.options or ()
            focused = "".join(each.name for each in options if getattr(each, "is_focused", False))
            typed = {each.name: str(each.value) for each in options}
            return replace(request, command=interaction.command_name, typed=typed, focused=focused)
        case hikari.ComponentInteraction():
            return replace(request, control=interaction.custom_id, picked=[int(each) for each in interaction.values])
        case hikari.ModalInteraction():
            typed = {box.custom_id: box.value for row in interaction.components for box in row.components}
            return replace(request, control=interaction.custom_id, typed=typed)
    return request


async def _worked_out(request: Request, worker: Worker) -> Messages | Modal:
    try:
        found, pauses = await worker.run(answer, request, may_wait=True), list(ODDS_PAUSES)
        while isinstance(found, Pending):
            await asyncio.sleep(pauses.pop(0))
            found = await worker.run(answer, request, found, may_wait=bool(pauses))
    except Exception as error:
        log_failure(error)
        return separate_message(wording("bot.fault", request.language))
    return found


def _is_from_private_message(interaction: hikari.PartialInteraction) -> bool:
    """No other is ever written over, since others would read it."""
    message: hikari.Message | None = getattr(interaction, "message", None)
    return message is not None and (
        hikari.MessageFlag.EPHEMERAL in message.flags or interaction.context == hikari.ApplicationContextType.BOT_DM
    )


async def _reply(interaction: hikari.PartialInteraction, request: Request, worker: Worker) -> None:
    rest, id, token = interaction.app.rest, interaction.id, interaction.token
    may_update, work = _is_from_private_message(interaction), asyncio.ensure_future(_worked_out(request, worker))
    is_deferred = not (await asyncio.wait([work], timeout=DEFER_SECONDS))[0]
    if is_deferred:
        await _defer(interaction, as_update=may_update)
    found = await work
    if isinstance(found, Modal) and not is_deferred:
        rows = modal_rows(found.boxes)
        await rest.create_modal_response(id, token, title=found.title, custom_id=found.id, components=rows)
        return
    if isinstance(found, Modal):  # it can only be a first answer
        found = separate_message(wording("bot.too-late", request.language))
    parts = [message_arguments(each) for each in found.parts]
    if is_deferred and (found.in_place or not may_update):
        await rest.edit_interaction_response(interaction.application_id, token, **parts.pop(0))
    elif not is_deferred and found.in_place and may_update:
        await rest.create_interaction_response(id, token, _Type.MESSAGE_UPDATE, **parts.pop(0))
    elif not is_deferred:
        await rest.create_interaction_response(id, token, _Type.MESSAGE_CREATE, flags=_PRIVATE, **parts.pop(0))
    for part in parts:
        await rest.execute_webhook(interaction.application_id, token, flags=_PRIVATE, **part)


async def _defer(interaction: hikari.PartialInteraction, *, as_update: bool) -> None:
    respond_with = partial(interaction.app.rest.create_interaction_response, interaction.id, interaction.token)
    with suppress(hikari.BadRequestError):  # Discord already has it, from an attempt whose reply was lost
        if as_update:
            await respond_with(_Type.DEFERRED_MESSAGE_UPDATE)
        else:
            await respond_with(_Type.DEFERRED_MESSAGE_CREATE, flags=_PRIVATE)
