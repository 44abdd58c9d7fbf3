"""What a player and a game master do with a character in the making."""

from collections.abc import Sequence
from typing import Annotated, Any

from annotated_types import Ge, Le
from pydantic import Field

from paravent.engine.builtin.edit_conflicts import Unchanged, applied, require_no_conflict
from paravent.engine.builtin.sheet_edits import CreateSheet
from paravent.engine.model.creation import Budget
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import FILLED, Number, Prose, describe
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import GM_ONLY, Id, Seat
from paravent.engine.play.actions import By, GmAction
from paravent.engine.play.field_display import display
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import authorise, check_fields, require_keys
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.authorship import Writing
from paravent.story.bundles.bundle import Bundle
from paravent.story.creation.draft import Acceptance, CharacterDraft, DraftId, namesake
from paravent.story.creation.from_file import accept_proposed, proposed
from paravent.story.creation.steps import player_fields, sheet_of, still_valid, values_of, values_to_create
from paravent.story.portraits.portrait import choose_file, copy_portrait, file_of
from paravent.text.message import Name, Refusal

Revision = Annotated[Number, Ge(0), Le(999_999)]


class StartCharacter(Writing):
    do = "start_character"

    def run(self, game: Game[Any]) -> None:
        author = _author(game.seat)
        if not all(draft.acceptance(game) for draft in game.find(CharacterDraft, author)):
            raise Refusal("creation.refused.one-at-a-time")
        draft = game.add(CharacterDraft, author=author, player=game.seat.name or "?")
        game.say(draft.audience, "creation.started", player=Name(draft.player))


class ProposeCharacter(Writing):
    """Starts one that is filled in from a file. Its player then reads it over and sends it, like any other."""

    do = "propose_character"

    bundle: Bundle

    def run(self, game: Game[Any]) -> None:
        id = game.birth(CharacterDraft)["id"]
        StartCharacter().run(game)
        bundle = proposed(game, self.bundle)
        game.update(
            game.get(CharacterDraft, id), values=still_valid(game, bundle.characters[0].fields), from_file=bundle
        )


class FillInCharacter(Writing):
    """Changing one that was sent takes it back, so that the game master never reads a moving text."""

    do = "fill_in_character"

    draft: DraftId
    values: Given  # a field that is None goes back to its default
    seen: Given = Field(default_factory=dict)  # as in an edit of a sheet

    def run(self, game: Game[Any]) -> None:
        draft = _own_draft(game, self.draft)
        before, sheet = draft.sheet(game), self.filled_in(game, draft)
        require_no_conflict(before.changed(dict.fromkeys(draft.left_blank(game))), self.values, self.seen)
        blank = self._left_blank(game, draft)
        if values_of(game, sheet) == values_of(game, before) and blank == draft.left_blank(game):
            raise Unchanged
        if sheet.name != before.name:
            _require_free_name(game, sheet)
        typed = {name: value for name, value in values_of(game, sheet).items() if name not in blank}
        game.update(draft, sent=False, values=typed)
        if draft.sent:
            game.say(draft.audience, "creation.taken-back", player=Name(draft.player))
        else:
            game.say((draft.author,), "creation.saved")

    def _left_blank(self, game: Game[Any], draft: CharacterDraft) -> list[str]:
        return draft.changed({"values": draft.values | self.values}).left_blank(game)

    def filled_in(self, game: Game[Any], draft: CharacterDraft) -> Sheet:
        specs = player_fields(game.system)
        require_keys(self.values, specs)
        current = still_valid(game, values_of(game, draft.sheet(game)))
        merged = applied(current, self.values, self.seen) | dict.fromkeys(self._left_blank(game, draft))
        sheet = sheet_of(game, {name: value for name, value in merged.items() if value is not None})
        check_fields(game, sheet, (specs[name] for name in self.values))
        _require_no_npc_choice(game, sheet)
        return sheet


def budgets_after(viewpoint: Viewpoint, change: FillInCharacter) -> Sequence[Budget]:
    """The count while a step is being filled in. Nothing is stored."""
    game = unfiltered(viewpoint)
    authorise(game, change)
    return game.system.creation.budgets(game, change.filled_in(game, _own_draft(game, change.draft)))


class SubmitCharacter(Writing):
    do = "submit_character"
    housekeeping = False

    draft: DraftId

    def run(self, game: Game[Any]) -> None:
        draft = _own_draft(game, self.draft)
        if draft.sent:
            raise Refusal("creation.refused.already-sent")
        sheet = draft.sheet(game)
        whole = sheet.read({"id": ""} | values_to_create(game, sheet))
        check_fields(game, whole, player_fields(game.system).values())
        _require_free_name(game, sheet)
        player = game.seat.name or draft.player
        game.update(draft, sent=True, revision=draft.revision + 1, reply="", player=player)
        game.say(draft.audience, "creation.submitted", player=Name(player), name=sheet.named)
        _tell_points(game, draft, sheet)


class DiscardCharacter(Writing):
    """Its player may, and so may a game master, since that player may have left."""

    do = "discard_character"

    draft: DraftId

    def run(self, game: Game[Any]) -> None:
        draft = _not_accepted(game, self.draft)
        if file_of(game, draft.id):
            choose_file(game, draft.id, "")
        game.remove(draft)
        game.say(draft.audience, "creation.discarded", player=Name(draft.player))


class SendBackCharacter(Writing):
    do = "send_back_character"
    by = By.GM
    housekeeping = False

    draft: DraftId
    revision: Revision
    reply: Annotated[Prose, FILLED]

    def run(self, game: Game[Any]) -> None:
        draft = _as_read(game, self.draft, self.revision)
        game.update(draft, sent=False, reply=self.reply)
        game.say(draft.audience, "creation.sent-back", name=draft.sheet(game).named, reply=self.reply)


class AcceptCharacter(GmAction):
    """Over budget or not."""

    do = "accept_character"
    has_stakes = False

    draft: DraftId
    revision: Revision

    def run(self, game: Game[Any]) -> None:
        draft = _as_read(game, self.draft, self.revision)
        sheet = draft.sheet(game)
        id = game.birth(type(sheet))["id"]
        game.say(draft.audience, "creation.accepted", player=Name(draft.player), name=sheet.named)
        values = values_to_create(game, sheet)
        if draft.from_file:
            accept_proposed(game, draft.from_file, values)
        else:
            CreateSheet(kind=Character.kind, values=game.system.creation.with_free(game, values)).run(game)
        game.add(Acceptance, author=draft.author, draft=draft.id, character=id)
        copy_portrait(game, draft.id, id)


def _tell_points(game: Game[Any], draft: CharacterDraft, sheet: Sheet) -> None:
    for each in game.system.creation.budgets(game, sheet):
        game.say(draft.audience, "creation.points", budget=each.title, spent=each.spent, allowed=each.allowed)
        for breach in each.breaches:
            game.repeat(draft.audience, breach)


def _author(seat: Seat) -> str:
    """A scenario has only a game master's seat, with no id, which stands in for the player."""
    if seat.is_gm and not seat.id:
        return GM_ONLY[0]
    if seat.is_gm or not seat.id:
        raise Refusal("creation.refused.players-only")
    return seat.author_key


def _own_draft(game: Game[Any], id: Id) -> CharacterDraft:
    draft = _not_accepted(game, id)
    if draft.author != _author(game.seat):
        raise Refusal("engine.not-yours")
    return draft


def _not_accepted(game: Game[Any], id: Id) -> CharacterDraft:
    draft = game.get(CharacterDraft, id)
    if draft.acceptance(game):
        raise Refusal("creation.refused.already-accepted")
    return draft


def _as_read(game: Game[Any], id: Id, revision: int) -> CharacterDraft:
    draft = _not_accepted(game, id)
    if not draft.sent:
        raise Refusal("creation.refused.not-waiting")
    if draft.revision != revision:
        raise Refusal("creation.refused.changed")
    return draft


def _require_no_npc_choice(game: Game[Any], sheet: Sheet) -> None:
    for name, barred in game.system.creation.npc_only.items():
        if taken := [each for each in getattr(sheet, name) if each in barred]:
            choice = display(game, type(sheet), describe(type(sheet))[name], taken)
            raise Refusal("creation.refused.npc-only", choice=choice).about(name)


def _require_free_name(game: Game[Any], sheet: Sheet) -> None:
    if namesake(game, sheet.name):
        raise Refusal("sheet.name-taken", name=sheet.named).about("name")
