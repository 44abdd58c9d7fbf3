from paravent.systems.gumshoe.views import FighterView
from tests.systems.gumshoe.table import armed


def test_a_player_sees_who_is_held_by_the_throat():
    table = armed("fists")
    table.do("start_fight")
    table.do("strangle", actor="Ada", target="Guard", dice=[6])
    held = {each.name: each.held_by_throat for each in table.viewpoint("Ada").find(FighterView)}
    assert held == {"Ada": False, "Guard": True}
