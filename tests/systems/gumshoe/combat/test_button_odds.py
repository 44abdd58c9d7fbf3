"""The odds beside a button take in what the fight changes, as the roll does."""

import pytest

from tests.systems.gumshoe.moments import FIGHT, ada, ailing, played

pytestmark = pytest.mark.parametrize("seat", ["Ada", "GM"])


def test_a_holstered_gun_is_no_risk(seat):
    """gumshoe.rushing-a-gun: the blow is rolled, against a threshold of 3."""
    table = played(FIGHT | {"holstered": ["Guard"]})
    odds = table.odds(seat, "attack", actor="Ada", target="Guard", weapon="fists", range="close")
    assert (odds["hit"], odds.get("shot_down", 0)) == (pytest.approx(4 / 6), 0)


def test_only_those_at_grips_reach_for_a_gun_at_no_risk(seat):
    """gumshoe.rushing-a-gun: from afar, (1d6 + 2) x 3 kills on five faces."""

    def risk_after_striking(target):
        table = played(FIGHT, ada("attack", 1, target=target, weapon="fists"))
        return table.odds(seat, "rush_gun", actor="Ada", target="Guard").get("shot_dead", 0)

    assert (risk_after_striking("Guard"), risk_after_striking("Thug")) == (0, pytest.approx(5 / 6))


@pytest.mark.parametrize(("steps", "faces"), [((), 3), ((FIGHT,), 2)])
def test_a_surprise_is_1_harder_in_mid_fight(seat, steps, faces):
    """gumshoe.surprise"""
    odds = played(*steps).odds(seat, "surprise", actor="Ada", targets=["Guard"])
    assert odds["success"] == pytest.approx(faces / 6)


def test_a_schizophrenic_may_spend_a_whole_pool_in_a_fight(seat):
    """gumshoe.schizophrenia: concentration costs more only outside combat."""
    table = played(ailing("schizophrenia"), FIGHT)
    assert table.odds(seat, "test", actor="Ada", ability="explosives", spend=6)["success"] == pytest.approx(1)
