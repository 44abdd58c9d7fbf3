"""Who owes what: "waiting for you" for a player, and everything for a game master."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from paravent.engine.model.fields import Mark
from paravent.engine.offers.offer import Offer, offer_to_answer
from paravent.engine.offers.options import FieldOffer
from paravent.engine.play.actions import Question
from paravent.engine.play.prompts import PromptView, if_cancelled
from paravent.engine.play.timers import TimerView
from paravent.engine.secrets.owed import Owing, turns_owed
from paravent.store.ledger import drafts
from paravent.store.models import Draft
from paravent.store.seats import listing
from paravent.text.matching import alphabetical
from paravent.text.message import Value, message, signed
from paravent.web.auth.seat_context import SeatContext
from paravent.web.auth.visit import Visit
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.buttons import Button, dangers_in_words
from paravent.web.table.spends import spends

# Odds for more prompts than a screen holds would only slow it down.
_WITH_ODDS = 6
_MOST_PICKS = 8  # a longer list is left to the form


@dataclass(frozen=True)
class Owed:
    prompt: PromptView
    players: str
    title: Value = ""
    replies: Sequence[Button] = ()  # those that take one tap
    has_form: bool = False
    amounts: bool = False  # its replies are numbers to choose from
    if_cancelled: Value = ""
    dismissal: Value | None = ""


def waiting(visit: Visit, about: Sequence[str] | None = None) -> dict[str, Any]:
    """With `about`, only the prompts that concern those entities."""
    keys = [""] if about is None else [f"about:{id}" for id in about]
    found = {prompt.id: prompt for key in keys for prompt in visit.view.find(PromptView, key)}
    prompts = sorted(found.values(), key=lambda prompt: not prompt.yours)
    # A game that has a home of its own leads to its fights from there.
    turns = (
        [] if visit.screens.home else [turn for turn in turns_owed(visit.view) if visit.view.seat.plays(turn.character)]
    )
    awaited = {*(turn.character for turn in turns), *(prompt.owner for prompt in prompts if prompt.owner)}
    players = _players(visit, awaited) if visit.seat.is_gm else {}
    return {
        "prompts": _each_with_replies(visit, prompts, players),
        "turns": [(turn, players.get(turn.character, "")) for turn in turns],
        "drafts": list(map(_typing, _drafts(visit))),
        "parked": visit.view.find(TimerView, "parked"),
    }


def players_awaited(visit: Visit, fight: str) -> list[tuple[Owing, str]]:
    """For a game master: the turns of this fight that are left to players, with their names."""
    turns = [turn for turn in turns_owed(visit.view) if turn.fight and turn.fight.id == fight]
    players = _players(visit, {turn.character for turn in turns})
    return [(turn, players[turn.character]) for turn in turns if turn.character in players]


def answers_awaited(visit: Visit, prompts: Sequence[PromptView]) -> dict[str, Any]:
    """Only these prompts, with the dice that the seat has begun to type in."""
    own = (draft for draft in _drafts(visit) if draft.seat == visit.seat)
    return {"prompts": _each_with_replies(visit, prompts, {}), "drafts": list(map(_typing, own))}


def _each_with_replies(visit: Visit, prompts: Sequence[PromptView], players: dict[str, str]) -> list[Owed]:
    return [
        with_replies(visit, prompt, players.get(prompt.owner, ""), with_odds=rank < _WITH_ODDS)
        for rank, prompt in enumerate(prompts)
    ]


def _typing(draft: Draft) -> dict[str, Any]:
    return {"draft": draft, "title": drafts.action_of(draft).title(), "faces": drafts.faces_of(draft)}


def _drafts(visit: Visit) -> Iterable[Draft]:
    if visit.system.live_action or not drafts.is_anyone_typing(visit.campaign):
        return ()
    typing = Draft.objects.filter(**{"seat__campaign": visit.campaign} if visit.seat.is_gm else {"seat": visit.seat})
    return typing.select_related("seat__campaign")


def _players(visit: Visit, characters: Collection[str]) -> dict[str, str]:
    names: dict[str, list[str]] = {}
    for seat in listing.playing(visit.campaign, characters):
        for character in () if seat.is_gm else seat.characters:
            names.setdefault(character, []).append(seat.name)
    return {character: ", ".join(sorted(players, key=alphabetical)) for character, players in names.items()}


def with_replies(visit: SeatContext, prompt: PromptView, players: str = "", *, with_odds: bool = True) -> Owed:
    if not prompt.yours:
        return Owed(prompt, players)
    offer = offer_to_answer(visit.view, prompt.id)
    assert issubclass(offer.model, Question)
    usual = [offer.field(name) for name in offer.remaining if Mark.RARE not in offer.specs[name].marks]
    replies = _replies(visit, visit.url("answer", prompt.question, prompt.id), offer, usual, with_odds=with_odds)
    shapes = [field.spec.shape for field in usual]
    has_form = shapes.count("flag") < len(offer.remaining)
    amounts = bool(replies) and shapes == ["number"]
    return Owed(
        prompt, players, offer.title, replies, has_form, amounts, if_cancelled(offer.model), offer.model.dismissal
    )


def _replies(visit: SeatContext, url: str, offer: Offer, usual: list[FieldOffer], *, with_odds: bool) -> list[Button]:
    def button(reply: Offer, label: Value, odds: Chances | None) -> Button:
        return Button(label, url, json.dumps(reply.given), chances=odds, peril=dangers_in_words(reply))

    if [field.spec.name for field in usual] == ["spend"]:
        return [button(spent, spent.given["spend"], odds) for spent, odds in spends(visit, offer)] if with_odds else []
    if [field.spec.name for field in usual[:1]] == ["spend"] and len(usual) == 2 and usual[1].blank:
        # The other field says which pool pays.
        return [
            button(spent, message("value.score", name=pool, score=signed(spent.given["spend"])), odds)
            for reply, pool in (_picks(offer, usual[1]) if with_odds else ())
            for spent, odds in spends(visit, reply)
        ]
    return [
        button(reply, label, chances(visit, reply.action) if with_odds and reply.action else None)
        for reply, label in _in_one_tap(offer, usual)
    ]


def _in_one_tap(offer: Offer, usual: list[FieldOffer]) -> list[tuple[Offer, Value]]:
    """As it stands or with one box ticked; or each option of the only usual field, and none if that means something."""
    if all(field.spec.shape == "flag" for field in usual):
        ticked = ((offer.also(**{field.spec.name: True}), field.title) for field in usual)
        return [(offer, offer.title), *((reply, label) for reply, label in ticked if not reply.refusal)]
    field, *others = usual
    return [] if others else [(reply, label) for reply, label in _picks(offer, field) if not reply.refusal]


def _picks(offer: Offer, field: FieldOffer) -> list[tuple[Offer, Value]]:
    options = [] if field.spec.many or len(field.offered) > _MOST_PICKS else field.offered
    picks = [(offer, field.blank)] if field.blank else []
    return picks + [(offer.also(**{field.spec.name: each.value}), each.title) for each in options]
