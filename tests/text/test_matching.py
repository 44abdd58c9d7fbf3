from paravent.text.matching import alphabetical, fold, unknown_key


def test_case_accents_ligatures_and_spaces_do_not_count():
    assert fold("  Cœur   d’ÉLÉNA ") == "coeur d'elena"


def test_the_nearest_word_is_suggested_as_it_is_spelt():
    assert unknown_key("lenna", ["Bruno", "Léna"]).message.values["nearest"] == "Léna"
    assert "nearest" not in unknown_key("zzz", ["Bruno", "Léna"]).message.values


def test_names_sort_as_people_count():
    names = ["Zoé", "Garde 100", "garde 2", "Garde 10", "Écho"]
    assert sorted(names, key=alphabetical) == ["Écho", "garde 2", "Garde 10", "Garde 100", "Zoé"]
