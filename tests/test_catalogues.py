"""No message is left untranslated, and no translation is left unused."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import paravent
from paravent.engine.model.base import label
from paravent.engine.model.fields import describe
from paravent.engine.play.actions import By, Question
from paravent.system import load_system, system_ids
from paravent.text.catalogue import LANGUAGES, is_worded
from paravent.text.message import Message
from paravent.web.screens import screens_of

SOURCE = Path(paravent.__file__).parent
WEB = SOURCE / "web"
KEYED = sorted(SOURCE.rglob("fr/LC_MESSAGES/*.po"))


def catalogue(path):
    with path.open("rb") as file:
        return {forms(entry.id)[0]: forms(entry.string) for entry in read_po(file) if entry.id}


@cache
def worded(language):
    paths = (path.parents[2] / language / "LC_MESSAGES" / path.name for path in KEYED)
    return {key: texts for path in paths for key, texts in catalogue(path).items()}


def forms(words):
    return (words,) if isinstance(words, str) else words


def places(texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def pages(*patterns):
    return [file.read_text(encoding="utf-8") for pattern in patterns for file in WEB.rglob(pattern)]


def said_in_templates():
    """Each key, with the names of the values that it is given."""
    text = "".join(pages("*.html"))
    for key, values in re.findall(r"""\{% say ["']([\w.-]+)["']( .*?)%\}""", text):
        yield key, set(re.findall(r" (\w+)=", values))
    yield from ((key, set()) for key in re.findall(r"""(?<!:)["']([\w.-]+)["']\|say\b""", text))


def said_in_python():
    for call in (node for code in pages("*.py") for node in ast.walk(ast.parse(code))):
        match call:
            case ast.Call(ast.Name("say" | "say_lazily"), [ast.Constant(key)], values):
                yield key, {value.arg for value in values}


def test_every_key_that_a_page_says_is_worded_and_given_its_values():
    said = [*said_in_templates(), *said_in_python()]
    assert len(said) > 700
    assert [key for key, given in said if key not in worded("fr") or places(worded("fr")[key]) - given] == []
    assert [key for key, given in said if len(worded("fr")[key]) > 1 and "count" not in given] == []


def test_no_key_of_the_pages_is_spare():
    keys = {key for path in KEYED if path.is_relative_to(WEB) for key in catalogue(path)}
    assert keys - set(re.findall(r"""(?<=["'])[\w.-]+(?=["'])""", "".join(pages("*.html", "*.py")))) == set()


def test_what_templates_print_unescaped_has_no_markup_but_bold_and_cannot_end_an_attribute():
    texts = [text for key, _ in said_in_templates() for language in LANGUAGES for text in worded(language)[key]]
    assert [text for text in texts if re.search('[<>&"]', re.sub("<b>(.*?)</b>", r"\1", text))] == []


@pytest.mark.parametrize("path", KEYED, ids=lambda path: f"{path.parents[4].name}-{path.parents[3].name}-{path.stem}")
def test_both_languages_word_the_same_keys_with_the_same_values(path):
    def placeholders(words):
        return {key: places(texts) for key, texts in words.items()}

    french, english = catalogue(path), catalogue(path.parents[2] / "en/LC_MESSAGES" / path.name)
    assert placeholders(french) == placeholders(english)
    assert all(text for words in (french, english) for texts in words.values() for text in texts)


def test_every_key_written_in_the_source_is_worded():
    systems = [load_system(id) for id in system_ids()]
    families = {key.partition(".")[0] for path in KEYED for key in catalogue(path)}
    code = "".join(file.read_text(encoding="utf-8") for file in SOURCE.rglob("*") if file.suffix in (".py", ".html"))
    keys = set(re.findall(rf'(?<![\w=])"((?:{"|".join(families)})\.[\w.-]*\w)"', code))
    assert systems
    assert len(keys) > 200
    files = (".html", ".toml", ".lock", ".json", ".zip")
    assert [key for key in keys if not is_worded(key) and not key.endswith(files)] == []


@pytest.mark.parametrize("system", list(map(load_system, system_ids())), ids=system_ids())
def test_everything_that_a_form_shows_has_a_label(system):
    questions = [kind for kind in system.actions.values() if issubclass(kind, Question)]
    rows = system.house.tables().values()
    fields = [
        (kind, name)
        for kind in (*system.commands.values(), *system.sheets.values(), system.house, *rows)
        for name in describe(kind)
    ]
    fields += [(kind, name) for kind in questions for name in kind.replies()]
    labels = [kind.label(name) for kind, name in fields]
    labels += [kind.title() for kind in system.actions.values() if kind.by is not By.RULES or kind in questions]
    labels += [row.title(key) for table in system.house.tables() for key, row in system.house().rows(table).items()]
    assert [each for each in labels if not isinstance(each, Message)] == []


@pytest.mark.parametrize("system", list(map(load_system, system_ids())), ids=system_ids())
def test_every_stake_that_the_screens_show_is_worded(system):
    labels = [
        label(system.actions[do], "stake", stake, stakes.worded_as or do)
        for do, stakes in screens_of(system.id).stakes.items()
        for stake in (*stakes.shown, *stakes.if_down, *stakes.risks)
    ]
    assert labels
    assert [each for each in labels if not isinstance(each, Message)] == []


def test_no_page_asks_django_for_a_translation():
    """It would find none, and French readers would get English."""
    assert [text for text in pages("*.py", "*.html") if re.search(r"gettext|\b_\(", text)] == []
