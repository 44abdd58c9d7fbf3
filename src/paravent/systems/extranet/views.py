"""What the phones and the staff's screens read of the sheets and of the network. Other chapters have their own."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, SheetView, View
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.calendar import CALENDAR_ID, Calendar, Phase
from paravent.systems.extranet.conditions import harm_in_words
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, contacts_of


def _trades(game: Game, character: Character) -> set[str]:
    return {skill for skill in (*character.skills, "hacking") if character.has(skill)}


def _uses_left(game: Game, character: Character) -> dict[str, int | None]:
    return {skill: character.uses_left(game, skill) for skill in character.skills}


class NameView(SheetView, of=Character):
    """All that a contact knows of a character."""


class AccountView(CharacterView, of=Character):
    """A character, to their own player or to the staff."""

    number: int | None
    player: str
    corporation: Id
    credits: int
    debt: int
    skills: tuple[str, ...]
    augmentations: tuple[str, ...]
    ores: dict[str, int]
    gear: dict[str, int]
    programs: dict[str, int]
    contact_code: str
    scan_code: str
    trades = Derived(_trades)  # their skills, with "hacking" for either kind
    uses_left = Derived(_uses_left)
    contact_ids = Derived(lambda game, character: contacts_of(game, character.id))
    harm = Derived(lambda game, character: harm_in_words(game, character.damage, character.conditions).items)


class CalendarView(View, of=Calendar):
    phase: Phase
    event: int


def calendar_of(view: Viewpoint) -> CalendarView | Calendar:
    """None is stored until the first event or downtime opens."""
    return view.get(CalendarView, CALENDAR_ID) or Calendar(id=CALENDAR_ID)
