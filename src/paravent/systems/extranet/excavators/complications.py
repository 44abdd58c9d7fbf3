"""What may go wrong with an excavator, and what a dig is worth once that is counted."""

from collections import Counter
from typing import Annotated, NamedTuple

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.percentile import percent_chance, percentile
from paravent.engine.model.fields import CharacterId, Flag, Mark
from paravent.engine.model.seats import Id, only
from paravent.engine.play.actions import Question
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import ask
from paravent.systems.extranet.excavators.cargo import HALF_HOUR, average_worth, lots_of, one_of
from paravent.systems.extranet.house import Game, HeldOres, House, Severity
from paravent.systems.extranet.network.bank import move
from paravent.systems.extranet.network.inventory import Lot, gain, goods_of, listed, spend
from paravent.systems.extranet.sheets import Character
from paravent.text.message import Message, Sum, message

_HALF_HOURS = 8  # for which a dig's worth is forecast


def complication_chance(house: House, minutes: int) -> int:
    return min(house.complication_step * (minutes // HALF_HOUR), house.complication_cap)


@chance
def trouble(dice: Dice, percent: int, major_from: int, critical_from: int, tray: Tray) -> Severity | None:
    if not (percent and percent_chance(dice, percent, tray)):
        return None
    return dice.judge(lambda roll: _severity(roll + percent, major_from, critical_from), percentile, tray)


def _severity(total: int, major_from: int, critical_from: int) -> Severity:
    """Of a d100 plus the complication's chance: the likelier it was, the worse it tends to be."""
    return "critical" if total >= critical_from else "major" if total >= major_from else "minor"


def share_of(cargo: dict[str, int], values: dict[str, int], percent: int) -> dict[str, int]:
    """Whole units worth up to that share of the cargo, the dearest first."""
    left, taken = sum(count * values[ore] for ore, count in cargo.items()) * percent // 100, {}
    for ore in sorted(cargo, key=lambda ore: -values[ore]):
        if count := min(cargo[ore], left // values[ore]):
            taken[ore] = count
            left -= count * values[ore]
    return taken


@rule("extranet.excavator-complication")
def complication(
    game: Game, geologist: Character, excavator: Id, minutes: int, cargo: dict[str, int]
) -> dict[str, int]:
    """Returns the ore that does not come home, or not yet."""
    house = game.house
    tray = Tray(message("extranet.die.complication"), subject=excavator)
    percent = complication_chance(house, minutes)
    severity = trouble(game.dice, percent, house.major_from, house.critical_from, tray)
    if tray.terms:
        game.say(only(geologist.id), "extranet.line.complication-roll", risk=percent, roll=Sum.of(tray.terms[0]))
    keys = [key for key, row in house.complications.items() if row.severity == severity]
    if not keys:
        return {}
    key = keys[one_of(game.dice, len(keys), tray)]
    row = house.complications[key]
    grade = Message(f"extranet.severity.{row.severity}")
    game.say(only(geologist.id), "extranet.line.complication", what=row.title(key), severity=grade)
    move(game, geologist.id, "", min(row.repairs, geologist.credits), "repairs")
    lost = share_of(cargo, {ore: its.value for ore, its in house.ores.items()}, row.cargo_lost)
    goods, cited = listed(game, lots_of(lost)), "extranet.fuel-leak" if row.fuel_saves else game.rule
    if lost and row.fuel_saves and house.fuel in geologist.gear:
        line = game.line(only(geologist.id), "extranet.line.leak", rule=cited, who=geologist, goods=goods)
        ask(game, geologist.id, FuelLeak(actor=geologist.id, ores=lost), line)
    elif lost:
        game.say(only(geologist.id), "extranet.line.cargo-lost", rule=cited, goods=goods)
    return lost


class FuelLeak(Question):
    """The rest of the cargo is already home; this is the part that one fuel would save."""

    do = "fuel_leak"

    actor: CharacterId
    ores: HeldOres
    spend_fuel: Annotated[Flag, Mark.REPLY] = False

    @rule("extranet.fuel-leak")
    def run(self, game: Game) -> None:
        goods = tuple(lot for lot in goods_of(self) if lot.key in game.house.ores)
        if self.spend_fuel:
            game.cite(game.rule)
            spend(game, self.actor, (Lot("gear", game.house.fuel, 1),))
            gain(game, self.actor, goods)
        else:
            game.say(only(self.actor), "extranet.line.cargo-lost", goods=listed(game, goods))


class Dig(NamedTuple):
    minutes: int
    risk: float
    gain: int  # credits' worth on average, less the fee, what is lost and the repairs
    hourly: int


def digs(house: House) -> list[Dig]:
    """The risk rises on each full half hour, so the minute before is always the time to come home."""
    return [_forecast(house, HALF_HOUR * count - 1) for count in range(1, _HALF_HOURS + 1)]


def _forecast(house: House, minutes: int) -> Dig:
    percent, worth = complication_chance(house, minutes), average_worth(house, minutes)
    gain = worth - house.excavator_cost
    faces = Counter(_severity(roll + percent, house.major_from, house.critical_from) for roll in range(1, 101))
    for severity, count in faces.items():
        rows = [row for row in house.complications.values() if row.severity == severity]
        losses = sum((worth * row.cargo_lost / 100 + row.repairs) / len(rows) for row in rows)
        gain -= percent / 100 * count / 100 * losses
    return Dig(minutes, percent / 100, round(gain), round(gain * 60 / minutes))
