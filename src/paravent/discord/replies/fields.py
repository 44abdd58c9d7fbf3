"""How each field of an offer is asked for: by a list, by a box to type in, or by a tick."""

from contextlib import suppress
from typing import Any

from paravent.discord.replies.controls import Option, TextBox
from paravent.discord.replies.wording import shortened
from paravent.engine.model.base import label
from paravent.engine.model.fields import FieldSpec, Mark
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.offers.offer import Offer
from paravent.engine.offers.options import FieldOffer
from paravent.text.matching import fold
from paravent.text.message import Value
from paravent.web.auth.seat_context import SeatContext
from paravent.web.forms.controls import listing, suggestions
from paravent.web.forms.widgets import Options
from paravent.web.rendering.responses import words

_MOST_TYPED = 4_000  # in a box of Discord's
_NUMBER_LENGTH = 12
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


def box_for(offer: Offer, name: str) -> TextBox:
    field = offer.field(name)
    spec, is_text = field.spec, field.spec.shape == "text"
    length = _MOST_TYPED if spec.many else min(spec.length or _MOST_TYPED, _MOST_TYPED) if is_text else _NUMBER_LENGTH
    hint = words(field.blank) or ("" if spec.many or spec.default is None else str(spec.default))
    value = ", ".join(map(str, field.given))
    return TextBox(name, title_of(field), value, hint, length, is_required(field), Mark.LONG in spec.marks)


def amount_box(offer: Offer, name: str, item: Option) -> TextBox:
    spec, held = offer.specs[name], offer.given.get(name, {}).get(item.value, "")
    choices = _choices(offer, spec)
    return TextBox("amount", item.label, choices.get(held, str(held)), ", ".join(choices.values()))


def _choices(offer: Offer, spec: FieldSpec) -> dict[str, str]:
    return {each: words(label(offer.model, spec.name, each)) for each in spec.choices if each}


def read_amount(offer: Offer, name: str, typed: str) -> Any:
    choices = {fold(title): each for each, title in _choices(offer, offer.specs[name]).items()}
    return choices.get(fold(typed)) or _number(typed, int)


def read_value(spec: FieldSpec, typed: str) -> Any:
    """What cannot be converted stays as it was typed, for the engine to refuse in its own words."""
    if not typed.strip():
        return None
    if not spec.many:
        return _read_one(spec, typed)
    items = typed.split(",") if spec.shape == "text" else typed.replace(",", " ").split()
    return [_read_one(spec, each) for each in items if each.strip()]


def _read_one(spec: FieldSpec, typed: str) -> Any:
    return (
        typed.strip() if spec.shape in ("text", "scores") else _number(typed, int if spec.shape == "number" else float)
    )


def _number(typed: str, kind: type[int] | type[float]) -> Any:
    with suppress(ValueError):
        return kind("".join(typed.split()).replace("−", "-").replace(",", "."))
    return typed
