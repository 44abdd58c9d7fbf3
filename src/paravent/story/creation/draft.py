"""A character in the making. It is no sheet, so no rule, list or other player meets it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from paravent.engine.combat.sides import is_dead
from paravent.engine.model.base import Data
from paravent.engine.model.creation import Budget
from paravent.engine.model.entities import Character, Entity, Sheet, name_key
from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import Audience, Id, Seat, only
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge, SeenByOwner, SeenIf, Unseen, reading
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import known
from paravent.engine.secrets.unfiltered import gm_query
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.bundles.bundle import Bundle
from paravent.story.creation.steps import sheet_of, still_valid, values_of
from paravent.text.message import Message

DraftId = Annotated[Key, Refers("character_draft")]
State = Literal["unsent", "waiting", "accepted"]
SENT = "sent"


class OfPlayer(Entity):
    """Only its player and the game masters know of it."""

    author: Unseen[str]  # the `Seat.author_key` of that player

    @property
    def audience(self) -> Audience:
        return only(self.author)

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        return Knowledge.OWNER if self.author and self.author == seat.author_key else Knowledge.NOTHING


class Acceptance(OfPlayer):
    """Apart from the draft, since it can be undone. While it stands, the author's seat plays the character."""

    kind = "acceptance"

    draft: SeenByOwner[Id]
    character: SeenByOwner[Id]

    def keys(self) -> Iterable[str]:
        return (f"draft:{self.draft}",)


# A game master reads only what is sent, and so hears nothing of each step.
_ONCE_SENT = SeenIf(lambda draft, seat, game: draft.sent or not seat.is_gm)


class CharacterDraft(OfPlayer):
    kind = "character_draft"

    player: SeenByOwner[str]  # the seat's name when it last sent it
    values: Annotated[Given, _ONCE_SENT] = Field(default_factory=dict)
    revision: Annotated[int, _ONCE_SENT] = 0  # how many times it was sent
    sent: SeenByOwner[bool] = False
    reply: SeenByOwner[str] = ""  # the game master's word, until it is sent again
    from_file: Annotated[Bundle | None, _ONCE_SENT] = None  # the whole character, of which the steps hold a part

    def keys(self) -> Iterable[str]:
        return (self.author, *([SENT] if self.sent else []))

    def acceptance(self, game: Game[Any]) -> Acceptance | None:
        return next(iter(game.find(Acceptance, f"draft:{self.id}")), None) if self.sent else None

    @reading(Knowledge.OWNER)
    def state(self, game: Game[Any]) -> State:
        return "accepted" if self.acceptance(game) else "waiting" if self.sent else "unsent"

    @reading(Knowledge.OWNER)
    def character(self, game: Game[Any]) -> Id:
        return accepted.character if (accepted := self.acceptance(game)) else ""

    def sheet(self, game: Game[Any]) -> Sheet:
        return sheet_of(game, still_valid(game, self.values))

    def left_blank(self, game: Game[Any]) -> list[str]:
        """The figures that follow their suggestions, until it is accepted."""
        return [name for name in game.system.creation.suggestions if self.values.get(name) is None]


def namesake(game: Game[Any], name: str) -> Id:
    """Only one that the seat knows of, or a refusal would tell of a hidden character."""
    return next((each.id for each in game.find(Character, name_key(name)) if known(game, each.id)), "")


class DraftView(View, of=CharacterDraft):
    player: str
    state: State
    reply: str
    character: Id


class ReadableDraftView(DraftView):
    """For its player, and for the game masters once it is sent."""

    revision: int
    sheet: Derived[Data] = Derived(lambda game, draft: values_of(game, draft.sheet(game)))
    budgets: Derived[Sequence[Budget]] = Derived(
        lambda game, draft: game.system.creation.budgets(game, draft.sheet(game))
    )
    cautions: Derived[Sequence[Message]] = Derived(
        lambda game, draft: game.system.creation.cautions(game, draft.sheet(game))
    )
    left_blank: Derived[list[str]] = Derived(lambda game, draft: draft.left_blank(game))
    free: Derived[Data] = Derived(lambda game, draft: game.system.creation.with_free(game, {}))
    namesake: Derived[Id] = Derived(lambda game, draft: namesake(game, draft.sheet(game).name))


class OwnCharacterView(View, of=Character):
    dead: Derived[bool] = Derived(is_dead)


def open_draft(viewpoint: Viewpoint) -> ReadableDraftView | None:
    """The one that a player is making."""
    drafts = viewpoint.find(ReadableDraftView, viewpoint.seat.author_key)
    return next((each for each in drafts if each.state != "accepted"), None)


@gm_query
def has_author(game: Game[Any], id: Id, seats: Iterable[Seat]) -> bool:
    return game.get(CharacterDraft, id).author in {seat.author_key for seat in seats}
