"""Keeps track of the messages that say what is owed, in the channel or in private, so that each is sent once."""

from collections.abc import Collection

from django.db.models import Q

from paravent.engine.secrets.owed import Owing, turns_under_way
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.discord import sent
from paravent.store.models import Campaign

_ANSWER, _TURN = "answer ", "turn "
_REMINDERS = Q(subject__startswith=_ANSWER) | Q(subject__startswith=_TURN)


def subject_of(owing: Owing, *details: object) -> str:
    """With other details, such as the time of a nudge, it is another message."""
    return (_ANSWER if owing.prompt else _TURN) + " ".join(map(str, (owing.key, *details)))


def forget_settled(campaign: Campaign, address: str, view: Viewpoint, due: Collection[str]) -> None:
    """What an undo brings back is then told anew. A turn that a question has merely interrupted is not."""
    told = sent.sent_to(campaign, address).filter(_REMINDERS).exclude(subject__in=due)
    if subjects := list(told.values_list("subject", flat=True)):
        under_way = tuple(f"{_TURN}{key} " for key in turns_under_way(view))
        sent.forget(told.exclude(subject__in=[each for each in subjects if each.startswith(under_way)]))


def forget_refused(campaign: Campaign, address: str) -> None:
    """Those that are still owed are then told anew."""
    sent.forget(sent.sent_to(campaign, address).filter(_REMINDERS, message_id=""))
