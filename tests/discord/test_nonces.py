from paravent.discord.delivery import _Step
from paravent.store.models import OutboxItem, SentMessage


def test_a_nonce_cannot_be_worked_out_from_what_its_reader_knows(settings):
    """Or they could try numbers until they had the item's, which counts what others have been told in secret."""
    step = _Step(OutboxItem(id=7), SentMessage(campaign_id="c", address="a", subject="s", part=0), "words")
    nonce = step.nonce
    assert step.nonce == nonce
    settings.SECRET_KEY = "another server's"
    assert step.nonce != nonce
