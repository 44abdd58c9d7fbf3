"""The fold of special attacks, under the plain attack."""

import re

import pytest

from tests.small_lab import in_small_lab
from tests.web.games.cyber.test_screens import edit, fight, playing
from tests.web.people import Table


@pytest.mark.django_db
def test_the_fold_offers_only_what_makes_sense_and_only_once_it_is_open():
    table = in_small_lab(Table("cyber"))
    ines, _kader, guard = ids = [table.id(name) for name in ("Ines", "Kader", "Vigile")]
    table.gm.act("remove_map")
    fight(table, ids)

    def in_the_fold(**query):
        page = playing(table.gm, ines, target=guard, **query).content.decode()
        return set(re.findall(r"/do/(\w+)", re.search(r'id="special".*?</div>\s*</div>', page, re.DOTALL)[0]))

    assert in_the_fold() == set()
    assert in_the_fold(special="open") >= {"trip", "disarm", "feint", "aid"}
    table.gm.act("afflict", targets=[guard], state="prone")
    edit(table, guard, gear=[])
    assert not in_the_fold(special="open") & {"trip", "disarm", "sunder"}
