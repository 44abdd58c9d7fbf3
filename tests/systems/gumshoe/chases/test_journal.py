"""What a chase writes in the journal, and for whom."""

import pytest

from tests.systems.gumshoe.audiences import figures, told
from tests.systems.gumshoe.moments import ada, answer, chase_round, do, drive, edit, named, played

RAISED = [drive(), ada("raise"), *chase_round(6, 6)]
WRECK = [drive(), do("flat_tyre", target="Guard"), do("flat_tyre", target="Guard")]


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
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
    ],
    ids=named,
)
def test_a_teammate_is_told(steps, lines):
    assert set(lines.split()) <= told(played(*steps), "Bob")


@pytest.mark.parametrize(
    ("steps", "line", "values"),
    [
        ([drive(), ada("raise")], "difficulty", {"new": 5}),
        ([*RAISED, ada("lower"), answer(actor="Guard")], "difficulty", {"new": 4}),
        ([drive(), *chase_round(6, 1)], "lead", {"old": 5, "new": 7}),
    ],
    ids=named,
)
def test_a_line_gives_the_right_figures(steps, line, values):
    assert values.items() <= figures(played(*steps), line)


def test_the_faster_side_is_named_as_having_the_initiative():
    table = played(drive(runner_vehicle="van", pursuer_vehicle="sports_car"))
    assert "Guard" in table.read()[-1]
    assert "Ada" not in table.read()[-1]
