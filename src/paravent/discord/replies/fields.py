"""How each field of an offer is asked for: by a list, by a box to type in, or by a tick."""

from paravent.discord.replies.controls import Option
from paravent.discord.replies.wording import shortened
from paravent.engine.model.fields import FieldSpec, Mark
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.offers.offer import Offer
from paravent.engine.offers.options import FieldOffer
from paravent.text.message import Value
from paravent.web.auth.seat_context import SeatContext
from paravent.web.forms.controls import listing, suggestions
from paravent.web.forms.widgets import Options
from paravent.web.rendering.responses import words

_MOST_UNLISTED = 50  # the newest are tried
_SHOWN_LENGTH = 200


class _Called(View):
    title: Derived[Value] = Derived(lambda game, entity: entity.called(game.seat, game), Knowledge.SIGHT)


def is_required(field: FieldOffer) -> bool:
    return field.spec.required or field.needed


def is_usual(field: FieldOffer) -> bool:
    return is_required(field) or field.unfolded or not (field.folded or Mark.RARE in field.spec.marks)


def has_amounts(spec: FieldSpec) -> bool:
    return spec.counted or spec.shape == "scores"


def takes_any_word(spec: FieldSpec) -> bool:
    return spec.shape in ("text", "scores") and bool(spec.target)


def is_listed(field: FieldOffer) -> bool:
    return field.has_options or takes_any_word(field.spec) or (field.spec.shape == "entity" and is_required(field))


def is_typed(field: FieldOffer) -> bool:
    return field.spec.shape in ("number", "tenths", "text") and not is_listed(field)


def title_of(field: FieldOffer) -> str:
    return words(field.title) + (f" ({words(field.hint)})" if field.hint else "")


def options_of(context: SeatContext, offer: Offer, name: str) -> list[Option]:
    field = offer.field(name)
    if takes_any_word(field.spec):
        listed = _words_for(context, offer, field)
    else:
        listed = listing(field, field.given) if field.has_options else _from_views(context, offer, field.spec)
    chosen = field.given or field.spec.items(field.spec.default)
    return [Option(value, title, chosen=value in chosen) for value, title in listed]


def _words_for(context: SeatContext, offer: Offer, field: FieldOffer) -> Options:
    """Those on the actor's own sheet come first."""
    vocabulary = field.spec.target
    actor = context.view.get(View, offer.given.get("actor", ""))
    own = (actor and actor.shown.get(vocabulary)) or ()
    known = dict(suggestions(context, vocabulary))
    known |= {word: word for word in field.given if isinstance(word, str) and word not in known}
    return sorted(known.items(), key=lambda each: each[0] not in own)


def _from_views(context: SeatContext, offer: Offer, spec: FieldSpec) -> list[tuple[str, str]]:
    """On a page, such an action is begun from the thing itself, such as a mail."""
    kind = context.system.entities.get(spec.target)
    ids = [each.id for each in reversed(context.view.all_shown(kind))][:_MOST_UNLISTED] if kind else []
    fitting = (id for id in ids if offer.also(**{spec.name: [id] if spec.many else id}).applies)
    return [(id, title) for id in fitting if (title := _called(context, id))]


def _called(context: SeatContext, id: str) -> str:
    known = context.view.get(_Called, id)
    return words(known.title) if known else ""


def value_in_words(context: SeatContext, offer: Offer, name: str) -> str:
    field, value = offer.field(name), offer.given[name]
    spec = field.spec
    if spec.shape in ("entity", "choice", "row") and not spec.counted:
        titles = {each.value: words(each.title) for each in field.chosen()}
        shown = ", ".join(titles.get(each) or _item_in_words(context, offer, spec, each) for each in field.given)
    else:
        shown = words(context.view.display(offer.model, spec, value))
    return shortened(shown, _SHOWN_LENGTH)


def _item_in_words(context: SeatContext, offer: Offer, spec: FieldSpec, item: str) -> str:
    if spec.shape == "entity":
        return _called(context, item)
    return words(context.view.display(offer.model, spec, [item] if spec.many else item))
