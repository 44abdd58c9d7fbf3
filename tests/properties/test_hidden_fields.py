"""A field that a seat is not shown changes nothing that it receives. The twins are made from the declarations."""

from collections import Counter
from contextlib import suppress
from functools import cache, cached_property
from random import Random

from paravent.engine.model.entities import Entity
from paravent.engine.model.visibility import Knowledge, readings_of
from paravent.engine.offers.offer import offer, offer_to_answer
from paravent.engine.play.actions import By
from paravent.engine.play.prompts import PromptView
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal
from tests.properties.offers import ON_THE_JOURNAL, contents
from tests.properties.table import reader, readers
from tests.properties.twins import all_that_is_read, moments, other_values, twin_of

ACTIONS = 30  # whose offers are compared, for each entity
TRIALS = 1  # of a kind, for each set of its fields that some seat is not shown
_IDENTITY = {"id", "born"}  # lists are in order of birth
_RIGHTLY_SHOWN = {
    "Clock now": "everyone knows the time",
    "Fight free_for_all": "a list of targets tells allies from enemies; the journal already tells of a hidden turn",
    "HouseRules house_version overrides": "every rule runs on them; where they are secret, the game declares twins",
    "Prompt blocks": "a fight that waits refuses the next turn",
    "Prompt question": "its owner's odds run on the question's own `as_known_by`",
}
_ON_MAPS = {
    "BattleMap lights revealed covered": "they decide what a seat sees, which `tests/web/maps/test_twins.py` checks",
    "Exploration map character": "they say whose memory of which map it is",
    "Noise map maker at heard_by": "they say who is heard, and by whom",
}
_ON_MAPS_TO_OWNERS = {"Exploration cells doors": "the seat's map is drawn from them"}


class Outsider:
    """One seat, at one point of random play."""

    def __init__(self, declared, ledger, turn, seat):
        self.declared, self.ledger, self.seat, self.wall = declared, ledger, seat, turn.occasion.wall
        self.label = f"{seat.name or 'a stranger'} at {turn.label}"
        self.random, self.game = Random(self.label), reader(declared.system, ledger)

    def not_shown(self, entity):
        """A reading that takes a field's name shows only a part of it."""
        if self.seat.is_gm and not (entity.is_sealed or entity.spent_for_good):
            return ()
        shown = set(entity.shown_to(self.seat, self.game)) - readings_of(type(entity)).keys()
        names = sorted(type(entity).model_fields.keys() - shown - _IDENTITY)
        owned = entity.knowledge(self.seat, self.game) >= Knowledge.OWNER
        return tuple(name for name in names if not may_show(self.declared, type(entity), name, owned=owned))

    @cached_property
    def read(self):
        return all_that_is_read(self.declared, self.ledger, self.seat, self.wall)

    def twin(self, entity, name):
        """Another value for the field, and where that shows; None if no value makes a campaign that can be read."""
        for value in other_values(self.declared, self.ledger, entity, name, self.random):
            with suppress(Refusal, LookupError, ValueError):
                read = all_that_is_read(
                    self.declared, twin_of(self.ledger, entity, {name: value}), self.seat, self.wall
                )
                return value, differences(self.read, read)
        return None

    def is_declared_to_show(self, entity, values):
        """In the entity's own readings, or in who knows of what."""
        ledger = twin_of(self.ledger, entity, values)
        twin = reader(self.declared.system, ledger)
        return entity.view(self.seat, self.game) != ledger.get(entity.id).view(self.seat, twin) or any(
            set(each.shown_to(seat, self.game)) != set(ledger.get(each.id).shown_to(seat, twin))
            for each in (entity, *self.ledger.entities.values())
            for seat in readers(self.declared)
        )

    @cached_property
    def actions(self):
        known = Viewpoint(self.declared.system, self.ledger, self.seat).commands().values()
        played = self.declared.commands.keys() - {"answer", *ON_THE_JOURNAL}
        kinds = [kind for kind in known if kind.do in played] if self.seat.name else []
        return self.random.sample(kinds, min(len(kinds), ACTIONS))

    def offered(self, ledger):
        viewpoint = Viewpoint(self.declared.system, ledger, self.seat, self.wall)
        actor = {"actor": min(self.seat.characters)} if self.seat.characters else {}
        offers = [offer(viewpoint, kind, **(actor if kind.by is By.ACTOR else {})) for kind in self.actions]
        offers += [offer_to_answer(viewpoint, prompt.id) for prompt in viewpoint.find(PromptView) if prompt.yours]
        return {f"the offer of {each.do}": contents(each) for each in offers}

    @cached_property
    def offers(self):
        return self.offered(self.ledger)

    def offers_changed_by(self, entity, values):
        return differences(self.offers, self.offered(twin_of(self.ledger, entity, values)))

    def leaks(self, entity, twins):
        """Each field that shows, and where. Offers are slow, so they are first compared with every field changed."""
        quiet = {}
        for name, (value, places) in twins.items():
            if not places:
                quiet[name] = value
            elif not self.is_declared_to_show(entity, {name: value}):
                yield name, places
        if quiet and self.offers_changed_by(entity, quiet):
            for name, value in quiet.items():
                places = self.offers_changed_by(entity, {name: value})
                if places and not self.is_declared_to_show(entity, {name: value}):
                    yield name, places


def listed_fields(reasons):
    return {(kind, name) for kind, *names in map(str.split, reasons) for name in names}


@cache
def may_show(declared, kind, name, *, owned):
    to_owners = _ON_MAPS_TO_OWNERS | declared.rightly_shown_to_owners if owned else {}
    listed = listed_fields(_RIGHTLY_SHOWN | _ON_MAPS | declared.rightly_shown | to_owners)
    return any((base.__name__, name) in listed for base in kind.__mro__)


def differences(one, other):
    return sorted(place for place in one.keys() | other.keys() if one.get(place) != other.get(place))


def test_a_field_that_a_seat_is_not_shown_changes_nothing_that_it_receives(declared):
    trials, hidden, tried, leaks = Counter(), set(), set(), {}
    for ledger, turn in moments(declared):
        for outsider in (Outsider(declared, ledger, turn, seat) for seat in readers(declared)):
            for entity in (each for each in ledger.entities.values() if declared.covers(type(each))):
                kind, names = type(entity).__name__, outsider.not_shown(entity)
                hidden.update((kind, name) for name in names)
                trials[case := (kind, names, outsider.seat.is_gm)] += 1
                if trials[case] > TRIALS:
                    names = [name for name in names if (kind, name) not in tried]
                twins = {name: twin for name in names if (twin := outsider.twin(entity, name))}
                tried.update((kind, name) for name in twins)
                for name, places in outsider.leaks(entity, twins):
                    leaks[f"{kind}.{name}"] = outsider.label, getattr(entity, name), twins[name][0], places
    assert not leaks, "\n".join(f"{field} shows: {how}" for field, how in leaks.items())
    assert hidden - tried == set()


def test_a_field_that_rightly_shows_exists(declared):
    kinds = (each for kind in declared.system.entities.values() for each in kind.__mro__ if issubclass(each, Entity))
    fields = {(kind.__name__, name) for kind in kinds for name in kind.model_fields}
    shared = _RIGHTLY_SHOWN | (_ON_MAPS | _ON_MAPS_TO_OWNERS if declared.system.maps else {})
    assert listed_fields(shared | declared.rightly_shown | declared.rightly_shown_to_owners) <= fields
