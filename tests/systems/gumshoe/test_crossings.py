"""Where two rules cross: one holds on every path that the other opens."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.systems.gumshoe.chases.sealed_spends import Sealed
from tests.systems.gumshoe.moments import (
    TRUSTED,
    ada,
    asked,
    chase_round,
    do,
    drive,
    edit,
    health,
    jolt,
    knocked_out,
    named,
    played,
    reason,
    said,
    states,
)

GRABS = [ada(move, target="Guard") for move in ("human_shield", "feint", "rush_gun")]


def run(lead):
    return drive(ability="athletics", lead=lead)


@pytest.mark.parametrize("move", GRABS, ids=lambda move: move["do"])
def test_in_a_chase_nobody_is_grabbed_beyond_close_range_or_through_a_closed_vehicle(move):
    assert reason(run(3), move) == "too-far"
    assert reason(drive(lead=1, pursuer_vehicle="van"), move) == "closed-vehicle"


def test_a_shield_taken_in_a_chase_is_taken_from_close_range():
    pools = played(run(2), do("run_dry", actor="Guard"), GRABS[0])["Ada"]["pools"]
    assert (pools["hand_to_hand"], pools["athletics"]) == (8 - 3, 6 - 2)


def test_the_seriously_wounded_let_their_shield_go():
    assert not states(played(ada("human_shield", target="Thug"), health("Ada", -6)), "Thug")


def test_nonlethal_damage_does_not_kill_the_shield():
    held = [edit("Guard", ratings={"hand_to_hand": 3}, pools={}), do("human_shield", actor="Guard", target="Bob")]
    knife = ada("attack", 6, 5, target="Guard", weapon="throwing_knife", nonlethal=True)  # 5 - 1, from -10
    assert played(health("Bob", -10), *held, knife)["Bob"]["pools"]["health"] == -11


@pytest.mark.parametrize("down", [knocked_out("Bob"), [health("Bob", -6)]], ids=named)
@pytest.mark.parametrize(
    "grab", [ada("rush_gun", target="Bob"), ada("attack", 6, target="Bob", weapon="fists", called_shot="held")]
)
def test_someone_who_cannot_fight_does_not_struggle_for_their_weapon(down, grab):
    table = played(*down, grab)
    assert (table["Bob"]["wielded"], asked(table)) == ("fists", [])
    assert list(table["Ada"]["gear"]).count("light_pistol") == 2


def test_the_unconscious_sense_no_ambush():
    table = played(*knocked_out("Bob"), ada("surprise", 6, targets=["Bob"]))
    assert "surprised" in states(table, "Bob")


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
    assert table.viewpoint("Bob").find(Sealed) == []
    assert [each["question"] for each in table.viewpoint("Bob").find(Prompt) if each["yours"]] == ["seal_spend"]


def test_a_fallen_drivers_wheel_waits_for_an_open_question_of_the_chase():
    raised = [drive(runner_passengers=["Bob"]), ada("raise"), *chase_round(6, 6), ada("lower")]
    assert reason(*raised, health("Ada", -12), ada("hand_over", to="Bob")) == "chase-waiting"


def test_a_blow_with_a_rifle_is_told_as_one_with_its_butt():
    table = played(ada("attack", 1, target="Guard", weapon="assault_rifle", club=True))
    assert "butt" in table.read()[0]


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


def test_a_player_cannot_burden_an_opponent_by_following_them():
    follows = do("piggyback", actor="Bob", leader="Guard", ability="hand_to_hand", by="Bob")
    assert reason(follows) == "other-side"
    assert "follows" in said(played(edit("Bob", side="Us"), edit("Guard", side="Us"), follows))
    assert "follows" in said(played(follows | {"by": "GM"}))


def test_scattered_shot_does_not_tell_of_a_vest_on_a_closed_sheet():
    armed = [edit("Ada", gear=["shotgun"]), edit("Guard", armour=1)]
    table = played(*armed, ada("attack", 3, 1, target="Guard"))
    game_master, player = (next(line for line in table.read(seat) if "Damage" in line) for seat in ("GM", "Ada"))
    assert "scattering shot 4" in game_master
    assert "scattering" not in player


def test_a_hidden_agents_wound_does_not_show_on_the_hot_lead():
    table = played(edit("Bob", hidden=True), do("go_on_the_run"), health("Bob", 0))
    assert table["team"]["hot_lead"] == 7 - 1


def mine(action, *dice, **fields):
    return ada(action, *dice, by="Ada", **fields)


def test_only_a_passed_therapy_tells_a_player_what_ails_someone_else():
    def session(held, die):
        return played(edit("Guard", ailments=held), mine("therapy", die, target="Guard", ailment="ptsd"))

    assert session(["addiction"], 3).read("Ada") == session(["ptsd"], 3).read("Ada")
    assert "not-ailing" in said(session(["addiction"], 4), "Ada")
    assert said(session(["ptsd"], 4), "Ada")["therapy"]["count"] == 1
    again = mine("therapy", target="Guard", ailment="ptsd")
    assert reason(again | {"dice": [3]}, again) == "once-per-operation"
    assert reason(again | {"by": "GM"}) == "no-ailment"


WARY = edit("Guard", ratings={"sense_trouble": 2})
ABLAZE = do("fire", 1, targets=["Ada"])
PASSING = edit("Ada", ailments=["dissociation"], ratings={"disguise": 4})


@pytest.mark.parametrize(
    "steps",
    [
        [WARY, mine("surprise", 6, 6, targets=["Guard"]), mine("surprise", targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard", "Thug"]), mine("surprise", targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard"]), mine("surprise", targets=["Thug", "Guard"])],
        # Against both, it takes more than the larger of the two earlier spends.
        [
            mine("surprise", 1, targets=["Guard"]),
            mine("surprise", 1, targets=["Thug"], spend=1),
            mine("surprise", targets=["Guard", "Thug"], spend=1),
        ],
        [ABLAZE, mine("extinguish", 1), mine("extinguish")],
        [do("go_on_the_run"), mine("cover_tracks", 1, ability="cover"), mine("cover_tracks", ability="cover")],
        [PASSING, mine("pass_as", 1), mine("pass_as")],
    ],
    ids=named,
)
def test_a_player_does_not_try_again_for_nothing(steps):
    assert reason(*steps) == "retry-spend"


@pytest.mark.parametrize(
    "steps",
    [
        [WARY, mine("surprise", 6, 1, targets=["Guard"]), mine("surprise", 1, targets=["Guard"])],
        [mine("surprise", 1, targets=["Guard"]), mine("surprise", 1, targets=["Thug"])],
        [ABLAZE, mine("extinguish", 1), do("wait", 1, rounds=1), mine("extinguish", 1)],
        [
            do("start_fight", fighters=["Ada", "Thug"]),
            ABLAZE,
            mine("extinguish", 1),
            do("end_turn", 1, actor="Thug", draw="fists"),
            mine("extinguish", 1),
        ],
    ],
    ids=named,
)
def test_it_is_a_new_try_after_a_success_on_someone_else_or_in_a_new_round_of_fire(steps):
    assert "fails" in said(played(*steps))
