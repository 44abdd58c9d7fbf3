"""A round of a chase: two sealed spends, revealed together."""

from collections.abc import Iterable
from typing import Annotated, Self

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import CharacterId, Mark
from paravent.engine.model.seats import PUBLIC, Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, reading
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import Answer, Prompt, after, ask
from paravent.systems.gumshoe.chases.lead import Chase, ChaseId, chase_pool, require_no_wait, running
from paravent.systems.gumshoe.chases.pursuers import can_go_on, drop_extra, put_out
from paravent.systems.gumshoe.chases.round_tests import chase_test, play_round
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.make_test import Thrown, make_test, throw_ahead
from paravent.systems.gumshoe.core.pools import spend_choices
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal


class Sealed(Entity):
    """The game master, who plays the other side, reads only an NPC's. Nothing is paid until both are in."""

    kind = "sealed"
    is_sealed = True

    chase: Seen[Id]
    owner: Seen[Id]
    spend: SeenByOwner[int]
    thrown: Thrown | None = None

    def keys(self) -> Iterable[str]:
        return (f"in:{self.chase}", f"of:{self.owner}")

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.OWNER if _reads_seal(game, seat, self.owner) else Knowledge.SIGHT

    @reading(Knowledge.OWNER)
    def face(self) -> int | None:
        return self.thrown.die.amount if self.thrown else None

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        return self if _reads_seal(game, seat, self.owner) else self.model_copy(update={"spend": 0, "thrown": None})


def _reads_seal(game: Game, seat: Seat, id: Id) -> bool:
    owner = game.lookup(Character, id)
    return id in seat.characters or bool(seat.is_gm and owner and owner.npc)


def sealed(game: Game, chase: Id) -> dict[Id, Sealed]:
    return {each.owner: each for each in game.find(Sealed, f"in:{chase}")}


def awaited(game: Game, chase: Id) -> list[Prompt]:
    return [prompt for prompt in game.find(Prompt, f"about:{chase}") if isinstance(prompt.question, SealSpend)]


class ChaseRound(Command):
    do = "chase_round"

    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        if awaited(game, chase.id):
            raise Refusal("gumshoe.refused.round-open")
        if not chase.imagined:
            open_round(game, chase)


@part_of("gumshoe.sealed-spends")
def open_round(game: Game, chase: Chase, *, by_hand: bool = False) -> None:
    require_no_wait(game, chase)
    if not (chase := _with_the_able(game, chase)).outcome:
        ask_spends(game, chase, chase.runner, chase.pursuer, by_hand=by_hand)


@part_of("gumshoe.sealed-spends")
def ask_spends(game: Game, chase: Chase, *ids: Id, by_hand: bool = False) -> None:
    prompts = []
    for id in ids:
        who, other = game.get(Character, id), game.get(Character, chase.rival(id))
        line = game.line(PUBLIC, "gumshoe.line.must-seal", who=who, other=other, round=chase.round)
        prompts += ask(game, id, SealSpend(actor=id, chase=chase.id), line, by_hand=by_hand)
    after(game, prompts, ResolveRound(chase=chase.id))


@part_of("gumshoe.chase-end")
def _with_the_able(game: Game, chase: Chase) -> Chase:
    """Takes out whoever can no longer run or drive."""
    if fallen := next((id for id in (chase.runner, chase.pursuer) if not can_go_on(game, id)), None):
        game.say(PUBLIC, "gumshoe.line.cannot-go-on", who=game.get(Character, fallen))
        put_out(game, chase, fallen)
        chase = game.get(Chase, chase.id)
    for id in () if chase.outcome else chase.side(chase.pursuer).extras:
        if not can_go_on(game, id):
            drop_extra(game, chase.id, id)
    return game.get(Chase, chase.id)


class ChaseSpend(ActorCommand):
    """Seals a spend in one step, opening the round if need be."""

    do = "chase_spend"
    takes_able_actor = False
    explained_by = "gumshoe.chase-round"

    chase: ChaseId = ""
    spend: Points = 0

    def run(self, game: Game) -> None:
        chase = running(game, self.chase, self.actor)
        chase.role(self.actor)
        if self.actor in sealed(game, chase.id):
            raise Refusal("gumshoe.refused.sealed")
        if chase.imagined:
            SealSpend(actor=self.actor, chase=chase.id, spend=self.spend).run(game)
            return
        # Where prompts are answered at once, this round is still for its players to answer.
        if not awaited(game, chase.id):
            open_round(game, chase, by_hand=True)
        elif not self._own(game, chase):
            ask_spends(game, chase, self.actor, by_hand=True)
        for prompt in self._own(game, chase):
            Answer(prompt=prompt.id, reply={"spend": self.spend}).run(game)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        return chase_spend_choices(game, self.chase, actor)

    def _own(self, game: Game, chase: Chase) -> list[Prompt]:
        return [prompt for prompt in awaited(game, chase.id) if prompt.owner == self.actor]


def chase_spend_choices(game: Game, id: Id, driver: Character) -> Iterable[Choices]:
    if (chase := game.lookup(Chase, id)) and driver.id in (chase.runner, chase.pursuer):
        yield from spend_choices(game, driver, chase.ability_of(driver.id), chase.side(driver.id).reserve)


class SealSpend(Question):
    do = "seal_spend"
    holds_secrets = False
    explained_by = "gumshoe.chase-round"

    actor: CharacterId
    chase: ChaseId
    spend: Annotated[Points, Mark.REPLY] = 0

    @rule("gumshoe.sealed-spends")
    def run(self, game: Game) -> None:
        chase, actor = game.get(Chase, self.chase), game.get(Character, self.actor)
        require_no_wait(game, chase)
        require_chase_points(game, chase, actor.id, self.spend)
        if chase.imagined:
            # The odds shown are those of one's own test, which owe nothing to the other side's spend.
            make_test(game, chase_test(game, chase, actor.id), self.spend, prepaid=True)
            return
        # The round is played when the other side's seat answers, and that seat cannot be asked for this die.
        early = (
            game.occasion.real_dice
            and awaited(game, chase.id)
            and not _reads_seal(game, game.seat, chase.rival(actor.id))
        )
        thrown = throw_ahead(game, chase_test(game, chase, actor.id)) if early else None
        id, born = f"sealed-{chase.id}-{actor.id}", game.birth(Sealed)["born"]
        game.put(Sealed(id=id, born=born, chase=chase.id, owner=actor.id, spend=self.spend, thrown=thrown))
        game.say(PUBLIC, "gumshoe.line.seals", who=actor)

    def applies(self, game: Game) -> bool:
        chase = game.get(Chase, self.chase)
        return not chase.outcome and self.actor in (chase.runner, chase.pursuer)


@implements("gumshoe.linked-chases")
def require_chase_points(game: Game, chase: Chase, id: Id, cost: int) -> None:
    """Points sealed in another chase are no longer to be had."""
    promised = sum(
        each.spend
        for each in game.find(Sealed, f"of:{id}")
        if game.get(Chase, each.chase).ability_of(id) == chase.ability_of(id)
    )
    if promised:
        game.cite("gumshoe.linked-chases")
    if cost > (left := max(chase_pool(game, chase, id) - promised, 0)):
        raise Refusal("gumshoe.refused.chase-points", cost=cost, left=left).under(
            "gumshoe.linked-chases" if promised else ""
        )


class ResolveRound(Action):
    do = "resolve_round"

    chase: Id

    def run(self, game: Game) -> None:
        if awaited(game, self.chase):
            return  # someone was asked since, and the round follows their answer
        seals = sealed(game, self.chase)
        spends = {id: each.spend for id, each in seals.items()}
        game.remove(*seals.values())
        chase = game.get(Chase, self.chase)
        chase = chase if chase.outcome else _with_the_able(game, chase)
        # The seal of a pack's former leader may be among them.
        if chase.outcome or not spends.keys() >= {chase.runner, chase.pursuer}:
            game.say(PUBLIC, "gumshoe.line.round-dropped", rule="gumshoe.sealed-spends")
        else:
            play_round(game, chase, spends, {id: each.thrown for id, each in seals.items()})
