"""Tells Discord of the commands, unless it already has them as they are."""

from collections.abc import Iterable

import hikari
from hikari.impl import SlashCommandBuilder

from paravent.discord.replies.commands import COMMANDS, Command, Parameter
from paravent.text.catalogue import wording

_PLACES = (hikari.ApplicationContextType.GUILD, hikari.ApplicationContextType.BOT_DM)


async def register(rest: hikari.api.RESTClient, application: int) -> None:
    wanted = [_command(each) for each in COMMANDS.values()]
    there = await rest.fetch_application_commands(application)
    if _compared(each for each in there if isinstance(each, hikari.SlashCommand)) != _compared(wanted):
        await rest.set_application_commands(application, wanted)


def _in_english(key: str) -> dict[hikari.Locale | str, str]:
    return dict.fromkeys((hikari.Locale.EN_GB, hikari.Locale.EN_US), wording(key, "en"))


def _command(command: Command) -> SlashCommandBuilder:
    return SlashCommandBuilder(
        command.name,
        wording(f"{command.key}.help", "fr"),
        options=[_option(each) for each in command.parameters],
        name_localizations=_in_english(command.key),
        description_localizations=_in_english(f"{command.key}.help"),
        context_types=_PLACES,
    )


def _option(parameter: Parameter) -> hikari.CommandOption:
    return hikari.CommandOption(
        type=hikari.OptionType.STRING,
        name=parameter.name,
        description=wording(f"{parameter.key}.help", "fr"),
        is_required=parameter.required,
        autocomplete=parameter.suggest is not None,
        max_length=parameter.length,
        name_localizations=_in_english(parameter.key),
        description_localizations=_in_english(f"{parameter.key}.help"),
    )


def _compared(commands: Iterable[hikari.SlashCommand | SlashCommandBuilder]) -> dict[str, object]:
    return {
        each.name: (
            _words(each),
            set(each.context_types or ()),
            [(_words(one), one.type, one.is_required, one.autocomplete, one.max_length) for one in each.options or ()],
        )
        for each in commands
    }


def _words(named: hikari.SlashCommand | SlashCommandBuilder | hikari.CommandOption) -> object:
    return named.name, named.description, dict(named.name_localizations), dict(named.description_localizations)
