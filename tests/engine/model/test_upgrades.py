"""Whatever is stored carries a version, and is upgraded on reading."""

import pytest

from paravent.engine.model.entities import house_of
from paravent.engine.play.actions import dump_action
from paravent.text.message import Refusal
from tests.engine.toy import TOY, Bidding, Pawn, Ring, ToyHouse, toy


def doubled(name):
    return lambda data: data | {name: 2 * data[name]}


class NewPawn(Pawn):
    upgrades = (doubled("points"), lambda data: data | {"points": data["points"] + 1})


class NewRing(Ring):
    upgrades = (doubled("snooze"),)


class NewBidding(Bidding):
    upgrades = (lambda data: data | {"spend": 7},)


class NewHouse(ToyHouse):
    upgrades = (doubled("out_at"),)


NEWER = toy(NewHouse, [NewPawn], [NewRing, NewBidding])


def test_an_entity_goes_through_each_upgrade_that_it_lacks_in_order(table):
    stored = TOY.dump(table.ledger.get(table.ann))
    assert [NEWER.load(stored | {"version": version}).points for version in (1, 2, 3)] == [21, 11, 10]
    assert NEWER.load(NEWER.dump(NEWER.load(stored))).points == 21


def test_actions_are_upgraded_inside_timers_and_prompts(table):
    timer = table.do("alarm", name="a", seconds=1, snooze=4).changes[0].entity
    assert NEWER.load(TOY.dump(timer)).action.snooze == 8
    table.do("auction", bidders=[table.ann])
    assert NEWER.load(TOY.dump(table.ledger.get(table.prompts()[0]))).question.spend == 7


def test_house_overrides_are_upgraded(table):
    table.do("set_house", values={"out_at": 3})
    assert house_of(NewHouse, table.ledger.get("house")).out_at == 6


@pytest.mark.parametrize(
    "read",
    [
        lambda table: TOY.load(NEWER.dump(NewPawn(id="x", name="X"))),
        lambda table: TOY.load({"kind": "dragon", "version": 1, "fields": {}}),
        lambda table: TOY.load_action(dump_action(NewRing(name="a"))),
        lambda table: TOY.load_action({"do": "fly", "version": 1, "fields": {}}),
        lambda table: TOY.load(NEWER.dump(NEWER.load(TOY.dump(table.ledger.records[-1].changes[0].entity)))),
        lambda table: house_of(ToyHouse, table.ledger.get("house").model_copy(update={"house_version": 2})),
    ],
    ids=["entity", "kind of entity", "action", "kind of action", "action in a timer", "house"],
)
def test_newer_data_is_refused(table, read):
    table.do("set_house", values={"out_at": 3})
    table.do("alarm", name="a", seconds=1)
    with pytest.raises(Refusal, match=r"store\.newer-data"):
        read(table)
