"""A character who fights, and who is on whose side."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import Flag, Label, Suggests, describe
from paravent.engine.model.seats import PUBLIC, Audience, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import Game
from paravent.text.matching import fold
from paravent.text.message import Message, message


class Fighter(Character):
    # What their player may always edit, and what they still may not under a house rule named `players_edit_sheets`.
    set_by_player: ClassVar[tuple[str, ...]] = ()
    set_by_gm: ClassVar[tuple[str, ...]] = ()

    npc: Seen[Flag] = False
    open_sheet: Flag = False  # players may read this NPC's numbers
    side: Seen[Annotated[Label, Suggests("side")]] = ""

    @property
    def camp(self) -> str:
        """With no side named, the players' characters are on one and the NPCs on another."""
        return fold(self.side) or f"\0{self.npc}"

    @property
    def numbers_known_to(self) -> Audience:
        return only(self.id) if self.hidden or (self.npc and not self.open_sheet) else PUBLIC

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        known = super().knowledge(seat, game)
        return Knowledge.NUMBERS if known is Knowledge.SIGHT and self.numbers_known_to == PUBLIC else known

    def choices(self, game: Game[Any]) -> Iterable[Choices]:
        yield Choices("side", hint=message("fight.side-hint"))

    def editable_by(self, seat: Seat, game: Game[Any]) -> Iterable[str]:
        if seat.is_gm or not seat.plays(self.id):
            return super().editable_by(seat, game)
        if not getattr(game.house, "players_edit_sheets", False):
            return self.set_by_player
        allowed = set(self.shown_to(seat, game)) - {"name", "npc", "side", *self.set_by_gm}
        return [name for name in describe(type(self)) if name in allowed]


def start_unhurt(values: Any) -> Any:
    """A sheet that is given only one of `hp` and `max_hp` takes it for both."""
    for given, other in (("hp", "max_hp"), ("max_hp", "hp")):
        if isinstance(values, dict) and other not in values and type(values.get(given)) is int:
            return values | {other: min(max(values[given], 1), 9_999)}
    return values


def is_dead(game: Game[Any], character: Character) -> bool:
    return bool(game.system.mortality and game.system.mortality.is_dead(game, character))


def on_one_side(fighters: Iterable[Fighter]) -> bool:
    """If they fight all the same, each is for themselves."""
    return len({fighter.camp for fighter in fighters}) == 1


def enemies(game: Game[Any], fight: Fight, fighter: Fighter) -> list[Any]:
    """Those who stand."""
    own = fight.side_of(fighter)
    return [each for each in fight.standing(game) if fight.side_of(each) != own]


def are_allies(game: Game[Any], one: Fighter, other: Fighter) -> bool:
    fight = Fight.of(game, one.id)
    return fight.side_of(one) == fight.side_of(other) if fight else one.camp == other.camp


def friendly_fire(game: Game[Any], attacker: Fighter | None, *targets: Fighter | None) -> Iterable[Message]:
    """The danger of an attack on one's own side. Whoever is not chosen yet is None."""
    for target in targets:
        if attacker and target and target.id != attacker.id and are_allies(game, attacker, target):
            yield message("fight.ally", who=target.named)
