"""Numbers, codes, and who knows whom."""

from paravent.engine.model.seats import Seat
from paravent.engine.model.views import View
from paravent.engine.secrets.viewpoint import Viewpoint
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


def test_a_number_belongs_to_one_character():
    table = Table(Ada={"number": 7}, Bob={"number": 8})
    assert key_of(table, "edit", target="Bob", values={"number": 7}) == "number-taken"
    table.do("clone", target="Ada")
    assert (table["Ada"]["number"], table["Ada 2"]["number"]) == (7, None)


def test_codes_are_made_up_and_never_shared():
    table = Table(Ada={"contact_code": "ADA"}, Bob={})
    table.do("clone", target="Ada")
    codes = {table[name][field] for name in ("Ada", "Ada 2", "Bob") for field in ("contact_code", "scan_code")}
    assert len(codes - {""}) == 6
    assert key_of(table, "edit", target="Bob", values={"scan_code": "ada"}) == "code-taken"
    assert key_of(table, "add_contact", actor="Ada", code="ADA") == "oneself"


def test_a_contact_is_added_once(table):
    table.act("Ada", "add_contact", code="REX")
    assert key_of(table, "add_contact", actor="Ada", code="REX") == "already-contact"


def test_a_player_can_name_only_their_own_characters_and_contacts(table):
    kind = table.system.entities["character"]
    assert kind.within_reach(table.game("Nyx")) == {table.id("Nyx"), table.id("Ada")}
    assert kind.within_reach(table.game()) is None


def test_a_seat_with_two_characters_knows_what_either_does():
    """extranet.hack-secrecy, extranet.mail"""
    table = Table(Nyx={"skills": ["hacking"]}, Rex={})
    table.do("announce", to="Rex", subject="Avis", body="Quai fermé")
    both = Viewpoint(table.system, table.ledger, Seat("Joueur", characters=frozenset(map(table.id, ("Nyx", "Rex")))))
    assert "hack" in both.commands()
    assert both.get(View, table.sees("Rex", "mail")[0]["id"]).shown["body"] == "Quai fermé"


def test_a_character_knows_only_the_names_of_their_contacts(event):
    """extranet.contacts"""
    assert [view["name"] for view in event.sees("Ugo", "character")] == ["Ugo"]
    assert [set(view) for view in event.sees("Geo", "character")[1:]] == [{"id", "name"}] * 2
