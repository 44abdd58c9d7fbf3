"""Format 3 told Ł from L, so that its keys are stale, and two of its names may fold alike."""

from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from unittest.mock import patch

import pytest
from django.apps import apps

from paravent.engine.model.entities import name_key
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.maintenance.consistency import faults_of
from paravent.store.maintenance.upgrading import reindex
from paravent.store.models import Seat
from paravent.store.seats import seating
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from paravent.text import matching
from paravent.text.message import Refusal
from tests.roster.files import Camp
from tests.systems.extranet.table import Table


@contextmanager
def as_in_format_3():
    matching.fold.cache_clear()
    with patch.object(matching, "anyascii", str):
        yield
    matching.fold.cache_clear()
    matching.alphabetical.cache_clear()


def upgrade():
    for operation in import_module("paravent.store.migrations.0004_corrections").Migration.operations:
        if getattr(operation, "code", None) is reindex:
            reindex(apps, None)


def found(campaign, name):
    return sorted(each.name for each in StoredLedger(campaign).find("character", name_key(name)))


def test_names_are_found_after_the_upgrade_and_after_an_import(table):
    with as_in_format_3():
        table.create("Łukasz", skills={"Øl": 1, "Ol": 2})
        table.create("Lukasz")
        exporting.export(table.campaign, file := BytesIO())
    upgrade()
    assert (found(table.campaign, "Łukasz"), list(faults_of(table.campaign))) == (["Lukasz", "Łukasz"], [])
    table.campaign.delete()
    file.seek(0)
    assert found(admit(importing.read(file), None), "Łukasz") == ["Lukasz", "Łukasz"]


def test_sheets_that_fold_alike_can_be_edited_but_get_no_new_namesake(table):
    with as_in_format_3():
        ids = [table.create("Søren"), table.create("Soren")]
    upgrade()
    for id in ids:
        writing.act(table.gm, table.action("edit", target=id, values={"armour": 2}), id)
        assert StoredLedger(table.campaign).get(id).armour == 2
    with pytest.raises(Refusal, match="name-taken"):
        writing.act(table.gm, table.action("edit", target=ids[0], values={"name": "Soren"}), "renaming")


def test_seats_that_fold_alike_can_be_edited(table):
    with as_in_format_3():
        seat, _ = (seating.save_seat(Seat(campaign=table.campaign, name=name)) for name in ("Søren", "Soren"))
    seat.may_type_dice = True
    seating.save_seat(seat)
    with pytest.raises(Refusal, match="name-taken"):
        seating.save_seat(Seat(campaign=table.campaign, name="SØREN"))


def test_a_roster_tells_apart_names_that_fold_alike():
    file = "N°;Nom;Corpo;Compétences;Influence\n1;Søren;Øst;Øl;{}\n2;Soren;Ost;Ol;{}"
    with as_in_format_3():
        camp = Camp(file.format(0, 0))
    before = camp.summary()
    camp.load(file.format(1, 2))
    assert camp.summary() == {name: each | {"influence": each["number"]} for name, each in before.items()}
    with pytest.raises(Refusal, match="unchanged"):  # and not because its name is taken
        camp.act("set_row", table="skills", key="øl", values={"name": "Øl"})


def test_a_stored_order_is_still_replaced_by_one_of_the_same_title():
    table = Table(Rex={"influence": 5})
    table.do("open_downtime")
    with as_in_format_3():
        table.act("Rex", "operation", name="Øresund", influence=1)
    stored = [table.system.dump(order) for order in table.ledger.find("order", "")]
    table.ledger.apply({order.id: order for order in map(table.system.load, stored)})
    table.act("Rex", "operation", name="Øresund", influence=2)
    assert [order.influence for order in table.ledger.find("order", "")] == [2]
