"""Notes and handouts on a phone of the live-action game."""

from tests.web.people import Table


def test_a_player_keeps_their_tabs_and_is_told_a_size_that_fits_their_room(db):
    table = Table("extranet")
    silex = table.player("Silex")
    for page in ("notes", "handouts", "search"):
        assert f"/of/{table.id('Silex')}/mail" in silex.get(page).content.decode()
    assert "out of 5. Each may weigh 5 MB." in silex.text("handouts")
