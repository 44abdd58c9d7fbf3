"""Finding a state from the name that someone typed."""

from collections.abc import Collection

from paravent.systems.cyber.house import House
from paravent.systems.cyber.stat_block.conditions import OWN, state_title
from paravent.text.matching import fold
from paravent.text.spans import in_each_language

_SPELLINGS = {"paralysed": ("paralyzed",), "flat_footed": ("flat-footed", "flat footed"), "blinded": ("blind",)}


def state_named(house: House, typed: str, among: Collection[str]) -> str | None:
    """By its key, or by its name in any language."""
    if typed in among:
        return typed
    return next((state for state in among if fold(typed) in map(fold, _names(house, state))), None)


def _names(house: House, state: str) -> list[str]:
    return [state.removeprefix(OWN), *_SPELLINGS.get(state, ()), *in_each_language(state_title(house, state))]
