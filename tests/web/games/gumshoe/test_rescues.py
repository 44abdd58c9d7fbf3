"""An urgent button stays on the table when the rules have made it dearer."""

from tests.web.games.gumshoe.test_screens import offered, playing
from tests.web.people import Table


def test_a_second_try_at_a_fire_leads_to_the_form_that_takes_a_larger_spend(db):
    table = Table("gumshoe")
    lena, player = table.id("Léna"), table.player("Léna")
    table.gm.act("end_fight")
    table.gm.act("fire", dice=[1], targets=[lena])
    table.gm.act("extinguish", dice=[1], actor=lena)
    page = playing(player, lena)
    urgent = page.content.decode().split('id="rescues"')[1].split("</section>")[0]
    assert "extinguish" in offered(page)
    assert "<a " in urgent
    assert "<button" not in urgent


def test_first_aid_in_a_fight_is_offered_only_to_the_game_master_who_may_allow_it(db):
    table = Table("gumshoe")
    lena = table.id("Léna")
    table.gm.act("electricity", targets=[table.id("Max")], current="light")
    assert "first_aid" in offered(playing(table.gm, lena))
    assert "first_aid" not in offered(playing(table.player("Léna"), lena))
    table.gm.act("end_fight")
    assert "first_aid" in offered(playing(table.player("Léna"), lena))
