"""Controls, in hikari's terms."""

from collections.abc import Sequence
from typing import Any

import hikari
from hikari.impl import MessageActionRowBuilder, ModalActionRowBuilder

from paravent.discord.replies.controls import Menu, Row, TextBox
from paravent.discord.replies.layout import Part

_STYLES: dict[str, hikari.components.InteractiveButtonTypesT] = {
    "plain": hikari.ButtonStyle.SECONDARY,
    "primary": hikari.ButtonStyle.PRIMARY,
    "danger": hikari.ButtonStyle.DANGER,
}


def message_arguments(part: Part) -> dict[str, Any]:
    """For any call that sends or edits a message. It mentions nobody."""
    mentions = {"mentions_everyone": False, "user_mentions": False, "role_mentions": False}
    return {"content": part.content, "components": [_row(each) for each in part.rows], **mentions}


def _row(row: Row) -> MessageActionRowBuilder:
    built = MessageActionRowBuilder()
    if isinstance(row, Menu):
        least, most = (0, len(row.options)) if row.many else (1, 1)
        menu = built.add_text_menu(row.id, placeholder=row.label, min_values=least, max_values=most)
        for each in row.options:
            menu.add_option(each.label, each.value, description=each.note or hikari.UNDEFINED, is_default=each.chosen)
    else:
        for button in row:
            built.add_interactive_button(
                _STYLES[button.style], button.id, label=button.label, is_disabled=button.disabled
            )
    return built


def modal_rows(boxes: Sequence[TextBox]) -> list[hikari.api.ModalActionRowBuilder]:
    return [
        ModalActionRowBuilder().add_text_input(
            box.name,
            box.label,
            style=hikari.TextInputStyle.PARAGRAPH if box.long else hikari.TextInputStyle.SHORT,
            placeholder=box.hint or hikari.UNDEFINED,
            value=box.value or hikari.UNDEFINED,
            required=box.required,
            max_length=box.length,
        )
        for box in boxes
    ]
