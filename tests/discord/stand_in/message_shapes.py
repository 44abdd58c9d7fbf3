"""What Discord documents of messages, components and modals. Its API counts lengths in code points, as Python does.

A field that is not listed is refused, although Discord may take it: add it from the documentation, with its limits.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

SUPPRESS_EMBEDS, EPHEMERAL, LOADING, SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 6, 1 << 7, 1 << 12
BUTTON, MENU, LINK_STYLE = 2, 3, 5


def text(longest, shortest=1):
    return Annotated[str, Field(min_length=shortest, max_length=longest, pattern=r"\S" if shortest else None)]


def items(kind, most, fewest=0):
    return Annotated[list[kind], Field(min_length=fewest, max_length=most)]


def between(low, high):
    return Annotated[int, Field(ge=low, le=high)]


def require(holds, reason):
    if not holds:
        raise ValueError(reason)


def require_distinct(values, what):
    require(len(values) == len(set(values)), f"{what} must be unique")


Snowflake = Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]
CustomId = text(100)


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Component(Shape):
    id: int | None = None


class Emoji(Shape):
    name: str | None = None
    id: Snowflake | None = None


class Button(Component):
    type: Literal[2]
    style: between(1, 5)
    label: text(80) | None = None
    emoji: Emoji | None = None
    custom_id: CustomId | None = None
    url: Annotated[str, Field(max_length=512, pattern=r"^(https?|discord)://\S+$")] | None = None
    disabled: bool = False

    @model_validator(mode="after")
    def _fits_its_style(self):
        link = self.style == LINK_STYLE
        require(bool(self.url) == link != bool(self.custom_id), "a link has a url, and any other button a custom_id")
        require(self.label or self.emoji, "a button needs a label or an emoji")
        return self


class MenuOption(Shape):
    label: text(100)
    value: text(100)
    description: text(100, 0) | None = None
    emoji: Emoji | None = None
    default: bool = False


class Menu(Component):
    type: Literal[3]
    custom_id: CustomId
    options: items(MenuOption, 25, 1)
    placeholder: text(150, 0) | None = None
    min_values: between(0, 25) = 1
    max_values: between(1, 25) = 1
    disabled: bool = False

    @model_validator(mode="after")
    def _can_be_answered(self):
        require_distinct([option.value for option in self.options], "the options' values")
        require(self.min_values <= self.max_values <= len(self.options), "min_values ≤ max_values ≤ the options")
        require(sum(option.default for option in self.options) <= self.max_values, "too many defaults")
        return self


class Row(Component):
    type: Literal[1]
    components: items(Annotated[Button | Menu, Field(discriminator="type")], 5, 1)

    @model_validator(mode="after")
    def _a_menu_is_alone(self):
        require(len(self.components) == 1 or all(each.type == BUTTON for each in self.components), "a menu is alone")
        return self


class EmbedField(Shape):
    name: text(256, 0)
    value: text(1024, 0)
    inline: bool = False


class Footer(Shape):
    text: text(2048)


class Author(Shape):
    name: text(256)


class Embed(Shape):
    title: text(256, 0) = ""
    description: text(4096, 0) = ""
    url: str | None = None
    color: between(0, 0xFFFFFF) | None = None
    fields: items(EmbedField, 25) = []
    footer: Footer | None = None
    author: Author | None = None

    def words(self):
        fields = [part for field in self.fields for part in (field.name, field.value)]
        parts = [self.author and self.author.name, self.title, self.description, *fields]
        return list(filter(None, [*parts, self.footer and self.footer.text]))


class AllowedMentions(Shape):
    parse: list[Literal["users", "roles", "everyone"]] = []
    users: items(Snowflake, 100) | None = None
    roles: items(Snowflake, 100) | None = None
    replied_user: bool = False

    @model_validator(mode="after")
    def _is_not_ambiguous(self):
        for kind in ("users", "roles"):
            require(not (kind in self.parse and getattr(self, kind)), f"parse and {kind} are mutually exclusive")
        return self


class MessageBody(Shape):
    content: text(2000, 0) | None = None
    embeds: items(Embed, 10) | None = None
    components: items(Row, 5) | None = None
    attachments: items(dict, 0) | None = None
    allowed_mentions: AllowedMentions | None = None
    flags: int = 0
    tts: bool = False

    @model_validator(mode="after")
    def _fits_as_a_whole(self):
        controls = [each for row in self.components or () for each in row.components]
        require_distinct([each.custom_id for each in controls if each.custom_id], "each custom_id")
        size = sum(len(part) for embed in self.embeds or () for part in embed.words())
        require(size <= 6000, "embeds hold 6,000 characters in all")
        return self


class BotMessage(MessageBody):
    nonce: text(25) | int | None = None
    enforce_nonce: bool = False


class WebhookMessage(MessageBody):
    """It has no nonce."""

    username: text(80) | None = None

    @model_validator(mode="after")
    def _has_an_allowed_name(self):
        name = (self.username or "").lower()
        require("clyde" not in name and "discord" not in name, "a webhook's name cannot hold 'clyde' or 'discord'")
        return self


class TextInput(Component):
    type: Literal[4]
    custom_id: CustomId
    style: between(1, 2)
    label: text(45)
    min_length: between(0, 4000) = 0
    max_length: between(1, 4000) = 4000
    required: bool = True
    value: text(4000, 0) | None = None
    placeholder: text(100, 0) | None = None

    @model_validator(mode="after")
    def _can_be_filled(self):
        require(max(self.min_length, len(self.value or "")) <= self.max_length, "min_length and value ≤ max_length")
        return self


class InputRow(Component):
    type: Literal[1]
    components: items(TextInput, 1, 1)


class Modal(Shape):
    custom_id: CustomId
    title: text(45)
    components: items(InputRow, 5, 1)

    @property
    def inputs(self):
        return [row.components[0] for row in self.components]

    @model_validator(mode="after")
    def _has_distinct_inputs(self):
        require_distinct([each.custom_id for each in self.inputs], "each custom_id")
        return self
