from paravent.text.matching import fold, unknown_key


def test_case_accents_ligatures_and_spaces_do_not_count():
    assert fold("  Cœur   d’ÉLÉNA ") == "coeur d'elena"


def test_the_nearest_word_is_suggested_as_it_is_spelt():
    assert unknown_key("lenna", ["Bruno", "Léna"]).message.values["nearest"] == "Léna"
    assert "nearest" not in unknown_key("zzz", ["Bruno", "Léna"]).message.values
