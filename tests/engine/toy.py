"""A tiny game, for the parts of the engine that no real one shows plainly."""

from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field

from paravent.dice.chance import Tray
from paravent.dice.faces import GivenFaces
from paravent.dice.notation import parse
from paravent.engine.combat import turns
from paravent.engine.model.entities import Character, Entity
from paravent.engine.model.fields import CharacterId, Characters, Count, Flag, Key, Mark, RowOf
from paravent.engine.model.house import House, Row
from paravent.engine.model.seats import GAME_MASTER, PUBLIC, Seat
from paravent.engine.model.visibility import Knowledge, SeenByOwner, reading
from paravent.engine.play import fights
from paravent.engine.play.actions import Action, By, Question
from paravent.engine.play.fights import running
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.prompts import Prompt, after, ask
from paravent.engine.play.runner import perform
from paravent.engine.play.timers import now, schedule
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.system import System
from paravent.text.message import Refusal, message

ToolKey = Annotated[Key, RowOf("tools")]


class Tool(Row):
    kind = "tool"

    weight: Count = 1
    price: Count = 0
    needs: ToolKey = ""


class ToyHouse(House):
    out_at: Count = 0
    mood: Literal["calm", "grim"] = "calm"
    gift: ToolKey = ""
    tools: dict[str, Tool] = Field(default_factory=lambda: {"rope": Tool(weight=2, price=3), "lamp": Tool()})


class Pawn(Character):
    points: SeenByOwner[Count] = 10
    tools: tuple[ToolKey, ...] = ()

    @reading(Knowledge.OWNER)
    def out(self, house):
        return self.points <= house.out_at


class Omen(Entity):
    """Once read, it is spent."""

    kind = "omen"
    spent_for_good = True


def roll(game, owner=""):
    return game.dice.roll(parse("1d6"), Tray(message("toy.die"), owner=owner))


def gain(game, id, points):
    pawn = game.get(Pawn, id)
    game.update(pawn, points=pawn.points + points)
    game.say(PUBLIC, "toy.gains", who=pawn, points=points)


class Gain(Action):
    do = "gain"
    by = By.ACTOR

    actor: CharacterId
    extra: Annotated[Count, Mark.GM] = 0
    favour: Annotated[Count, Mark.INTERNAL] = 0

    def run(self, game):
        gain(game, self.actor, roll(game, self.actor) + self.extra + self.favour)


class Pay(Action):
    do = "pay"
    by = By.GM
    permanent = True

    actor: CharacterId

    def run(self, game):
        gain(game, self.actor, 1)


class Peek(Action):
    do = "peek"
    by = By.ANYONE

    target: CharacterId

    def run(self, game):
        game.say(PUBLIC, "toy.peeks", who=game.get(Pawn, self.target))


class Foresee(Action):
    do = "foresee"
    by = By.GM
    permanent = True

    def run(self, game):
        game.add(Omen)


class ReadOmen(Action):
    do = "read_omen"
    by = By.GM

    def run(self, game):
        roll(game)
        if game.house.mood == "calm":
            game.remove(game.find(Omen)[0])
            game.say(PUBLIC, "toy.omen")


class Bid(Entity):
    kind = "bid"

    bidder: str
    amount: int


class Bidding(Question):
    do = "bidding"

    actor: CharacterId
    spend: Annotated[Count, Mark.REPLY] = 0

    def run(self, game):
        game.add(Bid, bidder=self.actor, amount=self.spend)
        game.say(PUBLIC, "toy.has-bid", who=game.get(Pawn, self.actor))

    def applies(self, game):
        return game.get(Pawn, self.actor).points > game.house.out_at


class Reveal(Action):
    do = "reveal"

    host: str

    def run(self, game):
        bids = game.find(Bid)
        for bid in bids:
            game.remove(bid)
        game.say(PUBLIC, "toy.bids", amounts=[bid.amount for bid in bids])
        if self.host:
            gain(game, self.host, roll(game))


class Auction(Action):
    do = "auction"
    by = By.GM

    bidders: Characters
    host: CharacterId = ""
    fight: Key = ""

    def run(self, game):
        prompts = []
        for id in self.bidders:
            line = game.line(PUBLIC, "toy.must-bid", who=game.get(Pawn, id))
            prompts += ask(game, id, Bidding(actor=id), line, blocks=self.fight)
        after(game, prompts, Reveal(host=self.host))


class Dare(Question):
    """It names nobody but the darer, and may leave a riddle."""

    do = "dare"

    darer: CharacterId
    owner: str
    stake: int
    riddle: bool = False

    def run(self, game):
        gain(game, self.owner, self.stake * roll(game))
        if self.riddle:
            after(game, ask(game, self.owner, Riddle(), game.line(PUBLIC, "toy.riddle")), Ring(name="solved"))


class Riddle(Question):
    do = "riddle"
    has_default = False

    def run(self, game):
        game.say(PUBLIC, "toy.solves")


class Challenge(Action):
    do = "challenge"
    by = By.GM

    actor: CharacterId
    target: CharacterId
    stakes: tuple[int, ...] = (1,)
    riddle: bool = False

    def run(self, game):
        for stake in self.stakes:
            dare = Dare(darer=self.actor, owner=self.target, stake=stake, riddle=self.riddle)
            ask(game, self.target, dare, game.line(PUBLIC, "toy.dares", who=game.get(Pawn, self.actor)))


class Ring(Action):
    do = "ring"

    name: str
    snooze: int = 0
    victim: str = ""
    broken: bool = False

    def run(self, game):
        fight = next(iter(game.find(Fight, "running")), None)
        when = [fight.round, fight.turn and game.get(Pawn, fight.turn).name] if fight else [now(game)]
        game.say(PUBLIC, "toy.rings", when=[self.name, *when])
        if self.victim:
            gain(game, self.victim, -1)
            if game.house.mood == "grim":
                raise Refusal("toy.too-grim")
        if self.broken:
            raise ZeroDivisionError
        if self.snooze:
            schedule(game, Ring(name=f"{self.name} again"), seconds=self.snooze)


class Alarm(Action):
    do = "alarm"
    by = By.GM

    name: str
    seconds: int
    subject: CharacterId = ""
    snooze: int = 0
    victim: CharacterId = ""
    broken: Flag = False

    def run(self, game):
        ring = Ring(name=self.name, snooze=self.snooze, victim=self.victim, broken=self.broken)
        schedule(game, ring, seconds=self.seconds, subject=self.subject)


class Fight(fights.Fight):
    """Nobody wins it, and its turns move only when they are told to."""

    def standing(self, game):
        return []

    def ends_once_decided(self, game):
        return False


def advance(game, fight):
    wraps, place = divmod(fight.place(fight.turn) + 1, len(fight.order))
    turns.give_turn(game, game.update(fight, round=fight.round + wraps), fight.order[place])


class Start(Action):
    do = "start"
    by = By.GM

    order: Characters

    def run(self, game):
        game.add(Fight, order=self.order, turn=self.order[0])


class Next(Action):
    do = "next"
    by = By.GM

    def run(self, game):
        advance(game, running(game, Fight, ""))


class Place(Action):
    do = "place"
    by = By.GM

    actor: CharacterId
    place: int

    def run(self, game):
        fight = running(game, Fight, "")
        placed = turns.seat_at(game, fight, self.actor, self.place)
        if fight.turn == self.actor:
            turns.give_turn(game, placed, fight.order[fight.place(self.actor) + 1])


class Leave(Action):
    do = "leave"
    by = By.GM

    actor: CharacterId

    def run(self, game):
        fight = running(game, Fight, "")
        rest = turns.leave(game, fight, self.actor)
        if fight.turn == self.actor:
            advance(game, rest)


class End(Action):
    do = "end"
    by = By.GM

    def run(self, game):
        turns.end(game, running(game, Fight, ""))


def toy(house=ToyHouse, entities=(), actions=()):
    own = (Gain, Pay, Peek, Foresee, ReadOmen, Auction, Challenge, Alarm, Start, Next, Place, Leave, End)
    return System(
        id="toy",
        house=house,
        own_entities=(Pawn, Omen, Bid, Fight, *entities),
        own_actions=(*own, Bidding, Reveal, Dare, Riddle, Ring, *actions),
        rules=(),
        catalogues=Path(__file__).parent,
    )


TOY = toy()


class Table:
    """Ann, Bob and Cat, with 10 points each."""

    def __init__(self):
        self.ledger = MemoryLedger()
        self.ann, self.bob, self.cat = map(self.create, ("Ann", "Bob", "Cat"))

    def create(self, name, **values):
        return self.do("create", kind="character", values={"name": name} | values).changes[0].entity.id

    def do(self, do, /, seat=GAME_MASTER, dice=(), occasion=None, **fields):
        occasion = Occasion(seat, seed=str(self.ledger.last_number()), **occasion or {})
        faces = GivenFaces.typed(dice)
        record = perform(TOY, self.ledger, TOY.command(do).read(fields), faces, occasion)
        faces.require_all_used()
        return record

    def edit(self, target, **values):
        return self.do("edit", target=target, values=values)

    def refusal(self, do, /, **fields):
        before = dict(self.ledger.entities), len(self.ledger.records)
        with pytest.raises(Refusal) as caught:
            self.do(do, **fields)
        assert (self.ledger.entities, len(self.ledger.records)) == before
        return caught.value.message

    def answer(self, owner, dice=(), which=0, **reply):
        return self.do("answer", seat=player(owner), dice=dice, prompt=self.prompts(owner)[which], reply=reply)

    @property
    def game(self):
        return Game(TOY, self.ledger, Occasion())

    def prompts(self, owner=""):
        return [prompt.id for prompt in self.game.find(Prompt, owner and f"owner:{owner}")]

    def points(self, id):
        return self.ledger.get(id).points

    def views(self, seat):
        return [
            view.shown for kind in TOY.entities.values() for view in Viewpoint(TOY, self.ledger, seat).all_shown(kind)
        ]


def player(id):
    return Seat("Player", characters=frozenset([id]))


def keys(record, seat=GAME_MASTER):
    return [line.message.key for line in lines_for(seat, record.entry)]


def told(record, key, value, seat=GAME_MASTER):
    """What the lines with this key hold under one name."""
    return [line.message.values[value] for line in lines_for(seat, record.entry) if line.message.key == key]
