"""The draft of a recap. Its facts are drawn from the journal each time, and only what a game master did is stored."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from paravent.engine.model.base import Model
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id
from paravent.engine.play.game import Game
from paravent.story.evenings.evening import EveningView, stretches
from paravent.story.evenings.facts import Fact, Form, digest, storytelling
from paravent.story.evenings.played import Played
from paravent.story.evenings.shared_rules import SHARED_RULES


class OfEvening(Entity):
    serial: int

    def keys(self) -> Iterable[str]:
        return (f"evening:{self.serial}",)


W = TypeVar("W", bound=OfEvening)


def written_about(game: Game[Any], kind: type[W], evening: EveningView) -> list[W]:
    """Where two evenings have been joined, what was written about the later comes first."""
    return [each for serial in reversed(evening.serials) for each in game.find(kind, f"evening:{serial}")]


class Rewording(Model):
    """A game master's words for one form of an item. They keep that form's readers, whatever becomes of it."""

    audience: Audience
    text: str
    based_on: str = ""  # the `version` of the drafted form that they were written for
    in_use: bool = True  # or else set aside for the drafted form, and kept in case that was a mistake


class ItemEdit(OfEvening):
    kind = "recap-edit"

    key: str
    added: bool = False  # no fact lies behind it
    rewordings: tuple[Rewording, ...] = ()
    removed_at: str | None = None  # the `version` of the item that was removed


class ItemOrder(OfEvening):
    kind = "recap-order"

    order: tuple[str, ...]


@dataclass(frozen=True)
class Item:
    key: str
    drafted: tuple[Form, ...] = ()
    edit: Id = ""
    added: bool = False
    rewordings: tuple[Rewording, ...] = ()
    removed_at: str | None = None

    @property
    def removed(self) -> bool:
        return self.removed_at is not None

    @property
    def version(self) -> str:
        return digest([form.sentences for form in self.drafted])

    def version_for(self, audience: Audience) -> str:
        form = self.drafted_for(audience)
        return digest(form and form.sentences)

    def drafted_for(self, audience: Audience) -> Form | None:
        return next((form for form in self.drafted if form.audience == audience), None)

    def rewording_for(self, audience: Audience) -> Rewording | None:
        return next((each for each in self.rewordings if each.audience == audience), None)

    @property
    def forms(self) -> tuple[Form, ...]:
        """A game master's words come first, for all who may read them. Forms that then reach nobody are left out."""
        in_use = (each for each in self.rewordings if each.in_use)
        narrowest_first = sorted(in_use, key=lambda each: (each.audience == PUBLIC, GM_ONLY[0] not in each.audience))
        forms, served = [], set[str]()
        for form in (*map(self._as_form, narrowest_first), *self.drafted):
            if served.isdisjoint(PUBLIC) and not served.issuperset(form.audience):
                forms.append(form)
                served.update(form.audience)
        return tuple(forms)

    def _as_form(self, rewording: Rewording) -> Form:
        drafted = self.drafted_for(rewording.audience)
        return Form(audience=rewording.audience, text=rewording.text, source=drafted.source if drafted else "")

    def is_stale_for(self, audience: Audience) -> bool:
        """Whether the journal now says something else than when these readers' words were written."""
        words = self.rewording_for(audience)
        return bool(words and words.in_use and not self.added and words.based_on != self.version_for(audience))

    @property
    def stale(self) -> bool:
        if self.removed:
            return bool(self.drafted) and self.removed_at != self.version
        return any(self.is_stale_for(form.audience) for form in self.forms)


@dataclass(frozen=True)
class Draft:
    evening: EveningView
    items: list[Item]  # with those that were removed
    is_cut: bool  # the evening has too many entries for all to be read

    def item(self, key: str) -> Item | None:
        return next((item for item in self.items if item.key == key), None)

    @property
    def kept(self) -> list[Item]:
        return [item for item in self.items if not item.removed]

    @property
    def forms(self) -> tuple[tuple[Form, ...], ...]:
        return tuple(item.forms for item in self.kept)


def draft_of(game: Game[Any], evening: EveningView) -> Draft:
    played = Played(game, stretches(game)[evening.number])
    facts = _facts_of(played)
    items = {key: Item(key, fact.forms) for key, fact in facts.items()}
    for edit in written_about(game, ItemEdit, evening):
        taken = edit.key in items and items[edit.key].edit  # by the other of two evenings that were joined
        key = edit.id if taken else edit.key
        drafted = facts[key].forms if key in facts else ()
        items[key] = Item(key, drafted, edit.id, edit.added, edit.rewordings, edit.removed_at)
    chosen = [key for each in reversed(written_about(game, ItemOrder, evening)) for key in each.order]
    order = _in_order([key for key, item in items.items() if item.forms], chosen, facts)
    return Draft(evening, [items[key] for key in order], played.is_cut)


def _facts_of(played: Played) -> dict[str, Fact]:
    """Of those that share a key, the first is kept."""
    drawn = (fact for rule in (*SHARED_RULES, *storytelling(played.game).recap_rules) for fact in rule(played))
    facts: dict[str, Fact] = {}
    for fact in sorted(drawn, key=attrgetter("place")):
        if fact.forms:
            facts.setdefault(fact.key, fact)
    return facts


def _in_order(keys: Sequence[str], chosen: Sequence[str], drafted: Container[str]) -> list[str]:
    """A fact that is new since the order was chosen goes behind the one that it follows in the story."""
    present = set(keys)
    placed = dict.fromkeys(key for key in chosen if key in present)
    followers, leader = defaultdict(list), ""
    for key in keys:
        if key in placed:
            leader = key
        else:
            followers[leader].append(key)
    order = [each for key in placed for each in (key, *followers[key])]
    start = next((place for place, key in enumerate(order) if key in drafted), len(order))
    return [*order[:start], *followers[""], *order[start:]]
