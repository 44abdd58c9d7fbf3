"""Why a test, a spend or a gift of trust is refused. A scenario's `refused` would be content with any reason."""

import pytest

from tests.systems.gumshoe.moments import DEAD, TRUSTED, ada, ailing, do, edit, named, reason_or_field

TESTS = [
    ([ada("cooperate", leader="Ada", ability="cover", spend=1, narration="Alone")], "oneself"),
    ([edit("Ada", background="x" * 3_996), ada("recall", memory="city", name="Lyon")], "field name"),
    ([ada("test", ability="law")], "not-general"),
    ([ada("test", ability="obsession")], "obsession-untested"),
    ([ada("test", ability="athletics", retry=True, reason="Again")], "nothing-to-retry"),
    ([DEAD, do("demand_test", targets=["Bob"], ability="athletics")], "dead"),
    ([ada("piggyback", leader="Ada", ability="athletics")], "oneself"),
    ([ada("piggyback", leader="Bob", ability="law")], "not-general"),
    ([ada("piggyback", leader="Bob", ability="filch")] * 2, "already-following"),
    ([ada("contest", target="Ada", ability="athletics")], "oneself"),
    ([ada("use_speciality")], "no-speciality"),
    ([ada("investigate", ability="athletics")], "not-investigative"),
    ([ada("investigate", ability="occult")], "no-rating"),
    ([ada("investigate", ability="streetwise", feared="endure")], "no-fear"),
    ([ailing("phobia"), ada("investigate", ability="law", feared="endure")], "no-fear"),
    ([ailing("compulsion"), ada("investigate", ability="law", obsession=True)], "no-obsession"),
    ([ada("fact_finding", ability="law", advantage="surprise")], "field targets"),
    ([ada("fact_finding", ability="law", advantage="team_pool")], "field abilities"),
    ([ada("fact_finding", ability="law", advantage="drain", targets=["Guard"])], "field abilities"),
    ([ada("fact_finding", ability="law", advantage="surprise", targets=["Guard"], amount=-1)], "field amount"),
    ([ada("fact_finding", ability="law", advantage="threshold", targets=["Guard"], amount=0)], "field amount"),
    ([ada("give_trust", teammate="Ada")], "oneself"),
    ([ada("give_trust", teammate="Shadow")], "unseen"),
    ([DEAD, ada("give_trust", teammate="Bob")], "dead"),
    ([ada("give_trust", teammate="Bob", points=5), ada("give_trust", teammate="Bob")], "trust-left"),
    ([TRUSTED, ada("use_trust", teammate="Bob", points=3)], "trust"),
    ([TRUSTED, ada("betray", teammate="Bob"), ada("use_betrayal", teammate="Bob", points=4)], "betrayal"),
    ([ada("advance", ability="law")], "experience"),
    ([do("delete_row", table="abilities", key="piloting")], "row-in-rules"),
    ([do("delete_row", table="weapons", key="fists")], "row-in-rules"),
]


@pytest.mark.parametrize(("steps", "reason"), TESTS, ids=named)
def test_the_last_step_is_refused(steps, reason):
    assert reason_or_field(*steps) == reason
