"""Starting and recalling excavators, which staff do or confirm."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated

from paravent.dice.chance import Tray
from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.entities import reader_key, row_key, row_keys
from paravent.engine.model.fields import Key, Mark, Refers
from paravent.engine.model.seats import Id, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner, reading
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, Prompt, after, ask
from paravent.engine.play.timers import duration, now
from paravent.systems.extranet.calendar import require_phase
from paravent.systems.extranet.character_action import CREDITS, CharacterAction
from paravent.systems.extranet.excavators.cargo import dig, lots_of, seam
from paravent.systems.extranet.excavators.complications import complication
from paravent.systems.extranet.house import Game, OreKey
from paravent.systems.extranet.network.bank import move, require_credits
from paravent.systems.extranet.network.inventory import gain, listed
from paravent.systems.extranet.sheets import Character, Owned, require_skill
from paravent.text.message import Message, Refusal, message

ExcavatorId = Annotated[Key, Refers("excavator")]


class Excavator(Owned):
    """Asked for, then out, then called back: staff confirm each of the two steps."""

    kind = "excavator"

    ore: SeenByOwner[OreKey]
    since: SeenByOwner[Annotated[int | None, Mark.SINCE]] = None

    def keys(self) -> Iterable[str]:
        return (reader_key(self.owner), *row_keys(self))

    @reading(Knowledge.OWNER)
    def waiting(self, game: Game) -> bool:
        return bool(game.find(Prompt, f"about:{self.id}"))

    def minutes_out(self, game: Game) -> int:
        return 0 if self.since is None else (now(game) - self.since) // 60


class StartExcavator(CharacterAction):
    do = "start_excavator"
    trade = "geology"

    ore: OreKey

    @rule("extranet.excavator-start")
    def run(self, game: Game) -> None:
        geologist = game.get(Character, self.actor)
        require_skill(game, geologist, "geology")
        require_phase(game, "event")
        require_credits(game, geologist, game.house.excavator_cost)
        if not game.seat.is_gm and any(each.since is None for each in game.find(Excavator, reader_key(geologist.id))):
            raise Refusal("extranet.refused.already-asked")
        excavator = game.add(Excavator, owner=geologist.id, ore=self.ore)
        if game.seat.is_gm:
            _start(game, excavator)
            return
        ore = game.house.title("ores", self.ore)
        line = game.line(only(geologist.id), "extranet.line.asks-start", who=geologist, ore=ore)
        after(game, ask(game, GM, ConfirmStart(excavator=excavator.id), line), DropUnstarted(excavator=excavator.id))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("ore", among=game.house.ores)
        if game.seat.is_gm and not game.ledger.count(Character.kind, row_key("skills", "geology")):
            yield Choices("actor", advice=Message("extranet.advice.no-geologist"))

    def price(self, game: Game) -> Iterable[Cost]:
        if self.suits(game.get(Character, self.actor)):  # the fee is no business of the others
            yield Cost(game.house.excavator_cost, CREDITS)


@part_of("extranet.excavator-start")
def _start(game: Game, excavator: Excavator) -> None:
    geologist = game.get(Character, excavator.owner)
    move(game, geologist.id, "", game.house.excavator_cost, "excavator", pays_for=excavator.id)
    game.update(excavator, since=now(game))
    game.say(only(geologist.id), "extranet.line.starts", who=geologist, ore=game.house.title("ores", excavator.ore))


class _Confirmation(Question):
    has_default = False
    dismissal = Message("extranet.dismissal.refuse")

    excavator: ExcavatorId


class ConfirmStart(_Confirmation):
    do = "confirm_start"

    def run(self, game: Game) -> None:
        _start(game, game.get(Excavator, self.excavator))


class DropUnstarted(Action):
    do = "drop_unstarted"

    excavator: Id

    def run(self, game: Game) -> None:
        excavator = game.lookup(Excavator, self.excavator)
        if excavator and excavator.since is None:
            game.remove(excavator)


class RecallExcavator(CharacterAction):
    do = "recall_excavator"

    excavator: ExcavatorId = ""  # by default, the one out longest

    @part_of("extranet.excavator-start")
    def run(self, game: Game) -> None:
        geologist = game.get(Character, self.actor)
        excavator = self._meant(game, geologist)
        if game.seat.is_gm:
            recall(game, excavator)
        elif excavator.waiting(game):
            raise Refusal("extranet.refused.already-asked")
        else:
            line = game.line(only(geologist.id), "extranet.line.asks-recall", who=geologist)
            ask(game, GM, ConfirmRecall(excavator=excavator.id), line)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("actor", require=self._meant, shortlist=lambda: [each.owner for each in game.find(Excavator)])

    def _meant(self, game: Game, geologist: Character) -> Excavator:
        owned = game.find(Excavator, reader_key(geologist.id))
        out = [each for each in owned if each.since is not None and self.excavator in ("", each.id)]
        if not out:
            raise Refusal("extranet.refused.none-out")
        return min(out, key=attrgetter("since"))


class ConfirmRecall(_Confirmation):
    do = "confirm_recall"

    def run(self, game: Game) -> None:
        recall(game, game.get(Excavator, self.excavator))


@rule("extranet.excavator-yield")
def recall(game: Game, excavator: Excavator) -> None:
    game.remove(excavator)
    if excavator.since is None:
        return
    geologist, minutes = game.get(Character, excavator.owner), excavator.minutes_out(game)
    tray = Tray(message("extranet.die.cargo"), subject=excavator.id)
    units = dig(game.dice, seam(game.house, excavator.ore, minutes), tray)
    cargo = {ore: count for ore, count in zip(game.house.ores, units, strict=True) if count}
    key, time = "extranet.line.returns" if cargo else "extranet.line.returns-empty", duration(60 * minutes)
    game.say(only(geologist.id), key, who=geologist, time=time, goods=listed(game, lots_of(cargo)))
    lost = complication(game, geologist, excavator.id, minutes, cargo)
    gain(game, geologist.id, lots_of(Counter(cargo) - Counter(lost)))
