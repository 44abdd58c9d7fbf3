"""What a hacker does to prepare: analyses, spy programs and vulnerabilities."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import reader_key
from paravent.engine.model.fields import CharacterId, Key, Refers
from paravent.engine.model.rule_reference import Rule
from paravent.engine.model.seats import Id, Seat, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner
from paravent.engine.play.game import implements, part_of, rule
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.character_action import CharacterAction
from paravent.systems.extranet.house import Game, ProgramKey
from paravent.systems.extranet.network.contacts import among_contacts, meet, require_contact
from paravent.systems.extranet.network.hack_points import score, tally
from paravent.systems.extranet.network.inventory import Lot, spend, spend_use
from paravent.systems.extranet.sheets import Character, Owned, played_by, require_skill
from paravent.text.message import Refusal


@implements("extranet.hack-secrecy")
def knows_of_hacking(game: Game) -> bool:
    return game.seat.is_gm or any(character.hacks for character in played_by(game, game.seat))


def knows_rule(game: Game, rule: Rule) -> bool:
    return rule.chapter != "extranet.chapter.hacking" or knows_of_hacking(game)


def known_to_hacker(game: Game, seat: Seat, owner: Id) -> Knowledge:
    """Whoever cannot hack does not know what they hold."""
    hacker = game.lookup(Character, owner) if seat.plays(owner) else None
    return Knowledge.OWNER if seat.is_gm or (hacker and hacker.hacks) else Knowledge.NOTHING


class HackersAction(CharacterAction):
    trade = "hacking"

    target: CharacterId

    @classmethod
    def is_known(cls, game: Game) -> bool:
        return knows_of_hacking(game)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield among_contacts(game, actor, "target")


@part_of("extranet.hack-secrecy")
def hacker_named(game: Game, id: Id) -> Character:
    hacker = game.get(Character, id)
    require_skill(game, hacker, "hacking")
    return hacker


@rule("extranet.hack-target")
def target_of(game: Game, hacker: Character, id: Id) -> Character:
    target = game.get(Character, id)
    game.cite(game.rule)
    try:
        require_contact(game, hacker, target)
    except Refusal as refusal:
        raise refusal.under(game.rule) from None
    return target


@part_of("extranet.hack-points")
def _still_to_earn(game: Game, action: HackersAction, point: str) -> tuple[Character, Character]:
    hacker = hacker_named(game, action.actor)
    target = target_of(game, hacker, action.target)
    if getattr(tally(game, hacker.id, target.id), point):
        raise Refusal("extranet.refused.point-held")
    return hacker, target


class Analyse(HackersAction):
    do = "analyse"

    def run(self, game: Game) -> None:
        hacker, target = _still_to_earn(game, self, "analysed")
        require_skill(game, hacker, "cryptography")
        spend_use(game, hacker, "computing")
        score(game, hacker, target, analysed=True)


class InstallProgram(HackersAction):
    do = "install_program"

    program: ProgramKey

    def run(self, game: Game) -> None:
        hacker, target = _still_to_earn(game, self, "spied")
        if not game.house.programs[self.program].spies:
            raise Refusal("extranet.refused.not-a-spy", program=game.house.title("programs", self.program))
        spend(game, hacker.id, (Lot("programs", self.program, 1),))
        game.cite("extranet.hack-programs")
        score(game, hacker, target, spied=True)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        yield Choices("program", among=actor.programs, where=lambda key: game.house.programs[key].spies)


class Vulnerability(Owned):
    kind = "vulnerability"

    target: SeenByOwner[Id]
    target_name: SeenByOwner[str]
    last_event: SeenByOwner[int]  # it is gone when this event closes

    def keys(self) -> Iterable[str]:
        return (reader_key(self.owner), f"of:{self.target}", f"ends:{self.last_event}")

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return known_to_hacker(game, seat, self.owner)


@rule("extranet.vulnerability")
def find_vulnerability(game: Game, hacker: Character, target: Character) -> None:
    last_event = calendar(game).event + 1
    game.add(Vulnerability, owner=hacker.id, target=target.id, target_name=target.name, last_event=last_event)
    game.say(only(hacker.id), "extranet.line.vulnerability", who=hacker, target=target)


@part_of("extranet.vulnerability")
def _held(game: Game, hacker: Character, target: Id, id: Id = "") -> Vulnerability:
    game.cite(game.rule)
    for vulnerability in game.find(Vulnerability, reader_key(hacker.id)):
        if target in ("", vulnerability.target) and id in ("", vulnerability.id):
            return vulnerability
    raise Refusal("extranet.refused.no-vulnerability")


@part_of("extranet.vulnerability")
def lose_vulnerability(game: Game, vulnerability: Vulnerability) -> None:
    game.remove(vulnerability)
    owner = game.get(Character, vulnerability.owner)
    audience = only(owner.id) if owner.hacks else only()
    game.say(audience, "extranet.line.vulnerability-gone", who=owner, target=vulnerability.target_name)


class UseVulnerability(HackersAction):
    do = "use_vulnerability"

    def run(self, game: Game) -> None:
        hacker, target = _still_to_earn(game, self, "vulnerable")
        game.remove(_held(game, hacker, target.id))
        score(game, hacker, target, vulnerable=True)


class GiveVulnerability(HackersAction):
    """Refusing a non-hacker would tell the giver who hacks, so it is given all the same, and lies unseen."""

    do = "give_vulnerability"

    target: CharacterId = ""
    to: CharacterId
    vulnerability: Annotated[Key, Refers("vulnerability")] = ""  # instead of a target, who may be no contact

    def run(self, game: Game) -> None:
        self.require_filled("target", "vulnerability")
        giver, taker = hacker_named(game, self.actor), game.get(Character, self.to)
        require_contact(game, giver, taker)
        _pass_on(game, _held(game, giver, self.target, self.vulnerability), giver, taker)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield among_contacts(game, actor, "to")
        yield Choices("target", among=[each.target for each in game.find(Vulnerability, reader_key(actor.id))])


@part_of("extranet.vulnerability")
def _pass_on(game: Game, given: Vulnerability, giver: Character, taker: Character) -> None:
    game.update(given, owner=taker.id)
    audience = only(giver.id, taker.id) if taker.hacks else only(giver.id)
    game.say(audience, "extranet.line.gives-vulnerability", who=giver, other=taker, target=given.target_name)
    if taker.hacks:
        meet(game, taker, giver)
