"""The game master deals damage and imposes conditions from the table."""

from tests.small_lab import in_small_lab
from tests.web.games.cyber.test_screens import playing, press
from tests.web.people import Table, text_of


def test_a_condition_of_the_house_is_one_tap_and_shows_by_name(db):
    table = in_small_lab(Table("cyber"))
    ines, player = table.id("Ines"), table.player("Ines")
    table.gm.act("set_row", table="conditions", values={"name": "Sort <noir>", "attack": -1})
    press(table.gm, playing(table.gm, ines), "afflict-own:sort_&lt;noir&gt;")
    assert "Lift: Sort <noir>" in text_of(playing(table.gm, ines))
    assert "Sort <noir>" in text_of(player.get())
    assert "Damage and conditions" not in text_of(player.get())
    assert b'<option value="shaken">shaken' in table.gm.get("do/afflict").content
    assert b"<noir>" not in player.get().content
