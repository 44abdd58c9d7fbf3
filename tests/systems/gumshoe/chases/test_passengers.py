"""Who drives and who rides in a chase, and how the wheel changes hands."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.systems.gumshoe.chases.sealed_spends import Sealed
from tests.systems.gumshoe.moments import (
    TRUSTED,
    ada,
    chase_round,
    do,
    drive,
    health,
    jolt,
    knocked_out,
    named,
    played,
    reason,
    states,
)

FAR_AHEAD = [drive(), *chase_round(6, 1)]  # 5 + 2


@pytest.mark.parametrize(
    "steps",
    [
        [*FAR_AHEAD, health("Ada", -6), ada("sudden_escape")],
        [drive(lead=1), health("Ada", -6), ada("ram")],
        [drive(), health("Bob", -6), ada("hand_over", to="Bob")],
    ],
    ids=named,
)
def test_the_seriously_wounded_neither_run_nor_drive(steps):
    assert reason(*steps) == "cannot-go-on"


def test_a_passenger_takes_the_wheel_from_a_driver_who_fell_after_sealing():
    fallen = [drive(runner_passengers=["Bob"]), ada("chase_spend", spend=3), *knocked_out("Ada")[:2]]
    table = played(*fallen, health("Ada", -6), ada("hand_over", to="Bob"), do("chase_spend", actor="Bob", spend=1))
    table.do("chase_spend", actor="Guard", dice=[3, 3])  # 3 + 1 reaches 4, and 3 does not
    assert (table["chase"]["lead"], table["Ada"]["pools"]["driving"]) == (7, 6 - 2)


def test_a_passenger_seizes_the_wheel_only_from_a_fallen_driver_and_only_for_themselves():
    aboard, seizing = drive(runner_passengers=["Bob", "Thug"]), ada("hand_over", to="Bob", by="Bob")
    assert reason(aboard, seizing) == "engine.not-yours"
    assert reason(aboard, health("Ada", -12), ada("hand_over", to="Thug", by="Bob")) == "engine.not-yours"
    assert played(aboard, health("Ada", -12), seizing)["chase"]["runner"] == "Bob"


def test_a_rival_who_has_sealed_seals_again_when_the_wheel_is_seized():
    chase = drive(runner="Guard", pursuer="Bob", runner_passengers=["Thug"])
    fallen = [chase, do("chase_spend", actor="Bob", spend=3), health("Guard", -12)]
    table = played(*fallen, do("hand_over", actor="Guard", to="Thug"))
    assert table.shown("Bob", Sealed) == []
    assert [each["question"] for each in table.shown("Bob", Prompt) if each["yours"]] == ["seal_spend"]


def test_a_fallen_drivers_wheel_waits_for_an_open_question_of_the_chase():
    raised = [drive(runner_passengers=["Bob"]), ada("raise"), *chase_round(6, 6), ada("lower")]
    assert reason(*raised, health("Ada", -12), ada("hand_over", to="Bob")) == "chase-waiting"


def test_a_driver_who_can_go_on_does_not_take_a_sealed_spend_back_by_handing_over():
    sealed = [drive(runner_passengers=["Bob"]), ada("chase_spend", spend=3)]
    assert reason(*sealed, ada("hand_over", to="Bob")) == "sealed"


def test_a_flat_tyre_outlives_the_driver():
    flat = [drive(runner_passengers=["Bob"]), do("flat_tyre", target="Ada")]
    assert "flat_tyre" in states(played(*flat, health("Ada", -12), ada("hand_over", to="Bob")), "Bob")


def test_a_known_traitor_is_not_trusted_with_the_wheel():
    mutual = [TRUSTED, ada("give_trust", teammate="Bob")]
    betrayed = [ada("betray", teammate="Bob"), ada("use_betrayal", teammate="Bob")]
    change = [drive(), ada("hand_over", to="Bob")]
    assert played(*mutual, *betrayed, *change)["Ada"]["pools"]["driving"] == 6  # a cost would give it away
    exposed = do("test", 6, actor="Bob", ability="athletics")
    assert played(*mutual, *betrayed, exposed, *change)["Ada"]["pools"]["driving"] == 6 - 2


def test_first_aid_takes_more_attention_than_a_driver_has():
    hurt = [jolt("Bob"), drive(runner_passengers=["Bob"])]
    assert reason(*hurt, ada("first_aid", target="Bob")) == "no-attention"
    assert played(*hurt, ada("first_aid", target="Bob", undisturbed=True))["Bob"]["pools"]["health"] == 10
    riding = [jolt("Bob"), drive(runner="Bob", runner_passengers=["Ada"])]
    assert played(*riding, ada("first_aid", target="Bob"))["Bob"]["pools"]["health"] == 10


def test_those_who_take_to_their_heels_carry_nobody():
    table = played(drive(runner_passengers=["Bob"]), do("change_course", ability="athletics"))
    assert not table["chase"]["runner_side"]["passengers"]
