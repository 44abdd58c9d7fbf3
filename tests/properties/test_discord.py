"""No declared secret changes what Discord is sent for the channel, or for a player who is not in on it."""

import time
from types import SimpleNamespace

import pytest

from paravent.web.table import button_odds
from tests.properties.declaration import Secret
from tests.properties.discord import Connected
from tests.properties.systems import epsilon
from tests.properties.test_secrets import outsiders_of, play_twins, twin

MOVES = 1  # of random play after each secret


@pytest.fixture(autouse=True)
def _still(db, monkeypatch, caplog):
    """Time stands still, and slow odds never come. The outbox logs what it cannot word, and goes on."""
    monkeypatch.setattr(time, "time", lambda: 10**9)
    monkeypatch.setattr(button_odds, "submit", lambda *job: SimpleNamespace(done=False, id="slow"))
    yield
    assert caplog.get_records("call") == []


def compare(declared, secrets):
    table = Connected(declared)
    for secret in secrets:
        twins = [twin(declared, secret.one), twin(declared, secret.other)]
        play_twins(declared, secret, twins, [], secret.name, MOVES)
        player = next(seat for seat in outsiders_of(declared, secret) if seat.characters)
        one, other = (table.sent(ledger, player) for ledger in twins)
        assert one == other, secret.name


def test_a_secret_changes_nothing_that_discord_is_sent_for_an_outsider(declared):
    compare(declared, declared.secrets)


def test_nor_does_a_secret_debt_when_a_public_entry_calls_for_mentions():
    hidden, said = epsilon.shadow("hp = 9"), '{do = "say", text = "Silence."}'
    owing, free = '{do = "demand_roll", actor = "Ombre", skill = "melee"}', epsilon.edit("Ombre", "hp = 8")
    debt = Secret("a debt", f"{hidden}, {owing}, {said}", f"{hidden}, {free}, {said}", epsilon.steps_out)
    compare(epsilon.DECLARATION, [debt])
