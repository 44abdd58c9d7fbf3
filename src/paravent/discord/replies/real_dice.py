"""Real dice, begun here or on a page, and typed in one roll at a time."""

from dataclasses import replace
from itertools import groupby

from paravent.dice.faces import FacesNeeded, read_faces
from paravent.discord.replies.controls import Button, Input, Modal, Reply, Step, TextBox
from paravent.discord.replies.wording import heading, labelled, sentence, small, text, warning
from paravent.store.ledger import drafts
from paravent.store.models import Draft, Seat
from paravent.text.message import Refusal, message
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import say

_FACES_LENGTH = 1_000


def draft_of(seat: Seat) -> Draft | None:
    return Draft.objects.filter(seat=seat).select_related("seat__campaign").first()


def dice_reply(context: SeatContext, draft: Draft) -> Reply:
    lines = [heading(drafts.action_of(draft).title()), sentence("bot.dice.under-way")]
    step = Step("give_up_dice", about=draft.digest)
    give_up = Button(say("page.dice.give-up"), step)
    try:
        need = drafts.needed(draft)
    except Refusal as refusal:
        return Reply([*lines, warning(refusal.message)], [[give_up]])
    faces = drafts.faces_of(draft)
    step = replace(step, values=[len(faces)], seen=drafts.roll_of(draft, need) if need else "")
    buttons = [Button(say("page.dice.roll-the-rest"), replace(step, verb="finish_dice")), give_up]
    if need:
        lines.append(text(labelled(need.request.purpose, _notation(need))))
    if need and context.seat.types_dice:
        buttons.insert(
            0, Button(say("bot.dice.type"), replace(step, verb="ask_faces", title=_notation(need)), "primary")
        )
    if faces:
        typed = " ".join(str(face.value) if face.typed else "?" for face in faces)
        lines += [text(f"{say('page.dice.so-far')} {typed}"), small(message("page.dice.give-up-warning"))]
    return Reply(lines, [buttons])


def _notation(need: FacesNeeded) -> str:
    dice = (die for die, count in need.throws for _ in range(count))
    return " + ".join(f"{len(list(alike))}{die}" for die, alike in groupby(dice))


def ask_faces(context: SeatContext, step: Step, sent: Input) -> Modal:
    box = TextBox("faces", say("page.dice.faces"), length=_FACES_LENGTH, required=True)
    return Modal(step.title, replace(step, verb="take_faces"), [box])


def supply(seat: Seat, step: Step, sent: Input) -> str | None:
    """The entry, once it has all its dice."""
    finish = step.verb == "finish_dice"
    faces = None if finish else read_faces(sent.typed.get("faces", ""))
    return drafts.supply(seat, step.about, step.values[0], faces, roll=step.seen, finish=finish)
