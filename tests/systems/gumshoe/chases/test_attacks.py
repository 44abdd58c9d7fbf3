"""Fighting during a chase."""

import pytest

from tests.systems.gumshoe.moments import ada, do, drive, played, reason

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
