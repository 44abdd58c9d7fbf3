"""Who fought whom, and how it ended."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from paravent.engine.combat.sides import Fighter
from paravent.engine.model.entities import Character
from paravent.engine.model.seats import ANONYMOUS, Id, Seat
from paravent.engine.play.fights import Fight
from paravent.engine.play.journal import Record
from paravent.story.evenings.facts import Fact, Told, fact, with_and
from paravent.story.evenings.played import Played, Written, action_of
from paravent.text.message import Message, Name, message


def fights(played: Played) -> Iterator[Fact]:
    for id, history in played.histories(Fight).items():
        if history := [each for each in history if not (each.before and each.before.over)]:
            in_sight = (each for each in history if _fighters_seen(played, each, ANONYMOUS))
            place = played.place(next(in_sight, history[0]).record)
            insiders = {key for written in history for key in _insiders(played, written)}
            yield fact(("fight", id), place, insiders, partial(_tell_fight, played, history))


def _insiders(played: Played, written: Written[Fight]) -> set[Id]:
    """The players' characters who may know more of it than a stranger."""
    fighters = _fighters(played, written)
    return {each.id for each in fighters if each.hidden and not each.npc} | played.onlookers(written.record, fighters)


def _fighters(played: Played, written: Written[Fight]) -> list[Character]:
    return [each for id in written.after.order if (each := played.character_after(written.record, id))]


def _fighters_seen(played: Played, written: Written[Fight], seat: Seat) -> list[Character]:
    if not seat.reads(tuple(written.record.entry.audience)):
        return []
    return [each for each in _fighters(played, written) if played.shown_then(written.record, each, seat)]


def _tell_fight(played: Played, history: list[Written[Fight]], seat: Seat) -> Told | None:
    seen = [(written, fighters) for written in history if (fighters := _fighters_seen(played, written, seat))]
    if not seen:
        return None
    everyone = {each.id: each for _, fighters in seen for each in fighters}
    (record, _, fight), at_the_end = seen[-1]
    title = [message("recap.fight.named", name=Name(fight.name))] if fight.name else []
    winners = [each for each in at_the_end if each.id in fight.winners]
    return Told([*title, _sides(list(everyone.values())), _ending(fight, winners)], record)


def _sides(fighters: list[Character]) -> Message:
    camps = defaultdict(list)
    for each in sorted(fighters, key=lambda each: (each.npc, each.born)):
        camps[each.camp if isinstance(each, Fighter) else ""].append(each)
    ours, *others = camps.values()
    if not others:
        return _about("recap.fight.fights", ours)
    opponents = with_and([each.named for camp in others for each in camp])
    return message("recap.fight.faces", who=with_and([each.named for each in ours]), count=len(ours), other=opponents)


def _ending(fight: Fight, winners: list[Character]) -> Message:
    if not fight.over:
        return message("recap.fight.goes-on")
    if not winners:
        return message("recap.fight.stops", round=fight.round)
    return _about("recap.fight.wins", sorted(winners, key=lambda each: each.born), round=fight.round)


def _about(key: str, who: Sequence[Character], **values: int) -> Message:
    return message(key, who=with_and([each.named for each in who]), count=len(who), **values)


def lone_attacks(played: Played) -> Iterator[Fact]:
    """Where no fight was started. Two characters who trade blows make one fact."""
    members: dict[Id, set[Id]] = {fight.id: set(fight.order) for fight in played.game.find(Fight)}
    for _, _, fight in played.writes(Fight):
        members.setdefault(fight.id, set()).update(fight.order)
    for record in played.records:
        pair = _attacker_and_target(played, record)
        if pair and not any(pair[0].id in members.get(id, ()) for id in record.entry.reads):
            subject = "attack", sorted((each.id, each.hidden) for each in pair)
            keys = {each.id for each in pair if not each.npc} | played.onlookers(record, pair)
            yield fact(subject, played.place(record), keys, partial(_tell_attack, played, record, *pair))


def _attacker_and_target(played: Played, record: Record) -> tuple[Character, Character] | None:
    action = action_of(played.game, record)
    if action["do"] != "attack":
        return None
    attacker, target = (played.character_after(record, action["fields"].get(name, "")) for name in ("actor", "target"))
    return (attacker, target) if attacker and target else None


def _tell_attack(played: Played, record: Record, attacker: Character, target: Character, seat: Seat) -> Told | None:
    known = all(played.shown_then(record, each, seat) for each in (attacker, target))
    if not (known and seat.reads(tuple(record.entry.audience))):
        return None
    return Told([message("recap.fight.attacks", who=attacker.named, other=target.named)], record)
