"""Why harm or care is refused. A scenario's `refused` would be content with any reason."""

import pytest

from tests.systems.gumshoe.moments import (
    DEAD,
    FIGHT,
    MAD,
    ada,
    ailing,
    answer,
    do,
    edit,
    named,
    reason_or_field,
)

RATTLED = edit("Bob", pools={"stability": 4})
SHATTERED_AGAIN = [edit("Ada", shatterings=1), ada("stability_test", 1, loss=16)]
HARM = [
    ([DEAD, do("fire", targets=["Bob"])], "nobody-alive"),
    ([DEAD, ada("first_aid", target="Bob")], "dead"),
    ([ada("first_aid", target="Bob")], "nothing-to-heal"),
    ([ada("rescue", target="Bob")], "nothing-to-heal"),
    ([ada("extinguish")], "not-burning"),
    ([edit("Bob", pools={"health": 1}), do("hospitalise", target="Bob")], "no-admission"),
    ([edit("Bob", pools={"health": 0}), FIGHT, do("hospitalise", target="Bob")], "no-admission"),
    ([edit("Bob", pools={"health": 0}), *[do("hospitalise", target="Bob")] * 2], "no-admission"),
    ([do("crash", targets=["Bob"], collision="head_on", speed="town", vehicle="van")], "field other_vehicle"),
    ([MAD, do("stability_test", actor="Bob")], "mad"),
    ([MAD, ada("triage", target="Bob")], "mad"),
    ([MAD, edit("Bob", ailments=["ptsd"]), do("trigger", target="Bob", ailment="ptsd")], "mad"),
    ([edit("Ada", pools={"stability": 4}), ada("triage", target="Ada")], "oneself"),
    ([ada("triage", target="Bob")], "nothing-to-restore"),
    ([RATTLED, ada("triage", target="Bob", relief="lucidity")], "not-shaken"),
    ([ailing("ptsd"), ada("therapy", target="Ada", ailment="ptsd")], "oneself"),
    ([ada("therapy", target="Bob", ailment="ptsd")], "no-ailment"),
    ([ada("pass_as")], "no-ailment"),
    ([ada("paranoid_watch", points=1)], "no-ailment"),
    *(([do(action, target="Ada")], "no-ailment") for action in ("withdraw", "addiction_toll", "realise_amnesia")),
    ([ada("use_obsession", points=1, urge="flee")], "no-obsession"),
    ([ailing("ptsd"), *[do("trigger", target="Ada", ailment="ptsd")] * 2], "already-tested"),
    ([ailing("phobia"), answer(actor="Ada", ranks={"law": 3, "cover": 3})], "ranks"),  # Law is rated 2
    ([ailing("phobia"), answer(actor="Ada", ranks={"cover": 5})], "ranks"),
    ([ailing("phobia"), *SHATTERED_AGAIN, answer(illness="fascination")], "already-ailing"),
    ([ailing("depression"), *SHATTERED_AGAIN, answer(illness="depression")], "already-ailing"),
]


@pytest.mark.parametrize(("steps", "reason"), HARM, ids=named)
def test_the_last_step_is_refused(steps, reason):
    assert reason_or_field(*steps) == reason
