"""The numbers and conditions of Stability, each tried just where it starts to matter."""

from functools import reduce

import pytest

from tests.systems.gumshoe.moments import ada, ailing, answer, do, edit, named, played

SHATTERED = ada("stability_test", 1, loss=16)
TAKEN_OVER = [ailing("dissociation"), ada("stability_test", 1, 1)]
GIVING_IN = [do("trigger", target="Ada", ailment="addiction"), answer(1, actor="Ada")]
VALUES = [
    (
        [edit("Ada", shatterings=1), SHATTERED, answer(illness="phobia"), answer(actor="Ada")],
        "Ada.ratings.obsession",
        6,
    ),
    (
        [ailing("addiction"), do("addiction_toll", target="Ada"), *GIVING_IN, ada("test", 5, ability="cover")],
        "Ada.failed",
        {},
    ),  # 4 + 1
    ([ada("stability_test", 1, loss=21)], "Ada.shatterings", 1),  # -11
    ([SHATTERED, answer(), ada("stability_test", 1, loss=5)], "Ada.shatterings", 1),  # from -6 to -11
    (
        [edit("Ada", shatterings=1, dormant=["depression"]), SHATTERED, answer(illness="depression")],
        "Ada.ailments",
        ["depression"],
    ),
    ([ailing("phobia"), ada("investigate", ability="streetwise", spend=1, feared="endure")], "Ada.pools.streetwise", 1),
    ([edit("Ada", ailments=["phobia"], ratings={"law": 7, "cover": 2}), answer(actor="Ada")], "Ada.ratings.law", 1),
    ([do("end_session"), do("end_operation"), do("end_operation")], "Ada.experience", 2),
    ([*TAKEN_OVER, do("end_operation")], "Ada bis.pools", {}),
    ([edit("Ada", ratings={"stability": 1}), ada("stability_test", 1, loss=7)], "Ada.ratings.stability", 0),
    ([SHATTERED, answer(disorder="addiction", fixation="Gin")], "Ada.fixation", "Gin"),
    ([edit("Ada", fixation="Gin"), SHATTERED, answer()], "Ada.fixation", "Gin"),
    (
        [ada("recall", memory="city", name="Lyon"), ada("recall", memory="city", name="Oslo")],
        "Ada.background",
        "Lyon\nOslo",
    ),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value
