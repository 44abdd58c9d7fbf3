"""Each refusal gives its own reason. A scenario's `refused` would be content with any."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import (
    FIGHT,
    TRUSTED,
    ada,
    ailing,
    answer,
    chase_round,
    do,
    drive,
    edit,
    named,
    played,
)

DEAD, MAD = edit("Bob", pools={"health": -12}), edit("Bob", pools={"stability": -12})
RATTLED = edit("Bob", pools={"stability": 4})
RAISED = [drive(), ada("raise"), *chase_round(6, 6)]
SECOND_CHASE = drive(pursuer="Thug")
SHATTERED_AGAIN = [edit("Ada", shatterings=1), ada("stability_test", 1, loss=16)]

TESTS = [
    ([ada("cooperate", leader="Ada", ability="cover", spend=1, narration="Alone")], "oneself"),
    ([edit("Ada", background="x" * 3_996), ada("recall", memory="city", name="Lyon")], "field name"),
    ([ada("test", ability="law")], "not-general"),
    ([ada("test", ability="obsession")], "obsession-untested"),
    ([ada("test", ability="athletics", retry=True, reason="Again")], "nothing-to-retry"),
    ([DEAD, do("demand_test", targets=["Bob"], ability="athletics")], "dead"),
    ([ada("piggyback", leader="Ada", ability="athletics")], "oneself"),
    ([ada("piggyback", leader="Bob", ability="law")], "not-general"),
    ([ada("piggyback", leader="Bob", ability="filch")] * 2, "already-following"),
    ([ada("contest", target="Ada", ability="athletics")], "oneself"),
    ([ada("use_speciality")], "no-speciality"),
    ([ada("investigate", ability="athletics")], "not-investigative"),
    ([ada("investigate", ability="occult")], "no-rating"),
    ([ada("investigate", ability="streetwise", feared="endure")], "no-fear"),
    ([ailing("phobia"), ada("investigate", ability="law", feared="endure")], "no-fear"),
    ([ailing("compulsion"), ada("investigate", ability="law", obsession=True)], "no-obsession"),
    ([ada("fact_finding", ability="law", advantage="surprise")], "field targets"),
    ([ada("fact_finding", ability="law", advantage="team_pool")], "field abilities"),
    ([ada("fact_finding", ability="law", advantage="drain", targets=["Guard"])], "field abilities"),
    ([ada("fact_finding", ability="law", advantage="surprise", targets=["Guard"], amount=-1)], "field amount"),
    ([ada("fact_finding", ability="law", advantage="threshold", targets=["Guard"], amount=0)], "field amount"),
    ([ada("give_trust", teammate="Ada")], "oneself"),
    ([ada("give_trust", teammate="Shadow")], "unseen"),
    ([DEAD, ada("give_trust", teammate="Bob")], "dead"),
    ([ada("give_trust", teammate="Bob", points=5), ada("give_trust", teammate="Bob")], "trust-left"),
    ([TRUSTED, ada("use_trust", teammate="Bob", points=3)], "trust"),
    ([TRUSTED, ada("betray", teammate="Bob"), ada("use_betrayal", teammate="Bob", points=4)], "betrayal"),
    ([ada("advance", ability="law")], "experience"),
    ([do("delete_row", table="abilities", key="piloting")], "row-in-rules"),
    ([do("delete_row", table="weapons", key="fists")], "row-in-rules"),
]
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
HARM = [
    ([DEAD, do("fire", targets=["Bob"])], "nobody-alive"),
    ([DEAD, ada("first_aid", target="Bob")], "dead"),
    ([ada("first_aid", target="Bob")], "nothing-to-heal"),
    ([ada("rescue", target="Bob")], "nothing-to-heal"),
    ([ada("extinguish")], "not-burning"),
    ([edit("Bob", pools={"health": 1}), do("hospitalise", target="Bob")], "no-admission"),
    ([edit("Bob", pools={"health": 0}), FIGHT, do("hospitalise", target="Bob")], "no-admission"),
    ([edit("Bob", pools={"health": 0}), *[do("hospitalise", target="Bob")] * 2], "no-admission"),
    ([do("crash", targets=["Bob"], collision="head_on", speed="town", vehicle="van")], "field other_vehicle"),
    ([MAD, do("stability_test", actor="Bob")], "mad"),
    ([MAD, ada("triage", target="Bob")], "mad"),
    ([MAD, edit("Bob", ailments=["ptsd"]), do("trigger", target="Bob", ailment="ptsd")], "mad"),
    ([edit("Ada", pools={"stability": 4}), ada("triage", target="Ada")], "oneself"),
    ([ada("triage", target="Bob")], "nothing-to-restore"),
    ([RATTLED, ada("triage", target="Bob", relief="lucidity")], "not-shaken"),
    ([ailing("ptsd"), ada("therapy", target="Ada", ailment="ptsd")], "oneself"),
    ([ada("therapy", target="Bob", ailment="ptsd")], "no-ailment"),
    ([ada("pass_as")], "no-ailment"),
    ([ada("paranoid_watch", points=1)], "no-ailment"),
    *(([do(action, target="Ada")], "no-ailment") for action in ("withdraw", "addiction_toll", "realise_amnesia")),
    ([ada("use_obsession", points=1, urge="flee")], "no-obsession"),
    ([ailing("ptsd"), *[do("trigger", target="Ada", ailment="ptsd")] * 2], "already-tested"),
    ([ailing("phobia"), answer(actor="Ada", ranks={"law": 3, "cover": 3})], "ranks"),  # Law is rated 2
    ([ailing("phobia"), answer(actor="Ada", ranks={"cover": 5})], "ranks"),
    ([ailing("phobia"), *SHATTERED_AGAIN, answer(illness="fascination")], "already-ailing"),
    ([ailing("depression"), *SHATTERED_AGAIN, answer(illness="depression")], "already-ailing"),
]
CHASES = [
    (
        [
            drive(pursuer="Bob"),
            *[ada("chase_spend"), do("chase_spend", 6, 6, actor="Bob")] * 2,
            do("chase_spend", actor="Bob"),
            ada("swerve"),
        ],
        "sealed",
    ),
    ([*RAISED, *chase_round(6, 6), edit("Ada", pools={"driving": 2}), ada("swerve")], "chase-points"),
    ([drive(), edit("Ada", pools={"driving": 1}), ada("hand_over", to="Bob")], "chase-points"),
    ([drive(pursuer="Ada")], "chase-oneself"),
    ([drive(), drive()], "already-chasing"),
    ([drive(lead=10)], "field lead"),
    ([drive(ability="athletics", runner_vehicle="van")], "vehicle-on-foot"),
    ([drive(runner_passengers=["Bob"], pursuer_passengers=["Bob"])], "two-vehicles"),
    ([ada("raise")], "no-chase"),
    ([drive(), SECOND_CHASE, ada("raise")], "which-chase"),
    ([drive(), SECOND_CHASE, ada("throw_grenade", device="grenade")], "which-chase"),
    ([drive(), do("throw_grenade", actor="Bob", device="grenade", chase="chase")], "not-in-chase"),
    ([drive(), do("chase_spend", actor="Bob")], "not-in-chase"),
    ([drive(), do("raise", actor="Bob")], "not-in-chase"),
    ([drive(lead=1), do("jump", actor="Bob", by="Bob")], "not-in-chase"),
    ([drive(), do("drop_pursuer", target="Thug")], "not-in-chase"),
    ([drive(), do("set_passengers", driver="Bob", passengers=["Thug"])], "not-in-chase"),
    ([drive(), do("set_passengers", driver="Ada")], "same-passengers"),
    ([drive(), do("set_passengers", driver="Ada", passengers=["Guard"])], "own-place"),
    ([drive(runner_passengers=["Bob"]), do("set_passengers", driver="Guard", passengers=["Bob"])], "aboard-another"),
    *(([drive(), do(action, actor="Guard")], "runner-only") for action in ("raise", "lower", "sudden_escape")),
    ([drive(), ada("lower")], "cannot-lower"),
    ([*RAISED, ada("raise"), ada("lower")], "pace-set"),
    ([*RAISED, ada("lower"), ada("chase_spend")], "chase-waiting"),
    ([*RAISED, ada("lower"), do("chase_round")], "chase-waiting"),
    ([drive(lead=2), do("ram", actor="Guard"), ada("raise")], "chase-waiting"),
    ([drive(), do("chase_round"), do("chase_round")], "round-open"),
    ([drive(), ada("chase_spend"), ada("chase_spend")], "sealed"),
    ([drive(lead=3), ada("ram")], "too-far"),
    ([drive(lead=2, ability="athletics"), ada("ram")], "on-foot"),
    ([drive(ability="athletics"), ada("hand_over", to="Bob")], "on-foot"),
    ([drive(), ada("hand_over", to="Shadow")], "relief"),
    ([drive(), ada("hand_over", to="Guard")], "relief"),
    ([drive(), do("add_pursuer", target="Bob")], "extra-pursuer"),
    ([drive(), do("add_pursuer", target="Guard")], "extra-pursuer"),
    ([drive(pursuer="Bob"), do("add_pursuer", target="Thug")], "agents-cooperate"),
    ([drive(), edit("Guard", hidden=True)], "in-chase"),
    ([drive(pursuer_passengers=["Thug"]), edit("Thug", hidden=True)], "in-chase"),
    ([drive(), do("remove", target="Guard")], "in-chase"),
    *(([step], "not-on-the-run") for step in (do("stop_running"), do("pursuit_event", event="delayed"))),
    ([do("go_on_the_run")] * 2, "already-on-the-run"),
    ([do("go_on_the_run"), ada("new_place", spend=7)], "hot-lead"),  # 7 - 1 for the Heat
    ([do("go_on_the_run"), ada("cover_tracks", ability="obsession")], "obsession-untested"),
    ([ada("heat_test", ability="law")], "not-general"),
]


@pytest.mark.parametrize(("steps", "reason"), [*TESTS, *FIGHTS, *HARM, *CHASES], ids=named)
def test_the_last_step_is_refused(steps, reason):
    table = played(*steps[:-1])
    with pytest.raises(Refusal) as refusal:
        table.do(**steps[-1])
    key = refusal.value.message.key.removeprefix("gumshoe.refused.")
    assert (f"field {refusal.value.field}" if key == "input.field" else key) == reason
