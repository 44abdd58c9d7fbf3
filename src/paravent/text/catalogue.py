"""Finds the wording of a message key in the gettext catalogues."""

import gettext
from functools import cache, lru_cache
from pathlib import Path

LANGUAGES = ("fr", "en")

_folders = [Path(__file__).parent / "locale"]


def add_catalogues(folder: Path) -> None:
    if folder not in _folders:
        _folders.append(folder)
        _catalogues_by_key.cache_clear()
        wording.cache_clear()


@lru_cache(maxsize=8_192)
def wording(key: str, language: str, count: int = 1) -> str:
    # A system from another package may speak only one of our languages.
    for each in (language, *LANGUAGES):
        if not (catalogue := _catalogues_by_key(each).get(key)):
            continue
        if (words := catalogue.ngettext(key, key, abs(count))) != key or (words := catalogue.gettext(key)) != key:
            return words
    return key


def is_worded(key: str) -> bool:
    return wording(key, LANGUAGES[0]) != key


class _Catalogue(gettext.GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    def keys(self) -> set[str]:
        return {key if isinstance(key, str) else key[0] for key in self._catalog}


@cache
def _catalogues_by_key(language: str) -> dict[str, _Catalogue]:
    """The first that has a key words it. Asking each in turn would take dozens of look-ups."""
    found: dict[str, _Catalogue] = {}
    for folder in reversed(_folders):
        # A large game splits its words over several files.
        for file in sorted((folder / language / "LC_MESSAGES").glob("*.mo"), reverse=True):
            catalogue = gettext.translation(file.stem, folder, [language], _Catalogue)
            found |= dict.fromkeys(catalogue.keys(), catalogue)
    return found
