"""What becomes of the seats when a campaign is imported."""

import gzip
import json
from io import BytesIO

import pytest
from django.contrib.auth.models import User

from paravent.store.ledger import records, writing
from paravent.store.models import Campaign, Draft, Seat
from paravent.store.seats import seating
from paravent.store.transfer import importing
from paravent.store.transfer.saving_imports import admit
from paravent.text.spans import plain
from paravent.web.auth import tokens
from tests.store.transfer.test_transfers import exported


def bring(file, account=None, **options):
    """Returns what the import says of the seats."""
    imported = importing.read(BytesIO(file))
    admit(imported, account, **options)
    return {note.key.removeprefix("export."): plain(note.values["names"], "en") for note in imported.notes}


def move(file, account=None):
    """As on another server."""
    Campaign.objects.all().delete()
    return bring(file, account)


def as_format_3(file):
    lines = [json.loads(line) for line in gzip.decompress(file).splitlines()]
    kept = [{k: v for k, v in line.items() if k not in ("holder", "edits", "revoked_codes")} for line in lines]
    kept = [line for line in kept if line["is"] != "removed-seat"]
    kept[0]["format"], kept[-1]["records"] = 3, len(kept) - 1
    return gzip.compress(b"".join(map(records.line_of, kept)))


def seat(called):
    return Seat.objects.get(name=called)


def edit(called, /, **fields):
    changed = seat(called)
    vars(changed).update(fields)
    seating.save_seat(changed)


def seats():
    return list(Seat.objects.order_by("id").values())


def play(table):
    writing.act(Seat.objects.get(id=table.gm.id), table.action("roll", formula="1d6"), "roll")


def change_every_way(table):
    seating.reissue(seat("Ada"))
    edit("Ada", characters=table.bruno.characters, may_type_dice=False)
    seating.remove_seat(seat("Bruno"))
    seating.save_seat(Seat(campaign=table.campaign, name="Zoé"))


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize("written", [bytes, as_format_3])
def test_an_earlier_export_changes_no_seat_and_says_so(table, written, overwrite):
    guest = seating.save_seat(Seat(campaign=table.campaign, name="Guest", is_gm=True))
    file, old_tokens = written(exported(table.campaign)), [tokens.token_of(each) for each in Seat.objects.all()]
    change_every_way(table)
    seating.remove_seat(guest)
    tokens.renew(table.gm)
    before = seats()
    told = {"codes-as-here": "Ada", "seats-as-here": "Ada", "seats-only-here": "Zoé"}
    for _ in range(2):
        assert bring(file, table.gm.account, overwrite=overwrite) == told | {"seats-still-removed": "Bruno, Guest"}
        assert seats() == before
    assert not any(map(tokens.seat_with_token, old_tokens))


def test_what_was_done_to_the_seats_away_comes_home(table):
    home = exported(table.campaign)
    change_every_way(table)
    away = exported(table.campaign)
    move(home, table.gm.account)
    token = tokens.token_of(seat("Ada"))
    told = {"codes-from-file": "Ada", "seats-changed": "Ada", "seats-added": "Zoé", "seats-removed": "Bruno"}
    assert bring(away) == told
    assert exported(table.campaign) == away
    assert (seating.seat_with_code(table.ada.code), tokens.seat_with_token(token)) == (None, None)


def test_both_copies_changed(table):
    home = exported(table.campaign)
    seating.reissue(seat("Ada"))
    edit("Bruno", name="B")
    edit("B", name="Bruno", may_type_dice=True)
    seating.save_seat(Seat(campaign=table.campaign, name="Zoé"))
    play(table)
    away, code = exported(table.campaign), seat("Ada").code
    move(home, table.gm.account)
    edit("Ada", name="Adèle")
    edit("Bruno", characters=[])
    seating.reissue(seat("Bruno"))
    seating.save_seat(Seat(campaign=table.campaign, name="zoe"))
    bruno = Seat.objects.values().get(name="Bruno")
    bring(away)
    assert (seat("Adèle").code, Seat.objects.values().get(name="Bruno")) == (code, bruno)
    assert {each.name for each in Seat.objects.all()} == {"MJ", "Adèle", "Bruno", "zoe", "Zoé (2)"}


def test_when_nothing_tells_which_code_was_revoked_neither_stands(table):
    home = exported(table.campaign)
    seating.reissue(seat("Ada"))
    play(table)
    away, codes = as_format_3(exported(table.campaign)), {table.ada.code, seat("Ada").code}
    move(home, table.gm.account)
    assert bring(away) == {"codes-new": "Ada"}
    assert seat("Ada").code not in codes


def test_real_dice_typed_in_since_the_export_stay(table):
    file = exported(table.campaign)
    Draft.objects.create(seat=table.ada, digest="d", action={}, faces=[[1, True]], since=0)
    bring(file)
    assert Draft.objects.get().faces == [[1, True]]


@pytest.mark.parametrize("written", [bytes, as_format_3])
def test_a_renamed_game_master_takes_their_own_seat_back(table, written):
    edit("MJ", name="Conteuse")
    assert move(written(exported(table.campaign)), table.gm.account) == {}
    assert list(Seat.objects.filter(is_gm=True).values_list("name", "code")) == [("Conteuse", None)]


def test_among_several_each_finds_their_seat_and_the_others_are_named(table):
    second = User.objects.create(username="second")
    seating.accept_invitation(seating.save_seat(Seat(campaign=table.campaign, name="Aide", is_gm=True)), second)
    edit("MJ", name="Conteuse")
    file = exported(table.campaign)
    assert (move(file, second), seat("Aide").account) == ({"seats-invited": "Conteuse"}, second)
    assert (move(file, table.gm.account), seat("Conteuse").code) == ({"seats-invited": "Aide"}, None)


def test_someone_else_plays_under_their_own_name(table):
    move(exported(table.campaign), User.objects.create(username="Amie"))
    assert Seat.objects.get(is_gm=True).name == "Amie"


def test_the_longest_user_name_makes_a_campaign_that_comes_back(table):
    account = User.objects.create(username="m" * 150)
    file = exported(seating.create_campaign("Longue", table.campaign.system, "UTC", account))
    move(file, account)
    assert (Seat.objects.get().name, Seat.objects.get().account) == ("m" * 60, account)
