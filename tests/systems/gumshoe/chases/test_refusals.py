"""Why a deed in a chase or on the run is refused. A scenario's `refused` would be content with any reason."""

import pytest

from tests.systems.gumshoe.moments import ada, chase_round, do, drive, edit, named, reason_or_field

RAISED = [drive(), ada("raise"), *chase_round(6, 6)]
SECOND_CHASE = drive(pursuer="Thug")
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


@pytest.mark.parametrize(("steps", "reason"), CHASES, ids=named)
def test_the_last_step_is_refused(steps, reason):
    assert reason_or_field(*steps) == reason
