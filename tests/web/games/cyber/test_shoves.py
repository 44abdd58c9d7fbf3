"""The buttons of a bull rush into the water, and of getting in and out of it."""

import pytest

from tests.web.games.cyber.test_screens import fight, offered, playing
from tests.web.people import Table, text_of


@pytest.mark.django_db
def test_the_buttons_name_the_water_and_lead_out_of_it():
    table = Table("cyber")
    ines, _kader, guard = ids = [table.id(name) for name in ("Ines", "Kader", "Vigile")]
    table.gm.act("place", target=guard, at="J16")
    fight(table, ids)
    stage = playing(table.gm, ines, target=guard, special="open")
    assert "bull_rush" in offered(stage)
    assert "Vigile goes into the water, 2 m down if pushed 1 square" in " ".join(text_of(stage).split())
    assert "jump" in offered(playing(table.gm, ines, square="K17"))
    table.gm.act("place", target=ines, at="K17")
    assert "get_out" in offered(playing(table.gm, ines))
