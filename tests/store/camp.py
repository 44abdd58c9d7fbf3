"""An Extranet event in the database."""

from paravent.engine.model.entities import name_key
from paravent.engine.play.game import Game, Occasion
from paravent.scenario.playing import play
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign, Seat, new_id
from tests.systems.extranet.table import scenario

NAMES = ("Rex", "Sam", "Tia")
CODE = "K7-4Q2"


class Camp:
    """Each call loads all that it needs anew, as after a restart."""

    def __init__(self):
        campaign = Campaign.objects.create(name="Camp", system_id="extranet")
        self.campaign_id = campaign.id
        sheet = {"credits": 100, "skills": ["bounty_hunter", "geology", "hacking"], "contacts": list(NAMES)}
        characters = dict.fromkeys(NAMES, sheet) | {"Corbeau": {"npc": True, "scan_code": CODE}}
        sections = {"house": {"points_needed": 0}, "character": characters, "step": [{"do": "open_event"}]}
        play(scenario(sections), StoredLedger(campaign))
        self.ids = {name: self.sheet(name).id for name in characters}
        Seat.objects.create(campaign=campaign, name="MJ", is_gm=True)
        for name in NAMES:
            Seat.objects.create(campaign=campaign, name=name, characters=[self.ids[name]])

    @property
    def campaign(self):
        return Campaign.objects.get(id=self.campaign_id)

    @property
    def game(self):
        campaign = self.campaign
        return Game(campaign.system, StoredLedger(campaign), Occasion())

    def sheet(self, name):
        return self.game.ledger.find("character", name_key(name))[0]

    def _with_ids(self, value):
        return list(map(self._with_ids, value)) if isinstance(value, list) else self.ids.get(value, value)

    def act(self, by, do, *, key="", dice=None, **fields):
        seat = self.campaign.seats.get(name=by)
        fields = {name: self._with_ids(value) for name, value in fields.items()}
        return writing.act(seat, seat.campaign.system.command(do).read(fields), key or new_id(), dice)
