"""Finds the wording of a message key in the gettext catalogues."""

import gettext
from functools import cache, lru_cache
from pathlib import Path

LANGUAGES = ("fr", "en")

_folders = [Path(__file__).parent / "locale"]


def add_catalogues(folder: Path) -> None:
    if folder not in _folders:
        _folders.append(folder)
        _catalogue.cache_clear()
        wording.cache_clear()


@lru_cache(maxsize=8_192)
def wording(key: str, language: str, count: int = 1) -> str:
    # A system from another package may speak only one of our languages.
    for each in (language, *LANGUAGES):
        catalogue = _catalogue(each)
        if (words := catalogue.ngettext(key, key, abs(count))) != key or (words := catalogue.gettext(key)) != key:
            return words
    return key


def is_worded(key: str) -> bool:
    return wording(key, LANGUAGES[0]) != key


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for folder in _folders:
        # A large game splits its words over several files.
        for file in sorted((folder / language / "LC_MESSAGES").glob("*.mo")):
            chain.add_fallback(gettext.translation(file.stem, folder, [language]))
    return chain
