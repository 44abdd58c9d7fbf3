"""No installed game can stay out of the property tests."""

import pytest

from paravent.system import system_ids
from tests.properties.declaration import declarations


@pytest.mark.parametrize("id", system_ids())
def test_every_game_has_a_declaration(id):
    assert id in [declared.name for declared in declarations()]
