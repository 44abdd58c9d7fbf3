"""What the table is told: in a game played by post, the journal is all that there is to see."""

import pytest

from tests.systems.epsilon.table import Table, attack

HIT, MISS = [4, 5, 1, 2], [1, 2, 4, 5]


@pytest.fixture
def table():
    return Table(
        Ada={"reaction": 3, "gear": ["taser", "light_pistol", "submachine_gun", "plastic"]},
        Bruno={"reaction": 2},
        Guard={"npc": True, "reaction": 1},
    )


@pytest.fixture
def fight(table):
    table.do("start_fight")
    return table


def test_a_fight_opens_with_its_name_its_ambush_and_its_order(table):
    table.do("start_fight", name="The docks", ambush=["Guard"])
    opening, ambush, order, turn = table.read("Ada")
    assert (opening, ambush, turn) == ("A fight begins: The docks.", "In ambush: Guard.", "Guard is up.")
    assert sorted(["Ada", "Bruno", "Guard"], key=order.index) == ["Guard", "Ada", "Bruno"]


@pytest.mark.parametrize(
    ("step", "lines"),
    [
        ({"do": "end_turn", "actor": "Ada"}, ["Ada passes.", "Bruno is up."]),
        ({"do": "delay", "actor": "Ada", "after": "Bruno"}, ["Ada delays until after Bruno.", "Bruno is up."]),
        ({"do": "seize_turn", "actor": "Guard"}, ["Guard seizes the initiative.", "Guard is up."]),
        ({"do": "dodge", "actor": "Ada"}, ["Ada gives up an attack to dodge.", "Bruno is up."]),
        ({"do": "leave_fight", "actor": "Bruno"}, ["Bruno leaves the fight."]),
        ({"do": "end_fight"}, ["The fight is over."]),
        ({"do": "bleed", "target": "Bruno"}, ["Bruno is bleeding."]),
        ({"do": "declare", "actor": "Ada", "text": "I wait."}, ["Ada, without a roll: “I wait.”"]),
        (
            {"do": "declare", "actor": "Ada", "text": "I trip him.", "target": "Guard", "waive_roll": True},
            ["Ada against Guard, with the roll waived by the GM: “I trip him.”"],
        ),
        ({"do": "preroll_defence", "actor": "Bruno", "dice": [3, 4]}, ["Bruno rolls 1 defence ahead, unseen."]),
    ],
    ids=lambda step: step["do"] if isinstance(step, dict) else "",
)
def test_each_move_is_told(fight, step, lines):
    fight.do(**step)
    assert fight.read("Bruno") == lines


def test_coming_back_and_winning(fight):
    fight.do("leave_fight", actor="Bruno")
    fight.do("join_fight", actor="Bruno")
    assert fight.read("Ada") == ["Bruno joins the fight."]
    fight.do("leave_fight", actor="Bruno")
    fight.do("leave_fight", actor="Guard")
    assert fight.read("Ada")[-1] == "The fight is over. Still standing: Ada."


def test_a_dodge_in_reply_costs_the_next_turn_and_ends_with_the_one_after(fight):
    fight.do(dice=MISS, **attack("Ada", "Guard", "fists", target_dodges=True))
    fight.do("end_turn", actor="Bruno")
    assert fight.read()[1:] == ["Guard is still dodging, and does not attack this turn.", "Round 2.", "Ada is up."]
    fight.do("end_turn", actor="Ada")
    fight.do("end_turn", actor="Bruno")
    assert fight.read()[1:] == ["Guard stops dodging.", "Guard is up."]


def test_a_stun_from_the_shot_to_the_recovery(fight):
    fight.do(dice=HIT, **attack("Ada", "Guard", "taser"))
    assert "Guard is stunned for 3 minutes." in fight.read("Ada")
    fight.do("end_turn", actor="Bruno")
    assert "Guard is stunned and loses the turn." in fight.read("Ada")
    fight.do("end_fight")
    fight.do("wait", minutes=3)
    assert "Guard is no longer stunned." in fight.read("Ada")


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([*HIT, 1], "The attack hits Guard."),
        (MISS, "The attack misses Guard."),
        ([1, 1, 1, 2], "A loose on the attack: it misses Guard."),
        ([1, 2, 1, 1, 1], "A loose in defence: the attack hits Guard."),
    ],
)
def test_the_verdict_follows_both_rolls(table, dice, verdict):
    table.do(dice=dice, **attack("Ada", "Guard", "light_pistol"))
    rolls = [line for line in table.read() if "owes" not in line]
    assert f"= {dice[0] + dice[1]} " in rolls[1]
    assert f"= {dice[2] + dice[3] + 1} " in rolls[2]  # REACTION 1
    assert rolls[3] == verdict


@pytest.mark.parametrize(("dice", "who"), [([6, 6, 1, 6, 6, 1], ["Ada", "Guard"]), (MISS, [])])
def test_a_baraka_on_either_side_earns_its_flourish(table, dice, who):
    table.do(dice=dice, **attack("Ada", "Guard", "fists"))
    assert [line.split()[1] for line in table.read() if line.startswith("Baraka!")] == who


@pytest.mark.parametrize(
    ("weapon", "fields", "dice", "shown", "total"),
    [
        ("knife", {}, [1], "up to the minimum 1", 1),  # 1 − 1, at least 1
        ("kick", {}, [4], "Strength 2", 5),  # 4 − 1 + (5 − 3)
        ("light_pistol", {"scope": 2}, [4], "scope 2", 7),  # 4 + 1 + 2
    ],
)
def test_the_damage_shows_what_it_is_made_of(weapon, fields, dice, shown, total):
    table = Table(Ada={"strength": 5, "gear": ["knife", "light_pistol"]}, Guard={"npc": True})
    table.do(dice=HIT + dice, **attack("Ada", "Guard", weapon, **fields))
    *_, damage, loss = table.read()
    assert f"{shown} = {total} " in " ".join(damage.split())
    assert loss == f"Guard loses {total} HP (10 → {10 - total})."


def test_a_burst_counts_its_bullets_and_a_fall_is_told(table):
    table.do(dice=[*HIT, 2, 4, 4], **attack("Ada", "Guard", "submachine_gun"))  # twice 4 + 1
    *_, bullets, _, loss, fall = table.read("Ada")
    assert bullets.startswith("Ada, bullets that strike:")
    assert (loss, fall) == ("Guard loses 10 HP.", "Guard falls unconscious.")


@pytest.mark.parametrize(
    ("weapon", "fields", "means"),
    [("light_pistol", {"ammunition": "piercing"}, "piercing"), ("plastic", {"kilograms": 3, "zone": []}, "3 kg")],
)
def test_an_attack_names_its_means(table, weapon, fields, means):
    table.do(dice=MISS, **attack("Ada", "Guard", weapon, **fields))
    assert means in " ".join(table.read("Bruno")[0].lower().split())


def test_a_defence_that_waits_repeats_the_attack_and_one_rolled_ahead_says_so(table):
    table.do(dice=[1, 2], **attack("Ada", "Bruno", "fists"))
    _, roll, prompt = table.read("Bruno")
    assert prompt == "Bruno must defend against Ada."
    table.do("answer", actor="Bruno", dice=[4, 5])
    assert roll in table.read("Bruno")
    table.do("preroll_defence", actor="Bruno", dice=[4, 5])
    table.do(dice=[1, 2], **attack("Ada", "Bruno", "fists"))
    assert "Bruno uses a defence rolled ahead." in table.read("Bruno")


def test_bleeding_stops_with_care_or_with_death():
    table = Table(Ada={"hp": 4, "max_hp": 10, "bleeding": True}, Bruno={"hp": -9, "max_hp": 10, "bleeding": True})
    table.do("treat", target="Ada", hp=9)
    assert table.read() == ["Ada stops bleeding.", "Ada regains 6 HP (4 → 10)."]
    table.do("wait", rounds=1)
    assert table.read()[-2:] == ["Bruno dies.", "Bruno stops bleeding."]


def test_a_reason_and_a_mishap_are_quoted(table):
    table.do("opposed", actor="Ada", skill="theft", target="Guard", target_skill="watch", reason="His keys", dice=MISS)
    assert table.read("Bruno")[0] == "Ada tries: “His keys”"
    table.do("check", actor="Ada", skill="theft", reason="The lock", dice=[1, 1])
    assert table.read("Bruno")[0] == "Ada tries: “The lock”"
    table.do("answer", actor="Ada", text="The pick snaps.")
    assert table.read("Bruno")[-1] == "Ada tells the mishap: “The pick snaps.”"


@pytest.mark.parametrize(("reason", "quotes"), [("", 0), ("A noise", 1)])
def test_a_demanded_roll_quotes_its_reason_if_it_has_one(table, reason, quotes):
    table.do("demand_roll", actor="Ada", skill="watch", reason=reason)
    assert table.read("Ada")[0].count(f"“{reason}”") == quotes


def test_a_dodge_and_a_pair_of_weapons_are_cited_even_when_they_change_no_figure():
    table = Table({"dual_wield_penalty": 0}, Ada={"ambidextrous": True}, Guard={"npc": True, "reaction": 0})
    table.do("dodge", actor="Guard")
    entry = table.do(dice=MISS * 2, **attack("Ada", "Guard", "fists", second_weapon="fists"))
    assert {"epsilon.dodge", "epsilon.dual-wield"} <= set(entry.rules)
