"""An outlook in words."""

from paravent.engine.encounters import Encounter, Tactics
from paravent.odds.outlook import Outlook
from paravent.text.catalogue import is_worded
from paravent.text.message import Listing, Message, Value, message
from paravent.text.numbers import percent


def winner_in_words(winner: str) -> Value:
    key = f"odds.winner.{winner}"
    return Message(key) if is_worded(key) else message("odds.side-wins", side=winner)


def tactics_in_words(kind: type[Encounter], tactics: Tactics) -> Message:
    def choice(name: str) -> Value:
        if name == "fire":
            return Message(f"odds.tactic.{tactics.fire}")
        return message("odds.tactic.spend", who=kind.label(name), count=getattr(tactics, name))

    return message("odds.tactics", choices=Listing(tuple(map(choice, kind.choices))), habits=kind.label("habits"))


def method_in_words(outlook: Outlook, language: str) -> Message:
    margin = percent(outlook.winners.margin, language, decimals=1)
    if outlook.method == "exact":
        return message("odds.method.exact")
    return message(f"odds.method.{outlook.method}", count=outlook.winners.samples, margin=margin)
