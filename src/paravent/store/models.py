"""The tables. Entities and entries are versioned JSON, so that a game needs no migration of its own."""

import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.db import models

from paravent.engine.model import seats
from paravent.system import System, load_system
from paravent.text.name_index import index_text

NAME_LENGTH = 60


def new_id() -> str:
    return secrets.token_hex(8)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    name = models.CharField(max_length=NAME_LENGTH)
    system_id = models.CharField(max_length=40)
    time_zone = models.CharField(max_length=60, default="Europe/Paris")
    is_demo = models.BooleanField(default=False)
    uses_discord = models.BooleanField(default=False)  # it has a webhook or a bot: any other spares its writes a query

    def __str__(self) -> str:
        return self.name

    @property
    def system(self) -> System:
        return load_system(self.system_id)


class IndexedName(models.TextField):  # type: ignore[type-arg]
    """Follows its row's `name`, even through `bulk_create`. It is derived, so no export has it."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return index_text(model_instance.name)


class Seat(models.Model):
    """A person's place in a campaign. A player comes in by code; a game master by their account."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    indexed_name = IndexedName(default="")
    is_gm = models.BooleanField(default=False)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    # Kept readable, since the game master shows it again. A game master's is an invitation, gone once used.
    code = models.CharField(max_length=20, unique=True, null=True)  # noqa: DJ001
    login = models.CharField(max_length=16, default=new_id)  # a browser is let in while it holds the same one
    characters = models.JSONField(default=list)
    may_type_dice = models.BooleanField(default=False)
    is_owner = models.BooleanField(default=False)  # made or imported the campaign; no other seat may change this one
    holder = models.CharField(max_length=150, default="")  # the user name of its account, which an export keeps
    # By these two, an import tells which copy of the seat is the later.
    edits = models.JSONField(default=list)  # a random id for each change of its name, characters or dice
    revoked_codes = models.JSONField(default=list)
    last_read = models.CharField(max_length=32, default="")  # the entry up to which it has read the journal
    unseen_handouts = models.JSONField(default=list)  # their ids, until its player has closed them

    class Meta:
        indexes: ClassVar = [models.Index(fields=["campaign", "-is_gm", "indexed_name"], name="seats_by_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def role(self) -> seats.Seat:
        return seats.Seat(self.name, self.is_gm, frozenset(self.characters), self.id)

    @property
    def types_dice(self) -> bool:
        return self.is_gm or self.may_type_dice


class RemovedSeat(models.Model):
    """Remembered, so that importing an earlier export does not bring it back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=16)


class TableLink(models.Model):
    """The invitation that a whole table shares. It is never exported, so that no file opens one that was closed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="table_link")
    code = models.CharField(max_length=20, unique=True)


class ScreenLink(models.Model):
    """The code that opens the table's screen. It is never exported, so that no file opens one that was closed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="screen_link")
    code = models.CharField(max_length=20, unique=True)
    taken_down = models.JSONField(default=list)  # the ids of the handouts that it no longer shows


class Arrival(models.Model):
    """Someone who asked for a seat by the table's link. It is never exported, and is no part of the campaign."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="arrivals")
    code = models.CharField(max_length=20)  # of the link, which may be closed before one who was approved comes in
    browser = models.CharField(max_length=64)  # the digest of its cookie
    name = models.CharField(max_length=NAME_LENGTH)
    number = models.IntegerField()  # shown to both sides, since anyone can give any name
    since = models.BigIntegerField()
    state = models.CharField(max_length=8, default="waiting")  # then "approved" or "refused"
    # No foreign key, since an import writes every seat anew.
    seat = models.CharField(max_length=16, default="")
    login = models.CharField(max_length=16, default="")

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["code", "browser"], name="one_arrival_per_browser")]


class StoredEntity(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    name = models.CharField(max_length=80)  # the entity's id
    json = models.TextField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "name"], name="one_entity_per_id")]


class Lookup(models.Model):
    """One of the keys under which an entity is found."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.TextField()
    born = models.BigIntegerField()
    entity = models.ForeignKey(StoredEntity, models.CASCADE)

    class Meta:
        indexes: ClassVar = [models.Index(fields=["campaign", "key", "born"], name="lookup_by_key")]


class StoredEntry(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    number = models.BigIntegerField()
    at = models.BigIntegerField()
    root = models.CharField(max_length=32, db_index=True)
    redoes = models.CharField(max_length=32, db_index=True)
    permanent = models.BooleanField()
    version = models.IntegerField()
    json = models.TextField()
    changes = models.TextField()
    abridged = models.TextField(null=True)  # noqa: DJ001 (of an entry with many dice: what pages read instead)

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_per_number")]


class Undoing(models.Model):
    """Apart from the entry, which is never edited."""

    entry = models.OneToOneField(StoredEntry, models.CASCADE, primary_key=True, related_name="undoing")
    undo = models.ForeignKey(StoredEntry, models.CASCADE, related_name="undone")


class Readership(models.Model):
    """A key that opens some line of an entry, so that a journal is filtered before it is paged."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.CharField(max_length=80)
    number = models.BigIntegerField()

    class Meta:
        indexes: ClassVar = [models.Index(fields=["campaign", "key", "number"], name="readership_by_key")]


class Receipt(models.Model):
    """A request that was carried out, and what came of it, so that sending it again does nothing more."""

    digest = models.CharField(primary_key=True, max_length=64)
    result = models.CharField(max_length=32)


ROLL_KEY_LENGTH = 12


class Draft(models.Model):
    """An action whose real dice are being typed in. The server holds them, so they cannot be taken back unseen."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)
    action = models.JSONField()
    faces = models.JSONField(default=list)  # [value, whether it was typed or None for another's die, its roll's key]
    since = models.BigIntegerField()


class StoredFile(models.Model):
    """A picture in WebP or a PDF, under the id of its attachment.

    A plan from before format 5 has no attachment, and nor has a portrait that came with a bundle.
    """

    id = models.CharField(primary_key=True, max_length=24)
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    data = models.BinaryField()
    thumbnail = models.BinaryField(null=True)

    class Meta:
        db_table = "store_picture"


class KeptItem(models.Model):
    """One thing in an account's library. It belongs to no campaign, so backups carry it and exports do not."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    system_id = models.CharField(max_length=40)
    kind = models.CharField(max_length=8)
    name = models.CharField(max_length=NAME_LENGTH)
    folded_name = models.TextField()
    contents = models.TextField()  # the names of its characters, so that a list need not read the JSON
    json = models.TextField()  # as in a character's file, with its versions and its portraits

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["account", "system_id", "kind", "folded_name"], name="one_item_per_name")
        ]


class SearchText(models.Model):
    """The terms of an entry or an entity, which the database indexes: see `database/full_text.py`. None is exported.

    On SQLite, triggers feed that index. A migration that alters this table drops them, and must make them again.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    subject = models.CharField(max_length=80)  # the id of the entry or the entity
    kind = models.TextField()  # none for an entry
    place = models.BigIntegerField()  # an entry's number, or that of the first one that it replays; an entity's rank
    title = models.TextField()
    terms = models.TextField()

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_text_per_subject")]
        indexes: ClassVar = [models.Index(fields=["campaign", "kind", "place"], name="search_text_by_place")]


class SearchProgress(models.Model):
    """The last entry that the search index has taken in, and the release that worded the lines."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    number = models.BigIntegerField()
    release = models.TextField()


class DiscordSetup(models.Model):
    """A campaign's webhook and bot. No export holds this or the next four tables, and no page shows a token."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="discord")
    language = models.CharField(max_length=2, default="fr")
    webhook_id = models.CharField(max_length=20, default="")
    webhook_token = models.CharField(max_length=200, default="")
    webhook_thread = models.CharField(max_length=20, default="")
    webhook_channel = models.CharField(max_length=20, default="")  # known once something has been posted
    webhook_state = models.CharField(max_length=20, default="")  # none until Discord has been tried
    bot_id = models.CharField(max_length=20, default="")
    bot_token = models.CharField(max_length=200, default="")
    bot_state = models.CharField(max_length=20, default="")
    bot_name = models.CharField(max_length=100, default="")
    # Posts that went wrong without stopping the others, until a game master has read of them: [what, entry, when].
    troubles = models.JSONField(default=list)


class DiscordUser(models.Model):
    """Who a seat is on Discord. An id that was merely typed is good for mentions alone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=16)  # no foreign key, since an import writes every seat anew
    user_id = models.CharField(max_length=20, default="")
    user_name = models.CharField(max_length=100, default="")
    login = models.CharField(max_length=64, default="")  # once linked: the link lasts while the seat's is this
    code = models.CharField(max_length=20, unique=True, null=True)  # noqa: DJ001
    code_login = models.CharField(max_length=64, default="")
    code_expires = models.BigIntegerField(default=0)
    trouble = models.CharField(max_length=20, default="")  # why private messages do not reach them
    language = models.CharField(max_length=2, default="fr")  # of their own Discord, when they last used the bot

    class Meta:
        constraints: ClassVar = [models.UniqueConstraint(fields=["campaign", "seat"], name="one_discord_user_per_seat")]


class DiscordControl(models.Model):
    """A button, a menu or a modal that the bot has shown to a seat."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seat = models.CharField(max_length=16)
    custom_id = models.CharField(max_length=32, unique=True)
    step = models.TextField()

    class Meta:
        indexes: ClassVar = [models.Index(fields=["campaign", "seat", "id"], name="controls_in_order")]


class OutboxItem(models.Model):
    """Something that Discord has yet to be told. It holds no words: they are chosen when its turn comes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    to = models.CharField(max_length=16)  # a seat, or none for the channel
    kind = models.CharField(max_length=16)
    subject = models.TextField()
    unanswered = models.TextField(default="")  # names the message that has left, until Discord's reply is stored

    class Meta:
        indexes: ClassVar = [models.Index(fields=["campaign", "to", "id"], name="outbox_in_order")]


class SentMessage(models.Model):
    """One of the messages that something became on Discord, so that it is sent once and can be changed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    address = models.CharField(max_length=60)  # of the webhook, or of the bot and its reader
    subject = models.TextField()
    part = models.IntegerField()
    message_id = models.CharField(max_length=20)  # none if Discord refused it, or if it has been deleted there
    digest = models.CharField(max_length=64)

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["campaign", "address", "subject", "part"], name="one_message_per_part")
        ]
