"""The offer that goes with a move of random play."""

from collections import Counter

from paravent.engine.offers.offer import offer, offer_to_answer
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal
from tests.properties.table import sent_turns

_OF_EACH_KIND = 4
ON_THE_JOURNAL = ("undo", "redo", "correct")


def fields_of(move):
    return (move.fields.get("reply") or {}) if move.do == "answer" else move.fields


def sent(move, fields):
    return move._replace(fields=move.fields | {"reply": fields} if move.do == "answer" else fields)


def offer_for(declared, ledger, turn, given):
    move, system = turn.move, declared.system
    viewpoint = Viewpoint(system, ledger, move.seat, turn.occasion.wall)
    if move.do == "answer":
        return offer_to_answer(viewpoint, move.fields["prompt"], **given)
    return offer(viewpoint, system.command(move.do), **given)


def turns_of_each_kind(declared):
    """The first few accepted moves of each action and of each question, from a player and from the game master."""
    taken = Counter()
    for ledger, turn in sent_turns(declared):
        move = turn.move
        if turn.record and move.do not in ON_THE_JOURNAL:
            kind = ledger.get(move.fields["prompt"]).question.do if move.do == "answer" else move.do, move.seat.is_gm
            taken[kind] += 1
            if taken[kind] <= _OF_EACH_KIND:
                yield ledger, turn, fields_of(move)


def all_that_is_offered(declared, ledger, turn):
    """For the move as it was sent, and for its actor alone."""
    fields = fields_of(turn.move)
    try:
        offers = [offer_for(declared, ledger, turn, given) for given in (fields, _only(fields, "actor"))]
    except Refusal as refusal:
        return refusal.message
    return [contents(each) for each in offers]


def contents(offer):
    fields = [_field(offer.field(name)) for name in offer.specs]
    return _why(offer.refusal), offer.applies, offer.price, offer.dangers, offer.outlook, fields


def _only(fields, name):
    return {name: fields[name]} if name in fields else {}


def _why(refusal):
    return refusal and refusal.message


def _field(field):
    options = [(each.value, each.title, each.note, each.suits, _why(each.refusal)) for each in field.options]
    return field.useful, field.likely, field.hint, options
