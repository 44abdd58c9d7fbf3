"""A character knows only their contacts."""

from typing import Annotated

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Label
from paravent.engine.model.seats import only
from paravent.engine.play.actions import WrongGuess
from paravent.engine.play.game import part_of, rule
from paravent.systems.extranet.character_action import CharacterAction
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Contact, code_key, contact_id, contacts_of, knows
from paravent.text.message import Refusal

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CONTACT_GROUPS, SCAN_GROUPS = 2, 3  # of three letters, in a made-up code


@part_of("extranet.contacts")
def meet(game: Game, owner: Character, other: Character, *, quietly: bool = False) -> None:
    if owner.id != other.id and not knows(game, owner.id, other.id):
        game.put(Contact(id=contact_id(owner.id, other.id), owner=owner.id, known=other.id))
        if not quietly:
            game.say(only(owner.id), "extranet.line.new-contact", who=owner, other=other)


@rule("extranet.contacts")
def require_contact(game: Game, actor: Character, other: Character) -> None:
    """Staff play the NPCs, who know everyone."""
    if actor.id == other.id:
        raise Refusal("extranet.refused.oneself")
    if not (actor.npc or knows(game, actor.id, other.id)):
        raise Refusal("extranet.refused.not-a-contact", who=actor.named, other=other.named)


def among_contacts(game: Game, actor: Character, *fields: str) -> Choices:
    contacts = None if actor.npc and game.seat.is_gm else contacts_of(game, actor.id)
    return Choices(fields, among=contacts, require=lambda game, other: require_contact(game, actor, other))


def holder_of(game: Game, code: str, field: str) -> Character | None:
    holders = game.find(Character, code_key(code))
    return next((holder for holder in holders if code_key(getattr(holder, field)) == code_key(code)), None)


def new_code(game: Game, character: Character, groups: int) -> str:
    """Groups of three letters, drawn from the action's secret seed."""
    attempt = 0
    while True:
        bits = int(game.occasion.derive_id("code", character.id, groups, attempt := attempt + 1), 16)
        letters = "".join(_ALPHABET[bits >> 5 * place & 31] for place in range(3 * groups))
        if not game.find(Character, code_key(letters)):
            return "-".join(letters[start : start + 3] for start in range(0, len(letters), 3))


class AddContact(CharacterAction):
    do = "add_contact"
    guessable = True

    code: Annotated[Label, FILLED]

    @part_of("extranet.contacts")
    def run(self, game: Game) -> None:
        actor = game.get(Character, self.actor)
        other = holder_of(game, self.code, "contact_code")
        if other is None:
            raise WrongGuess("extranet.refused.contact-code").about("code")
        if other.id == actor.id:
            raise Refusal("extranet.refused.oneself")
        if knows(game, actor.id, other.id):
            raise Refusal("extranet.refused.already-contact", other=other.named)
        meet(game, actor, other)
