"""No declared secret changes what Discord is sent for the channel, or for a player who is not in on it."""

import time
from types import SimpleNamespace

from paravent.web.table import button_odds
from tests.properties.discord import Connected
from tests.properties.test_secrets import outsiders_of, play_twins, twin

MOVES = 1  # of random play after each secret


def test_a_secret_changes_nothing_that_discord_is_sent_for_an_outsider(db, declared, monkeypatch, caplog):
    monkeypatch.setattr(time, "time", lambda: 10**9)
    monkeypatch.setattr(button_odds, "submit", lambda *job: SimpleNamespace(done=False, id="slow"))
    table = Connected(declared)
    for secret in declared.secrets:
        twins = [twin(declared, secret.one), twin(declared, secret.other)]
        play_twins(declared, secret, twins, [], secret.name, MOVES)
        player = next(seat for seat in outsiders_of(declared, secret) if seat.characters)
        one, other = (table.sent(ledger, player) for ledger in twins)
        assert one == other, secret.name
    assert caplog.text == ""
