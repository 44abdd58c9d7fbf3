"""What follows when a sheet is written or removed by hand."""

from paravent.engine.combat.lineup import leave_fight
from paravent.engine.model.entities import Sheet
from paravent.engine.play.prompts import require_no_wait
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.chases.passengers import alight
from paravent.systems.gumshoe.core.assets import Asset, assets_of
from paravent.systems.gumshoe.core.conditions import State, release_holds
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.core.team_heat import form_team
from paravent.systems.gumshoe.core.trust_ties import Tie
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.injuries.wounds import SettleHealth, reassess
from paravent.systems.gumshoe.sheet import Alter, Character
from paravent.systems.gumshoe.stability.breakdowns import take_hold
from paravent.systems.gumshoe.turn_order import Fight
from paravent.text.message import Refusal


def after_edit(game: Game, before: Sheet | None, sheet: Sheet) -> None:
    """A correction of Health starts or stops a bleeding. One of Stability shatters nobody: it may be mending a slip."""
    if isinstance(before, Alter) and isinstance(sheet, Alter) and sheet.of != before.of:
        _require_not_in_control(game, sheet)
    _tell_players_of(game, before, sheet)
    if not isinstance(sheet, Character):
        return
    form_team(game)
    was = before if isinstance(before, Character) else None
    if not (sheet.npc or sheet.attendance) and any(each.attendance for each in game.find(Character)):
        game.update(sheet, attendance="away")  # a newcomer's first test shows, like anyone's, that a session has begun
    if sheet.hidden and (game.find(Chase, f"with:{sheet.id}") or game.find(Chase, f"aboard:{sheet.id}")):
        raise Refusal("gumshoe.refused.in-chase", who=sheet.named)
    if sheet.condition != (was.condition if was else "ok"):
        game.then(SettleHealth(subject=sheet.id, was=was.health if was else 1, now=sheet.health))
    if sheet.mind == "mad":
        release_holds(game, sheet.id)
    for ailment in sheet.ailments:
        if was and ailment not in was.ailments:
            take_hold(game, sheet, ailment)
    reassess(game, sheet.id)


def _tell_players_of(game: Game, *versions: Sheet | None) -> None:
    """An alter's sheet is read by the player of another sheet, whom the engine's own line does not reach."""
    names = {alter.of: alter.named for alter in versions if isinstance(alter, Alter) and alter.of}
    for agent, name in names.items():
        game.say((agent,), "gumshoe.line.alter-written", rule="gumshoe.dissociation", name=name)


def _require_not_in_control(game: Game, alter: Alter) -> None:
    """Meanwhile, its sheet holds the primary identity's abilities."""
    if game.find(State, f"other:{alter.id}"):
        raise Refusal("gumshoe.refused.in-control", who=alter.named)


def before_removal(game: Game, sheet: Sheet) -> None:
    if isinstance(sheet, Alter):
        _require_not_in_control(game, sheet)
    _tell_players_of(game, sheet)
    if isinstance(sheet, Alter):
        game.remove(*(asset for asset in assets_of(game, sheet.of) if asset.alter == sheet.id))
    if not isinstance(sheet, Character):
        return
    if game.find(Chase, f"with:{sheet.id}"):
        raise Refusal("gumshoe.refused.in-chase", who=sheet.named)
    if fight := Fight.of(game, sheet.id):
        require_no_wait(game, fight)
    shielded = [state.subject for state in game.find(State, f"other:{sheet.id}") if state.state == "shielded"]
    for holder in (sheet.id, *shielded):
        release_holds(game, holder)
    leave_fight(game, sheet)
    alight(game, sheet.id)
    for kind, key in ((State, "on"), (Edge, "on"), (Tie, "giver"), (Tie, "holder"), (Alter, "of"), (Asset, "of")):
        game.remove(*game.find(kind, f"{key}:{sheet.id}"))
