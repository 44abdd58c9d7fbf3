"""What each deed writes in the journal, and for whom. A screen only learns of a change from a line that it can read."""

import re

import pytest

from paravent.engine.secrets.viewpoint import lines_for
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

RAISED = [drive(), ada("raise"), *chase_round(6, 6)]
STUNG = do("electricity", targets=["Ada"], current="moderate")
BURST = ada("attack", 3, 1, 1, target="Guard", weapon="assault_rifle", burst=1)
POOL = ada("fact_finding", ability="law", advantage="team_pool", abilities=["cover"])
SHATTERED = ada("stability_test", 1, loss=16)
SHOT = ada("attack", 6, target="Guard", called_shot="held")
WRECK = [drive(), do("flat_tyre", target="Guard"), do("flat_tyre", target="Guard")]

FOR_ALL = [
    ([edit("Ada", ailments=["dissociation"], ratings={"disguise": 1}), ada("pass_as", 5)], "passes"),
    ([edit("Ada", ailments=["dissociation"], ratings={"disguise": 1}), ada("pass_as", 4)], "fails"),
    ([do("set_heat", heat=4), ada("sell", 4, goods="A rifle")], "heat-eluded"),
    ([FIGHT, ada("end_turn")], "turn"),
    ([FIGHT, do("end_fight")], "fight-over"),
    ([edit("Ada", ailments=["phobia"], ratings={"athletics": 8}), answer(actor="Ada")], "abilities-change"),
    ([do("test", 2, actor="Ada", ability="filch")], "roll fails disaster"),
    ([do("demand_test", targets=["Ada"], ability="cover")], "must-test-at"),
    ([do("demand_test", targets=["Ada"], ability="cover", hidden_difficulty=True)], "must-test"),
    ([ada("piggyback", leader="Bob", ability="athletics")], "follows"),
    ([ada("cooperate", leader="Bob", ability="athletics", spend=1, narration="A push")], "cooperates edge"),
    ([ada("contest", target="Guard", ability="athletics")], "contest"),
    ([ada("investigate", ability="law", reason="The deed")], "attempts investigates"),
    ([edit("Ada", pools={"stability": -2}), ada("investigate", 1, ability="law")], "falters investigates"),
    ([ailing("phobia"), ada("investigate", ability="streetwise", feared="give_in")], "gives-in state"),
    ([ada("recall", memory="city", name="Lyon")], "recalls"),
    ([POOL], "team-pool"),
    ([POOL, ada("test", 6, ability="cover", spend=1)], "team-pays"),
    ([ada("fact_finding", ability="law", advantage="drain", targets=["Guard"], abilities=["shooting"])], "drained"),
    ([do("progress", targets=["Ada"], ability="law")], "progress"),
    ([do("refresh", targets=["Ada"], abilities=["law"])], "refreshes"),
    ([do("end_session")], "session-ends"),
    ([do("end_operation")], "scene-ends operation-ends"),
    ([edit("Ada", experience=2), ada("advance", ability="athletics", points=2)], "abilities-change"),
    ([FIGHT], "order"),
    ([FIGHT, do("leave_fight", actor="Thug")], "leaves"),
    ([FIGHT, do("leave_fight", actor="Thug"), do("join_fight", actor="Thug")], "joins"),
    ([FIGHT, ada("end_turn", draw="assault_rifle")], "draws"),
    ([FIGHT, do("seize", actor="Guard")], "seizes"),
    ([FIGHT, do("electricity", targets=["Bob"], current="moderate"), ada("end_turn")], "loses-turn"),
    ([ada("attack", 6, 1, 1, 6, target="Guard", spend=2)], "attacks critical damage bullet now-hurt"),
    ([ada("attack", 1, target="Guard", weapon="throwing_knife")], "lets-fly"),
    ([ada("attack", 1, target="Guard", weapon="throwing_knife"), do("end_scene")], "picks-up"),
    ([ada("attack", 1, target="Guard", weapon="assault_rifle", burst=1, burst_targets=["Thug"])], "burst-misses"),
    ([SHOT], "hits-thing disarms"),
    ([SHOT, do("pick_up", actor="Guard")], "picks-up state-ends"),
    ([ada("attack", 5, target="Guard", weapon="throwing_knife", called_shot="held", spend=1)], "keeps-weapon"),
    ([ada("attack", 6, target="Guard", called_shot="window", effect="Cut")], "confirm-effect"),
    ([ada("feint", target="Guard")], "feints state-for"),
    ([ada("human_shield", target="Thug")], "shield"),
    ([ada("rush_gun", target="Guard", adjacent=True)], "rushes contest"),
    ([ada("rush_gun", target="Guard", adjacent=True), answer(1, actor="Guard")], "wins-contest takes-weapon"),
    ([FIGHT, ada("flee", 5)], "flees"),
    ([FIGHT, ada("flee", 5), answer(let_go=True)], "not-chased leaves"),
    ([FIGHT, ada("flee", 4)], "flees-badly"),  # 3 + 2 enemies
    ([FIGHT, ada("flee", 4), answer(block=True)], "blocks"),
    ([FIGHT, ada("flee", 4), answer(6)], "parting-blow flight-cut-short"),
    ([ada("throw_grenade", 3, device="grenade")], "on-target"),
    ([ada("throw_grenade", 2, device="grenade")], "off-target"),
    ([ada("set_charge", 4, device="grenade")], "charge-set"),
    ([do("explosion", grade=1, zones={"Thug": "annihilation"})], "explosion zone now-dead"),
    ([do("electricity", targets=["Bob"]), ada("first_aid", target="Bob")], "treats"),
    ([do("drowning", targets=["Bob"], breath="none"), do("wait", rounds=2), ada("rescue", target="Bob")], "treats"),
    ([do("fall", targets=["Guard"], height="storey")], "damage"),
    ([do("fire", 1, 1, 1, targets=["Ada"], napalm=True)], "napalm"),
    ([do("acid", 1, targets=["Ada"])], "corrodes damage"),
    ([do("fire", 1, 1, 1, targets=["Ada"], napalm=True), do("fire", targets=["Ada"])], "state"),
    ([do("toxin", 6, 6, targets=["Guard"], toxin="nerve_gas")], "damage"),
    ([STUNG, answer(actor="Ada", spend=3)], "shakes-off"),
    ([ada("stability_test", 6, other_losses=[5])], "worst-shock"),
    ([SHATTERED], "mind-shattered"),
    ([ada("stability_test", 1, loss=22)], "mind-mad last-act"),
    ([edit("Bob", pools={"stability": 4}), ada("triage", target="Bob")], "comforts"),
    ([drive()], "chase-starts chase-initiative"),
    ([drive(runner_passengers=["Bob"])], "rides"),
    ([drive(runner_passengers=["Bob"]), do("set_passengers", driver="Ada")], "alights"),
    ([drive(), do("change_course", ability="driving", pursuer_ability="piloting")], "course"),
    ([drive(), ada("chase_spend")], "must-seal seals"),
    ([drive(lead=8), *chase_round(6, 1)], "lead escapes"),
    ([drive(lead=2), *chase_round(1, 6)], "lead caught"),
    ([drive(), ada("chase_spend"), do("end_chase")], "round-dropped"),
    ([drive(), edit("Guard", pools={"health": -6}), do("chase_round")], "cannot-go-on"),
    ([drive(), ada("raise")], "difficulty"),
    ([drive(), ada("raise"), *chase_round(1, 1)], "difficulty"),
    ([*RAISED, ada("lower")], "asks-lower"),
    ([*RAISED, ada("lower"), answer(actor="Guard")], "difficulty"),
    ([*RAISED, ada("lower"), answer(actor="Guard", refuse=True)], "keeps-pace"),
    ([*RAISED, *chase_round(6, 6), ada("swerve")], "swerves"),
    ([drive(), ada("hand_over", to="Bob")], "hands-over"),
    ([drive(lead=2), do("ram", actor="Guard")], "rams must-hold-road"),
    ([drive(lead=1), ada("jump", 5)], "boards"),
    ([drive(lead=1), ada("jump", 4)], "tumbles after-wreck"),
    (WRECK, "loses-control wrecks after-wreck"),
    ([*WRECK, answer(goes_on=True)], "goes-on"),
    ([drive(), do("add_pursuer", target="Thug")], "joins-chase"),
    ([drive(), do("add_pursuer", target="Thug"), do("drop_pursuer", target="Thug")], "drops-out"),
    ([do("deed", deed="burglary")], "heat"),
    ([do("hot_city", hot=True)], "city-hot"),
    ([do("hot_city")], "city-calm"),
    ([do("cross_border")], "border"),
    ([do("cross_border", spotted=True)], "border-spotted"),
    ([ada("buy", goods="A rifle")], "buys"),
    ([ada("sell", 4, goods="A rifle")], "heat-eluded"),
    ([do("set_heat", heat=5), ada("sell", 4, goods="A rifle")], "heat-drawn hunters-arrive"),
    ([do("set_heat", heat=7), do("go_on_the_run")], "hot-lead fierce-attack"),
    ([do("go_on_the_run"), *[do("cross_border", remoteness=0, lead_gained=2)] * 2], "clear"),
    ([TRUSTED], "trusts"),
    ([TRUSTED, ada("use_trust", teammate="Bob")], "spends-trust"),
    (
        [ada("give_trust", teammate="Bob"), ada("give_trust", teammate="Guard", points=2), ailing("paranoia")],
        "distrusts",
    ),
]
FOR_ADA = [
    ([ada("test", 6, ability="cover", spend=1)], "pool"),
    ([ada("test", 1, ability="cover"), do("demand_test", targets=["Ada"], ability="cover", retry=True)], "retry"),
    (
        [ada("test", 1, ability="filch"), do("demand_test", targets=["Ada"], ability="filch", retry=True)],
        "cannot-retry",
    ),
    ([do("flashback", target="Ada")], "edge"),
    ([edit("Bob", npc=True), do("end_session"), do("end_operation")], "experience"),
    ([edit("Ada", experience=1), ada("advance", ability="law")], "advances"),
    ([ailing("dissociation"), edit("Ada", experience=1), ada("advance", ability="law")], "advances"),
    ([edit("Ada", devices={"grenade": 2}), ada("throw_grenade", 3, device="grenade")], "devices-left"),
    ([STUNG], "shake-off"),
    ([STUNG, answer(actor="Ada")], "waits-it-out"),
    ([SHATTERED], "rating-falls"),
    ([SHATTERED, answer()], "contracts"),
    ([edit("Ada", dormant=["ptsd"]), SHATTERED], "relapses"),
    ([edit("Ada", dormant=["ptsd"], ailments=["borderline"]), ada("stability_test", 1)], "held-off"),
    ([ailing("phobia")], "move-ranks"),
    ([ailing("phobia"), answer(actor="Ada")], "ranks-moved"),
    ([ailing("amnesia"), do("realise_amnesia", target="Ada")], "mystery"),
    ([ailing("dissociation"), ada("stability_test", 1, 1)], "takes-over"),
    ([ailing("dissociation"), edit("Ada bis", background="Lyon")], "alter-written"),
    ([ailing("dissociation"), do("remove", target="Ada bis")], "alter-written"),
    ([ailing("ptsd"), do("therapy", 6, actor="Guard", target="Ada", ailment="ptsd")], "therapy"),
    ([ailing("schizophrenia"), ada("test", 6, ability="explosives")], "surcharge"),
    ([do("electricity", targets=["Ada"]), ailing("schizophrenia"), ada("first_aid", target="Ada")], "surcharge"),
    (
        [ailing("addiction"), do("withdraw", target="Ada"), do("wait", days=7), answer(1, actor="Ada")],
        "relapses weeks-left",
    ),
    ([TRUSTED, ada("betray", teammate="Bob")], "turns-trust"),
]
FOR_THE_GM = [
    ([SHATTERED], "choose-disorder"),
    ([edit("Ada", shatterings=1), SHATTERED], "choose-illness"),
    ([do("toxin", targets=["Ada"], toxin="venom")], "dosed"),
    ([do("toxin", targets=["Ada"], toxin="tear_gas")], "takes-effect"),
    ([edit("Guard", armour=2), BURST], "confirm-kill"),
    ([edit("Guard", armour=2), BURST, answer(survives=True)], "survives-burst"),
    ([do("set_heat", heat=3), ada("buy", goods="A rifle")], "fair-deal"),  # rated 2, and 1 spent
    ([do("set_heat", heat=4), ada("buy", goods="A rifle")], "double-game"),
]


def told(table, player):
    return {line.message.key.removeprefix("gumshoe.line.") for line in lines_for(table.seat(player), table.entry)}


@pytest.mark.parametrize(("steps", "lines"), FOR_ALL, ids=named)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(("steps", "lines"), FOR_ADA, ids=named)
def test_only_the_agent_is_told(steps, lines):
    table = played(*steps)
    assert set(lines.split()) <= told(table, "Ada") - told(table, "Bob")


@pytest.mark.parametrize(("steps", "lines"), FOR_THE_GM, ids=named)
def test_only_the_game_master_is_told(steps, lines):
    table = played(*steps)
    assert set(lines.split()) <= told(table, "GM") - told(table, "Ada")


@pytest.mark.parametrize(
    ("steps", "line", "values"),
    [
        ([drive(), ada("raise")], "difficulty", {"new": 5}),
        ([*RAISED, ada("lower"), answer(actor="Guard")], "difficulty", {"new": 4}),
        ([ada("stability_test", 6, other_losses=[7, 2])], "worst-shock", {"count": 7}),
        ([do("go_on_the_run")], "hot-lead", {"old": "—", "new": 6}),
        ([drive(), *chase_round(6, 1)], "lead", {"old": 5, "new": 7}),
        ([POOL, ada("test", 6, ability="cover", spend=1)], "team-pays", {"count": 1, "left": 1}),
    ],
    ids=named,
)
def test_a_line_gives_the_right_figures(steps, line, values):
    table = played(*steps)
    said = {each.message.key: each.message.values for each in lines_for(table.seat("Bob"), table.entry)}
    assert values.items() <= dict(said[f"gumshoe.line.{line}"]).items()


def test_the_faster_side_is_named_as_having_the_initiative():
    table = played(drive(runner_vehicle="van", pursuer_vehicle="sports_car"))
    assert "Guard" in table.read()[-1]
    assert "Ada" not in table.read()[-1]


def test_a_tripled_wound_shows_its_arithmetic():
    table = played(edit("Ada", armour=2), ada("rush_gun", 1, target="Guard"))
    line = next(line for line in table.read("Ada") if "armour" in line)
    assert re.findall(r"\d+", line.partition("(1)")[2])[:4] == ["2", "6", "2", "7"]  # (1 + 2) x 3 - 2


def test_a_change_of_ratings_that_does_not_show_is_not_told():
    assert told(played(edit("Ada", experience=1), ada("advance", ability="law")), "Bob") == set()


def test_the_consciousness_roll_of_a_closed_sheet_does_not_give_its_wound_away():
    table = played(edit("Guard", pools={"health": -2}, chooses_spends=True), do("electricity", targets=["Guard"]))
    assert {"must-test", "must-test-at"} & told(table, "Ada") == {"must-test"}
