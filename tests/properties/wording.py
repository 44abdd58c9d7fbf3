"""Finds what a message lacks to be read in each language."""

import gettext
from functools import cache
from pathlib import Path
from string import Formatter

from paravent import roster, story, text
from paravent.text.catalogue import LANGUAGES
from paravent.text.message import Listing, Message, Sum


def messages_in(value):
    match value:
        case Message():
            yield value
            yield from messages_in(value.values)
        case Listing():
            yield from messages_in(value.items)
        case Sum():
            yield from messages_in([term.reason for term in value.terms])
        case dict():
            yield from messages_in(list(value.values()))
        case list() | tuple():
            for item in value:
                yield from messages_in(item)


def faults_in(system, value):
    uses = {(message.key, frozenset(message.values)) for message in messages_in(value)}
    return sorted({fault for key, given in uses for fault in _faults(system, key, given)})


def _faults(system, key, given):
    for language in LANGUAGES:
        catalogues = _catalogues(system, language)
        templates = {words for each in catalogues for n in (1, 2) for words in _forms(each, key, n)} - {key}
        if not templates:
            yield f"{key} has no wording in {language}"
        needed = {name for template in templates for _, name, _, _ in Formatter().parse(template) if name}
        yield from (f"{key} is given no {name}, in {language}" for name in needed - given)


def _forms(catalogue, key, count):
    return catalogue.gettext(key), catalogue.ngettext(key, key, count)


@cache
def _catalogues(system, language):
    """Unlike the product's, these never fall back on another language."""
    folders = (*(Path(each.__file__).with_name("locale") for each in (text, roster, story)), system.catalogues)
    files = ((folder, file) for folder in folders for file in (folder / language).rglob("*.mo"))
    return [gettext.translation(file.stem, folder, [language]) for folder, file in files]
