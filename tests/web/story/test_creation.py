"""From a seat with no character to an accepted one, through the pages."""

from io import BytesIO

import pytest

from paravent.store.models import Campaign, Seat
from paravent.store.seats import seating
from tests.web.people import Table, hidden_field, text_of


class Newcomer:
    def __init__(self, system):
        self.table = Table(system)
        seating.save_seat(Seat(campaign=self.table.campaign, name="Zoé"))
        self.zoe, self.gm = self.table.player("Zoé"), self.table.gm
        self.first_step = self.zoe.post("creation")["Location"]
        self.id = self.table.entities("character_draft")[0].id
        self.page = f"creation/{self.id}"

    def step(self, step, /, **fields):
        path = f"{self.page}/{step}"
        return self.zoe.post(path, as_shown=hidden_field(self.zoe.get(path), "as_shown"), **fields)

    def submit(self, **values):
        self.zoe.act("fill_in_character", draft=self.id, values={"name": "Iris"} | values)
        self.zoe.act("submit_character", draft=self.id)

    def accept(self, **fields):
        return self.gm.tap("do/accept_character", draft=self.id, revision=1, **fields)

    @property
    def plays(self):
        return self.table.seat("Zoé").characters


@pytest.fixture
def spy(db):
    return Newcomer("gumshoe")


@pytest.fixture
def forum(db):
    return Newcomer("epsilon")


def test_an_agent_is_made_counted_sent_back_and_accepted(spy):
    zoe, gm, general = spy.zoe, spy.gm, {"ratings.health": 8, "ratings.stability": 1, "ratings.shooting": 55}
    assert zoe.post("creation")["Location"] == spy.first_step
    assert spy.step("identity", name="Iris")["Location"].endswith("/portrait")
    entries = spy.table.entries
    assert "General points 62 / 60 2 over With Shooting at 55" in zoe.text(f"{spy.page}/general", count=1, **general)
    assert spy.table.entries == entries
    spy.step("general", **general)
    spy.step("investigative", **{"ratings.notice": 2})
    assert "62 / 60" in zoe.text(spy.page)
    assert "waiting for your answer" not in gm.text()
    zoe.tap("do/submit_character", draft=spy.id)
    assert "A character is waiting for your answer" in gm.text()
    assert "2 over" in gm.text(spy.page)
    assert "Investigative points 2 / 17" in gm.text(spy.page)
    assert spy.table.player("Léna").get(spy.page).status_code == 404

    gm.tap("do/send_back_character", draft=spy.id, revision=1, reply="Moins de <Tir>")
    assert "sends it back with this word: Moins de <Tir>" in zoe.text()
    spy.step("general", **general | {"ratings.shooting": 0})
    zoe.tap("do/submit_character", draft=spy.id)
    assert "changed since you read it" in text_of(spy.accept())
    gm.tap("do/accept_character", draft=spy.id, revision=2)
    assert spy.table.sheet("Iris").ratings == {"health": 8, "stability": 1, "notice": 2}
    assert spy.plays == [spy.table.id("Iris")]
    assert zoe.get(spy.page, watch=1)["HX-Refresh"] == "true"


@pytest.mark.parametrize(("system", "steps"), [("epsilon", 5), ("cyber", 6)])
def test_each_step_leads_to_the_next(db, system, steps):
    newcomer = Newcomer(system)
    page = newcomer.first_step
    for number in range(1, steps + 1):
        assert f"Step {number} of {steps}" in newcomer.zoe.text(page)
        page = newcomer.step(page.rpartition("/")[2], name="Iris")["Location"]
    assert "Send to the GM" in newcomer.zoe.text(page)


def test_a_refused_step_keeps_what_was_typed_and_a_second_device_overwrites_nothing(forum):
    refusal = forum.step("identity", name="Ada", notes="Pilote")
    assert (refusal.status_code, "Pilote" in text_of(refusal)) == (422, True)
    stale = hidden_field(forum.zoe.get(forum.first_step), "as_shown")
    forum.step("identity", name="Iris", notes="Pilote")
    assert forum.zoe.post(forum.first_step, as_shown=stale, name="", notes="Médecin").status_code == 422
    assert forum.table.entities("character_draft")[0].values["notes"] == "Pilote"


def test_a_character_is_accepted_once_and_the_seat_follows_undo_replay_and_correction(forum):
    forum.submit()
    assert [forum.accept(once="same").status_code, forum.accept(once="same").status_code] == [200, 200]
    assert "already been accepted" in text_of(forum.accept())
    assert forum.plays == [id := forum.table.id("Iris")]
    forum.gm.act("undo")
    assert (forum.plays, "waiting for your answer" in forum.gm.text()) == ([], True)
    forum.gm.act("redo")
    assert forum.plays == [id] == [forum.table.id("Iris")]
    forum.gm.act("correct", strike_out=True)
    assert forum.plays == []


def test_a_player_whose_character_is_dead_can_make_another(forum):
    forum.submit()
    forum.accept()
    assert "Make another character" not in forum.zoe.text()
    forum.gm.act("edit", target=forum.table.id("Iris"), values={"hp": -10})
    assert "Make another character" in forum.zoe.text()
    assert forum.id not in forum.zoe.post("creation")["Location"]


def test_the_game_master_is_told_that_the_player_has_left(forum):
    forum.submit()
    seating.remove_seat(forum.table.seat("Zoé"))
    assert "Zoé no longer has a seat" in forum.gm.text(forum.page)
    assert forum.accept().status_code == 200
    assert not [seat for seat in forum.table.campaign.seats.all() if forum.table.id("Iris") in seat.characters]


def test_a_character_that_waits_is_accepted_after_an_export_and_an_import(forum):
    forum.submit()
    export = b"".join(forum.gm.get("export").streaming_content)
    Campaign.objects.all().delete()
    forum.gm.post("/import", campaign=BytesIO(export))
    forum.accept()
    assert forum.plays == [forum.table.id("Iris")]


def test_a_player_is_offered_no_trait_that_is_for_npcs(db):
    runner = Newcomer("cyber")
    page = runner.zoe.get(f"{runner.page}/skills").content.decode()
    assert [each for each in ("medic", "extra", "guard", "vehicle") if f'value="{each}"' in page] == ["medic"]


def test_a_frail_agent_with_points_left_is_told_so_before_sending(spy):
    spy.zoe.act("fill_in_character", draft=spy.id, values={"name": "Iris", "ratings": {"stability": 5}})
    page = text_of(spy.zoe.get(spy.page))
    assert "only 1 Health" in page
    assert "only 1 Stability" not in page
    assert "General points: you still have 56 of 60 to spend." in page
