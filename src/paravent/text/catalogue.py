"""Finds the wording of a message key in the gettext catalogues."""

import gettext
from functools import cache
from pathlib import Path

LANGUAGES = ("fr", "en")

_folders = [Path(__file__).parent / "locale"]


def add_catalogues(folder: Path) -> None:
    if folder not in _folders:
        _folders.append(folder)
        _catalogue.cache_clear()


def wording(key: str, language: str, count: int = 1) -> str:
    catalogue = _catalogue(language)
    counted = catalogue.ngettext(key, key, abs(count))
    return catalogue.gettext(key) if counted == key else counted


def is_worded(key: str) -> bool:
    return wording(key, LANGUAGES[0]) != key


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for folder in _folders:
        # A system from another package may speak only one of our languages.
        chain.add_fallback(gettext.translation("messages", folder, [language, *LANGUAGES], fallback=True))
    return chain
