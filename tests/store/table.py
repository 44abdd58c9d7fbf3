from types import SimpleNamespace

from django.contrib.auth.models import User

from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Seat
from paravent.store.seats import seating
from paravent.system import load_system


def set_table(system_id="epsilon"):
    """A game master, and Ada and Bruno with a player each. Only Ada's may type in dice."""
    system = load_system(system_id)
    campaign = seating.create_campaign("Quai 7", system, "Europe/Paris", User.objects.create(username="MJ"))
    gm = campaign.seats.get()

    def action(do, **fields):
        return system.command(do).read(fields)

    def create(name, **values):
        entry = writing.act(gm, action("create", kind="character", values={"name": name} | values), name)
        return StoredLedger(campaign).record(entry).changes[0].entity.id

    def seat(name, **fields):
        return seating.save_seat(Seat(campaign=campaign, name=name, characters=[create(name)], **fields))

    return SimpleNamespace(
        campaign=campaign,
        gm=gm,
        ada=seat("Ada", may_type_dice=True),
        bruno=seat("Bruno"),
        action=action,
        create=create,
        length=lambda: StoredLedger(campaign).last_number(),
        entry=lambda id: StoredLedger(campaign).record(id).entry,
    )
