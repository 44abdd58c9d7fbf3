"""Why a deed in a fight is refused. A scenario's `refused` would be content with any reason."""

import pytest

from tests.systems.gumshoe.moments import DEAD, FIGHT, ada, do, named, reason_or_field

FIGHTS = [
    ([ada("end_turn")], "fight.not-fighting"),
    ([FIGHT, ada("flee", 6), do("seize", actor="Guard")], "fight.waiting"),
    ([FIGHT, do("start_fight", fighters=["Ada", "Shadow"])], "fight.already-fighting"),
    ([ada("attack", target="Guard", weapon="fists", called_shot="head", finishing=True, spend=3)], "pool"),  # 9 of 8
    ([do("start_fight", fighters=["Ada"])], "too-few-fighters"),
    ([FIGHT, do("end_scene")], "fight-under-way"),
    ([FIGHT, ada("new_face")], "fight.already-fighting"),
    ([FIGHT, ada("attack", target="Shadow")], "other-fight"),
    ([FIGHT, ada("seize")], "has-acted"),
    ([FIGHT, do("seize", actor="Bob", obsession=True)], "no-obsession"),
    ([ada("attack", target="Ada")], "oneself"),
    ([DEAD, ada("attack", target="Bob")], "dead"),
    ([ada("attack", target="Guard", weapon="sword")], "not-carried"),
    ([ada("attack", target="Guard", second_target="Thug")], "two-pistols"),
    ([ada("attack", target="Guard", second_spend=1)], "two-pistols"),
    ([ada("attack", target="Guard", second_weapon="light_pistol")], "two-pistols"),
    ([ada("attack", target="Guard", extra=True)], "no-extra-attack"),
    ([ada("attack", target="Guard", club=True)], "no-club"),
    ([ada("attack", target="Guard", finishing=True)], "no-spot"),
    ([ada("attack", target="Guard", effect="Winded")], "no-spot"),
    ([ada("attack", target="Guard", burst=1)], "no-burst"),
    ([ada("attack", target="Guard", burst_targets=["Thug"])], "burst-dice"),
    ([ada("attack", target="Guard", keep_shield=True)], "no-shield"),
    ([ada("surprise", targets=["Ada"])], "oneself"),
    ([ada("human_shield", target="Thug"), do("human_shield", actor="Guard", target="Thug")], "already-held"),
    ([ada("rush_gun", target="Thug")], "no-gun"),
    ([do("reload", actor="Thug")], "no-gun"),
    ([do("run_dry", actor="Thug")], "no-gun"),
    ([ada("pick_up")], "nothing-dropped"),
    ([do("explosion", zones={"Bob": "damage"})], "field device"),
    ([do("explosion", grade=2, distances={"Bob": 3})], "field device"),
    ([do("explosion", grade=2)], "field zones"),
    ([ada("set_charge", device="grenade", by="Ada")], "no-device"),
]


@pytest.mark.parametrize(("steps", "reason"), FIGHTS, ids=named)
def test_the_last_step_is_refused(steps, reason):
    assert reason_or_field(*steps) == reason
