"""Extra pursuers, who swell the chase pool of the one who leads them."""

from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.model.fields import CharacterId, Number
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import rule
from paravent.engine.secrets.hiding import reveal
from paravent.systems.gumshoe.chases.lead import Chase, ChaseId, end_chase, running
from paravent.systems.gumshoe.chases.passengers import driver_of
from paravent.systems.gumshoe.core.able_to_act import is_fit, require_free_to_run
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.core.conditions import is_forbidden
from paravent.systems.gumshoe.core.pools import shift
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal


class AddPursuer(Command):
    do = "add_pursuer"
    explained_by = "gumshoe.many-pursuers"

    target: CharacterId
    points: Annotated[Number, Ge(2), Le(8)] = 4
    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase, extra = running(game, self.chase), game.get(Character, self.target)
        require_free_to_run(game, extra)
        side = chase.side(chase.pursuer)
        if not game.get(Character, chase.pursuer).npc:
            raise Refusal("gumshoe.refused.agents-cooperate")
        engaged = extra.id in (chase.runner, chase.pursuer, *side.extras) or driver_of(game, extra.id) != extra.id
        if engaged or not extra.npc:
            raise Refusal("gumshoe.refused.extra-pursuer").about("target")
        reserve, extras = side.reserve + self.points, side.extras | {extra.id: self.points}
        chase.with_side(game, chase.pursuer, reserve=reserve, extras=extras)
        game.say(PUBLIC, "gumshoe.line.joins-chase", rule="gumshoe.many-pursuers", who=extra)


class DropPursuer(Command):
    do = "drop_pursuer"
    explained_by = "gumshoe.many-pursuers"

    target: CharacterId
    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        if self.target not in chase.side(chase.pursuer).extras:
            raise Refusal("gumshoe.refused.not-in-chase").about("target")
        drop_extra(game, chase.id, self.target)


@rule("gumshoe.many-pursuers")
def drop_extra(game: Game, id: Id, extra: Id) -> None:
    chase = game.get(Chase, id)
    side = chase.side(chase.pursuer)
    lost, extras = side.extras[extra] // 2, {other: points for other, points in side.extras.items() if other != extra}
    chase.with_side(game, chase.pursuer, extras=extras, reserve=max(side.reserve - lost, 0))
    shift(game, chase.pursuer, chase.ability_of(chase.pursuer), min(side.reserve - lost, 0))
    game.say(PUBLIC, "gumshoe.line.drops-out", who=game.lookup(Character, extra) or "?")


def can_go_on(game: Game, id: Id) -> bool:
    character = game.lookup(Character, id)
    return bool(character and is_fit(game, character) and not is_forbidden(game, id, "flee"))


def fit_for_chase(game: Game, id: Id) -> Character:
    character = game.get(Character, id)
    require_free_to_run(game, character)
    if not can_go_on(game, id):
        raise Refusal("gumshoe.refused.cannot-go-on", who=character.named).under("gumshoe.chase-end")
    return character


def put_out(game: Game, chase: Chase, driver: Id) -> None:
    """Their side loses, unless they led a pack of which another can take the lead."""
    pack = chase.side(driver).extras
    heir = next((id for id in pack if can_go_on(game, id) and not game.find(Chase, f"with:{id}")), None)
    if heir is None:
        end_chase(game, chase, winner=chase.rival(driver))
        return
    chase.with_new_leader(game, driver, heir, extras={id: points for id, points in pack.items() if id != heir})
    who = reveal(game, game.get(Character, heir))
    game.say(PUBLIC, "gumshoe.line.leads-pack", rule="gumshoe.many-pursuers", who=who)
