import pytest
from django.template import Context, Engine, engines
from django.utils import translation

from paravent.web.rendering.sentences import filled
from tests.web.people import Table


def rendered(source, language, **values):
    engine: Engine = engines["django"].engine
    with translation.override(language):
        return engine.from_string(source).render(Context(values))


def test_a_page_elides_before_a_name_and_still_escapes_it():
    source = "{% blocktranslate %}Join as {{ name }}{% endblocktranslate %}"
    assert rendered(source, "fr", name="Orso <b>") == "Rejoindre en tant qu’Orso &lt;b&gt;"
    assert rendered(source, "fr", name="Bruno") == "Rejoindre en tant que Bruno"
    assert rendered(source, "en", name="de Orso") == "Join as de Orso"


@pytest.mark.parametrize(("language", "sum"), [("fr", "12\u202f500"), ("en", "12,500")])
def test_a_sentence_sets_thousands_apart_except_in_an_identifier(language, sum):
    source = "{% blocktranslate count n=12500 %}one{% plural %}{{ n }} for {{ number }}, 5 %{% endblocktranslate %}"
    assert rendered(source, language, number=2026) == f"{sum} for 2026, 5 %"
    with translation.override(language):
        assert filled("%(price)s ¤", {"price": 12_500}) == f"{sum} ¤"


def test_a_shot_names_the_attack_bonus_and_never_a_distance(db):
    table = Table("cyber")
    entry = table.gm.act("attack", actor=table.id("Ines"), target=table.id("Vigile"), weapon="pistol")
    assert "+ ranged attack bonus 7" in " ".join(line["text"] for line in entry["lines"])
