"""The numbers and conditions of the rules, each tried just where it starts to matter."""

from functools import reduce

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.systems.gumshoe.core.team_heat import HeatMark
from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    ailing,
    answer,
    chase_round,
    do,
    drive,
    edit,
    health,
    jolt,
    named,
    played,
)

SHATTERED = ada("stability_test", 1, loss=16)
TAME = do("set_house", values={"lethal_firearms": False})
ON_THE_RUN = do("go_on_the_run")  # at 7 - 1
CAUGHT_OUT = [
    ada("fact_finding", ability="law", advantage="surprise", amount=1, targets=["Guard"]),
    do("wait", rounds=1),
]
TAKEN_OVER = [ailing("dissociation"), ada("stability_test", 1, 1)]
WALL = {"collision": "wall", "speed": "town", "vehicle": "van"}
GIVING_IN = [do("trigger", target="Ada", ailment="addiction"), answer(1, actor="Ada")]
# Only the first pistol deals the finishing blow.
PAIR = {"second_weapon": "light_pistol", "second_target": "Thug", "called_shot": "torso", "finishing": True}


def finishing_blow(*dice):
    return ada("attack", 6, *dice, target="Guard", weapon="fists", called_shot="torso", finishing=True)


VALUES = [
    # Health
    (
        [health("Bob", 0), do("hospitalise", target="Bob"), do("wait", days=1), jolt("Bob"), do("wait", days=1)],
        "Bob.pools.health",
        5 - 1 + 2,  # a day's rest, and no convalescence
    ),
    (
        [do("crash", targets=["Ada", "Bob"], **WALL, avoid_with="driving"), answer(4, actor="Ada")],
        "Bob.pools.health",
        10,
    ),
    ([do("explosion", grade=1, zones={"Bob": "annihilation"})], "Bob.pools.health", -12),
    (
        [do("fall", targets=["Bob"], height="storey"), health("Bob", 9), ada("first_aid", target="Bob", points=3)],
        "Ada.pools.first_aid",
        5,
    ),
    ([health("Guard", 0), finishing_blow(3, 6)], "Guard.pools.health", -6),
    ([health("Guard", 0), finishing_blow(3, 6)], "Guard.wound", 6),
    ([health("Guard", 0), finishing_blow(3, 6)], "Ada.pools.hand_to_hand", 2),
    ([health("Guard", -5), finishing_blow(3, 6)], "Ada.pools.hand_to_hand", 8),  # the blow alone reaches -6
    ([health("Guard", 1), finishing_blow(3)], "Guard.pools.health", 0),  # he was not yet hurt
    ([health("Guard", -6), finishing_blow(3)], "Guard.pools.health", -12),
    # Fights
    (
        [edit("Bob", pools={"athletics": 4}, ratings={"athletics": 4, "weapons": 3}), FIGHT, do("seize", actor="Bob")],
        "Bob.pools.athletics",
        0,
    ),
    ([TAME, ada("human_shield", target="Thug"), ada("rush_gun", 1, target="Guard")], "Thug.pools.health", 6),
    ([FIGHT, jolt("Ada", "moderate")], "fight.turn", "Bob"),
    (
        [
            FIGHT,
            do("toxin", targets=["Ada"], toxin="sedative"),
            do("wait", rounds=2, fight="fight"),
            answer(1, actor="Ada"),
        ],
        "fight.turn",
        "Bob",
    ),
    (
        [TAME, ada("human_shield", target="Thug"), do("attack", 6, 1, actor="Guard", target="Ada")],
        "Thug.pools.health",
        5,
    ),
    (
        [edit("Ada", gear=["light_pistol"] * 2), health("Thug", 0), ada("attack", 1, 6, 1, 6, target="Guard", **PAIR)],
        "Thug.pools.health",
        -1,
    ),
    ([FIGHT, ada("stability_test", 1, loss=22)], "fight.turn", "Bob"),
    ([ada("attack", 1, target="Guard", weapon="throwing_knife")], "Ada.gear", ["light_pistol", "assault_rifle"]),
    (
        [do("rush_gun", actor="Guard", target="Ada", adjacent=True), answer(6, actor="Guard"), answer(1, actor="Ada")],
        "Ada.gear",
        ["assault_rifle", "throwing_knife"],
    ),
    (
        [
            FIGHT,
            ada("end_turn"),
            do("end_turn", actor="Bob"),
            ada("fact_finding", ability="law", advantage="surprise", targets=["Guard"]),
        ],
        "fight.turn",
        "Thug",
    ),
    ([ada("test", 6, ability="hand_to_hand", spend=5), ada("martial_arts")], "Ada.pools.hand_to_hand", 6),
    ([TAME, ada("rush_gun", 1, target="Guard")], "Ada.pools.health", 1),  # (1 + 2 at point-blank) x 3
    ([*CAUGHT_OUT, do("test", 6, actor="Guard", ability="athletics")], "Guard.failed", {}),  # 4 + 2
    ([*CAUGHT_OUT, do("test", 5, actor="Guard", ability="athletics")], "Guard.failed.athletics", [0, 4]),
    # Stability
    (
        [edit("Ada", shatterings=1), SHATTERED, answer(illness="phobia"), answer(actor="Ada")],
        "Ada.ratings.obsession",
        6,
    ),
    (
        [ailing("addiction"), do("addiction_toll", target="Ada"), *GIVING_IN, ada("test", 5, ability="cover")],
        "Ada.failed",
        {},
    ),  # 4 + 1
    ([ada("stability_test", 1, loss=21)], "Ada.shatterings", 1),  # -11
    ([SHATTERED, answer(), ada("stability_test", 1, loss=5)], "Ada.shatterings", 1),  # from -6 to -11
    (
        [edit("Ada", shatterings=1, dormant=["depression"]), SHATTERED, answer(illness="depression")],
        "Ada.ailments",
        ["depression"],
    ),
    ([ailing("phobia"), ada("investigate", ability="streetwise", spend=1, feared="endure")], "Ada.pools.streetwise", 1),
    ([edit("Ada", ailments=["phobia"], ratings={"law": 7, "cover": 2}), answer(actor="Ada")], "Ada.ratings.law", 1),
    ([do("end_session"), do("end_operation"), do("end_operation")], "Ada.experience", 2),
    ([*TAKEN_OVER, do("end_operation")], "Ada bis.pools", {}),
    ([edit("Ada", ratings={"stability": 1}), ada("stability_test", 1, loss=7)], "Ada.ratings.stability", 0),
    ([SHATTERED, answer(disorder="addiction", fixation="Gin")], "Ada.fixation", "Gin"),
    ([edit("Ada", fixation="Gin"), SHATTERED, answer()], "Ada.fixation", "Gin"),
    (
        [ada("recall", memory="city", name="Lyon"), ada("recall", memory="city", name="Oslo")],
        "Ada.background",
        "Lyon\nOslo",
    ),
    # Chases
    (
        [
            drive(),
            do("add_pursuer", target="Thug"),
            edit("Guard", ratings={"shooting": 3}, pools={"shooting": 3}),
            do("attack", 1, actor="Guard", target="Ada"),
        ],
        "chase.reserve",
        4,
    ),
    (
        [drive(runner_passengers=["Bob"]), drive(runner="Bob", pursuer="Thug", name="Other")],
        "chase.runner_side.passengers",
        [],
    ),
    ([drive(nimbler="runner", terrain="cramped"), *chase_round(3, 3)], "chase.lead", 7),  # only 3 + 1 reaches 4
    ([drive(runner_passengers=["Bob"]), drive(pursuer="Thug", name="Other")], "Other.runner_side.passengers", ["Bob"]),
    (
        [
            drive(),
            do("add_pursuer", target="Thug", points=3),
            do("chase_spend", actor="Guard", spend=4),
            ada("chase_spend", 6, 6),
        ],
        "chase.reserve",
        0,
    ),
    ([drive(pursuer_ability="athletics", runner_vehicle="van"), *chase_round(6, 1)], "chase.lead", 7),
    (
        [drive(), drive(pursuer="Thug", name="Other"), ada("throw_grenade", 6, device="grenade", chase="Other")],
        "Ada.pools.shooting",
        9,
    ),
    # Heat
    ([edit("Ada", hunted=False), ON_THE_RUN, drive(), do("end_chase")], "team.hot_lead", 6),
    ([do("wait", hours=48), do("deed", deed="burglary", careful=True), do("wait", hours=24)], "team.heat", 0),
    ([ON_THE_RUN, ada("new_place", 1, spend=6)], "team.hot_lead", 0),
    ([do("set_heat", heat=1), do("wait", hours=71)], "team.heat", 1),
    ([do("wait", hours=72)], "team.heat", 0),
    ([do("wait", hours=48), edit("Ada", armour=1), do("wait", hours=24)], "team.heat", 0),
    ([ON_THE_RUN, health("Ada", 1), jolt("Ada")], "team.hot_lead", 5),
    ([ON_THE_RUN, health("Guard", 1), jolt("Guard")], "team.hot_lead", 6),
    ([health("Ada", 0), ON_THE_RUN, health("Ada", -6)], "team.hot_lead", 6),  # hurt already
    ([health("Ada", 0), ON_THE_RUN, health("Ada", 5)], "team.hot_lead", 6),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value


@pytest.mark.parametrize(("left", "waits"), [(-1, True), (0, False)])
def test_only_a_negative_health_keeps_the_consciousness_roll_open(left, waits):
    table = played(health("Bob", -1), jolt("Bob"), health("Bob", left))
    assert bool(table.viewpoint("Bob").find(Prompt)) is waits


def test_each_change_of_heat_or_of_lead_is_on_record():
    table = played(do("set_heat", heat=3), ON_THE_RUN, do("pursuit_event", event="delayed"), ada("heat_test", 1))
    marks = [(mark["heat"], mark["hot_lead"]) for mark in table.viewpoint("Ada").find(HeatMark)]
    assert marks == [(3, None), (3, 4), (3, 3), (3, 3)]


@pytest.mark.parametrize(
    ("steps", "stakes"),
    [
        ([drive(lead=7), *chase_round(4, 4), ada("sudden_escape")], {"success": 2 / 6, "escaped": 2 / 6}),  # 4 + 1
        ([drive(), ada("chase_spend")], {"success": 3 / 6}),  # 4
        ([drive(lead=1), do("jump", actor="Guard")], {"success": 2 / 6, "caught": 2 / 6}),  # 5
        ([ada("attack", target="Guard", called_shot="held")], {"hit": 1 / 6, "disarm": 1 / 6}),  # 3 + 3
        ([ada("attack", target="Guard")], {"hit": 4 / 6, "drop": 4 / 6 * 1 / 6}),  # from 0, only a 6 reaches -6
    ],
    ids=named,
)
def test_what_is_at_stake(steps, stakes):
    fields = {name: value for name, value in steps[-1].items() if name != "dice"}
    odds = played(*steps[:-1]).odds("GM", **fields)
    assert {name: odds[name] for name in stakes} == pytest.approx(stakes)


@pytest.mark.parametrize(
    ("steps", "asked"),
    [
        ([health("Bob", 1), jolt("Bob")], []),  # at 0
        ([ada("attack", 6, target="Guard", called_shot="window", effect="Cut")], ["confirm_effect"]),
        (
            [
                ailing("ptsd", "borderline"),
                *(do("trigger", target="Ada", ailment=each) for each in ("ptsd", "borderline")),
            ],
            ["withstand"] * 2,
        ),
        ([health("Bob", -10), jolt("Bob")], ["stay_conscious"]),  # at -11, still alive
        ([health("Bob", -10), jolt("Bob"), health("Bob", -12)], []),
        ([ada("stability_test", 1, loss=21)], ["choose_disorder"]),  # at -11, not yet mad
        (
            [TAME, health("Ada", 3), ada("rush_gun", 1, target="Guard"), answer(6, actor="Ada")],
            [],
        ),  # at -6, no struggle
        ([do("demand_test", targets=["Bob"], ability="cover"), health("Bob", -12)], []),
    ],
    ids=named,
)
def test_what_is_left_to_answer(steps, asked):
    assert [each["question"] for each in played(*steps).viewpoint("GM").find(Prompt)] == asked


@pytest.mark.parametrize(
    "step", [ada("attack", 1, target="Guard"), ada("stability_test", 1), do("test", 1, actor="Guard", ability="cover")]
)
def test_in_a_hot_city_only_an_agents_ordinary_failure_draws_the_hunters(step):
    assert played(do("hot_city", hot=True), step).viewpoint("GM").find(HeatMark) == []


def test_those_who_take_to_their_heels_carry_nobody():
    table = played(drive(runner_passengers=["Bob"]), do("change_course", ability="athletics"))
    assert not table["chase"]["runner_side"]["passengers"]


def test_a_player_has_odds_only_for_a_test_whose_difficulty_they_know():
    for hidden, odds in ((False, [True]), (True, [False])):
        viewpoint = played(do("demand_test", targets=["Ada"], ability="cover", hidden_difficulty=hidden)).viewpoint(
            "Ada"
        )
        assert [bool(each.as_known_by(viewpoint.seat, viewpoint.game)) for each in viewpoint.game.find(Prompt)] == odds
