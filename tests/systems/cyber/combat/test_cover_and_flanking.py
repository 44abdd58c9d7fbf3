"""Cover, flanking, and shots into a melee."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, on_a_map, situation


@pytest.mark.parametrize(("cover", "covered"), [("J1", True), ("I1", False)])
def test_low_cover_counts_within_6_squares_of_the_target(cover, covered):
    table = on_a_map(cover=[cover], Ada=("A1", {"gear": ["sniper_rifle"]}), Bob=("P1", {"npc": True}))
    assert table.odds("GM", "attack", actor="Ada", target="Bob")["hit"] == pytest.approx(0.35 if covered else 0.55)


@pytest.mark.parametrize(
    ("ally", "target", "into_melee"),
    [(("E1", KNIFE), {}, True), (("E1", {}), KNIFE, True), (("E1", {}), {}, False), (("F1", KNIFE), KNIFE, False)],
)
def test_a_shot_is_into_a_melee_when_an_ally_threatens_the_target_or_is_threatened(ally, target, into_melee):
    table = on_a_map(Ada=("A1", {}), Bob=("D1", FOE | target), Cyd=ally)
    assert situation(table, "pistol").into_melee == into_melee


@pytest.mark.parametrize(("ally", "flanking"), [(KNIFE, True), ({}, False)])
def test_only_an_armed_ally_flanks(ally, flanking):
    table = on_a_map(Ada=("C1", KNIFE), Bob=("D1", FOE), Cyd=("E1", ally))
    assert situation(table, "knife").flanking == flanking


@pytest.mark.parametrize(("gear", "flanks"), [(["knife"], True), (["pistol", "knife"], False), ([], False)])
def test_a_player_sees_whether_the_ally_who_would_flank_holds_a_blade(gear, flanks):
    team = {"side": "team"}
    table = on_a_map(Ada=("C1", KNIFE | team), Bob=("D1", FOE), Cyd=("E1", FOE | team | {"gear": gear}))
    to_player, to_gm = (table.offer(seat, "attack", actor="Ada", target="Bob").outlook for seat in ("Ada", "GM"))
    assert ("cyber.field.flanking" in [each.key for each in to_player.facts]) == flanks
    assert to_player == to_gm


@pytest.mark.parametrize(("wall", "cover"), [("C4", "partial"), ("D3", "partial"), ("B2", "none")])
def test_the_corner_of_a_wall_gives_cover_in_melee(wall, cover):
    table = on_a_map(Ada=("C3", KNIFE), Bob=("D4", FOE))
    table.do("draw", layer="walls", start=wall)
    assert situation(table, "knife").cover == cover
