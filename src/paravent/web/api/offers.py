"""An offer, as the API gives it."""

from paravent.engine.model.base import Data
from paravent.engine.offers.offer import Offer
from paravent.engine.offers.options import FieldOffer
from paravent.text.message import Message, Refusal
from paravent.web.rendering.responses import words


def offer_data(offer: Offer) -> Data:
    return {
        "ready": bool(offer.action and not offer.refusal),
        "refusal": offer.refusal and refusal_data(offer.refusal),
        "fields": {name: _field_data(offer.field(name)) for name in offer.remaining},
        "price": [{"amount": amount, "of": words(of)} for amount, of in offer.price],
        "dangers": [{"text": words(danger), "key": danger.key} for danger in offer.dangers],
    }


def _field_data(field: FieldOffer) -> Data:
    options = [
        {"value": each.value, "title": words(each.title), "note": words(each.note)}
        | {"refusal": each.refusal and refusal_data(each.refusal)}
        for each in sorted(field.options, key=lambda each: bool(each.refusal))
        if each.suits
    ]
    likely = words(field.likely) if isinstance(field.likely, Message) else field.likely
    return {"title": words(field.title), "likely": likely, "choices": options if field.has_options else None}


def refusal_data(refusal: Refusal) -> Data:
    return {"error": words(refusal.message), "key": refusal.message.key, "rule": refusal.rule, "field": refusal.field}
