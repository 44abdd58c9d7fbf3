"""What a recap tells, and to whom."""

import pytest

from paravent.story.evenings import played
from paravent.story.evenings.evening import evenings
from paravent.story.evenings.pins import Pin
from paravent.story.evenings.publishing import drafting, preview, recap_in
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.table import Table


def in_words(paragraphs):
    return [each["text"] or " ".join(plain(sentence, "en") for sentence in each["sentences"]) for each in paragraphs]


class Play(Table):
    def __init__(self, system="epsilon"):
        self.system_id = system
        super().__init__(Ada={}, Bob={}, Guard={"npc": True}, Sniper={"npc": True, "hidden": True})

    @property
    def first(self):
        return evenings(self.game())[0]

    @property
    def drafting(self):
        return drafting(self.viewpoint("GM"), self.first)

    @property
    def keys(self):
        return [item.key for item in self.drafting.draft.kept]

    def would_read(self, player):
        return in_words(preview(self.viewpoint("GM"), self.first, self.seat(player)))

    def published(self, player):
        return recap_in(self.viewpoint(player), self.first)

    def reads(self, player):
        return in_words(self.published(player).paragraphs)

    def edit(self, who, **values):
        return self.do("edit", target=who, values=values).id

    def fight(self, *fighters):
        self.do("start_fight", fighters=list(fighters), dice=[5, 5, 4, 3])


@pytest.fixture
def table():
    return Play()


def test_a_fight_is_one_item_and_each_character_has_the_state_that_they_ended_in(table):
    table.fight("Ada", "Guard", "Sniper")
    table.edit("Ada", hp=7)
    table.edit("Ada", hp=4)
    table.edit("Sniper", hp=-50)
    table.edit("Guard", hp=-1)
    ada = "Ada gets away with wounds (HP: 4 of 10)."
    assert table.would_read("Bob") == ["Ada faces Guard. Ada wins in round 1.", ada, "Guard is left unconscious."]
    assert table.would_read("GM") == [
        "Ada faces Guard and Sniper. Ada wins in round 1.",
        ada,
        "Guard is left unconscious (HP: −1 of 10).",
        "Sniper dies.",
    ]


def test_what_happened_to_someone_hidden_stays_secret_once_they_are_revealed(table):
    table.do("create", kind="character", values={"name": "Spy", "npc": True, "hidden": True})
    table.fight("Spy", "Sniper")
    table.do("end_fight")
    table.edit("Spy", hp=-1)
    table.edit("Spy", hidden=False)
    table.do("end_session")
    table.edit("Sniper", hidden=False)
    assert (table.would_read("Ada"), len(table.would_read("GM"))) == ([], 2)


def test_attacks_outside_a_fight_are_told_once():
    table = Play("gumshoe")
    for _ in range(2):
        table.do("attack", actor="Ada", target="Guard", dice=[1])
    assert table.would_read("Bob") == ["Ada attacks Guard."]


def test_gumshoe_tells_heat_to_all_and_numbers_and_ailments_to_their_player():
    table = Play("gumshoe")
    table.do("set_heat", heat=5)
    table.do("set_heat", heat=3)
    table.edit("Ada", pools={"health": -2}, ailments=["phobia"])
    heat = "Heat rises to 5, then falls to 3."
    assert table.would_read("Bob") == ["Ada ends the evening hurt.", heat]
    assert table.would_read("Ada") == [
        "Ada ends the evening hurt (Health: −2 of 6).",
        "Ada is left with: Phobia.",
        heat,
    ]


def test_the_cyberpunk_game_tells_an_alert_to_those_who_were_on_the_site():
    table = Play("cyber")
    for name, here in (("Vesta", True), ("Helios", False)):
        table.do("create", kind="site", values={"name": name, "here": here})
        table.do("alarm", site=name, dice=[6])
    assert table.would_read("Ada") == ["Vesta raises the alert."]
    assert table.would_read("GM") == ["Vesta raises the alert.", "Helios raises the alert."]


def test_scenes_clues_and_handouts_keep_their_readers():
    table = Play("gumshoe")
    table.edit("Ada", ratings={"law": 1})
    table.do("prepare_scene", name="The bank")
    table.do("prepare_clue", scene="The bank", name="A receipt", abilities=["law"], restricted=True)
    table.do("open_scene", scene="The bank")
    table.do("investigate", actor="Ada", ability="law")
    table.do("write_note", name="A letter", text="Dear Bob")
    table.do("show", note="last", to=["Bob"])
    assert table.would_read("Ada") == ["Scene: The bank.", "Ada finds a clue: A receipt."]
    assert table.would_read("Bob") == ["Scene: The bank.", "A handout is shown: A letter."]
    table.do("take_back", note="last")
    table.do("share_clue", actor="Ada", clue="A receipt", everyone=True)
    assert table.would_read("Bob") == ["Scene: The bank.", "A clue is shared: A receipt."]


def test_a_pinned_whisper_is_for_those_who_read_it_and_follows_its_author(table):
    said = table.do("say", by="Ada", actor="Ada", text="I lied", to=[]).id
    table.do("pin_entry", entry=said)
    assert (table.read("Ada"), table.shown("Ada", Pin)) == ([], [])
    table.do("publish_recap")
    assert ("I lied" in table.reads("Ada")[0], table.reads("Bob")) == (True, [])
    table.do("withdraw_message", by="Ada", message="last")
    assert table.reads("Ada") == []


def test_a_pin_and_a_rewording_hold_through_a_replay(table):
    entry = table.edit("Ada", armour=2)
    table.do("pin_entry")
    table.do("reword_in_recap", item=table.keys[0], text="Ada gears up.")
    table.do("end_session")
    table.do("undo", entry=entry)
    assert [item.stale for item in table.drafting.draft.kept] == [True]
    table.do("redo", entry=entry)
    assert [item.stale for item in table.drafting.draft.kept] == [False]
    assert table.would_read("Ada") == ["Ada gears up."]
    table.do("unpin_entry", entry=table.entry.id)
    assert table.drafting.draft.kept[0].drafted == ()


def test_words_written_for_the_game_master_never_reach_those_who_read_less(table):
    table.edit("Guard", hp=-1)
    table.do("reword_in_recap", item=table.keys[0], text="He is at −1.")
    assert (table.would_read("GM"), table.would_read("Ada")) == (["He is at −1."], ["Guard is left unconscious."])
    table.do("reword_in_recap", item=table.keys[0], readers="*", text="He falls.\n:::mj\nHe fakes it.\n:::")
    assert table.would_read("Ada") == ["He falls."]


def test_play_that_goes_on_flags_a_rewording_and_keeps_it(table):
    table.edit("Ada", hp=4)
    table.do("reword_in_recap", item=table.keys[0], text="Ada limps.")
    table.edit("Ada", hp=-50)
    with pytest.raises(Refusal, match="stale"):
        table.do("publish_recap")
    table.do("keep_wording", item=table.keys[0])
    table.do("publish_recap")
    table.do("use_drafted_wording", item=table.keys[0])
    assert (table.reads("Bob"), table.would_read("Bob")) == (["Ada limps."], ["Ada dies."])
    assert (table.drafting.published, table.drafting.draft.kept[0].rewordings[0].text) == ("otherwise", "Ada limps.")


def test_words_typed_while_their_fact_is_undone_are_kept(table):
    table.edit("Ada", hp=4)
    item = table.drafting.draft.kept[0]
    table.do("undo")
    table.do("reword_in_recap", item=item.key, readers="*", based_on=item.version_for(("*",)), text="Ada limps.")
    assert (table.would_read("GM"), table.drafting.draft.kept[0].stale) == (["Ada limps."], True)


def test_items_are_added_moved_removed_and_put_back(table):
    table.edit("Bob", hp=-50)
    table.do("write_in_recap", text="It rains.", everyone=True, first=True)
    table.do("write_in_recap", text="To be continued.", everyone=True)
    table.edit("Ada", hp=-50)
    assert table.would_read("Ada") == ["It rains.", "Ada dies.", "Bob dies.", "To be continued."]
    rain, ada, bob, _ = table.keys
    table.do("move_in_recap", item=bob, before=rain)
    table.do("remove_from_recap", item=ada)
    assert table.would_read("Ada") == ["Bob dies.", "It rains.", "To be continued."]
    table.do("put_back_in_recap", item=ada)
    assert table.keys[:3] == [bob, rain, ada]


def test_two_tabs_keep_both_texts_for_the_fewer_readers(table):
    table.do("write_in_recap", text="It rains.", everyone=True)
    table.do("write_in_recap", item=table.keys[0], seen="It rains.", text="It rains.\nAda knows.", to=["Ada"])
    table.do("write_in_recap", item=table.keys[0], seen="It rains.", text="It rains.\nIt is cold.", everyone=True)
    assert (table.would_read("Ada"), table.would_read("Bob")) == (["It rains.\nAda knows.\nIt is cold."], [])


def test_players_learn_of_a_recap_only_what_changes_in_their_own(table):
    table.do("write_in_recap", text="It rains.", everyone=True)
    assert (table.read("Ada"), table.published("Ada")) == ([], None)
    table.do("publish_recap")
    assert table.read("Bob") == ["The recap of evening 1 is published."]
    with pytest.raises(Refusal, match="already-published"):
        table.do("publish_recap")
    table.do("write_in_recap", text="You are followed.", to=["Ada"])
    table.do("publish_recap")
    assert (table.read("Ada"), table.read("Bob")) == (["The recap of evening 1 is updated."], [])
    assert (table.reads("Ada"), table.reads("Bob")) == (["It rains.", "You are followed."], ["It rains."])
    table.do("withdraw_recap")
    assert table.published("Ada") is None


def test_a_published_recap_outlives_an_undo_and_says_what_no_longer_holds(table):
    death = table.edit("Ada", hp=-50)
    table.do("end_session")
    table.do("publish_recap", evening=1)
    assert (table.published("Bob").early, table.published("Bob").paragraphs[0]["outdated"]) == (False, False)
    table.do("undo")
    table.do("undo", entry=death)
    assert (table.published("Bob").early, table.published("Bob").paragraphs[0]["outdated"]) == (True, True)
    assert table.would_read("Bob") == []


def test_a_very_long_evening_keeps_its_latest_play_its_handouts_and_its_pins(table, monkeypatch):
    monkeypatch.setattr(played, "MOST_ENTRIES", 1)
    table.do("pin_entry", entry=table.do("say", text="Once upon a time").id)
    table.do("write_note", name="A letter", text="Dear Ada")
    table.do("show", note="last", everyone=True)
    table.edit("Ada", hp=-50)
    table.edit("Bob", hp=-50)
    assert table.would_read("Ada") == ["The narrator: “Once upon a time”", "A handout is shown: A letter.", "Bob dies."]
    assert table.drafting.draft.is_cut


def test_what_people_write_does_not_push_play_out_of_the_recap(table, monkeypatch):
    table.edit("Ada", hp=-50)
    monkeypatch.setattr(played, "MOST_ENTRIES", table.ledger.last_number())
    for _ in range(played.MOST_ENTRIES):
        table.do("say", text="Alas")
    assert (table.would_read("Bob"), table.drafting.draft.is_cut) == (["Ada dies."], False)


def test_everyone_is_told_when_one_recap_replaces_those_of_two_joined_evenings():
    table = Play()
    end = table.do("end_session")
    table.do("write_in_recap", evening=1, text="A mole.")
    table.do("publish_recap", evening=1)
    table.do("write_in_recap", text="Rain.", everyone=True)
    table.do("end_session")
    table.do("publish_recap", evening=2)
    table.do("correct", entry=end.id, strike_out=True)
    assert table.do("publish_recap", evening=1).audience == {"*"}
