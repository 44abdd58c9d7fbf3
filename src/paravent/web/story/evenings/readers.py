"""Who reads an item of a recap, in words."""

from collections.abc import Mapping

from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say


def names_of_keys(visit: Visit) -> dict[str, str]:
    """A character goes by its name, and the author of a message by their seat's."""
    seats = visit.campaign.seats.filter(is_gm=False)
    played = {id for seat in seats for id in seat.characters}
    characters = {each.id: each.name for each in visit.characters if each.id in played or not each.npc}
    return characters | {seat.role.author_key: seat.name for seat in seats}


def readers_in_words(audience: Audience, names: Mapping[str, str], *, after_others: bool = False) -> str:
    """With `after_others`, some seats read a fuller form in its place."""
    if audience == PUBLIC:
        return say("page.evenings.everyone-else") if after_others else say("page.evenings.everyone")
    named = dict.fromkeys(names[key] for key in audience if key in names)
    if not named:
        return say("page.evenings.gm-only") if GM_ONLY[0] in audience else say("page.evenings.nobody")
    return say("page.evenings.only", who=", ".join(named))
