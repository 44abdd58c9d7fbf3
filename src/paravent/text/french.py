"""French shortens a little word before a vowel, which a catalogue cannot do for a value that it has not seen."""

import re
import unicodedata

_ELIDED = re.compile(r"(?<![\w’'-])(?:(de|je|le|la|me|ne|se|te|(?:jus|lors|puis|quoi)?que)|(du|au))[ \u00a0]$", re.I)
_BEFORE_ARTICLE = re.compile(r"(?<![\w-])(de|à)[ \u00a0]$", re.I)
_ARTICLE = re.compile(r"(les?) ", re.I)
_CONTRACTED = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}
_UNCONTRACTED = {"du": "de l’", "au": "à l’"}

# Spelling does not tell a mute h from an aspirated one, so only the common mute beginnings are listed.
_MUTE_H = "abi|adri|ect|el[eio]|em[ao]|enri|erb|erc|erm|erv|eur|ila|ipp|ist|iv|om[em]|onor|opit|or[aitl]|ote|u[bgim]|y"
_VOWEL = re.compile(rf"(?!(?:onz|oui\b))(?:[aeiouœæø]|y[^aeiou\W]|h(?:{_MUTE_H}))")


def joined(before: str, value: str, *, is_name: bool = True) -> tuple[str, str]:
    """A sentence's words and the value that follows them, as they are written together: "d’Orso", "au MJ".

    A name keeps an article that has a capital: "à Le Gall".
    """
    if value[:1].islower() or not is_name:
        before, value = _contracted(before, value)
    return _elided(before, value), value


def _elided(before: str, value: str) -> str:
    found = _ELIDED.search(before)
    if not (found and _VOWEL.match(_bare(value[:8]))):
        return before
    short = f"{found[1][:-1]}’" if found[1] else _cased_like(found[2], _UNCONTRACTED[found[2].lower()])
    return before[: found.start()] + short


def _contracted(before: str, value: str) -> tuple[str, str]:
    word, article = _BEFORE_ARTICLE.search(before), _ARTICLE.match(value)
    if not (word and article):
        return before, value
    both = _cased_like(word[1], _CONTRACTED[f"{word[1]} {article[1]}".lower()])
    return f"{before[: word.start()]}{both} ", value[article.end() :]


def _bare(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(sign))


def _cased_like(model: str, words: str) -> str:
    return words.capitalize() if model[0].isupper() else words
