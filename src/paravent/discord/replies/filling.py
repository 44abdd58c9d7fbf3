"""A form's offer, with what its player chose and what is likely filled in."""

from typing import Any, NamedTuple

from paravent.discord.replies.controls import Form
from paravent.discord.replies.fields import is_listed, is_required, is_typed
from paravent.engine.offers.offer import Offer, offer_to_answer
from paravent.engine.offers.options import FieldOffer
from paravent.engine.secrets.owed import turns_owed
from paravent.store.ledger.writing import digest_of
from paravent.text.message import Message, Refusal
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import words


class Filled(NamedTuple):
    form: Form  # without the values that were refused
    offer: Offer
    faults: list[Refusal]  # why they were


def blank_offer(context: SeatContext, form: Form) -> Offer:
    return offer_to_answer(context.view, form.prompt) if form.prompt else context.offer(context.view.command(form.do))


def filled(context: SeatContext, form: Form) -> Filled:
    offer, faults = blank_offer(context, form), []
    for name, value in form.given.items():
        if value is None:
            continue
        tried = offer.also(**{name: value})
        if name in tried.given:
            offer = tried
        else:
            form = form.with_values({name: None})
            faults += [tried.refusal] if tried.refusal else []
    for name in sorted(offer.specs, key=lambda name: name != "actor"):
        if name not in form.given and (value := _usual_value(offer.field(name))) is not None:
            tried = offer.also(**{name: value})
            offer = tried if name in tried.given else offer
    return Filled(form, offer.without(*(name for name in offer.given if _is_useless(offer, name))), faults)


def _usual_value(field: FieldOffer) -> Any:
    """Even a guess will do, since a form is read before it is sent."""
    spec, guess = field.spec, field.guess if field.useful else None
    if isinstance(guess, Message):
        return words(guess)[: spec.length]
    if guess is not None:
        return None if guess == spec.default else guess
    if not (is_required(field) and field.has_options) or spec.many:
        return None
    # A seat's only character is named even when they cannot act, so that the form says why.
    candidates = field.offered or (field.options if spec.name == "actor" else [])
    return candidates[0].value if len(candidates) == 1 else None


def _is_useless(offer: Offer, name: str) -> bool:
    """Such as ammunition, once the weapon is changed for a knife."""
    return not (offer.specs[name].required or offer.field(name).useful or offer.without(name).field(name).useful)


def fields_shown(offer: Offer) -> list[FieldOffer]:
    """Those that can be asked for, the required ones first."""
    fields = (offer.field(name) for name in offer.specs if name in offer.given or name in offer.remaining)
    askable = (each for each in fields if each.spec.shape == "flag" or is_typed(each) or is_listed(each))
    worth_it = (each for each in askable if is_required(each) or each.spec.name in offer.given or each.offers_any)
    return sorted(worth_it, key=lambda each: (not is_required(each), each.spec.name != "actor"))


def missing(offer: Offer) -> list[FieldOffer]:
    return [each for each in fields_shown(offer) if is_required(each) and each.spec.name not in offer.given]


def terms_of(context: SeatContext, offer: Offer) -> str:
    """What a player agrees to with a tap. A button may be days old, and must not play a later turn at another price."""
    turns = turns_owed(context.view) if offer.do in context.system.commands else []
    own = [each.key for each in turns if context.view.seat.plays(each.character)]
    return digest_of(repr(offer.price), repr(offer.dangers), own)[:16]
