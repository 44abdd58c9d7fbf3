import pytest

from paravent.text.matching import alphabetical, fold, unknown_key


def test_case_accents_ligatures_and_spaces_do_not_count():
    assert fold("  Cœur   d’ÉLÉNA ") == "coeur d'elena"


def test_the_nearest_word_is_suggested_as_it_is_spelt():
    assert unknown_key("lenna", ["Bruno", "Léna"]).message.values["nearest"] == "Léna"
    assert "nearest" not in unknown_key("zzz", ["Bruno", "Léna"]).message.values


def test_names_sort_as_people_count():
    names = ["Zoé", "Garde 100", "garde 2", "Garde 10", "Écho"]
    assert sorted(names, key=alphabetical) == ["Écho", "garde 2", "Garde 10", "Garde 100", "Zoé"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[("Łukasz", "lukasz"), ("SØREN", "soren"), ("Đorđe", "dorde"), ("Straße", "strasse"), ("Ǣlfric", "aelfric")],
        *[("Yıldız", "yildiz"), ("Þórð", "thord"), ("Ħal", "hal"), ("Ǿrn", "orn"), ("Ёж", "еж"), ("Ἀθηνᾶ", "αθηνα")],
    ],
)
def test_a_letter_with_a_stroke_is_found_by_the_plain_one(name, typed):
    assert fold(name) == typed


def test_a_letter_with_a_stroke_sorts_with_the_plain_one():
    names = ["Zoé", "Øystein", "Marc", "Łukasz", "Paul", "Léa", "Orso"]
    assert sorted(names, key=alphabetical) == ["Léa", "Łukasz", "Marc", "Orso", "Øystein", "Paul", "Zoé"]


def test_names_in_other_scripts_and_emoji_stay_apart():
    names = [
        "李",
        "丽",
        "Li",
        "ハナ",
        "バナ",
        "はな",
        "Иван",
        "Ivan",
        "ไก่",
        "ไก",
        "🐺",
        "🦊",
        ":wolf:",
        "Rex 🐺",
        "Rex",
    ]
    assert len(set(map(fold, names))) == len(names)
