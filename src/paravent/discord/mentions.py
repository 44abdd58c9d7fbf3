"""Who is to be mentioned in the channel. Only what a stranger can see is owed counts, since a debt may be a secret."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from paravent.engine.secrets.owed import Owing, all_owed, turns_under_way
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.discord import sent, users
from paravent.store.discord.setup import setup_of
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.models import Campaign, Seat
from paravent.store.seats.owing import played_characters
from paravent.story.absence.nudges import nudged_at
from paravent.text.catalogue import wording
from paravent.text.message import message
from paravent.text.posts import DISCORD, DISCORD_LIMIT
from paravent.web.hosting import public_origin

ANSWER, TURN = "answer ", "turn "  # how a mention's subject begins
_DEBTS = Q(subject__startswith=ANSWER) | Q(subject__startswith=TURN)
_ROOM_AROUND = 500  # for the mention itself and the link


@dataclass(frozen=True)
class Mention:
    user_id: str
    is_linked: bool
    owing: Owing
    nudged_at: int

    @property
    def subject(self) -> str:
        """Another after each nudge."""
        return f"{ANSWER if self.owing.prompt else TURN}{self.owing.key} {self.user_id} {self.nudged_at}"

    def text(self, campaign: Campaign, language: str) -> str:
        line = message("discord.post.nudged" if self.nudged_at else "discord.post.owed", what=self.owing.text)
        rows = [f"<@{self.user_id}>", DISCORD.parts([line], "", language, limit=DISCORD_LIMIT - _ROOM_AROUND)[0]]
        if self.is_linked:  # their private messages may be closed, and a pasted webhook can carry no button
            rows.append(f"-# {wording('bot.answer-here', language)}")
        if origin := public_origin():
            link = origin + reverse("table", args=[campaign.id])
            rows.append(DISCORD.link.format(link=link, label=wording("discord.post.come", language)))
        return "\n".join(rows)


def strangers_view(campaign: Campaign) -> Viewpoint:
    return viewpoint_of(Seat(campaign=campaign)).narrowed_to("")


def forget_settled(campaign: Campaign, address: str, view: Viewpoint, due: Collection[str]) -> None:
    """What an undo brings back is then told anew. A turn that a question has merely interrupted is not."""
    told = sent.sent_to(campaign, address).filter(_DEBTS).exclude(subject__in=due)
    if subjects := list(told.values_list("subject", flat=True)):
        under_way = tuple(f"{TURN}{key} " for key in turns_under_way(view))
        sent.forget(told.exclude(subject__in=[each for each in subjects if each.startswith(under_way)]))


def forget_refused(campaign: Campaign, address: str) -> None:
    """Those that are still owed are then told anew."""
    sent.forget(sent.sent_to(campaign, address).filter(_DEBTS, message_id=""))


def mentions_due(campaign: Campaign, view: Viewpoint) -> Iterator[Mention]:
    """A game master owes what no player's seat does."""
    known, has_bot = users.known(campaign), bool(setup_of(campaign).bot_id)
    if not known:
        return
    played = played_characters(campaign)
    for owing in all_owed(view):
        for seat, user in known:
            if owing.character not in played if seat.is_gm else owing.character in seat.characters:
                nudged = 0 if seat.is_gm else nudged_at(viewpoint_of(seat), owing.key, owing.character)
                yield Mention(user.user_id, has_bot and bool(user.login), owing, nudged)
