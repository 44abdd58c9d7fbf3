"""What a sheet accepts, and what follows from an edit."""

import pytest

from paravent.text.message import Refusal
from tests.systems.epsilon.table import Table


@pytest.mark.parametrize(
    ("given", "hp", "max_hp"),
    [({"hp": 1}, 1, 1), ({"hp": -3}, -3, 1), ({"max_hp": 1}, 1, 1), ({"max_hp": 25}, 25, 25)],
)
def test_hit_points_given_alone_set_each_other(given, hp, max_hp):
    sheet = Table(Ada=given)["Ada"]
    assert (sheet["hp"], sheet["max_hp"]) == (hp, max_hp)


@pytest.mark.parametrize("field", ["hp", "max_hp"])
def test_too_many_hit_points_are_blamed_on_the_field_that_was_typed(field):
    with pytest.raises(Refusal) as caught:
        Table().do("create", kind="character", values={"name": "Titan", field: 10_000})
    assert caught.value.field == field


def test_a_skill_cannot_be_written_twice():
    with pytest.raises(Refusal):
        Table(Ada={"skills": {"Opéra": 1, "opera": 2}})


def test_unticking_a_box_stops_its_timer():
    table = Table(Ada={"bleeding": True, "stunned": True})
    table.do("edit", target="Ada", values={"bleeding": False, "stunned": False})
    table.do("wait", minutes=3)
    assert table["Ada"]["hp"] == 10
    assert "stunned" not in str(table.read())
