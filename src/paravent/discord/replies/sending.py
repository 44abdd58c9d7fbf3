"""From a tap to the journal, or to the reason why not."""

from paravent.discord.replies.controls import Input, Reply, Step
from paravent.discord.replies.filling import blank_offer, terms_of
from paravent.discord.replies.form import form_reply
from paravent.discord.replies.owed import owed_reply
from paravent.discord.replies.real_dice import dice_reply, draft_of, supply
from paravent.discord.replies.wording import warning
from paravent.store.ledger import drafts, writing
from paravent.text.message import Refusal, message
from paravent.web.auth.seat_context import SeatContext


def send(context: SeatContext, step: Step, sent: Input) -> Reply:
    seat, form = context.seat, step.form
    if entry := writing.result_of(seat, form.key):
        return outcome(context, entry)
    # Whoever has seen how their first dice went must not start again with the server's.
    if draft := draft_of(seat):
        return dice_reply(context, draft)
    offer = blank_offer(context, form).also(**{name: each for name, each in form.given.items() if each is not None})
    if offer.action is None or offer.refusal:
        return form_reply(context, form)
    if terms_of(context, offer) != step.seen:
        return form_reply(context, form).under(warning(message("bot.form.changed")))
    try:
        carry_out = drafts.begin if step.verb == "send_with_real_dice" else writing.act
        return outcome(context, carry_out(seat, offer.action, form.key))
    except Refusal as refusal:
        return form_reply(SeatContext(seat), form).under(warning(refusal.message))


def outcome(context: SeatContext, entry: str | None) -> Reply:
    return owed_reply(SeatContext(context.seat), entry=entry or "")


def take_dice(context: SeatContext, step: Step, sent: Input) -> Reply:
    return outcome(context, supply(context.seat, step, sent))


def give_up_dice(context: SeatContext, step: Step, sent: Input) -> Reply:
    drafts.give_up(context.seat, step.about)
    return outcome(context, None)
