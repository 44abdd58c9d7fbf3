"""The steps that change a field of a form: a choice from a list of any length, a tick, or something typed."""

import math
from dataclasses import replace

from paravent.discord.replies.controls import (
    MOST_INPUTS,
    MOST_OPTIONS,
    Button,
    Input,
    Modal,
    Option,
    Reply,
    Row,
    Step,
    TextBox,
)
from paravent.discord.replies.fields import (
    has_amounts,
    is_listed,
    is_typed,
    is_usual,
    options_of,
    takes_any_word,
    title_of,
    value_in_words,
)
from paravent.discord.replies.filling import fields_shown, filled
from paravent.discord.replies.form import form_reply, is_ticked, menu_of
from paravent.discord.replies.text_boxes import amount_box, box_for, read_amount, read_value
from paravent.discord.replies.wording import heading, labelled, sentence, text, warning
from paravent.engine.offers.offer import Offer
from paravent.text.matching import fold
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import say, words

_ON_A_PAGE = MOST_OPTIONS - 1  # the last place is for leaving the field blank
_SEARCH_LENGTH = 60


def open_field(context: SeatContext, step: Step, sent: Input) -> Reply | Modal:
    form, offer, _ = filled(context, step.form)
    name = sent.picked[0]
    field = offer.field(name)
    if field.spec.shape == "flag":
        return form_reply(context, form.with_values({name: not is_ticked(offer, name)}))
    if is_listed(field):
        return list_reply(context, Step("list", form, name), Input())
    return Modal(words(offer.title), Step("take_values", form), [box_for(offer, name)])


def ask_values(context: SeatContext, step: Step, sent: Input) -> Reply | Modal:
    form, offer, _ = filled(context, step.form)
    boxes = [box_for(offer, each.spec.name) for each in fields_shown(offer) if is_typed(each) and is_usual(each)]
    if not boxes:
        return form_reply(context, form)
    return Modal(words(offer.title), Step("take_values", form), boxes[:MOST_INPUTS])


def take_values(context: SeatContext, step: Step, sent: Input) -> Reply:
    specs = filled(context, step.form).offer.specs
    values = {name: read_value(specs[name], typed) for name, typed in sent.typed.items() if name in specs}
    return form_reply(context, step.form.with_values(values))


def list_reply(context: SeatContext, step: Step, sent: Input) -> Reply:
    """One page of a field's options, or of those that were searched for."""
    form, offer, faults = filled(context, step.form)
    here = replace(
        step, verb="list", form=form, values=(), in_list=True, search=sent.typed.get("search", step.search).strip()
    )
    field, found = offer.field(step.about), _found(context, offer, here)
    pages = max(math.ceil(len(found) / _ON_A_PAGE), 1)
    page = step.page % pages
    menu = menu_of(form, field, found[page * _ON_A_PAGE :][:_ON_A_PAGE])
    lines = [heading(labelled(offer.title, title_of(field))), *(warning(each.message) for each in faults)]
    lines += [text(value_in_words(context, offer, step.about))] if step.about in offer.given else []
    lines += [sentence("bot.list.page", page=page + 1, pages=pages)] if pages > 1 else []
    lines += [] if found else [sentence("bot.list.empty")]
    turns = [(say("bot.list.previous"), page - 1), (say("bot.list.next"), page + 1)] if pages > 1 else []
    buttons = [Button(label, replace(here, page=other)) for label, other in turns]
    buttons.append(Button(say("bot.list.search"), replace(here, verb="ask_search")))
    rows: list[Row] = [replace(menu, step=replace(here, verb="pick", page=page))] if found else []
    return Reply(lines, [*rows, [*buttons, Button(say("bot.back"), Step("form", form))]])


def _found(context: SeatContext, offer: Offer, step: Step) -> list[Option]:
    spec, wanted = offer.specs[step.about], fold(step.search)
    found = [each for each in options_of(context, offer, step.about) if wanted in fold(each.label)]
    is_open = takes_any_word(spec) or spec.shape == "number"
    if wanted and is_open and all(fold(each.label) != wanted for each in found):
        found.append(Option(read_value(replace(spec, many=False), step.search), step.search))
    return found


def ask_search(context: SeatContext, step: Step, sent: Input) -> Modal:
    box = TextBox("search", say("bot.list.search-for"), step.search, length=_SEARCH_LENGTH)
    return Modal(say("bot.list.search"), replace(step, verb="list", page=0), [box])


def pick(context: SeatContext, step: Step, sent: Input) -> Reply | Modal:
    form, offer, _ = filled(context, step.form)
    name, spec = step.about, offer.specs[step.about]
    if has_amounts(spec):
        item = sent.picked[0]
        listed = next((each for each in options_of(context, offer, name) if each.value == item), Option(item, item))
        then = replace(step, verb="take_amount", values=[item])
        return Modal(words(offer.field(name).title), then, [amount_box(offer, name, listed)])
    if not spec.many:
        return form_reply(context, form.with_values({name: sent.picked[0]}))
    elsewhere = [each for each in offer.field(name).given if each not in step.values]
    form = form.with_values({name: [*elsewhere, *sent.picked] or None})
    return list_reply(context, replace(step, form=form), Input()) if step.in_list else form_reply(context, form)


def take_amount(context: SeatContext, step: Step, sent: Input) -> Reply:
    form, offer, _ = filled(context, step.form)
    name, item, typed = step.about, step.values[0], sent.typed.get("amount", "").strip()
    amounts = {key: each for key, each in offer.given.get(name, {}).items() if key != item}
    amounts |= {item: read_amount(offer, name, typed)} if typed else {}
    tried = offer.also(**{name: amounts})
    if name not in tried.given and tried.refusal:  # the other amounts stay
        return list_reply(context, step, Input()).under(warning(tried.refusal.message))
    return form_reply(context, form.with_values({name: amounts or None}))
