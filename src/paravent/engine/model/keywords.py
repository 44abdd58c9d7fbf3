"""Words that people type freely, of which the rules know a few."""

from collections.abc import Collection
from functools import cache

from pydantic import AfterValidator

from paravent.text.matching import fold
from paravent.text.message import Message
from paravent.text.spans import in_each_language


def keyed(prefix: str, keys: Collection[str]) -> AfterValidator:
    """Gives a known word its key, in whichever language it was typed. Its wording is under the prefix and key."""

    @cache  # the catalogues are not there yet when a game is imported
    def by_name() -> dict[str, str]:
        return {fold(name): key for key in keys for name in (key, *in_each_language(Message(prefix + key)))}

    return AfterValidator(lambda name: name if name in keys else by_name().get(fold(name), name))
