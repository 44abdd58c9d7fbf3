"""What Discord documents of slash commands, and of the suggestions for their options."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from tests.discord.stand_in.message_shapes import Shape, between, items, require, require_distinct, text

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, NUMBER = 1, 2, 3, 4, 5, 10
VALUE_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}
# Discord knows more, but neither "en" nor "fr-FR".
Locale = Literal["fr", "en-GB", "en-US"]


def _is_a_name(name):
    require(all(each.isalnum() or each in "-_'" for each in name), "a name holds letters, digits, -, _ and '")
    require(name == name.lower(), "a name is in lower case")
    return name


Name = Annotated[text(32), AfterValidator(_is_a_name)]


def _longest(default, localized):
    return max(map(len, [default, *(localized or {}).values()]))


class Choice(Shape):
    name: text(100)
    name_localizations: dict[Locale, text(100)] | None = None
    value: text(100) | between(1 - 2**53, 2**53 - 1) | float


class Suggestions(Shape):
    choices: items(Choice, 25)


class Named(Shape):
    name: Name
    name_localizations: dict[Locale, Name] | None = None
    description: text(100)
    description_localizations: dict[Locale, text(100)] | None = None
    options: items("Option", 25) = Field(default_factory=list)

    def size(self):
        own = _longest(self.name, self.name_localizations) + _longest(self.description, self.description_localizations)
        return own + sum(option.size() for option in self.options)

    @model_validator(mode="after")
    def _has_orderly_options(self):
        require_distinct([option.name for option in self.options], "the options' names")
        for locale in {locale for option in self.options for locale in option.name_localizations or ()}:
            known_as = [{each.name, (each.name_localizations or {}).get(locale, each.name)} for each in self.options]
            require_distinct([name for names in known_as for name in names], f"the options' names in {locale}")
        required = [option.required for option in self.options]
        require(required == sorted(required, reverse=True), "required options come first")
        require(len({option.type in (SUBCOMMAND, GROUP) for option in self.options}) < 2, "subcommands stand alone")
        return self


class Option(Named):
    type: between(1, 11)
    required: bool = False
    choices: items(Choice, 25) = Field(default_factory=list)
    autocomplete: bool = False
    min_value: int | float | None = None
    max_value: int | float | None = None
    min_length: between(0, 6000) = 0
    max_length: between(1, 6000) = 6000

    def size(self):
        choices = (_longest(each.name, each.name_localizations) + len(str(each.value)) for each in self.choices)
        return super().size() + sum(choices)

    def takes(self, value):
        return type(value) in VALUE_TYPES.get(self.type, ())

    @model_validator(mode="after")
    def _fits_its_type(self):
        require(not (self.choices and self.autocomplete), "autocomplete excludes choices")
        require(self.type in (STRING, INTEGER, NUMBER) or not (self.choices or self.autocomplete), "no choices here")
        require(all(self.takes(choice.value) for choice in self.choices), "a choice has its option's type")
        require(self.type in (SUBCOMMAND, GROUP) or not self.options, "only subcommands have options")
        return self


class Command(Named):
    type: Literal[1] = 1
    default_member_permissions: str | int | None = None
    nsfw: bool = False
    integration_types: list[between(0, 1)] = Field(default_factory=lambda: [0])
    contexts: list[between(0, 2)] | None = None

    @model_validator(mode="after")
    def _is_short_enough(self):
        require(self.size() <= 8000, "a command holds 8,000 characters in all")
        return self


def _are_distinct(commands):
    require_distinct([command.name for command in commands], "the commands' names")
    return commands


Commands = Annotated[items(Command, 100), AfterValidator(_are_distinct)]
