import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.test import Client

import paravent
from tests.web.people import Table, text_of

SOURCE = Path(paravent.__file__).parent


def test_each_seat_is_offered_its_own_quick_start(db):
    table = Table("epsilon")
    name = table.campaign.seats.filter(is_gm=False).first().name
    assert b'href="/help/gm"' in table.gm.get().content
    assert b'href="/help/player"' in table.player(name).get().content
    assert "Premiers pas du joueur" in text_of(Client().get("/help/player"))
    assert "A game master’s first steps" in table.gm.text("/help/gm")
    assert Client().get("/help/nobody").status_code == 404


@pytest.mark.parametrize("page", sorted((SOURCE / "web/help").iterdir()), ids=lambda page: page.stem)
def test_every_button_that_a_quick_start_names_exists(page):
    labels = {"BBCode", "Discord"}
    for path in SOURCE.rglob("*.po"):
        with path.open("rb") as file:
            labels.update(" ".join(str(words).split()) for entry in read_po(file) for words in (entry.id, entry.string))
    assert set(re.findall(r"\*\*(.+?)\*\*", page.read_text(encoding="utf-8"))) - labels == set()
