"""What follows when staff write or remove a sheet by hand."""

from paravent.engine.model.entities import Entity, Sheet, reader_key
from paravent.engine.model.seats import Audience
from paravent.systems.extranet.bounties.board import Claim, SettleBounty, bounty_on, take_down
from paravent.systems.extranet.conditions import CONDITIONS
from paravent.systems.extranet.downtime.influence_orders import side_of, with_subject
from paravent.systems.extranet.downtime.invitations import Invitation
from paravent.systems.extranet.downtime.orders import Order, judge_again, orders_of
from paravent.systems.extranet.downtime.reports import Report
from paravent.systems.extranet.downtime.sector_control import Control, Fate, hand_over
from paravent.systems.extranet.excavators.start_and_recall import Excavator
from paravent.systems.extranet.hacking.mail_theft import Intrusion
from paravent.systems.extranet.hacking.tools import Vulnerability, lose_vulnerability
from paravent.systems.extranet.house import MOST_TYPED, Game
from paravent.systems.extranet.network.bank import adjust
from paravent.systems.extranet.network.contacts import CONTACT_GROUPS, SCAN_GROUPS, meet, new_code
from paravent.systems.extranet.network.hack_points import Tally
from paravent.systems.extranet.network.inventory import goods_of
from paravent.systems.extranet.network.mail import Delivery
from paravent.systems.extranet.scenes.narration import Scene, recast
from paravent.systems.extranet.sheets import Character, Contact, Sector, code_key
from paravent.systems.extranet.space.fight import withdraw
from paravent.systems.extranet.space.ship_edits import after_ship_edit, put_ashore
from paravent.systems.extranet.space.ships import Ship
from paravent.text.matching import fold
from paravent.text.message import Refusal, message

_CODES = {"contact_code": CONTACT_GROUPS, "scan_code": SCAN_GROUPS}


def after_edit(game: Game, before: Sheet | None, sheet: Sheet) -> None:
    if isinstance(sheet, Character):
        _after_character(game, before if isinstance(before, Character) else None, sheet)
    elif isinstance(sheet, Ship):
        after_ship_edit(game, before if isinstance(before, Ship) else None, sheet)
    elif isinstance(sheet, Sector):
        _after_sector(game, before if isinstance(before, Sector) else None, sheet)


def _after_sector(game: Game, before: Sector | None, sheet: Sector) -> None:
    if before is None:  # orders on any other are still judged on who held it when the period opened
        game.update(sheet, opening_holder=sheet.holder)
    if sheet.holder != (before.holder if before else ""):
        hand_over(game, sheet, sheet.holder)
    if before and before.name != sheet.name:
        for order in game.find(Order, f"about:{sheet.id}"):
            game.update(order, summary=with_subject(order.summary, sheet.named))


def _update_orders(game: Game, before: Character, sheet: Character) -> None:
    for order in orders_of(game, sheet.id):
        if order.what in ("conquer", "defend_sector", "sabotage") and before.corporation != sheet.corporation:
            game.update(order, side=side_of(sheet))
        if before.speciality and fold(before.speciality) != fold(sheet.speciality):
            judge_again(game, order)


def _after_character(game: Game, before: Character | None, sheet: Character) -> None:
    _require_typable(before, sheet)
    _give_codes(game, sheet, is_new=before is None)
    if sheet.number is not None and any(
        other.id != sheet.id for other in game.find(Character, f"number:{sheet.number}")
    ):
        if before:
            raise Refusal("extranet.refused.number-taken", number=sheet.number).about("number")
        game.update(sheet, number=None)  # a clone's
    balance = before.credits if before else 0
    if sheet.credits != balance:
        game.update(sheet, credits=balance)
        adjust(game, sheet.id, sheet.credits - balance)
    for id in sheet.contacts:
        meet(game, sheet, game.get(Character, id))
    CONDITIONS.follow_edit(game, sheet.id, before.conditions if before else ())
    if before:
        _update_orders(game, before, sheet)
    if before and before.name != sheet.name and (friends := _acquaintances(game, sheet)):
        game.say(friends, "extranet.line.renamed", old=before, new=sheet)


def _require_typable(before: Character | None, sheet: Character) -> None:
    for field, _, amount in sorted(_amounts(sheet) - (_amounts(before) if before else set())):
        if amount > MOST_TYPED:
            raise sheet.fault(field, message("input.too-large", limit=MOST_TYPED))


def _amounts(sheet: Character) -> set[tuple[str, str, int]]:
    return {("credits", "", sheet.credits), ("debt", "", sheet.debt), *goods_of(sheet)}


def _give_codes(game: Game, sheet: Character, *, is_new: bool) -> None:
    for field, groups in _CODES.items():
        sheet = game.get(Character, sheet.id)
        key = code_key(getattr(sheet, field))
        taken = any(other.id != sheet.id for other in game.find(Character, key))
        if key == code_key("") or (taken and is_new):
            game.update(sheet, **{field: new_code(game, sheet, groups)})
        elif taken or code_key(sheet.contact_code) == code_key(sheet.scan_code):
            raise Refusal("extranet.refused.code-taken").about(field)


def _acquaintances(game: Game, character: Sheet) -> Audience:
    """Without staff, whom the engine tells of every change to a sheet."""
    return tuple(contact.owner for contact in game.find(Contact, f"of:{character.id}"))


def before_removal(game: Game, sheet: Sheet) -> None:
    uses: list[tuple[type[Entity], str]] = [(Character, "corporation"), (Sector, "holder"), (Fate, "about")]
    uses += [(Order, key) for key in ("about", "side", "reader")]
    if any(game.find(kind, f"{key}:{sheet.id}") for kind, key in uses):
        raise Refusal("extranet.refused.in-use", name=sheet.named)
    game.remove(*game.find(Control, f"about:{sheet.id}"))
    if isinstance(sheet, Character):
        _remove_character(game, sheet)
    elif isinstance(sheet, Ship):
        if sheet.people:
            game.say(sheet.people, "extranet.line.ship-lost", ship=sheet)
        withdraw(game, sheet)


def _remove_character(game: Game, character: Character) -> None:
    adjust(game, character.id, -character.credits)
    if friends := _acquaintances(game, character):
        game.say(friends, "sheet.leaves", name=character)
    put_ashore(game, character.id)
    for scene in game.find(Scene, reader_key(character.id)):
        recast(game, scene, tuple(id for id in scene.participants if id != character.id))
    if bounty := bounty_on(game, character.id):
        take_down(game, bounty)
    for claim in game.find(Claim, reader_key(character.id)):
        game.then(SettleBounty(bounty=claim.bounty))
    for vulnerability in game.find(Vulnerability, f"of:{character.id}"):
        lose_vulnerability(game, vulnerability)
    for contact in game.find(Contact, f"of:{character.id}"):
        owner = game.get(Character, contact.owner)
        game.update(owner, contacts=tuple(id for id in owner.contacts if id != character.id))
    kinds: tuple[type[Entity], ...] = (Contact, Tally, Vulnerability, Intrusion, Delivery, Claim, Excavator)
    kinds += (Report, Invitation)
    for kind in kinds:
        found = (*game.find(kind, reader_key(character.id)), *game.find(kind, f"of:{character.id}"))
        game.remove(*sorted(found, key=lambda each: each.id))  # tallies have no rank, and ledgers differ on their order
