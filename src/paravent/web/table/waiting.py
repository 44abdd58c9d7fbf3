"""Who owes what: "waiting for you" for a player, and everything for a game master."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from paravent.engine.model.fields import Mark
from paravent.engine.model.views import SheetView
from paravent.engine.offers.offer import Offer, offer_to_answer
from paravent.engine.play.actions import Question
from paravent.engine.play.fights import FightView
from paravent.engine.play.prompts import PromptView, if_cancelled
from paravent.engine.play.timers import TimerView
from paravent.store.ledger import drafts
from paravent.store.models import Draft
from paravent.text.matching import alphabetical
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.buttons import dangers_in_words
from paravent.web.table.spends import spends

# Odds for more prompts than a screen holds would only slow it down.
_WITH_ODDS = 6
_MOST_PICKS = 8  # a longer list is left to the form


@dataclass(frozen=True)
class Reply:
    label: Value
    values: str  # JSON, as the form would send it
    chances: Chances | None
    peril: str = ""


@dataclass(frozen=True)
class Owed:
    prompt: PromptView
    players: str
    title: Value = ""
    replies: Sequence[Reply] = ()  # those that take one tap
    has_form: bool = False
    amounts: bool = False  # its replies are numbers to choose from
    if_cancelled: Value = ""
    dismissal: object = ""  # words for a button that cancels it in one tap; None where a reply does as much
    absent: str = ""  # the character for whom a game master may answer rather than cancel


def waiting(visit: Visit, about: Sequence[str] | None = None) -> dict[str, Any]:
    """With `about`, only the prompts that concern those entities."""
    keys = [""] if about is None else [f"about:{id}" for id in about]
    found = {prompt.id: prompt for key in keys for prompt in visit.view.find(PromptView, key)}
    prompts = sorted(found.values(), key=lambda prompt: not prompt.yours)
    blocked = {prompt.blocks for prompt in prompts}
    turns = [
        (fight, who)
        for fight in visit.view.find(FightView, "running")
        if fight.id not in blocked
        and not visit.screens.home  # which leads to its own fights
        and visit.view.seat.plays(fight.turn)
        and (who := visit.view.get(SheetView, fight.turn))
    ]
    players = _players(visit) if visit.seat.is_gm and (turns or any(prompt.owner for prompt in prompts)) else {}
    return {
        "prompts": [_owed(visit, p, players.get(p.owner, ""), rank < _WITH_ODDS) for rank, p in enumerate(prompts)],
        "turns": [
            {"fight": fight, "title": words(fight.title), "who": who, "players": players.get(who.id, "")}
            for fight, who in turns
        ],
        "drafts": [
            {"draft": draft, "title": drafts.action_of(draft).title(), "faces": drafts.faces_of(draft)}
            for draft in _drafts(visit)
        ],
        "parked": visit.view.find(TimerView, "parked"),
    }


def _drafts(visit: Visit) -> Iterable[Draft]:
    if visit.system.live_action:  # which has no typed dice
        return ()
    typing = Draft.objects.filter(**{"seat__campaign": visit.campaign} if visit.seat.is_gm else {"seat": visit.seat})
    return typing.select_related("seat__campaign")


def _players(visit: Visit) -> dict[str, str]:
    names: dict[str, list[str]] = {}
    for name, characters in visit.campaign.seats.filter(is_gm=False).values_list("name", "characters"):
        for character in characters:
            names.setdefault(character, []).append(name)
    return {character: ", ".join(sorted(players, key=alphabetical)) for character, players in names.items()}


def _owed(visit: Visit, prompt: PromptView, players: str, with_odds: bool) -> Owed:
    if not prompt.yours:
        return Owed(prompt, players)
    question = visit.system.actions[prompt.question]
    assert issubclass(question, Question)
    owed = _with_replies(visit, prompt, players, question, with_odds)
    owner = visit.view.get(SheetView, prompt.owner) if prompt.owner else None
    return replace(owed, if_cancelled=if_cancelled(question), absent=owner.name if owner else "")


def _with_replies(visit: Visit, prompt: PromptView, players: str, question: type[Question], with_odds: bool) -> Owed:
    offer = offer_to_answer(visit.view, prompt.id)
    usual = [name for name in offer.remaining if Mark.RARE not in offer.specs[name].marks]
    if not all(offer.specs[name].shape == "flag" for name in usual):
        picks = _picks(visit, offer, usual[0], with_odds=with_odds) if len(usual) == 1 else []
        amounts_only = bool(picks) and offer.specs[usual[0]].shape == "number"
        return Owed(prompt, players, offer.title, picks, has_form=True, amounts=amounts_only)
    replies = [reply(visit, offer, offer.title, with_odds=with_odds)]
    for name in usual:
        if not (ticked := offer.also(**{name: True})).refusal:
            replies.append(reply(visit, ticked, offer.field(name).title, with_odds=with_odds))
    return Owed(prompt, players, offer.title, replies, has_form=len(usual) < len(offer.remaining))


def _picks(visit: Visit, offer: Offer, name: str, *, with_odds: bool) -> list[Reply]:
    """One tap for each option of the only usual field, and for leaving it empty if that means something."""
    if name == "spend":
        rungs = spends(visit, offer) if with_odds else []
        return [Reply(spent.given[name], json.dumps(spent.given), odds) for spent, odds in rungs]
    field = offer.field(name)
    options = [] if field.spec.many or len(field.offered) > _MOST_PICKS else field.offered
    picks = [(offer, field.blank)] if field.blank else []
    picks += [(offer.also(**{name: each.value}), each.title) for each in options]
    return [reply(visit, picked, label, with_odds=with_odds) for picked, label in picks if not picked.refusal]


def reply(visit: Visit, offer: Offer, label: Value, *, with_odds: bool = True) -> Reply:
    odds = chances(visit, offer.action) if with_odds and offer.action else None
    return Reply(label, json.dumps(offer.given), odds, dangers_in_words(offer))
