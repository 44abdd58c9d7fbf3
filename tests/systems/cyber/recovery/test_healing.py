"""First aid, healing, rest and clinics."""

import pytest

from tests.systems.cyber.table import BLEEDS, FOE, Table, refusal, said

HURT = {"hp": 2, "max_hp": 30, "money": 1_000}
DYING = HURT | {"hp": -5}
STABLE = DYING | {"implants": ["nanites"]}
NO_LUCK = 100  # on the percentile die


def test_first_aid_succeeds_on_15():
    table = Table(Ada={}, Bob=DYING)
    assert table.odds("Ada", "stabilise", actor="Ada", target="Bob")["success"] == pytest.approx(6 / 20)
    table.do("stabilise", actor="Ada", target="Bob", dice=[15])
    assert "Bob: unconscious but stable." in table.read()


def test_first_aid_ends_the_danger_for_whoever_woke_untended():
    table = Table(Ada={"traits": ["medic"]}, Bob=STABLE)
    table.do("wait", hours=1, dice=[10])
    assert "untended" in table["Bob"]["states"]
    table.do("stabilise", actor="Ada", target="Bob")
    assert list(table["Bob"]["states"]) == ["tended"]


def test_a_spell_heals_its_dice_and_its_points_and_as_much_nonlethal_damage():
    table = Table(Ada=HURT | {"nonlethal": 9})
    table.do("heal", target="Ada", formula="1d8", points=2, magical=True, dice=[5])
    assert (table["Ada"]["hp"], table["Ada"]["nonlethal"]) == (9, 2)  # 2 + 7, and 9 - 7
    assert "Ada receives 7 points of healing." in table.read()
    assert "soul-limits" not in said(table.entry)


def test_only_the_patient_reads_what_lost_soul_takes_from_a_spell():
    table = Table(Ada=HURT | {"soul": 3}, Bob={})
    table.do("heal", target="Ada", points=8, magical=True)
    line = "With Soul lost, the magic heals Ada by only 4."  # 8 * 3 / 6
    assert [line in table.read(seat) for seat in ("Ada", "Bob")] == [True, False]


def test_any_healing_stabilises_and_tends():
    table = Table(Ada=DYING)
    table.do("heal", target="Ada", formula="1d4", points=1, dice=[1])
    assert (table["Ada"]["condition"], list(table["Ada"]["states"])) == ("stable", ["tended"])


def test_healing_that_comes_to_nothing_neither_hurts_nor_stabilises():
    table = Table(Ada=DYING)
    table.do("heal", target="Ada", formula="1d4-3", dice=[1])
    assert (table["Ada"]["hp"], table["Ada"]["condition"]) == (-5, "dying")


def test_healing_takes_nothing_from_whoever_is_above_their_maximum():
    table = Table(Ada={"hp": 12, "max_hp": 10})
    table.do("heal", target="Ada", points=1)
    assert table["Ada"]["hp"] == 12


@pytest.mark.parametrize(
    ("do", "fields", "hp"), [("rest", {"long_term_care": True}, -7), ("clinic", {"clinic": "doctor"}, -3)]
)
def test_the_stable_recover_in_someones_care(do, fields, hp):
    table = Table(Ada=STABLE | {"hp": -9})
    table.do(do, targets=["Ada"], **fields, dice=[NO_LUCK] * 24)  # she never wakes; 2 points a day, or 6
    assert (table["Ada"]["hp"], "Ada has rested." in table.read()) == (hp, True)


def test_the_stable_recover_nothing_by_themselves():
    table = Table(Ada={})
    table.do("rest", targets=["Ada"], later=True)
    table.do("wait", hours=23, minutes=30)
    table.do("edit", target="Ada", values=STABLE)
    table.do("wait", minutes=30)
    assert (table["Ada"]["hp"], "Without care, Ada recovers nothing." in table.read()) == (-5, True)


def test_a_clinic_is_paid_and_takes_over_from_a_rest_and_from_a_fire():
    table = Table(Ada=HURT)
    table.do("rest", targets=["Ada"], later=True)
    table.do("fire", targets=["Ada"], dice=[1, 1])
    table.do("clinic", targets=["Ada"], clinic="doctor", days=2, later=True)
    assert table.read()[0].startswith("Ada checks in for 2 days: ")
    assert "Ada pays 400 ¤ and has 600 ¤ left." in table.read()
    assert list(table["Ada"]["states"]) == ["in_clinic"]
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    assert "Ada stays at the clinic: 3 days are paid for." in table.read()


@pytest.mark.parametrize(("days", "hp"), [(1, 8), (2, 9), (3, 10)])
def test_a_day_in_a_clinic_counts_toward_a_rest(days, hp):
    table = Table(Ada=HURT)
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    table.do("rest", targets=["Ada"], days=days, later=True)
    table.do("wait", days=5)
    assert table["Ada"]["hp"] == hp  # 2 + 6, and 1 for each further night


def test_one_implant_is_put_back_at_a_time():
    table = Table(Ada=HURT | {"spare_implants": ["blades", "eyes"]})
    table.do("reinstall", actor="Ada", implant="blades")
    assert (table["Ada"]["spare_implants"], "reinstalled" in said(table.entry)) == (["eyes"], True)


def test_a_sheet_holds_30_implants():
    table = Table(Ada=HURT | {"implants": ["eyes"] * 29, "spare_implants": ["blades"] * 2})
    table.do("reinstall", actor="Ada", implant="blades")
    assert refusal(table, "reinstall", actor="Ada", implant="blades") == "no-spare"


def test_outside_a_fight_a_player_has_one_try_a_round_at_first_aid():
    table = Table(Ada={}, Bob={"hp": -8})
    table.do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[14])
    assert refusal(table, "stabilise", by="Ada", actor="Ada", target="Bob") == "busy"
    table.do("wait", rounds=1, dice=[BLEEDS])
    table.do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[15])
    assert (table["Bob"]["hp"], table["Bob"]["condition"]) == (-9, "stable")


def test_the_game_master_may_grant_another_try_and_a_fight_counts_its_own():
    table = Table(Ada={}, Bob={"hp": -8}, Cy=FOE)
    for _ in range(2):
        table.do("stabilise", actor="Ada", target="Bob", dice=[2])
    table.fight("Ada", "Cy").do("stabilise", by="Ada", actor="Ada", target="Bob", dice=[2])
    assert "busy" not in table["Ada"]["states"]


def test_coming_back_from_the_dead_does_not_give_back_an_arm():
    table = Table(Ada={"implants": ["arm"]})
    table.do("capture", targets=["Ada"], take_arm=True, dice=[1])
    table.do("edit", target="Ada", values={"hp": -10})
    table.do("bring_back", target="Ada")
    assert list(table["Ada"]["states"]) == ["one_armed"]


def test_whoever_died_of_a_fever_comes_back_with_1_constitution():
    table = Table(Ada={"constitution": 2, "hp": 30})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 3])
    table.do("bring_back", target="Ada")
    assert (table["Ada"]["weakened"]["constitution"], table["Ada"]["hp"]) == (1, 1)


def test_a_day_in_a_clinic_heals_3_points_of_an_ability():
    table = Table(Ada={"money": 200, "fortitude": 5})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[3, 1])
    table.do("wait", days=1, dice=[2, 2, 1])
    table.do("clinic", targets=["Ada"], clinic="doctor", dice=[20])
    assert table["Ada"]["weakened"] == {"dexterity": 2}  # 3 + 2, less the 2 of bed rest and 1 more


def test_a_clinic_stabilises_the_dying():
    table = Table(Ada={"hp": -3, "max_hp": 10, "money": 200})
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    assert table["Ada"]["condition"] == "stable"


def test_whoever_is_back_on_their_feet_is_no_longer_a_patient():
    table = Table(Ada={"hp": -2, "max_hp": 10}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Ada")
    table.do("heal", target="Ada", points=5)
    assert (table["Ada"]["condition"], table["Ada"]["states"]) == ("ok", {})


def test_a_clinic_gives_back_vitality_three_times_as_fast():
    table = Table({"vitality": True}, Ada={"hp": 1, "max_hp": 20, "money": 200})
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    table.do("wait", hours=1)
    assert table["Ada"]["hp"] == 4


def test_coming_back_and_waking_are_told():
    table = Table(Ada={"hp": -10})
    assert {"returns", "condition"} <= set(said(table.do("bring_back", target="Ada")))
    table.do("capture", targets=["Ada"], dice=[1])
    assert "wakes" in said(table.do("wait", hours=1))


def test_the_stable_are_tended_once():
    table = Table(Ada={"hp": -2, "implants": ["nanites"]}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Ada")
    assert refusal(table, "stabilise", actor="Doc", target="Ada") == "not-dying"


def test_a_clinic_takes_neither_the_dead_nor_a_machine():
    table = Table(Ada={"hp": -10, "money": 200}, Drone={"constitution": 0, "money": 200})
    assert {refusal(table, "clinic", targets=[name], clinic="doctor") for name in ("Ada", "Drone")} == {"no-rest"}
