import pytest
from django.template import Context, Engine, engines
from django.utils import translation

from paravent.web.rendering.responses import say, say_lazily
from tests.web.people import Table


def rendered(source, language, **values):
    engine: Engine = engines["django"].engine
    with translation.override(language):
        return engine.from_string(source).render(Context(values))


def test_a_page_elides_before_a_name_and_still_escapes_it():
    source = '{% say "page.join.as" name=name %}'
    assert rendered(source, "fr", name="Orso <b>") == "Rejoindre en tant qu’Orso &lt;b&gt;"
    assert rendered(source, "fr", name="Bruno") == "Rejoindre en tant que Bruno"
    assert rendered(source, "en", name="de Orso") == "Join as de Orso"


def test_a_sentence_keeps_its_own_markup_and_escapes_its_values():
    page = rendered('{% say "page.table.is-up" name=name %}', "en", name="</b><i>{name}")
    assert page == "<b>&lt;/b&gt;&lt;i&gt;{name}</b> is up"


def test_a_value_is_escaped_once_and_cannot_end_an_attribute():
    source = """{% say "page.join.as" name=name|escape as label %}<a title="{{ label }}">"""
    assert rendered(source, "en", name='"A & B"') == '<a title="Join as &quot;A &amp; B&quot;">'
    assert rendered('{% say "page.join.as" name=names %}', "en", names={"<i>"}) == "Join as {&#x27;&lt;i&gt;&#x27;}"


def test_the_filter_words_a_computed_key_and_escapes_an_unknown_one():
    assert rendered('{{ "page."|add:name|say }}', "fr", name="save") == "Enregistrer"
    assert rendered('{{ "page."|add:name|say }}', "fr", name="<i>") == "page.&lt;i&gt;"


@pytest.mark.parametrize(
    ("language", "count", "expected"),
    [
        ("en", 0, "0 more lines"),
        ("en", 1, "1 more line"),
        ("en", 12_500, "12,500 more lines"),
        ("fr", 0, "0 ligne de plus"),
        ("fr", 12_500, "12\u202f500 lignes de plus"),
    ],
)
def test_a_count_chooses_the_plural_and_has_its_thousands_set_apart(language, count, expected):
    assert rendered('{% say "page.journal.more-lines" count=count %}', language, count=count) == expected
    with translation.override(language):
        assert say("page.journal.more-lines", count=count) == expected


def test_an_identifier_keeps_its_digits_together():
    assert rendered('{% say "page.dice.die" number=2026 %}', "en") == "Die 2026"


def test_a_label_declared_once_follows_each_readers_language():
    label = say_lazily("page.save")
    assert [rendered("{{ label }}", language, label=label) for language in ("en", "fr")] == ["Save", "Enregistrer"]


def test_a_shot_names_the_attack_bonus_and_never_a_distance(db):
    table = Table("cyber")
    entry = table.gm.act("attack", actor=table.id("Ines"), target=table.id("Vigile"), weapon="pistol")
    assert "+ ranged attack bonus 7" in " ".join(line["text"] for line in entry["lines"])
