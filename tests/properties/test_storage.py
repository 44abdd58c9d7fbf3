"""A game reloaded from the database at every step is the game kept in memory."""

from dataclasses import replace
from io import BytesIO

from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign
from paravent.store.transfer import exporting, importing
from tests.properties.table import all_turns, games, replayed, send, start


def test_a_game_reloaded_at_every_step_matches_one_in_memory(db, declared):
    system = declared.system
    for turns in games(declared)[: -(-declared.games // 8)]:
        campaign = Campaign.objects.create(name="Twin", system_id=declared.id)
        start(declared, StoredLedger(campaign))
        for memory, turn in replayed(declared, turns):
            stored = StoredLedger(campaign)
            assert {each.id: each for kind in system.entities for each in stored.find(kind, "")} == memory.entities
            twin = send(system, StoredLedger(campaign), turn.move, turn.label, turn.occasion.wall)
            if turn.record:
                assert twin.record == turn.record, turn
                for record in turn.record.with_sequels():
                    assert StoredLedger(campaign).record(record.entry.id) == replace(record, sequels=()), turn
            else:
                assert twin.outcome.message == turn.outcome.message, turn
        assert list(StoredLedger(campaign).standing()) == list(memory.standing())
        exporting.export(campaign, file := BytesIO())
        assert len(importing.read(BytesIO(file.getvalue())).entries) == len(memory.records)
        campaign.delete()  # the next game starts with the same ids


def test_every_entity_and_entry_is_read_back_as_it_was_written(declared):
    system = declared.system
    for _, turn in all_turns(declared):
        if turn.record:
            entry = turn.record.entry
            assert entry.model_validate_json(entry.model_dump_json()) == entry, turn
            assert system.load_action(entry.action).do == turn.move.do
            for entity in filter(None, (change.after for change in turn.record.changes)):
                assert system.load(system.dump(entity)) == entity, turn
