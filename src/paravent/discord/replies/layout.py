"""Fits a reply within Discord's limits, and stores the steps of its controls."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from paravent.discord.replies.controls import IN_A_ROW, MOST_ROWS, Button, Menu, Modal, Option, Reply, Row, Step
from paravent.discord.replies.wording import sentence, shortened
from paravent.store.discord import controls
from paravent.store.models import Seat
from paravent.text.posts import DISCORD_LIMIT, packed, size_of
from paravent.web.rendering.responses import say

_MOST_MESSAGES = 6
_BUTTON, _OPTION, _MENU, _MODAL, _HINT = 80, 100, 150, 45, 100  # the lengths of their labels

STEP = TypeAdapter(Step)


class Part(NamedTuple):
    """One message."""

    content: str
    rows: Sequence[Row] = ()


def parts_of(reply: Reply, seats: Sequence[Seat]) -> list[Part]:
    """A step is for the first of these seats, unless it names another."""
    texts = [text for each in packed([piece for line in reply.lines for piece in _cut(line)]) if (text := each.strip())]
    if len(texts) > _MOST_MESSAGES:  # the end says what the controls are about
        texts = [*texts[: _MOST_MESSAGES - 2], sentence("bot.cut-short"), texts[-1]]
    steps = _Steps(seats)
    rows = [_fitted(row, steps) for row in _with_refresh(reply)]
    steps.keep()
    return [*map(Part, texts[:-1]), Part(texts[-1], rows)]


def _cut(line: str) -> list[str]:
    return [line] if size_of(line) <= DISCORD_LIMIT else textwrap.wrap(line, DISCORD_LIMIT // 2, break_on_hyphens=False)


def _with_refresh(reply: Reply) -> Iterator[Row]:
    if reply.again is None:
        yield from reply.rows
        return
    *rows, last = reply.rows
    refresh = Button(say("bot.refresh"), reply.again)
    if isinstance(last, Menu) or len(last) == IN_A_ROW:
        yield from [*rows, last, [refresh]][:MOST_ROWS]
    else:
        yield from [*rows, [*last, refresh]]


class _Steps:
    """An id follows from its step, so a message that is worded again, to be sent again, stores nothing new."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        self._steps: dict[str, tuple[Seat, str]] = {}

    def id_of(self, step: Step) -> str:
        seat = next(each for each in self._seats if step.seat in ("", each.id))
        stored = STEP.dump_json(step, exclude_defaults=True).decode()
        id = salted_hmac("control", f"{seat.id} {len(self._steps)} {stored}", algorithm="sha256").hexdigest()[:32]
        self._steps[id] = seat, stored
        return id

    def keep(self) -> None:
        for seat in self._seats:
            controls.keep(seat, {id: stored for id, (whose, stored) in self._steps.items() if whose is seat})


def _fitted(row: Row, steps: _Steps) -> Row:
    if not isinstance(row, Menu):
        return [replace(each, label=shortened(each.label, _BUTTON), id=steps.id_of(each.step)) for each in row]
    id = steps.id_of(replace(row.step, values=[each.value for each in row.options]))
    options = [
        Option(str(place), shortened(each.label.strip() or "—", _OPTION), shortened(each.note, _OPTION), each.chosen)
        for place, each in enumerate(row.options)
    ]
    return replace(row, label=shortened(row.label, _MENU), options=options, id=id)


def fitted_modal(modal: Modal, seat: Seat) -> Modal:
    steps = _Steps([seat])
    id = steps.id_of(modal.step)
    steps.keep()
    boxes = [
        replace(box, label=shortened(box.label, _MODAL), hint=shortened(box.hint, _HINT), value=box.value[: box.length])
        for box in modal.boxes
    ]
    return Modal(shortened(modal.title, _MODAL), modal.step, boxes, id)
