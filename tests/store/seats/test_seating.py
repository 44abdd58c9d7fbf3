import pytest
from django.contrib.auth.models import User

from paravent.store.models import Seat
from paravent.store.seats import seating
from paravent.text.message import Refusal


def test_codes_are_distinct_and_have_no_letter_that_reads_as_a_digit():
    codes = {seating.new_code() for _ in range(500)}
    assert len(codes) == 500
    assert set("".join(codes)).isdisjoint("OIL")


@pytest.mark.parametrize("typed", ["01ABC-1DEF0", "01abc1def0", " Ol abc – IDEFo "])
def test_a_code_is_read_as_people_type_it(table, typed):
    Seat.objects.filter(id=table.ada.id).update(code="01ABC1DEF0")
    assert seating.seat_with_code(typed) == table.ada


@pytest.mark.parametrize("typed", ["", "-", "0" * 10, "%", "\0", "\ud800", "A" * 5_000], ids=range(7))
def test_anything_else_opens_no_seat(table, typed):
    assert seating.seat_with_code(typed) is None


def test_reissuing_ends_the_old_code_and_the_old_logins(table):
    code, login = table.ada.code, table.ada.login
    seating.reissue(table.ada)
    assert seating.seat_with_code(code) is None
    assert seating.seat_with_code(seating.spelt(table.ada.code)).login != login


def test_saving_a_stale_seat_does_not_bring_back_its_old_code(table):
    stale = Seat.objects.get(id=table.ada.id)
    seating.reissue(table.ada)
    seating.save_seat(stale)
    assert seating.seat_with_code(stale.code) is None


def test_two_seats_cannot_share_a_name(table):
    with pytest.raises(Refusal, match="name-taken"):
        seating.save_seat(Seat(campaign=table.campaign, name="ÁDA"))


@pytest.mark.parametrize("unseat", [seating.reissue, seating.remove_seat])
def test_a_campaign_keeps_a_game_master(table, unseat):
    with pytest.raises(Refusal, match="last-gm"):
        unseat(table.gm)


def test_a_game_masters_invitation_works_once(table):
    seat = seating.save_seat(Seat(campaign=table.campaign, name="Second", is_gm=True))
    seating.accept_invitation(seat, User.objects.create(username="second"))
    assert seating.seat_with_code(seat.code) is None
    with pytest.raises(Refusal, match="not-found"):
        seating.accept_invitation(seat, User.objects.create(username="third"))
