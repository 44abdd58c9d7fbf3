"""Whatever is offered is accepted, and whatever is ruled out is refused."""

from random import Random

from paravent.engine.play.runner import refusal_of
from paravent.text.message import Refusal
from tests.properties.offers import offer_for, sent, turns_of_each_kind

OPTIONS = 5  # of one field


def refusal_with(declared, ledger, turn, fields):
    try:
        return refusal_of(declared.system, ledger, sent(turn.move, fields).action(declared.system), turn.occasion)
    except Refusal as refusal:
        return refusal


def some(options, label):
    return Random(label).sample(options, min(len(options), OPTIONS))


def put(field, option):
    return [option.value] if field.spec.many else option.value


def test_whatever_is_ruled_out_is_refused_however_the_rest_is_filled_in(declared):
    ruled_out = 0
    for ledger, turn, fields in turns_of_each_kind(declared):
        random = Random(turn.label)
        given = {name: value for name, value in fields.items() if random.random() < 0.7}
        offer = offer_for(declared, ledger, turn, given)
        assert offer.action or not offer.refusal, turn
        for field in (offer.without(name).field(name) for name, spec in offer.specs.items() if not spec.counted):
            for option in some([each for each in field.options if each.refusal], turn.label):
                changed = fields | {field.spec.name: put(field, option)}
                assert refusal_with(declared, ledger, turn, changed), (turn, given, field.spec.name, option)
                ruled_out += 1
    assert ruled_out > 20 * declared.scale


def filled_in(offer, names, usual):
    """Each field takes its usual value if that is offered, or else the likeliest; None if nothing is offered."""
    for name in names:
        field, value = offer.field(name), usual[name]
        if field.has_options and not field.spec.many:
            offered = [option.value for option in field.offered]
            if not offered:
                return None
            value = value if value in offered else offered[0]
        offer = offer.also(**{name: value})
        ruled_out = {option.value for option in field.options if option.refusal}
        chosen = offer.field(name).chosen()  # typed in, or one of several
        if not all(option.is_offered and option.value not in ruled_out for option in chosen):
            return None
    return offer


def test_whatever_is_offered_is_accepted(declared):
    """The required fields are filled in from the offer, in order, and the optional ones are left alone."""
    tried, unforeseen = 0, {}
    for ledger, turn, fields in turns_of_each_kind(declared):
        specs = offer_for(declared, ledger, turn, {}).specs
        least = {name: fields[name] for name, spec in specs.items() if spec.required}
        # A secret code is never tried.
        if refusal_with(declared, ledger, turn, least) or declared.system.commands[turn.move.do].guessable:
            continue
        names = list(least)
        for place, name in enumerate(names):
            before = offer_for(declared, ledger, turn, {each: least[each] for each in names[:place]})
            # What will be typed in later cannot be foreseen, and is mended by typing something else.
            typed = [each for each in names[place + 1 :] if not before.field(each).has_options]
            for option in some([] if specs[name].many else before.field(name).offered, turn.label):
                if offer := filled_in(before.also(**{name: option.value}), names[place + 1 :], least):
                    refusal = refusal_with(declared, ledger, turn, offer.given)
                    lifted = refusal and (
                        refusal.field in typed or refusal.message.key in declared.lifted_by_other_fields
                    )
                    if refusal and not lifted:
                        unforeseen[offer.do, name, refusal.message.key] = turn.label
                    tried += 1
    assert unforeseen == {}
    assert tried > 50 * declared.scale
