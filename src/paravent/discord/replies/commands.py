"""The slash commands: how each is declared, what it answers, and what it suggests while it is typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from paravent.dice.formula import MAX_LENGTH
from paravent.discord.replies.actions import actions_of, start, that_apply, value_named
from paravent.discord.replies.controls import MOST_OPTIONS, Form, Option, Reply
from paravent.discord.replies.fields import options_of
from paravent.discord.replies.filling import filled
from paravent.discord.replies.owed import owed_reply
from paravent.discord.replies.sending import outcome
from paravent.discord.replies.sheet import own_characters, sheet_reply
from paravent.discord.replies.wording import small, text, warning
from paravent.engine.builtin.dice_tray import RollDice
from paravent.engine.play.actions import Action
from paravent.engine.secrets.owed import owed_by_seat
from paravent.store.ledger import writing
from paravent.story.messages.actions import Say
from paravent.text.matching import fold
from paravent.text.message import Refusal, message
from paravent.web.auth.seat_context import SeatContext
from paravent.web.rendering.responses import say

_NOBODY = "-"  # as a speaker, the player; as a reader, the game master alone
_LONGEST_OPTION = 6_000

Typed = Mapping[str, str]


@dataclass(frozen=True)
class Parameter:
    """Its name is the French one. The catalogue has the English name, and the description under `KEY.help`."""

    name: str
    key: str
    required: bool = False
    length: int = 100
    suggest: Callable[[SeatContext], list[Option]] | None = None


@dataclass(frozen=True)
class Command:
    name: str
    key: str
    parameters: Sequence[Parameter]
    # Given the key by which it acts once. The command that links a seat has none to be answered for.
    answer: Callable[[SeatContext, Typed, str], Reply] | None = None


def _require(context: SeatContext, do: str) -> type[Action]:
    if do not in context.view.commands():
        raise Refusal("bot.not-in-this-game")
    return context.view.command(do)


def _roll(context: SeatContext, typed: Typed, key: str) -> Reply:
    action = _require(context, RollDice.do).read({"formula": typed["formule"], "message": typed.get("motif", "")})
    return outcome(context, writing.act(context.seat, action, key))


def _targets(context: SeatContext) -> list[Option]:
    offer = filled(context, Form(do=_require(context, context.system.attack).do)).offer
    return options_of(context, offer, "target") if "target" in offer.specs else []


def _attack(context: SeatContext, typed: Typed, key: str) -> Reply:
    given = {"target": value_named(typed["cible"], _targets(context), "bot.what.target")} if "cible" in typed else {}
    return start(context, Form(do=_require(context, context.system.attack).do, given=given))


def _do(context: SeatContext, typed: Typed, key: str) -> Reply:
    if "action" not in typed:
        return owed_reply(context)
    return start(context, Form(do=value_named(typed["action"], actions_of(context), "input.action")))


def _odds(context: SeatContext, typed: Typed, key: str) -> Reply:
    if "action" in typed:
        do = value_named(typed["action"], actions_of(context), "input.action")
    elif any(each.prompt for each in owed_by_seat(context.view)):
        return owed_reply(context)
    else:
        do = _require(context, context.system.attack).do
    return start(context, Form(do=do, odds_only=True))


def _sheet(context: SeatContext, typed: Typed, key: str) -> Reply:
    named = typed.get("personnage")
    return sheet_reply(context, value_named(named, own_characters(context), "bot.what.character") if named else "")


def _speakers(context: SeatContext) -> list[Option]:
    return [*own_characters(context), Option(_NOBODY, say("page.messages.myself", name=context.seat.name))]


def _readers(context: SeatContext) -> list[Option]:
    others = (each for each in context.characters if each.id not in context.seat.characters)
    return [Option(_NOBODY, say("seat.gm")), *(Option(each.id, each.name) for each in others)]


def _say(context: SeatContext, typed: Typed, key: str) -> Reply:
    try:
        return outcome(context, writing.act(context.seat, _speech(context, typed), key))
    except Refusal as refusal:  # Discord has already emptied the box
        return Reply([warning(refusal.message), small(message("bot.say.unsent")), text(typed["texte"])])


def _speech(context: SeatContext, typed: Typed) -> Action:
    kind, speakers = _require(context, Say.do), _speakers(context)
    actor = value_named(typed.get("personnage", speakers[0].value), speakers, "bot.what.character")
    reader = value_named(typed["à"], _readers(context), "bot.what.character", whole=True) if "à" in typed else None
    to = None if reader is None else [] if reader == _NOBODY else [reader]
    return kind.read({"text": typed["texte"], "actor": None if actor == _NOBODY else actor, "to": to})


_ACTION = Parameter("action", "bot.option.action", suggest=actions_of)
LINK = Command("lier", "bot.command.link", [Parameter("code", "bot.option.code", required=True)])
COMMANDS = {
    each.name: each
    for each in (
        LINK,
        Command(
            "jet",
            "bot.command.roll",
            [
                Parameter("formule", "bot.option.formula", required=True, length=MAX_LENGTH),
                Parameter("motif", "bot.option.reason", length=300),
            ],
            _roll,
        ),
        Command("attaque", "bot.command.attack", [Parameter("cible", "bot.option.target", suggest=_targets)], _attack),
        Command("faire", "bot.command.do", [_ACTION], _do),
        Command(
            "fiche",
            "bot.command.sheet",
            [Parameter("personnage", "bot.option.character", suggest=own_characters)],
            _sheet,
        ),
        Command("chances", "bot.command.odds", [_ACTION], _odds),
        Command(
            "dire",
            "bot.command.say",
            [
                Parameter("texte", "bot.option.text", required=True, length=_LONGEST_OPTION),
                Parameter("à", "bot.option.reader", suggest=_readers),
                Parameter("personnage", "bot.option.speaker", suggest=_speakers),
            ],
            _say,
        ),
    )
}


def suggested(context: SeatContext, command: Command, name: str, typed: str) -> list[Option]:
    parameter = next((each for each in command.parameters if each.name == name), None)
    options = parameter.suggest(context) if parameter and parameter.suggest else []
    found = [each for each in options if fold(typed) in fold(each.label)]
    if parameter is _ACTION:  # one that does not apply is still found by its name, and its form says why not
        return list(islice(that_apply(context, found), MOST_OPTIONS)) or found[:MOST_OPTIONS]
    return found[:MOST_OPTIONS]
