"""The stored journal, evening by evening."""

from paravent.store.ledger.evenings import posts_of, start_times
from paravent.story.evenings import played


def test_an_evening_gives_a_seat_its_standing_posts_in_story_order(table):
    gm, ada = table.gm, table.seat("Ada").role
    gm.act("end_session")
    first = gm.act("edit", target=table.id("Ada"), values={"hp": 1})["id"]
    second = gm.act("say", text="Bonsoir")["id"]
    secret = gm.act("say", text="Pour moi", to=[])["id"]
    end = gm.act("end_session")["id"]
    for _ in range(2):
        gm.act("undo", entry=first)
        first = gm.act("redo", entry=first)["id"]

    def read(seat, evening):
        return [post.id for post in posts_of(table.campaign, seat, evening)]

    assert read(ada, 2) == [first, second, end]
    assert read(table.campaign.seats.get(is_gm=True).role, 2) == [first, second, secret, end]
    assert read(ada, 3) == []
    assert list(start_times(table.campaign)) == [1, 2]


def test_the_stored_recap_counts_only_play_towards_its_limit(table, monkeypatch):
    monkeypatch.setattr(played, "MOST_ENTRIES", 1)
    table.gm.act("end_session")
    table.gm.act("edit", target=table.id("Ada"), values={"hp": -50})
    table.gm.act("say", text="Alas")
    page = table.gm.text("evenings/2")
    assert ("Ada dies." in page, "very long" in page) == (True, False)
