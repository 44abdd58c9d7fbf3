"""Scouting a site."""

import pytest

from tests.systems.cyber.table import Table


def test_the_odds_of_a_recon():
    table = Table(Ada={"skills": {"gather_information": 6}})
    assert table.odds("Ada", "gather_information", actor="Ada")["success"] == pytest.approx(0.35)  # 14 or more
