"""What an action offers, from its declarations and from trying it."""

from typing import Annotated

import pytest

from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.fields import CharacterId, Count, Mark
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.offers.offer import offer, offer_to_answer
from paravent.engine.play.actions import Action, By
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal, message
from tests.engine.toy import Gain, Pawn, Pay, ToolKey, player, toy


def require_in_play(game, pawn):
    if not pawn.points:
        raise Refusal("toy.out")


class Lend(Action):
    do = "lend"
    by = By.ACTOR

    actor: CharacterId
    target: CharacterId
    tool: ToolKey
    knots: Count = 0
    discount: Annotated[Count, Mark.GM] = 0

    def run(self, game):
        require_in_play(game, game.get(Pawn, self.target))
        if game.house.tools[self.tool].price > game.get(Pawn, self.actor).points:
            raise Refusal("toy.too-dear")

    def choices(self, game):
        yield Choices("target", require=require_in_play, where=lambda each: each.id != self.actor)
        yield Choices("target", rank=lambda each: each.name != "Cat")
        yield Choices("knots", among=range(3), useful=self.tool != "lamp")

    def price(self, game):
        yield Cost(game.house.tools[self.tool].price, "points")

    def dangers(self, game):
        if self.knots == 2:
            yield message("toy.tangle")


SYSTEM = toy(actions=[Lend])


def anns(table, kind=Lend, /, **given):
    return offer(Viewpoint(SYSTEM, table.ledger, player(table.ann)), kind, **given)


def values(options):
    return [option.value for option in options]


def test_a_player_is_offered_their_own_actor_and_none_of_the_game_masters_fields(table):
    assert values(anns(table).field("actor").options) == [table.ann]
    assert anns(table).remaining == ["actor", "target", "tool", "knots"]
    with pytest.raises(Refusal):
        anns(table, Pay)


def test_declarations_for_one_field_add_up(table):
    table.edit(table.bob, points=0)
    table.create("Ghost", hidden=True)
    targets = anns(table, actor=table.ann).field("target")
    assert [(each.value, each.suits, each.refusal and each.refusal.message.key) for each in targets.options] == [
        (table.cat, True, None),
        (table.ann, False, None),
        (table.bob, True, "toy.out"),
    ]
    assert values(targets.offered) == [table.cat]


def test_a_choice_that_is_ruled_out_rules_out_the_unfinished_action(table):
    table.edit(table.bob, points=0)
    unfinished = anns(table, target=table.bob)
    assert (unfinished.action, unfinished.refusal.message.key, unfinished.applies) == (None, "toy.out", False)
    assert unfinished.without("target").applies


def test_the_last_field_is_tried_on_the_action_itself(table):
    table.edit(table.ann, points=2)  # a rope costs 3
    entries = len(table.ledger.records)
    lending = anns(table, actor=table.ann, target=table.bob)
    assert values(lending.field("tool").offered) == ["rope", "lamp"]
    assert values(lending.also(knots=0).field("tool").offered) == ["lamp"]
    assert len(table.ledger.records) == entries


def test_an_option_is_taken_only_where_it_is_of_use(table):
    assert anns(table, tool="rope").also_if_useful(knots=1, colour="red").given == {"tool": "rope", "knots": 1}
    assert anns(table, tool="rope").also_if_useful(knots=3).given == {"tool": "rope"}
    assert anns(table, tool="rope").also_if_useful(knots=-1).given == {"tool": "rope"}
    assert anns(table, tool="lamp").also_if_useful(knots=1).given == {"tool": "lamp"}


def test_the_price_waits_for_the_required_fields_and_the_dangers_do_not(table):
    lending = anns(table, actor=table.ann, knots=2)
    assert (lending.price, lending.dangers) == ([], [message("toy.tangle")])
    assert lending.also(target=table.bob, tool="rope").price == [Cost(3, "points")]


@pytest.mark.parametrize("given", [{"knots": "two"}, {"knots": -1}, {"tool": "saw"}, {"discount": 1}, {"self": 1}])
def test_a_faulty_value_refuses_the_offer_and_reaches_no_rule(table, given):
    faulty = anns(table, **{"actor": table.ann, "target": table.bob, "tool": "rope"} | given)
    assert faulty.refusal
    assert (faulty.action, faulty.applies, faulty.price, faulty.dangers) == (None, False, [], [])


def test_a_faulty_value_is_not_forgotten_when_another_is_filled_in(table):
    assert anns(table, Gain, extra=1).also(actor=table.ann).refusal
    assert not anns(table, Gain, extra=1, actor=table.ann).without("extra").refusal


def test_a_field_that_only_rules_set_is_refused(table):
    assert anns(table, Gain, actor=table.ann, favour=6).refusal


def test_a_question_is_offered_to_whoever_may_answer_it(table):
    table.do("auction", bidders=[table.ann])
    (prompt,) = table.prompts()
    for seat in (player(table.ann), GAME_MASTER):
        bid = offer_to_answer(Viewpoint(SYSTEM, table.ledger, seat), prompt, spend=2)
        assert (list(bid.specs), bid.refusal, bid.action.reply) == (["spend"], None, {"spend": 2})
    with pytest.raises(Refusal):
        offer_to_answer(Viewpoint(SYSTEM, table.ledger, player(table.bob)), prompt)
