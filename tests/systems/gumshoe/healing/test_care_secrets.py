"""gumshoe.first-aid, gumshoe.triage, gumshoe.therapy, gumshoe.trust: care does not read out a sheet."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import ada, do, edit, jolt, mine, played, reason, said


def seen_by_ada(steps, attempt):
    table = played(*steps)
    try:
        table.do(**attempt, by="Ada")
    except Refusal as refusal:
        return refusal.message
    return table.read("Ada"), table["Ada"]["pools"]


def fall(name):
    return do("fall", targets=[name], height="storey")


@pytest.mark.parametrize("name", ["Guard", "Bob"])
@pytest.mark.parametrize("points", [1, 3, 7])
def test_first_aid_looks_the_same_whatever_the_wound(name, points):
    aid = ada("first_aid", target=name, points=points)
    unhurt = seen_by_ada([], aid)
    for steps in ([jolt(name)], [fall(name)], [edit(name, pools={"health": 2})]):
        assert seen_by_ada(steps, aid) == unhurt


@pytest.mark.parametrize("name", ["Guard", "Bob"])
@pytest.mark.parametrize("fields", [{}, {"times": 3}, {"times": 4}, {"relief": "lucidity"}])
def test_triage_looks_the_same_whatever_the_loss(name, fields):
    triage = ada("triage", target=name, **fields)
    calm = seen_by_ada([], triage)
    for stability in (9, 2, -3, -12) if name == "Guard" else (9, 2, -3):
        assert seen_by_ada([edit(name, pools={"stability": stability})], triage) == calm


def test_trust_is_given_whatever_a_closed_sheets_mind():
    trust = ada("give_trust", teammate="Guard")
    assert seen_by_ada([edit("Guard", pools={"stability": -12})], trust) == seen_by_ada([], trust)


def test_blind_care_costs_what_was_announced_and_heals_no_more_than_the_wound():
    table = played(fall("Guard"), jolt("Guard"), ada("first_aid", target="Guard", points=3, by="Ada"))
    assert (table["Guard"]["pools"]["health"], table["Ada"]["pools"]["first_aid"]) == (5, 6 - 3)


def test_the_patient_is_told_of_needless_care():
    table = played(ada("first_aid", target="Bob", by="Ada"))
    assert "needless-care" in said(table, "Bob")


def test_whoever_sees_the_sheet_is_still_spared_the_points():
    assert reason(edit("Guard", open_sheet=True), ada("first_aid", target="Guard", by="Ada")) == "nothing-to-heal"
    assert reason(ada("first_aid", target="Ada", by="Ada")) == "nothing-to-heal"
    assert reason(ada("triage", target="Guard")) == "nothing-to-restore"


def test_a_failed_therapy_tells_nothing_of_anothers_work():
    therapy = ada("therapy", 1, target="Guard", ailment="ptsd")
    treated = [edit("Guard", ailments=["ptsd"]), do("therapy", 6, actor="Bob", target="Guard", ailment="ptsd")]
    assert seen_by_ada(treated, therapy) == seen_by_ada([], therapy)
    assert seen_by_ada([*treated, do("end_operation")], therapy) == seen_by_ada([], therapy)
    assert reason(therapy | {"by": "Ada"}, therapy | {"by": "Ada"}) == "once-per-operation"


def test_a_second_therapist_adds_no_success():
    table = played(
        edit("Guard", ailments=["ptsd"]),
        do("therapy", 6, actor="Bob", target="Guard", ailment="ptsd"),
        ada("therapy", 6, target="Guard", ailment="ptsd", by="Ada"),
    )
    assert table["Guard"]["therapy"]["ptsd"][0] == 1


def test_everyone_sees_who_needs_rescuing():
    table = played(do("drowning", targets=["Guard"], breath="none"), do("wait", rounds=1))
    assert "chokes" in said(table, "Ada")
    assert table.shown_of("Ada", table.id("Guard"))["short_of_air"]


@pytest.mark.parametrize(("by", "left"), [("Ada", 6 - 3), ("GM", 6 - 1)])
@pytest.mark.parametrize(
    "again", [[do("undo"), do("redo")], [do("correct", target="Ada", sheet={"notes": "Pressée."})]]
)
def test_care_that_is_played_again_is_as_blind_as_it_was(by, left, again):
    table = played(fall("Guard"), jolt("Guard"), ada("first_aid", target="Guard", points=3, by=by), *again)
    assert table["Ada"]["pools"]["first_aid"] == left


def test_only_a_passed_therapy_tells_a_player_what_ails_someone_else():
    def session(held, die):
        return played(edit("Guard", ailments=held), mine("therapy", die, target="Guard", ailment="ptsd"))

    assert session(["addiction"], 3).read("Ada") == session(["ptsd"], 3).read("Ada")
    assert "not-ailing" in said(session(["addiction"], 4), "Ada")
    assert said(session(["ptsd"], 4), "Ada")["therapy"]["count"] == 1
    again = mine("therapy", target="Guard", ailment="ptsd")
    assert reason(again | {"dice": [3]}, again) == "once-per-operation"
    assert reason(again | {"by": "GM"}) == "no-ailment"
