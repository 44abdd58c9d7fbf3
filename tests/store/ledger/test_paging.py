import pytest

from paravent.engine.model.entities import reader_key
from paravent.engine.model.seats import Seat
from paravent.engine.model.views import View
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.network.bank import Payment
from paravent.systems.extranet.network.mail import Delivery, Thread


@pytest.fixture(params=["stored", "memory"])
def page(request, camp):
    """Reads a page of Rex's, from either kind of ledger."""

    def page(kind, size, before=""):
        game, rex = camp.game, camp.ids["Rex"]
        entities = (entity for name in game.system.entities for entity in game.ledger.find(name, ""))
        ledger = game.ledger if request.param == "stored" else MemoryLedger(entities)
        viewpoint = Viewpoint(game.system, ledger, Seat(characters=frozenset([rex])))
        return [
            view.shown for view in viewpoint.latest(type("Any", (View,), {}, of=kind), reader_key(rex), size, before)
        ]

    return page


def test_pages_run_from_the_newest_with_no_gap_and_nobody_elses_rows(camp, page):
    for amount in range(1, 5):
        camp.act("Rex", "transfer", actor="Rex", to="Sam", amount=amount)
        camp.act("Tia", "transfer", actor="Tia", to="Sam", amount=9)
    pages = [page(Payment, 2)]
    while pages[-1]:
        pages.append(page(Payment, 2, pages[-1][-1]["id"]))
    assert [[payment["amount"] for payment in each] for each in pages] == [[4, 3], [2, 1], [100], []]


def test_a_page_before_what_the_seat_cannot_see_is_the_first(camp, page):
    camp.act("Tia", "transfer", actor="Tia", to="Sam", amount=9)
    camp.act("Rex", "transfer", actor="Rex", to="Sam", amount=1)
    assert page(Payment, 1, camp.game.find(Payment)[-2].id) == page(Payment, 1, "nothing") == page(Payment, 1)


def test_an_entity_born_again_moves_to_the_front(camp, page):
    for subject in "AB":
        camp.act("MJ", "announce", author="Corbeau", everyone=True, subject=subject, body="…")
        camp.act("Sam", "send_mail", actor="Sam", to=["Rex"], subject=subject.lower(), body="…")
    camp.act("Rex", "reply", actor="Rex", thread=camp.game.find(Thread)[1].id, body="…")
    assert [delivery["subject"] for delivery in page(Delivery, 9)] == ["a", "b", "B", "A"]
