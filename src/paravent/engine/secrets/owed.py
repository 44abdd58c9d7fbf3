"""Who owes an answer or a turn, as far as one seat can see."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from paravent.engine.model.entities import Sheet
from paravent.engine.model.seats import Id
from paravent.engine.model.views import SheetView
from paravent.engine.play.fights import Fight, FightView
from paravent.engine.play.journal import lookup
from paravent.engine.play.prompts import Prompt, PromptView
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Name, Value, message


@dataclass(frozen=True)
class Owing:
    key: str  # the same for as long as it is owed, and another for the next turn
    prompt: PromptView | None  # none for a turn
    character: Id  # none for a question to the game master
    text: Value
    since: int
    fight: FightView | None = None  # for a turn


def owed_by_seat(view: Viewpoint, played: Collection[Id] = ()) -> list[Owing]:
    """What is the seat's own to play. For a game master, that leaves out the characters `played` by players' seats."""
    if view.seat.is_gm:
        return [owing for owing in all_owed(view) if owing.character not in played]
    return owed_for(view, sorted(view.seat.characters))


def owed_for(view: Viewpoint, characters: Collection[Id]) -> list[Owing]:
    prompts = (prompt for id in characters for prompt in view.find(PromptView, f"owner:{id}"))
    turns = _turns(view, _fights_awaiting(view, characters))
    return [*_answers(prompts), *(turn for turn in turns if turn.character in characters)]


def _fights_awaiting(view: Viewpoint, characters: Collection[Id]) -> list[Fight]:
    """Every page asks, so nothing is read of the other fights' fighters."""
    game = unfiltered(view)
    fighters = {*characters, *(each.id for search in _vessels_of(view, characters) for each in game.find(*search))}
    return [fight for fight in game.find(Fight, "running") if fight.turn in fighters]


def _vessels_of(view: Viewpoint, characters: Iterable[Id]) -> list[tuple[type[Sheet], str]]:
    """The kind and the key under which to find them."""
    fight = view.system.entities.get(Fight.kind, Fight)
    vessel = fight.vessel if issubclass(fight, Fight) else None
    return [(vessel, f"aboard:{id}") for id in characters] if vessel else []


def first_lookups(view: Viewpoint) -> list[str]:
    """All that `owed_by_seat` reads if the seat owes nothing."""
    characters = sorted(view.seat.characters)
    prompts = [""] if view.seat.is_gm else [f"owner:{id}" for id in characters]
    vessels = (lookup(kind.kind, key) for kind, key in _vessels_of(view, characters))
    return [lookup(Fight.kind, "running"), *(lookup(Prompt.kind, key) for key in prompts), *vessels]


def all_owed(view: Viewpoint) -> list[Owing]:
    """All that the seat can see is owed, by anybody."""
    return [*_answers(view.find(PromptView)), *turns_owed(view)]


def turns_owed(view: Viewpoint) -> list[Owing]:
    """Those of the fights that no prompt holds up."""
    return _turns(view, unfiltered(view).find(Fight, "running"))


def turns_under_way(view: Viewpoint) -> set[str]:
    """Their keys, whether or not a prompt holds them up."""
    return {_turn_key(fight, id) for fight in view.find(FightView, "running") for id in fight.to_play}


def _turns(view: Viewpoint, fights: Sequence[Fight]) -> list[Owing]:
    ledger = unfiltered(view).ledger
    ledger.expect(lookup(Prompt.kind, f"blocks:{fight.id}") for fight in fights)
    ledger.fetch(id for fight in fights for id in fight.order)
    return [
        Owing(_turn_key(fight, id), None, id, message("owed.turn", who=Name(who.name)), fight.turn_since, fight)
        for fight in filter(None, (view.get(FightView, each.id) for each in fights))
        for id in fight.to_play
        if (who := view.get(SheetView, id)) and not view.find(PromptView, f"blocks:{fight.id}")
    ]


def root_of(view: Viewpoint, prompt: PromptView) -> Id:
    """The entry that led to it. The seat may be unable to read that entry, so this is not to be shown."""
    return unfiltered(view).get(Prompt, prompt.id).root


def _turn_key(fight: FightView, character: Id) -> str:
    return f"{fight.id}.{fight.round}.{character}.{fight.turn_since}"


def _answers(prompts: Iterable[PromptView]) -> list[Owing]:
    return [Owing(prompt.id, prompt, prompt.owner, prompt.text, prompt.since) for prompt in prompts]
